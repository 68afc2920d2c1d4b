//! Fits the weights of an engine's move order to a game, by simultaneous perturbation.
//!
//! A trial moves every weight a step up or down at random, solves a small position from the game's
//! own tree, and solves it again with the opposite steps. The weights then go a little way towards
//! the side that took fewer nodes. Whole solves are measured, and not each node's cheapest move,
//! since a steady order also makes for more transpositions.

use positional_core::engine::{Engine, Expansion, Score, Weight};
use positional_core::random::Words;
use positional_core::{Budget, Error};

use super::alphabeta::Team;
use super::driver::Probe;
use super::table::Table;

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
/// A step is one in this many parts of its weight, and the least step besides.
const STEP: f64 = 5.0;

/// A node of the game, and the question that is put to it.
#[derive(Clone)]
pub(crate) struct Question<E> {
    pub(crate) engine: E,
    pub(crate) target: Score,
}

pub(crate) struct Fitter<'a, E: Engine> {
    roots: Vec<Question<E>>,
    /// Whether a node's branches are moves, as those of a search's root must be.
    has_moves: fn(&E::Branches) -> bool,
    /// The weights that the engine came with.
    old: Vec<i16>,
    step_sizes: Vec<f64>,
    table: Table,
    budget: &'a Budget,
    dice: Words,
}

impl<'a, E: Engine<Move: Send>> Fitter<'a, E> {
    /// It takes its samples from below `roots`, and starts from the weights of the first. The budget
    /// must be for one thread.
    pub(crate) fn new(
        mut roots: Vec<Question<E>>,
        has_moves: fn(&E::Branches) -> bool,
        seed: u64,
        budget: &'a Budget,
    ) -> Self {
        let weights = roots[0].engine.weights_to_fit();
        let old = weights.iter().map(|weight| *weight.value).collect();
        let size = |weight: &Weight<'_>| weight.least_step + f64::from(*weight.value).abs() / STEP;
        let step_sizes = weights.iter().map(size).collect();
        let table = Table::new(budget.limits());
        Fitter { roots, has_moves, old, step_sizes, table, budget, dice: Words::new(seed, &[]) }
    }

    /// Spends about `nodes`, and returns new weights if they do better on new samples.
    pub(crate) fn improve(&mut self, nodes: u64) -> Result<Option<Vec<i16>>, Error> {
        let new = self.fit(nodes - nodes / COMPARISON)?;
        let is_better = self.log_ratio(&new, nodes / COMPARISON)? < 0.0;
        Ok(is_better.then_some(new))
    }

    /// Spends about `nodes` on trials.
    pub(crate) fn fit(&mut self, nodes: u64) -> Result<Vec<i16>, Error> {
        let mut centre = Vec::from_iter(self.old.iter().copied().map(f64::from));
        let first_node = self.budget.nodes();
        let first_rate = HIGHEST_RATE.min(RATE / (nodes as f64).sqrt());
        while let Some(nodes_left) = (first_node + nodes).checked_sub(self.budget.nodes()) {
            let Some(sample) = self.sample(&rounded(&centre))? else { continue };
            let rate = first_rate * nodes_left as f64 / nodes as f64;
            for _ in 0..TRIALS_PER_SAMPLE {
                let either_way = |&size: &f64| if self.dice.below(2) == 0 { size } else { -size };
                let steps = Vec::from_iter(self.step_sizes.iter().map(either_way));
                let forward = self.cost(&sample, &rounded(&moved(&centre, &steps, 1.0)))?;
                let backward = self.cost(&sample, &rounded(&moved(&centre, &steps, -1.0)))?;
                let loss = (forward as f64 / backward as f64).ln().clamp(-1.0, 1.0);
                centre = moved(&centre, &steps, -rate * loss);
            }
        }
        Ok(rounded(&centre))
    }

    /// The mean logarithm of the nodes that the `new` weights take for each that the old ones do.
    pub(crate) fn log_ratio(&mut self, new: &[i16], nodes: u64) -> Result<f64, Error> {
        let old = &self.old.clone()[..];
        let last_node = self.budget.nodes() + nodes;
        let mut sum = 0.0;
        let mut count = 0u32;
        while self.budget.nodes() < last_node {
            // A sample is one that the weights which chose it found costly, so they take turns.
            let Some(sample) = self.sample([new, old][count as usize % 2])? else { continue };
            sum += (self.cost(&sample, new)? as f64 / self.cost(&sample, old)? as f64).ln();
            count += 1;
        }
        Ok(sum / f64::from(count.max(1)))
    }

    /// Walks down from a root as a search might, and back up to the first node that is costly enough.
    fn sample(&mut self, weights: &[i16]) -> Result<Option<Question<E>>, Error> {
        let mut question = self.roots[self.dice.below(self.roots.len())].clone();
        set_weights(&mut question.engine, weights);
        let mut path = Vec::new();
        loop {
            let Question { engine, target } = &mut question;
            let mut branches = E::Branches::default();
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
            if !(self.has_moves)(&branches) {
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

    fn cost(&mut self, sample: &Question<E>, weights: &[i16]) -> Result<u64, Error> {
        let mut engine = sample.engine.clone();
        set_weights(&mut engine, weights);
        self.table.clear();
        let first_node = self.budget.nodes();
        Team::new(engine, &mut self.table, self.budget).probe(sample.target, MOST_NODES)?;
        Ok(self.budget.nodes() - first_node)
    }
}

fn set_weights(engine: &mut impl Engine, values: &[i16]) {
    for (weight, &value) in engine.weights_to_fit().into_iter().zip(values) {
        *weight.value = value;
    }
}

fn moved(centre: &[f64], steps: &[f64], share: f64) -> Vec<f64> {
    centre.iter().zip(steps).map(|(weight, step)| weight + share * step).collect()
}

fn rounded(point: &[f64]) -> Vec<i16> {
    point.iter().map(|weight| weight.round() as i16).collect()
}
