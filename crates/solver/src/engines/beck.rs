//! Beck's weights in fixed point, so that an engine adds and compares them exactly.

use positional_potential::Lambda;

/// What a bound is widened by, which covers the rounding of the products that scale it.
const MARGIN: f64 = 1.0 + 1e-9;

/// The powers of λ = (b + 1)^(-1/m).
pub(super) struct Beck(Lambda);

impl Beck {
    /// For an attacker with `m` claims a turn, and a defender with `b`.
    pub(super) fn new(m: u32, b: u32) -> Self {
        Beck(Lambda::breaker(m, b).expect("a turn has at least one claim"))
    }

    /// More than `unit` · λ^`missing`.
    pub(super) fn above(&self, unit: f64, missing: usize) -> u64 {
        let [_, high] = self.0.power_bounds(missing);
        ((unit * high * MARGIN) as u64).saturating_add(1)
    }

    /// Whether `danger` is surely below `unit` · λ^`exponent`.
    pub(super) fn is_below(&self, danger: u64, unit: f64, exponent: usize) -> bool {
        let [low, _] = self.0.power_bounds(exponent);
        danger as f64 * MARGIN < unit * low
    }
}
