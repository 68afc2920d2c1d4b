//! The free vertex of greatest potential, kept as the potentials change.

use std::cmp::Ordering;

use positional_core::{Vertex, VertexSet};

use super::Change;

/// The vertices in one heat.
const HEAT: usize = 32;

/// The potential of every vertex, claimed or not, at one λ.
pub(super) trait Scores {
    /// Takes in the change of the set with these `members`.
    fn shift(&mut self, members: &[Vertex], change: Change);

    /// The potential, rounded, in the unit of the weights.
    fn estimate(&self, vertex: Vertex) -> f64;

    /// Compares two potentials exactly.
    fn compare(&self, one: Vertex, other: Vertex) -> Ordering;

    /// A number that orders the potentials exactly, if there is one. The matches then need not look them up.
    #[inline]
    fn as_number(&self, _vertex: Vertex) -> Option<u64> {
        None
    }
}

/// A vertex in a match. `rank` is 0 unless it is free, and otherwise one more than its potential as a number, or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    rank: u64,
    vertex: Vertex,
}

/// Heats, and then a knockout of their winners. Most changes leave the winner of a heat in place, and cost
/// nothing further.
#[derive(Clone, Debug)]
pub(super) struct Tournament<S> {
    pub(super) scores: S,
    vertex_count: usize,
    /// Match i is between the winners of 2i and 2i+1. The second half holds the heats.
    winners: Vec<Entry>,
    /// The heats that must be run again.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl<S: Scores> Tournament<S> {
    pub(super) fn new<'a>(
        mut scores: S,
        vertex_count: usize,
        live: impl Iterator<Item = (&'a [Vertex], Change)>,
        free: &VertexSet,
    ) -> Self {
        live.for_each(|(members, change)| scores.shift(members, change));
        let heats = vertex_count.div_ceil(HEAT);
        let (winners, is_stale) =
            (vec![Entry { rank: 0, vertex: Vertex::new(0) }; 2 * heats], vec![false; heats]);
        let mut tournament =
            Tournament { scores, vertex_count, winners, stale: Vec::new(), is_stale };
        for node in (1..2 * heats).rev() {
            tournament.winners[node] = tournament.replay(node, free);
        }
        tournament
    }

    /// Notes that `vertex` may have won or lost its heat.
    #[inline]
    fn touch(&mut self, vertex: Vertex) {
        let heat = vertex.index() / HEAT;
        if !std::mem::replace(&mut self.is_stale[heat], true) {
            self.stale.push(heat);
        }
    }

    pub(super) fn update(
        &mut self,
        vertex: Vertex,
        changed: &[(&[Vertex], Change)],
        free: &VertexSet,
    ) {
        self.touch(vertex);
        // A loop of its own lets the cache misses overlap.
        changed.iter().for_each(|&(members, change)| self.scores.shift(members, change));
        let heats = self.is_stale.len();
        for &(members, change) in changed {
            let rises = change.rises();
            for &member in members {
                let winner = self.winners[heats + member.index() / HEAT];
                if member == winner.vertex
                    || (rises && self.beats(self.entry(member, free), winner))
                {
                    self.touch(member);
                }
            }
        }
    }

    /// Replays what may have changed, and returns the champion.
    pub(super) fn champion(&mut self, free: &VertexSet) -> Option<Vertex> {
        let heats = self.is_stale.len();
        for &heat in &self.stale {
            self.winners[heats + heat] = self.replay(heats + heat, free);
            self.is_stale[heat] = false;
        }
        while let Some(heat) = self.stale.pop() {
            let mut node = (heats + heat) / 2;
            while node > 0 {
                let winner = self.replay(node, free);
                // A rival who keeps this match hides the change from all later ones.
                if winner == self.winners[node] && winner.vertex.index() / HEAT != heat {
                    break;
                }
                self.winners[node] = winner;
                node /= 2;
            }
        }
        self.winners.get(1).filter(|champion| champion.rank > 0).map(|champion| champion.vertex)
    }

    #[inline]
    fn entry(&self, vertex: Vertex, free: &VertexSet) -> Entry {
        Entry {
            rank: (self.scores.as_number(vertex).unwrap_or(0) + 1)
                * u64::from(free.contains(vertex)),
            vertex,
        }
    }

    /// Whether `one` is the better claim: free, then of greater potential, then lower.
    #[inline]
    fn beats(&self, one: Entry, other: Entry) -> bool {
        if self.scores.as_number(Vertex::new(0)).is_some() {
            // No branch, as the result is hard to predict.
            return (one.rank > other.rank)
                | ((one.rank == other.rank) & (one.vertex < other.vertex));
        }
        let by_rank =
            one.rank.cmp(&other.rank).then_with(|| self.scores.compare(one.vertex, other.vertex));
        by_rank.then(other.vertex.cmp(&one.vertex)).is_gt()
    }

    #[inline]
    fn replay(&self, node: usize, free: &VertexSet) -> Entry {
        let keep = |best, next| std::hint::select_unpredictable(self.beats(next, best), next, best);
        let Some(heat) = node.checked_sub(self.is_stale.len()) else {
            return keep(self.winners[2 * node], self.winners[2 * node + 1]);
        };
        let (first, end) = (heat * HEAT, self.vertex_count.min((heat + 1) * HEAT));
        let entry = |index| self.entry(Vertex::new(index), free);
        (first + 1..end).map(entry).fold(entry(first), keep)
    }
}
