//! The effort below which the guided search leaves a node to alpha-beta. Nothing here changes a value.
//!
//! One engine finds proofs of thousands of nodes sooner than a guide, and another misses those of ten. So both searches are
//! tried on the nodes near the border, and it moves to the advantage of the cheaper one.

/// A node is near if its effort is within this factor of the border.
const WIDTH: f32 = 2.0;
const LEAST: f32 = 2.0;
const MOST: f32 = 1e5;
/// How far one trial moves the border, and the mean cost.
const STEP: f32 = 0.02;
/// One trial counts as at most so many.
const MOST_EXCESS: f32 = 4.0;
/// The handicap of each place in the engine's order is the border over this, within those bounds.
const EFFORT_PER_HANDICAP: f32 = 500.0;
const HANDICAPS: [f32; 2] = [0.02, 0.5];

#[derive(Clone, Copy)]
pub(super) struct Border {
    effort: f32,
    /// That of the latest trials. A cost is the root of the work for each unit of effort, so that a few do not decide.
    mean_cost: f32,
}

impl Default for Border {
    fn default() -> Self {
        Border { effort: 32.0, mean_cost: 3.0 }
    }
}

impl Border {
    pub(super) fn is_near(&self, effort: f32) -> bool {
        (self.effort / WIDTH..self.effort * WIDTH).contains(&effort)
    }

    /// Whether alpha-beta is to try a node. Near the border, a bit of its `mark` serves as a coin.
    pub(super) fn hands_over(&self, effort: f32, mark: u64) -> bool {
        if self.is_near(effort) { mark & 256 == 0 } else { effort < self.effort }
    }

    /// Notes the `work` that a node near the border took.
    pub(super) fn note_trial(&mut self, effort: f32, work: f32, was_handed_over: bool) {
        let cost = (work / effort).sqrt();
        self.mean_cost += STEP * (cost - self.mean_cost);
        let excess = STEP * (cost / self.mean_cost - 1.0).min(MOST_EXCESS);
        let factor = if was_handed_over { -excess } else { excess }.exp();
        self.effort = (self.effort * factor).clamp(LEAST, MOST);
    }

    /// How much harder a move counts for each place that it comes later in the engine's order. An engine that deserves
    /// large nodes has an order that deserves trust.
    pub(super) fn handicap_per_place(&self) -> f32 {
        (self.effort / EFFORT_PER_HANDICAP).clamp(HANDICAPS[0], HANDICAPS[1])
    }
}
