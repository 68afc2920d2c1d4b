//! The engine for listed sets under any restriction.
//!
//! The game is compiled once into masks, and no type of the user's reaches the search. What the
//! restriction declares decides which rules apply; `docs/restricted-engine.md` has the table.

mod asker;
mod blocking;
mod bounds;
mod candidates;
mod children;
mod compiled;
mod declined;
mod engine;
mod fitted;
mod follow_up;
mod history;
mod infer;
mod judge;
mod kernel;
mod keys;
mod lanes;
mod live;
mod node;
mod numbering;
mod order;
mod rank;
mod scoring;
mod sift;
mod study;
mod symmetries;
mod tempo;
#[cfg(test)]
mod tests;
mod threats;
pub(crate) mod tuning;
mod turns;
mod weights;

use positional_core::engine::Score;
use positional_core::internal::Restricted;
use positional_core::{Budget, Error, Play, Vertex};

use crate::paths::{Steering, WalkerJob};
use crate::search::driver::{Finding, Probe};
use crate::search::table::Table;
use compiled::Compiled;
use declined::Declined;
pub(crate) use declined::undeclared;
use study::Studied;

pub(crate) const NAME: &str = "restricted";
const MOST_FREE: usize = 256;

/// A compiled game of any width.
pub(crate) struct Prepared(Box<dyn AnyWidth>);

trait AnyWidth: Send + Sync {
    fn serves(&self, play: &Play) -> bool;

    fn lend(&self, root: Restricted<'_>, budget: &Budget, job: WalkerJob) -> Result<(), Error>;

    fn probe(
        &mut self,
        setting: &mut Setting<'_>,
        target: Score,
        allowance: u64,
    ) -> Result<Option<Finding<Vertex>>, Error>;
}

impl Prepared {
    /// Does `job` with the engine at `root`.
    pub(crate) fn lend(root: Restricted<'_>, budget: &Budget, job: WalkerJob) -> Result<(), Error> {
        let prepared = Prepared::new(&root, budget);
        budget.spend(0)?;
        let refusal = |declined: Declined| Error::invalid("request", "guide", declined.reason());
        prepared.map_err(refusal)?.0.lend(root, budget, job)
    }

    fn new(game: &Restricted<'_>, budget: &Budget) -> Result<Self, Declined> {
        if !game.rules.convention().is_classical() {
            return Err(Declined::Convention);
        }
        Ok(Prepared(match game.play.free_count() {
            ..=64 => Box::new(Studied::new(Compiled::<1>::new(game, budget)?)),
            65..=128 => Box::new(Studied::new(Compiled::<2>::new(game, budget)?)),
            129..=MOST_FREE => Box::new(Studied::new(Compiled::<4>::new(game, budget)?)),
            _ => return Err(Declined::ManyVertices),
        }))
    }
}

/// What lasts from one position of a game to the next.
#[derive(Default)]
pub(crate) struct Preparation {
    /// The table's keys belong to it.
    prepared: Option<Prepared>,
    /// Why the engine last declined, and how many vertices were free then.
    declined: Option<(Declined, usize)>,
}

impl Preparation {
    pub(crate) fn serves(&self, play: &Play) -> bool {
        self.prepared.as_ref().is_some_and(|kept| kept.0.serves(play))
    }

    /// The game, compiled for `root` or an earlier play, or why the engine declines it.
    pub(crate) fn prepare(
        &mut self,
        root: &Restricted<'_>,
        table: &mut Table,
        budget: &Budget,
    ) -> Result<&mut Prepared, Declined> {
        if let Some(kept) = self.prepared.take().filter(|kept| kept.0.serves(root.play)) {
            return Ok(self.prepared.insert(kept));
        }
        // It is costly to list sets in vain, so the next try waits until far fewer vertices are free.
        let free_count = root.play.free_count();
        if let Some((declined @ (Declined::Unlisted | Declined::ManySets), then)) = self.declined
            && free_count > then * 3 / 4
        {
            return Err(declined);
        }
        let prepared = Prepared::new(root, budget);
        let is_final = budget.spend(0).is_ok();
        self.declined = prepared.as_ref().err().filter(|_| is_final).map(|&why| (why, free_count));
        let prepared = self.prepared.insert(prepared?);
        table.clear();
        Ok(prepared)
    }
}

/// What a search from one root works with.
pub(crate) struct Setting<'a> {
    pub(crate) root: Restricted<'a>,
    pub(crate) table: &'a mut Table,
    pub(crate) budget: &'a Budget,
    pub(crate) used_hashed_keys: &'a mut bool,
    pub(crate) steering: Steering<'a>,
}

/// The search from one root, with the moves of the game that asked.
pub(crate) struct RestrictedSearch<'a, M> {
    pub(crate) prepared: &'a mut Prepared,
    pub(crate) setting: Setting<'a>,
    pub(crate) move_of: fn(Vertex) -> M,
}

impl<M> Probe for RestrictedSearch<'_, M> {
    type Move = M;
    const FINDS_QUICK_WINS: bool = false;

    fn probe(&mut self, target: Score, allowance: u64) -> Result<Option<Finding<M>>, Error> {
        let finding = self.prepared.0.probe(&mut self.setting, target, allowance)?;
        Ok(finding.map(|Finding { score, witness }| Finding {
            score,
            witness: witness.map(self.move_of),
        }))
    }
}
