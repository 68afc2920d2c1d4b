//! How far a long solve has come.

use crate::Aim;

/// How far the solve in a [`Checkpoint`](crate::Checkpoint) has come, in all its runs together.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub(super) aim: Option<Aim>,
    pub(super) share: f64,
    pub(super) nodes: u64,
    pub(super) open_positions: usize,
}

impl Standing {
    /// What the search is trying to prove, unless the value is known. It is a guess, and may change.
    pub fn aim(&self) -> Option<Aim> {
        self.aim
    }

    /// How much of that is proved, from 0 to 1. The opponent's moves in a position count alike, except those that fail at once.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// The nodes of all the searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes that the rest takes if it is as hard as what is proved, unless nothing is. It can be wrong by a factor of 10 or
    /// more, and knows nothing of any later question.
    pub fn nodes_left(&self) -> Option<f64> {
        (self.share > 0.0).then(|| self.nodes as f64 * (1.0 - self.share) / self.share)
    }

    /// The positions that the proof needs now, or once the value is known, the parts that its certificate lacks.
    pub fn open_positions(&self) -> usize {
        self.open_positions
    }
}
