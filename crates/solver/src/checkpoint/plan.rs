//! Which positions of the tree the proof needs next. Nothing here changes a value.
//!
//! The *prover* is the player who is expected to settle the question. A proof needs one of the prover's moves, and all of the
//! opponent's.

use std::collections::HashSet;

use positional_core::{Error, Player};

use super::record::{Record, effort_of};
use super::tree::{ROOT, Tree};

/// A position that took fewer nodes is no part of the progress.
const TRIVIAL: f32 = 1024.0;
/// Without a guide, a move gets so many times the work of the next, before that is tried.
const PERSISTENCE: f32 = 64.0;
/// With a guide, the search stays with a move until another looks so many times more urgent.
const LOYALTY: f32 = 4.0;

/// Without a guide, a mover is expected to fail once so many moves have.
const MANY_FAILURES: usize = 3;

/// What is expected of a node, under one question.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub(super) asked: Option<i32>,
    pub(super) is_split: bool,
    /// The nodes of its own searches, and with those of all below it.
    pub(super) nodes: u64,
    pub(super) work: f32,
    /// What a guide expected each player's proof to take: before it was split, and by its children.
    forecast: Option<[f32; 2]>,
    pub(super) efforts: Option<[f32; 2]>,
    /// How much of each player's proof is done.
    pub(super) shares: [f32; 2],
}

impl Plan {
    pub(super) fn note(&mut self, record: &Record) {
        if self.asked != Some(record.asked) {
            *self = Plan { asked: Some(record.asked), ..Plan::default() };
        }
        self.is_split |= record.split.is_some();
        self.nodes = self.nodes.saturating_add(record.nodes);
        self.work += record.nodes as f32;
        self.forecast = record.efforts.map(|efforts| efforts.map(effort_of)).or(self.forecast);
        self.efforts = self.forecast;
    }
}

impl Tree<'_> {
    pub(super) fn plan(&self, node: usize, asked: i32) -> Plan {
        let plan = self.nodes[node].plan;
        if plan.asked == Some(asked) { plan } else { Plan::default() }
    }

    fn open_children(&self, node: usize, asked: i32) -> impl Iterator<Item = usize> {
        self.nodes[node]
            .children
            .iter()
            .copied()
            .filter(move |&child| self.nodes[child].achiever(asked).is_none())
    }

    pub(super) fn replan(&mut self, node: usize, asked: i32) {
        let mut plan = self.plan(node, asked);
        if !plan.is_split {
            return;
        }
        let children = &self.nodes[node].children;
        plan.work = plan.nodes as f32
            + children.iter().map(|&child| self.plan(child, asked).work).sum::<f32>();
        for prover in Player::BOTH {
            let side = prover.index();
            let needed = self.needed(node, asked, prover);
            if let (Some(efforts), Some(forecast)) = (&mut plan.efforts, plan.forecast) {
                efforts[side] = needed
                    .iter()
                    .map(|&child| self.plan(child, asked).efforts.unwrap_or(forecast)[side])
                    .sum();
            }
            let is_done = |&&child: &&usize| {
                self.nodes[child].achiever(asked) == Some(prover)
                    && self.plan(child, asked).work >= TRIVIAL
            };
            let done = children.iter().filter(is_done).count() as f32;
            let begun: f32 = needed.iter().map(|&child| self.plan(child, asked).shares[side]).sum();
            plan.shares[side] = (done + begun) / (done + needed.len() as f32).max(1.0);
        }
        self.nodes[node].plan = plan;
    }

    /// The open children that `prover`'s proof needs, the most urgent first.
    fn needed(&self, node: usize, asked: i32, prover: Player) -> Vec<usize> {
        let parent = self.plan(node, asked);
        let is_provers = self.nodes[node].mover == Some(prover);
        let most_work = self
            .open_children(node, asked)
            .map(|child| self.plan(child, asked).work)
            .fold(TRIVIAL, f32::max);
        let cost = |rank: usize, child: Plan| {
            let Some(forecast) = parent.forecast else {
                return (child.work + parent.nodes as f32 + 1.0)
                    * PERSISTENCE.powi(rank.min(8) as i32);
            };
            let effort = child.efforts.unwrap_or(forecast)[prover.index()];
            let loyalty = if child.work >= most_work { LOYALTY } else { 1.0 };
            // The opponent's hardest move comes first, as it is the likeliest to spoil the proof.
            if is_provers {
                effort * (1.0 + rank as f32 / 20.0) / loyalty
            } else {
                -effort * loyalty
            }
        };
        let ranked = self
            .open_children(node, asked)
            .enumerate()
            .map(|(rank, child)| (cost(rank, self.plan(child, asked)), child));
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        ranked.truncate(if is_provers { 1 } else { usize::MAX });
        ranked.into_iter().map(|(_, child)| child).collect()
    }

    /// The way from `top` to the position to search next, unless `top` is settled.
    pub(super) fn next_leaf(
        &mut self,
        top: usize,
        asked: i32,
        prover: Player,
    ) -> Result<Vec<usize>, Error> {
        let mut way = vec![top];
        while let Some(&node) = way.last() {
            self.refresh(node, asked)?;
            if self.nodes[node].achiever(asked).is_some() {
                way.pop();
            } else if self.plan(node, asked).is_split {
                way.push(self.needed(node, asked, prover)[0]);
            } else {
                break;
            }
        }
        Ok(way)
    }

    /// How many of the mover's moves have failed, though not at once.
    pub(super) fn failures(&self, node: usize, asked: i32) -> usize {
        let has_failed = |&&child: &&usize| {
            self.nodes[child].achiever(asked).is_some() && self.plan(child, asked).work >= TRIVIAL
        };
        self.nodes[node].children.iter().filter(has_failed).count()
    }

    /// Up to `most` of the positions that the proof lacks, the most urgent first, each with its share of the rest.
    pub(super) fn frontier(&self, asked: i32, prover: Player, most: usize) -> Vec<(usize, f32)> {
        let mut leaves = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![(ROOT, prover, 1.0)];
        while let Some((node, mut prover, share)) = pending.pop().filter(|_| leaves.len() < most) {
            let plan = self.plan(node, asked);
            let Some(mover) = self.nodes[node].mover.filter(|_| seen.insert(node)) else {
                continue;
            };
            if !plan.is_split {
                leaves.push((node, share));
                continue;
            }
            // Without a guide the prover is a rough guess. So only moves that have failed are a reason to try the others at once.
            let is_guided = plan.forecast.is_some();
            let failures = self.failures(node, asked);
            if !is_guided && failures >= MANY_FAILURES {
                prover = mover.opponent();
            }
            let mut needed = self.needed(node, asked, prover);
            if !is_guided && failures == 0 {
                needed.truncate(1);
            }
            pending.extend(
                needed.iter().rev().map(|&child| (child, prover, share / needed.len() as f32)),
            );
        }
        leaves
    }
}
