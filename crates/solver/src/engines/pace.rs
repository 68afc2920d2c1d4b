//! Keeps a user's slow code from running far past the time limit.

use std::time::Duration;

use positional_core::{Budget, Limit};

/// The most steps between two looks at the clock, and the time that they should stay under.
const LONGEST_STRIDE: u32 = 64;
const STRIDE_TIME: Duration = Duration::from_millis(1);

/// Checks the limits at every step while steps are slow, and rarely while they are quick.
#[derive(Clone)]
pub(crate) struct Pace<'a> {
    budget: &'a Budget,
    stride: u32,
    steps_left: u32,
    last_look: Duration,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Pace { budget, stride: 1, steps_left: 1, last_look: budget.elapsed() }
    }

    /// Call it before each step.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Limit> {
        if self.steps_left == 0 {
            self.look()?;
        }
        self.steps_left -= 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), Limit> {
        let now = self.budget.elapsed();
        let is_quick = now - std::mem::replace(&mut self.last_look, now) < STRIDE_TIME;
        self.stride = if is_quick { LONGEST_STRIDE.min(2 * self.stride) } else { 1 };
        self.steps_left = self.stride;
        self.budget.spend(0)
    }
}
