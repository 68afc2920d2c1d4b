//! Tactics that answer inside the group of edges that the opponent touched.

use std::collections::HashMap;
use std::sync::Arc;

use positional_core::random::Fate;
use positional_core::{Error, Player};
use positional_potential::Answer;

use super::Tactic;
use crate::geometry::lattice::shifted;
use crate::{Bias, Clumps, Edge, Position, RandomBoard};

/// The least edge that is due in answer to the opponent's last turn.
pub(super) fn reply(
    position: &Position,
    player: Player,
    answer: Answer,
    group_of: impl Fn(&Edge) -> Vec<Edge>,
) -> Option<Edge> {
    let is_answered = |group: &Vec<Edge>| {
        answer == Answer::Once
            && group.iter().any(|edge| position.fate(edge) == Some(Fate::Owned(player)))
    };
    let touched = position.last_turn(player.opponent()).map(group_of);
    touched
        .filter(|group| !is_answered(group))
        .flatten()
        .filter(|edge| position.is_free(edge))
        .min()
}

/// Finitely many disjoint groups, each of which is claimed whole once the opponent touches it.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    members: Arc<[Vec<Edge>]>,
    homes: Arc<HashMap<Edge, usize>>,
}

impl Groups {
    pub(super) fn new(groups: Vec<Vec<Edge>>) -> Groups {
        let homes = groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| group.iter().map(move |edge| (edge.clone(), index)))
            .collect();
        Groups { members: groups.into(), homes: Arc::new(homes) }
    }

    pub(super) fn all(&self) -> &[Vec<Edge>] {
        &self.members
    }

    pub(super) fn reply(&self, position: &Position, player: Player) -> Option<Edge> {
        reply(position, player, Answer::Rest, |edge| {
            self.homes.get(edge).map_or(Vec::new(), |&index| self.all()[index].clone())
        })
    }
}

/// Breaker's play by [`Clumps`]. His spare moves stay inside their box.
#[derive(Clone, Debug)]
pub struct Confine(Groups);

impl Confine {
    /// Claims the rest of each clump that Maker touches.
    pub fn new(clumps: &Clumps) -> Confine {
        Confine(Groups::new(clumps.clumps.iter().map(|clump| clump.edges().collect()).collect()))
    }
}

impl Tactic for Confine {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        Ok(self.0.reply(position, player))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}

/// Maker keeps one of the edges that lead forward from each vertex, by answering once among them. An
/// open path then leads forward for ever.
///
/// This is the pairing on Z^2, the (t,t) strategy on Z^d (Theorem 7.7), and the triples on the
/// triangular lattice.
#[derive(Clone, Debug)]
pub struct Forward(());

impl Forward {
    /// The tactic for this board and bias.
    ///
    /// # Errors
    /// Unless no edge is closed, every vertex has an edge along each step, the steps raise the sum of the
    /// coordinates, and b is at most m and less than the number of steps.
    pub fn new(board: &RandomBoard, bias: Bias) -> Result<Forward, Error> {
        let is_uniform = board.lattice.period() == 1
            && board.steps.iter().all(|step| step.iter().sum::<i32>() > 0);
        if !is_uniform || board.odds.beta() > 0.0 {
            return Err(Error::invalid(
                "board",
                board,
                "the forward pairing needs all its edges open, and the same ones forward from every vertex",
            ));
        }
        let hypothesis = format!(
            "the forward pairing needs b ≤ m, and b < {} on this lattice",
            board.steps.len()
        );
        bias.require(bias.b <= bias.m && (bias.b as usize) < board.steps.len(), &hypothesis)
            .map(Forward)
    }
}

impl Tactic for Forward {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        let board = position.board();
        let group_of = |edge: &Edge| {
            let forward = |(from, _): (&Vec<i32>, _)| {
                Vec::from_iter(
                    board.steps.iter().map(|step| Edge::new(from.clone(), shifted(from, step, 1))),
                )
            };
            board.locate(edge).map_or(Vec::new(), forward)
        };
        Ok(reply(position, player, Answer::Once, group_of))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
