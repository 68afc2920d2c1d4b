//! Breaker's table for the banked game.

mod banked;
mod search;

use std::sync::Arc;

use positional_core::file::Certificate;
use positional_core::{Budget, Error, Limits, Player};

use super::Tactic;
use crate::geometry::lattice::radius_of;
use crate::percolation::certificate::{self, TableProof};
use crate::{Bias, Edge, Position, RandomBoard};
use banked::{Banked, Patch};
use search::Search;

/// Breaker's win by a table of positions, such as that at (2, 7) on the triangular lattice.
///
/// A position is Maker's component, the edges that still leave it, and a *bank*: her claims that did not make the
/// component grow. She is allowed to spend them later, wherever she likes, so the table need not know where they went.
/// A move replays the few rounds of the game.
///
/// ```
/// use positional_lattice::{Bias, RandomBoard, Standard, check, tactics::Table};
///
/// let board = RandomBoard::full(Standard::SQUARE)?;
/// let table = Table::find(&board, Bias::new(1, 2)?, 20, Default::default())?.unwrap();
/// assert!(check(&table.certificate()?, Default::default()).is_ok());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    board: RandomBoard,
    bias: Bias,
    patch: Arc<Patch>,
    /// Sorted, with Maker to move.
    positions: Arc<[Banked]>,
}

impl Table {
    /// Searches to at most `most_rounds` rounds, from each vertex of one period. It tries all of Maker's turns and two
    /// replies to each, in exponential time. `None` proves nothing.
    ///
    /// # Errors
    /// Unless there is no boost, Maker starts with no edge, m ≤ 64, and the rounds are at most 200; [`Error::Stopped`]
    /// at a limit.
    pub fn find(
        board: &RandomBoard,
        bias: Bias,
        most_rounds: usize,
        limits: Limits,
    ) -> Result<Option<Table>, Error> {
        bias.require(bias.boost == 0, "the banked table allows no boost")?;
        bias.require(bias.m <= 64, "the banked table is searched up to m = 64")?;
        board.require_no_gifts("the banked table")?;
        if most_rounds > 200 {
            return Err(Error::TooLarge {
                what: "the number of rounds of a table".to_owned(),
                limit: 200,
            });
        }
        let budget = Budget::start(&limits);
        let mut search = Search::new(board, bias, &budget);
        let Some(mut positions) = search.run(board.classes()?, most_rounds)? else {
            return Ok(None);
        };
        positions.sort_unstable();
        let patch = Arc::new(search.patch);
        Ok(Some(Table { board: board.clone(), bias, patch, positions: positions.into() }))
    }

    /// The number of positions.
    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    /// The round by which Breaker has won.
    pub fn rounds(&self) -> usize {
        let spent = |position: &Banked| position.component.len() - 1 + position.bank as usize;
        self.positions.iter().map(spent).max().unwrap_or(0) / self.bias.m as usize + 1
    }

    /// The edges that Breaker leaves open at Maker's component, in some position.
    pub fn exits(&self) -> Vec<Edge> {
        let mut exits = Vec::from_iter(self.positions.iter().flat_map(|position| &position.exits));
        exits.sort_unstable();
        exits.dedup();
        exits.into_iter().map(|&exit| self.edge(exit)).collect()
    }

    /// The radius of the least box that holds those.
    pub fn radius(&self) -> usize {
        self.exits().iter().flat_map(Edge::ends).map(|end| radius_of(end)).max().unwrap_or(0)
    }

    /// The proof that Breaker wins on this board, wherever Maker starts.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let row = |position: &Banked| {
            (position.bank, position.component.to_vec(), position.exits.to_vec())
        };
        let positions = self.positions.iter().map(row).collect();
        let proof = TableProof { vertices: self.patch.points.clone(), positions };
        certificate::written("table", &self.board, self.bias, Some(Player::BREAKER), &proof)
    }

    fn edge(&self, exit: [u16; 2]) -> Edge {
        let [from, to] = exit.map(|end| self.patch.points[usize::from(end)].clone());
        Edge::new(from, to)
    }

    /// The exits that Breaker deletes in the round that is under way, unless the play has left the table.
    pub(super) fn due(&self, position: &Position) -> Option<Vec<Edge>> {
        let mut banked = Banked::default().with(0, &self.patch);
        let mut makers = Vec::new();
        let mut deleted = Vec::new();
        let turns = position.claims().chunk_by(|one, other| one.1 == other.1);
        for turn in turns.filter(|turn| turn[0].1 == Player::MAKER) {
            makers.extend(turn.iter().map(|claim| &claim.0));
            banked.bank += self.bias.m;
            while let Some(&[_, end]) =
                banked.exits.iter().find(|&&exit| makers.contains(&&self.edge(exit)))
            {
                banked =
                    Banked { bank: banked.bank.checked_sub(1)?, ..banked.with(end, &self.patch) };
            }
            let kept = self.kept(&banked)?;
            deleted = banked.exits.iter().copied().filter(|exit| !kept.contains(exit)).collect();
            banked.exits = kept.into();
        }
        Some(deleted.into_iter().map(|exit| self.edge(exit)).collect())
    }

    /// The exits that Breaker's reply leaves.
    fn kept(&self, turn: &Banked) -> Option<&[[u16; 2]]> {
        let Some(least_kept @ 1..) = turn.exits.len().checked_sub(self.bias.b as usize) else {
            return Some(&[]);
        };
        let order = |position: &Banked| {
            (position.bank, &position.component).cmp(&(turn.bank, &turn.component))
        };
        let alike = self.positions
            [self.positions.partition_point(|position| order(position).is_lt())..]
            .iter()
            .take_while(|position| order(position).is_eq());
        alike.map(|position| &position.exits[..]).find(|exits| {
            exits.len() >= least_kept && exits.iter().all(|exit| turn.exits.contains(exit))
        })
    }
}

impl Tactic for Table {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        Ok(self.due(position).into_iter().flatten().find(|edge| position.is_free(edge)))
    }
}
