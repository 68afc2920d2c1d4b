//! The checker of Breaker's table for the banked game.

use positional_core::{Budget, Error, Limit};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{no_head_start, rejected, well_formed};
use crate::{Bias, Point, RandomBoard};

/// An edge that leaves the component, by its inner and its outer end.
type Exit = [u16; 2];
/// The bank, the component and its exits, with Maker to move.
type Row = (u32, Vec<u16>, Vec<Exit>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableProof {
    pub(crate) vertices: Vec<Point>,
    pub(crate) positions: Vec<Row>,
}

struct Checker<'a> {
    bias: Bias,
    budget: &'a Budget,
    vertices: &'a [Point],
    /// For each vertex its neighbours, if all of them are listed.
    neighbours: Vec<Option<Vec<u16>>>,
    rows: &'a [Row],
    /// The rows of each bank and component.
    alike: FxHashMap<(u64, &'a [u16]), Vec<usize>>,
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    TableProof { vertices, positions }: TableProof,
    budget: &Budget,
) -> Result<(), Error> {
    no_head_start(board, bias)?;
    vertices.iter().try_for_each(|point| well_formed(board, point))?;
    let numbers = FxHashMap::<&Point, u16>::from_iter(vertices.iter().zip(0..=u16::MAX));
    if numbers.len() < vertices.len() {
        return Err(rejected("it lists a vertex twice, or more than 65,536"));
    }
    let neighbours_of = |point: &Point| {
        board.neighbours(point).iter().map(|other| numbers.get(other).copied()).collect()
    };
    let neighbours = vertices.iter().map(neighbours_of).collect();
    let mut alike = FxHashMap::<_, Vec<usize>>::default();
    for (index, (bank, component, exits)) in positions.iter().enumerate() {
        if !component.is_sorted_by(|one, next| one < next)
            || !exits.is_sorted_by(|one, next| one < next)
        {
            return Err(rejected(format!(
                "the lists of position {index} are not in increasing order"
            )));
        }
        alike.entry((u64::from(*bank), &component[..])).or_default().push(index);
    }
    let checker =
        Checker { bias, budget, vertices: &vertices, neighbours, rows: &positions, alike };

    let mut pending = Vec::new();
    for point in board.classes().map_err(rejected)? {
        let missing = || rejected(format!("it lacks the start from {point:?}"));
        let vertex = *numbers.get(&point).ok_or_else(missing)?;
        let exits = checker.exits_after(&[], &[], vertex)?;
        pending.push(checker.row_for(0, &[vertex], &exits, 0).ok_or_else(missing)?);
    }
    // The bank and the component together grow by m a round, so no play goes round in the table.
    let mut is_checked = vec![false; positions.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_checked[index], true) {
            pending.extend(checker.replies(index)?.into_iter().filter(|&reply| !is_checked[reply]));
        }
    }
    Ok(())
}

impl Checker<'_> {
    fn exits_after(
        &self,
        component: &[u16],
        exits: &[Exit],
        added: u16,
    ) -> Result<Vec<Exit>, Error> {
        let Some(neighbours) = &self.neighbours[usize::from(added)] else {
            let point = &self.vertices[usize::from(added)];
            return Err(rejected(format!(
                "Maker can reach {point:?}, whose neighbours are not all listed"
            )));
        };
        let old = exits.iter().copied().filter(|exit| exit[1] != added);
        let new = neighbours
            .iter()
            .filter(|other| !component.contains(other))
            .map(|&other| [added, other]);
        Ok(old.chain(new).collect())
    }

    /// A row that Breaker reaches by deleting at most `most_deleted` exits.
    fn row_for(
        &self,
        bank: u64,
        component: &[u16],
        exits: &[Exit],
        most_deleted: usize,
    ) -> Option<usize> {
        self.alike.get(&(bank, component))?.iter().copied().find(|&index| {
            let kept = &self.rows[index].2;
            kept.len() + most_deleted >= exits.len() && kept.iter().all(|exit| exits.contains(exit))
        })
    }

    /// The rows by which Breaker answers each of Maker's turns from a row.
    fn replies(&self, index: usize) -> Result<Vec<usize>, Error> {
        let (bank, component, exits) = &self.rows[index];
        let most_deleted = self.bias.b as usize;
        let mut bank = u64::from(*bank) + u64::from(self.bias.m);
        let mut replies = Vec::new();
        // The turns that add no vertex, then those that add one, and so on.
        let mut turns = vec![(component.clone(), exits.clone())];
        while !turns.is_empty() {
            let mut longer = Vec::new();
            let mut seen = FxHashSet::default();
            for (component, exits) in &turns {
                if exits.len() > most_deleted {
                    let reply = self.row_for(bank, component, exits, most_deleted);
                    let unanswered = || {
                        rejected(format!(
                            "from position {index}, it has no reply to the component {component:?}"
                        ))
                    };
                    replies.push(reply.ok_or_else(unanswered)?);
                }
                if bank == 0 {
                    continue;
                }
                self.budget.spend(1)?;
                for &[_, added] in exits {
                    let mut grown = [component, &[added][..]].concat();
                    grown.sort_unstable();
                    if seen.insert(grown.clone()) {
                        longer.push((grown, self.exits_after(component, exits, added)?));
                    }
                }
                if longer.len() * (256 + 8 * (component.len() + exits.len()))
                    > self.budget.limits().memory() / 2
                {
                    return Err(Limit::Memory.into());
                }
            }
            turns = longer;
            bank = bank.saturating_sub(1);
        }
        Ok(replies)
    }
}
