//! The checker of Breaker's clumps.

use std::collections::HashSet;

use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit};
use serde::{Deserialize, Serialize};

use super::{exits, rejected};
use crate::geometry::lattice::radius_of;
use crate::{Bias, Clump, Edge, Point, RandomBoard};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClumpsProof<C> {
    pub(super) radius: usize,
    pub(super) clumps: C,
}

pub(super) fn check(
    board: &RandomBoard,
    bias: Bias,
    ClumpsProof { radius, clumps }: ClumpsProof<Vec<Clump>>,
    budget: &Budget,
) -> Result<(), Error> {
    if bias.m != 1 || bias.boost > 0 || radius >= 1 << 28 {
        return Err(rejected("clumps need m = 1, no boost, and a radius below 2^28"));
    }
    let is_inner = |point: &[i32]| {
        radius_of(point) <= radius
            && board.neighbours(point).iter().all(|other| radius_of(other) <= radius)
    };
    let (mut centres, mut owned) = (HashSet::new(), HashSet::new());
    for clump in &clumps {
        budget.spend(1)?;
        let centre = &clump.centre;
        let is_answerable = |edge: Edge| match board.fate(&edge) {
            Some(Fate::Free) => owned.insert(edge),
            fate => fate.is_some_and(Fate::is_open) && clump.ends.len() == 1 && owned.insert(edge),
        };
        let is_placed = centre.len() == board.dimension()
            && radius_of(centre) > 0
            && is_inner(centre)
            && centres.insert(centre);
        if !is_placed || clump.ends.len() > bias.b as usize + 1 || !clump.edges().all(is_answerable)
        {
            return Err(rejected(format!(
                "the clump at {centre:?} needs an inner vertex of its own, and at most b + 1 free edges of its own"
            )));
        }
    }
    for clump in &clumps {
        budget.spend(1)?;
        if let Some((other, _)) = exits(board, &clump.centre)
            .find(|exit| !owned.contains(&Edge::new(clump.centre.clone(), exit.0.clone())))
        {
            return Err(rejected(format!(
                "the edge from {:?} to {other:?} is in no clump",
                clump.centre
            )));
        }
    }
    let mut pending = vec![vec![0; board.dimension()]];
    let mut seen: HashSet<Point> = pending.iter().cloned().collect();
    while let Some(point) = pending.pop() {
        budget.spend(1)?;
        if !is_inner(&point) {
            return Err(rejected(format!("edges in no clump join the origin to {point:?}")));
        }
        if seen.len() > budget.limits().memory() / 128 + 4096 {
            return Err(Limit::Memory.into());
        }
        let unowned = exits(board, &point)
            .map(|exit| exit.0)
            .filter(|other| !owned.contains(&Edge::new(point.clone(), other.clone())));
        pending.extend(unowned.filter(|other| seen.insert(other.clone())));
    }
    Ok(())
}
