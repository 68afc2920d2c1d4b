use crate::Budget;

/// The budget is looked at once in so many steps.
const STRIDE: usize = 1 << 14;

/// A number of small steps for a job that may give up, and that also ends with its budget.
#[derive(Debug)]
pub struct Effort<'a> {
    left: usize,
    budget: Option<&'a Budget>,
}

impl<'a> Effort<'a> {
    /// At most `steps`, which do not count as nodes of `budget`.
    pub fn new(steps: usize, budget: Option<&'a Budget>) -> Self {
        Effort { left: steps, budget }
    }

    /// Takes `steps` more, or gives `None` if the job must end.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let before = self.left;
        self.left = before.checked_sub(steps)?;
        match self.budget {
            Some(budget) if before / STRIDE != self.left / STRIDE => budget.spend(0).ok(),
            _ => Some(()),
        }
    }
}
