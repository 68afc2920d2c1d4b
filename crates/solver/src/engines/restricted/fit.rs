//! Fits the weights of the move order to a game, by simultaneous perturbation.
//!
//! A trial moves every weight a step up or down at random, solves a small position from the game's
//! own tree, and solves it again with the opposite steps. The weights then go a little way towards
//! the side that took fewer nodes. Whole solves are measured, and not each node's cheapest move,
//! since a steady order also makes for more transpositions.

use std::array::from_fn;

use positional_core::engine::{Engine, Expansion, Score};
use positional_core::random::Words;
use positional_core::{Budget, Error};

use super::engine::RestrictedEngine;
use super::node::Branches;
use super::weights::{FEATURES, Role, Weights};
use crate::search::alphabeta::Team;
use crate::search::driver::Probe;
use crate::search::table::Table;

/// A sample takes at least this many nodes, and a trial is cut off at this many.
const LEAST_NODES: u64 = if cfg!(test) { 10 } else { 2_000 };
const MOST_NODES: u64 = 25 * LEAST_NODES;
const TRIALS_PER_SAMPLE: usize = 3;
/// The share of a step that a trial moves the weights at first, for each unit of log nodes, is
/// this over the root of the nodes to be spent. So chance takes them equally far in any run.
const RATE: f64 = 400.0;
const HIGHEST_RATE: f64 = 0.2;
/// The share of the nodes that goes into comparing the new weights with the old.
const COMPARISON: u64 = 5;

/// A node of the game, and the question that is put to it.
#[derive(Clone)]
pub(super) struct Question<'a, const N: usize> {
    pub(super) engine: RestrictedEngine<'a, N>,
    pub(super) target: Score,
}

pub(super) struct Fitter<'a, const N: usize> {
    roots: Vec<Question<'a, N>>,
    table: Table,
    budget: &'a Budget,
    dice: Words,
}

impl<'a, const N: usize> Fitter<'a, N> {
    /// It takes its samples from below `roots`. The budget must be for one thread.
    pub(super) fn new(roots: Vec<Question<'a, N>>, seed: u64, budget: &'a Budget) -> Self {
        let table = Table::new(budget.limits());
        Fitter { roots, table, budget, dice: Words::new(seed, &[]) }
    }

    /// Spends about `nodes`, and returns new weights if they do better on new samples.
    pub(super) fn improve(&mut self, old: Weights, nodes: u64) -> Result<Weights, Error> {
        let new = self.fit(old, nodes - nodes / COMPARISON)?;
        let is_better = self.log_ratio(new, old, nodes / COMPARISON)? < 0.0;
        Ok(if is_better { new } else { old })
    }

    /// Spends about `nodes` on trials.
    pub(super) fn fit(&mut self, start: Weights, nodes: u64) -> Result<Weights, Error> {
        let mut centre = start.0.map(|role| role.0.map(f64::from));
        let first_node = self.budget.nodes();
        let first_rate = HIGHEST_RATE.min(RATE / (nodes as f64).sqrt());
        while let Some(nodes_left) = (first_node + nodes).checked_sub(self.budget.nodes()) {
            let Some(sample) = self.sample(rounded(&centre))? else { continue };
            let rate = first_rate * nodes_left as f64 / nodes as f64;
            for _ in 0..TRIALS_PER_SAMPLE {
                let steps = start.0.map(|role| from_fn(|index| self.step(index, role.0[index])));
                let forward = self.cost(&sample, rounded(&moved(&centre, &steps, 1.0)))?;
                let backward = self.cost(&sample, rounded(&moved(&centre, &steps, -1.0)))?;
                let loss = (forward as f64 / backward as f64).ln().clamp(-1.0, 1.0);
                centre = moved(&centre, &steps, -rate * loss);
            }
        }
        Ok(rounded(&centre))
    }

    fn step(&mut self, feature: usize, weight: i16) -> f64 {
        let size = Role::least_step(feature) + f64::from(weight).abs() / 5.0;
        if self.dice.below(2) == 0 { size } else { -size }
    }

    /// The mean logarithm of the nodes that `first` takes for each that `second` does.
    pub(super) fn log_ratio(
        &mut self,
        first: Weights,
        second: Weights,
        nodes: u64,
    ) -> Result<f64, Error> {
        let last_node = self.budget.nodes() + nodes;
        let mut sum = 0.0;
        let mut count = 0u32;
        while self.budget.nodes() < last_node {
            // A sample is one that the weights which chose it found costly, so they take turns.
            let Some(sample) = self.sample([first, second][count as usize % 2])? else { continue };
            sum += (self.cost(&sample, first)? as f64 / self.cost(&sample, second)? as f64).ln();
            count += 1;
        }
        Ok(sum / f64::from(count.max(1)))
    }

    /// Walks down from a root as a search might, and back up to the first node that is costly enough.
    fn sample(&mut self, weights: Weights) -> Result<Option<Question<'a, N>>, Error> {
        let mut question = self.roots[self.dice.below(self.roots.len())].clone();
        question.engine.weights = weights;
        let mut path = Vec::new();
        loop {
            let Question { engine, target } = &mut question;
            let mut branches = Branches::default();
            self.budget.spend(1)?;
            let Expansion::Open { count: count @ 1.., .. } =
                engine.expand(*target, &mut branches)?
            else {
                break;
            };
            engine.order(*target, &mut branches);
            let branch = self.dice.below(count) * self.dice.below(2);
            let mover_changes = engine.descend(&branches, branch)?;
            path.push((branches, *target));
            *target = if mover_changes { 1 - *target } else { *target };
        }
        while let Some((branches, target)) = path.pop() {
            question.engine.ascend(&branches);
            question.target = target;
            // A search has to answer its root with a move.
            if branches.is_skip() {
                continue;
            }
            match self.cost(&question, weights)? {
                ..LEAST_NODES => {}
                MOST_NODES.. => break,
                _ => return Ok(Some(question)),
            }
        }
        Ok(None)
    }

    fn cost(&mut self, sample: &Question<'a, N>, weights: Weights) -> Result<u64, Error> {
        let mut engine = sample.engine.clone();
        engine.weights = weights;
        self.table.clear();
        let first_node = self.budget.nodes();
        Team::new(engine, &mut self.table, self.budget).probe(sample.target, MOST_NODES)?;
        Ok(self.budget.nodes() - first_node)
    }
}

type Point = [[f64; FEATURES]; 2];

fn moved(centre: &Point, steps: &Point, share: f64) -> Point {
    from_fn(|role| from_fn(|index| centre[role][index] + share * steps[role][index]))
}

fn rounded(point: &Point) -> Weights {
    Weights(point.map(|role| Role(role.map(|weight| weight.round() as i16))))
}
