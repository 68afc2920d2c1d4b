//! The search in stages. Between them the engine studies the game, at a cost in proportion to the
//! search so far, so a trivial solve pays for nothing.

use std::convert::identity;

use positional_core::engine::Score;
use positional_core::internal::Restricted;
use positional_core::{Budget, Error, Play, Vertex};

use super::compiled::{Compiled, Merging};
use super::engine::RestrictedEngine;
use super::infer::Inquiry;
use super::node::Branches;
use super::order::Order;
use super::symmetries::Symmetries;
use super::weights::Weights;
use super::{AnyWidth, Setting};
use crate::paths::{Steered, WalkerJob};
use crate::search::alphabeta::Team;
use crate::search::driver::{Finding, Probe};
use crate::search::fit::{Fitter, Question};
use crate::search::guided::EngineWalker;

/// The nodes before the first study. Tests are too small to wait that long.
const FIRST_STUDY: u64 = if cfg!(test) { 4 } else { 1 << 10 };
/// Each later study comes after this many times as many nodes.
const GROWTH: u64 = 4;
/// The positions that may be asked about for each node searched, to find out about an order.
const POSITIONS_PER_NODE: u64 = 16;
/// From this many nodes on, the move order is fitted to the game, in one node for every so many.
const FIRST_FIT: u64 = if cfg!(test) { 1 << 8 } else { 1 << 26 };
const NODES_PER_FITTING_NODE: u64 = 16;
/// The memory of the table for those small solves.
const FITTING_MEMORY: usize = 1 << 20;
/// The most offers that a thread remembers.
const MOST_REMEMBERED: u64 = 1 << 14;

/// The elements of a group of symmetries that may be listed for each node searched.
const SYMMETRIES_PER_NODE: u64 = 4;

/// How far the question has come whether the restriction is an order.
enum Inference<const N: usize> {
    Unasked,
    /// It has followed this order so far.
    Guessed(Order<N>),
    Closed,
}

/// A compiled game, and how far it has been studied.
pub(super) struct Studied<const N: usize> {
    game: Compiled<N>,
    nodes: u64,
    next_study: u64,
    inference: Inference<N>,
    has_all_symmetries: bool,
}

impl<const N: usize> Studied<N> {
    pub(super) fn new(game: Compiled<N>) -> Self {
        let may_be_order =
            game.order.is_none() && game.merging == Merging::LiveSets && game.is_bound == [true; 2];
        let inference = if may_be_order { Inference::Unasked } else { Inference::Closed };
        Studied { game, nodes: 0, next_study: FIRST_STUDY, inference, has_all_symmetries: false }
    }

    fn study(&mut self, target: Score, setting: &mut Setting<'_>) -> Result<(), Error> {
        // A study that a limit cuts short is not repeated, or a series of short searches would never get past it.
        self.next_study = self.nodes * GROWTH;
        // Tests study after a few nodes, and must get as far as a real search would.
        let effort = self.nodes.max(1 << 10);
        self.infer_order(effort, setting)?;
        if !self.has_all_symmetries {
            let most = (effort * SYMMETRIES_PER_NODE) as usize;
            let memory = setting.budget.limits().memory() / 16 + (8 << 20);
            let (symmetries, is_all) = Symmetries::find(&self.game, &setting.root, most, memory)?;
            self.game.symmetries = symmetries;
            self.has_all_symmetries = is_all;
        }
        if self.nodes >= FIRST_FIT {
            self.game.weights = self.fit_weights(target, &setting.root, setting.budget)?;
        }
        Ok(())
    }

    fn infer_order(&mut self, effort: u64, setting: &mut Setting<'_>) -> Result<(), Error> {
        let Setting { root, budget, .. } = *setting;
        let questions = effort * POSITIONS_PER_NODE;
        let guess_cost = self.game.free.len().pow(2) as u64;
        let inquiry = || Inquiry::new(&self.game, root, budget);
        if matches!(self.inference, Inference::Unasked) && guess_cost <= questions {
            self.inference = inquiry().guess()?.map_or(Inference::Closed, Inference::Guessed);
        }
        let Inference::Guessed(order) = &self.inference else { return Ok(()) };
        let Some(is_order) = inquiry().prove(order, questions)? else { return Ok(()) };
        if is_order {
            setting.table.clear();
            self.game.adopt(&root, order.clone());
            self.has_all_symmetries = false;
        }
        self.inference = Inference::Closed;
        Ok(())
    }

    fn fit_weights(
        &self,
        target: Score,
        root: &Restricted<'_>,
        budget: &Budget,
    ) -> Result<Weights, Error> {
        let alone = Budget::start(&budget.rest().with_threads(1).with_memory(FITTING_MEMORY));
        let engine = RestrictedEngine::new(&self.game, *root, 0, &alone)?;
        let roots = vec![Question { engine, target }];
        let mut fitter = Fitter::new(roots, Branches::has_moves, self.nodes, &alone);
        let better = fitter.improve(self.nodes / NODES_PER_FITTING_NODE);
        budget.spend(alone.nodes())?;
        Ok(better?.map_or(self.game.weights, |values| Weights::from_values(&values)))
    }
}

impl<const N: usize> AnyWidth for Studied<N> {
    fn serves(&self, play: &Play) -> bool {
        self.game.serves(play)
    }

    fn lend(&self, root: Restricted<'_>, budget: &Budget, job: WalkerJob) -> Result<(), Error> {
        job(&EngineWalker::new(RestrictedEngine::new(&self.game, root, 0, budget)?, identity))
    }

    fn probe(
        &mut self,
        setting: &mut Setting<'_>,
        target: Score,
        allowance: u64,
    ) -> Result<Option<Finding<Vertex>>, Error> {
        let Setting { root, budget, .. } = *setting;
        let last_node = budget.nodes().saturating_add(allowance);
        while budget.nodes() < last_node {
            if self.nodes >= self.next_study {
                self.study(target, setting)?;
                continue;
            }
            let start = budget.nodes();
            let places = (self.nodes / 16).min(MOST_REMEMBERED) as usize;
            let engine = RestrictedEngine::new(&self.game, root, places, budget)?;
            let team = Team::new(engine, setting.table, budget);
            let mut steered = Steered {
                team,
                steering: &mut setting.steering,
                move_of: identity,
                vertex_of: identity,
            };
            let stage = (self.next_study - self.nodes).min(last_node - start);
            let finding = steered.probe(target, stage);
            *setting.used_hashed_keys |= steered.used_hashed_keys();
            drop(steered);
            self.nodes += budget.nodes() - start;
            if let Some(finding) = finding? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }
}
