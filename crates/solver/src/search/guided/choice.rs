//! Which child the guided search turns to, and when it comes back. Nothing here changes a value.

use positional_core::engine::Step;

use crate::search::alphabeta::Crowd;

/// The effort of a node in which the prover has been seen to fail.
pub(super) const HOPELESS: f32 = 1e30;
pub(super) const NO_CHOICE: u8 = u8::MAX;
/// The prover stays with a move until another takes so many times less effort.
const LOYALTY: f32 = 2.0;
/// The same for the opponent's move that is being refuted, and a harder one.
const PERSEVERANCE: f32 = 1000.0;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) branch: usize,
    pub(super) step: Step,
    /// Its name among the estimates.
    pub(super) mark: u64,
    pub(super) effort: f32,
    pub(super) is_likely: bool,
    /// The prover chooses by the effort times this.
    pub(super) handicap: f32,
}

impl Child {
    /// It tells nearly all siblings apart, in whatever order they come.
    pub(super) fn tag(&self) -> u8 {
        match self.step {
            Step::Claim(vertex) => vertex.index() as u8,
            Step::Concede(_) => 128 + (self.step.number() % 127) as u8,
        }
    }

    /// The proofs of moves that have served elsewhere share more positions, which a guide cannot see. Such are the `killer`, and
    /// the first in the engine's order.
    pub(super) fn set_handicap(&mut self, killer: u8, per_place: f32) {
        self.handicap = match self.step {
            Step::Claim(_) if self.tag() == killer => 0.5,
            Step::Claim(_) => 1.0 + self.branch as f32 * per_place,
            Step::Concede(_) => 0.3,
        };
    }
}

pub(super) struct Choice {
    pub(super) index: usize,
    /// That of the parent.
    pub(super) effort: f32,
    /// The child's effort at which the search comes back.
    pub(super) limit: f32,
}

/// The prover's move. The `last` one stands until another is clearly easier.
pub(super) fn easiest(children: &[Child], last: u8, limit: f32) -> Choice {
    let cost = |child: &Child| child.effort * child.handicap;
    let mut index = 0;
    let mut least = f32::MAX;
    for (place, child) in children.iter().enumerate() {
        let cost = if child.tag() == last && child.effort <= limit {
            cost(child) / LOYALTY
        } else {
            cost(child)
        };
        if cost < least {
            (index, least) = (place, cost);
        }
    }
    let others = children.iter().enumerate().filter(|&(place, _)| place != index);
    let rival = others.map(|(_, child)| cost(child)).fold(f32::MAX, f32::min);
    let child = &children[index];
    // The margin keeps rounding from sending the search back before the choice changes.
    let patience = rival / child.handicap * LOYALTY * 1.01;
    Choice { index, effort: child.effort, limit: limit.min(patience) }
}

/// The opponent's move to refute next. The hardest comes first, as it is the likeliest to spoil the proof, and the `last`
/// one is finished while its positions are in the caches. Threads share the moves out.
pub(super) fn hardest(children: &[Child], last: u8, limit: f32, crowd: Option<&Crowd>) -> Choice {
    let urgency = |child: &Child| match crowd {
        Some(crowd) if crowd.is_in(child.mark) => -1.0,
        _ if child.tag() == last => child.effort * PERSEVERANCE,
        _ => child.effort,
    };
    let mut index = 0;
    let mut most = f32::MIN;
    for (place, urgency) in children.iter().map(urgency).enumerate() {
        if urgency > most {
            (index, most) = (place, urgency);
        }
    }
    let effort: f32 = children.iter().map(|child| child.effort).sum();
    let own = children[index].effort;
    Choice { index, effort, limit: (limit - (effort - own)).max(own) }
}
