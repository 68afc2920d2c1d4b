use std::fmt;

/// The danger of a position, held against the threshold at which a player wins.
///
/// [`Criterion::holds`] is exact. The floats are rounded for display and may underflow or overflow, so never
/// compare them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Criterion {
    pub(crate) holds: bool,
    /// Whether it holds above the threshold, and not below.
    pub(crate) is_from_above: bool,
    pub(crate) danger: f64,
    pub(crate) threshold: f64,
    pub(crate) lambda: f64,
    pub(crate) theorem: &'static str,
}

impl Criterion {
    /// Whether the danger is strictly below the threshold, so that Breaker wins by playing
    /// [`Greedy`](crate::Greedy), or Client or Avoider by [`Avoidance`](crate::Avoidance). For
    /// [`Enforcement`](crate::Enforcement) it may have to be above. If not, either player may be the winner.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The sum of λ^r over the live sets. Sets that were given as distinct count separately, even if
    /// one contains another or their free vertices are the same.
    pub fn danger(&self) -> f64 {
        self.danger
    }

    /// For Breaker, min(1, (j+1)·λ^k), when j claims of Breaker's come next and then k of Maker's. With
    /// weights it is so many times the least.
    pub fn threshold(&self) -> f64 {
        self.threshold
    }

    /// For Breaker, λ = (b+1)^(-1/m).
    pub fn lambda(&self) -> f64 {
        self.lambda
    }

    /// The statement that applies. For Breaker it is `Erdős–Selfridge`, `Beck`, `Beck, from a configuration (Theorem
    /// 4.2)`, `Beck, boosted (Corollary 6.7)`, or `Beck, for an uneven first round`.
    pub fn theorem(&self) -> &'static str {
        self.theorem
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Criterion { danger, threshold, theorem, .. } = self;
        let negation = if self.holds { "" } else { "not " };
        let side = if self.is_from_above { "above" } else { "below" };
        write!(f, "the danger {danger} is {negation}{side} {threshold} ({theorem})")
    }
}
