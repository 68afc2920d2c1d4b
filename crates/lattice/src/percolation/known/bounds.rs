//! The bounds on the critical values that follow from who is known to win.

use std::ops::RangeInclusive;

use positional_core::Player;
use positional_core::random::Odds;

use super::winner;
use crate::Bias;
use crate::Standard::{self, Cubic, Hexagonal, Triangular};

const STEPS: u32 = 10_000_000;

/// A parameter of the odds, which runs from 0 to 1 while the others stay fixed.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    P,
    Alpha,
    Beta,
}

impl Axis {
    /// The interval that is left between the last value where one player is known to win and the first where the
    /// other is, rounded outward to seven places.
    pub(super) fn undecided(self, winner: impl Fn(Odds) -> Option<Player>) -> RangeInclusive<f64> {
        let low = if let Axis::Beta = self { Player::MAKER } else { Player::BREAKER };
        let wins = |player: Player, step: u32, shift: f64| {
            let value = f64::from(step) / f64::from(STEPS) + shift;
            let odds = match self {
                Axis::P => Odds::keep(value),
                Axis::Alpha => Odds::deal(value, 0.0),
                Axis::Beta => Odds::deal(0.0, value),
            };
            odds.is_ok_and(|odds| winner(odds) == Some(player))
        };
        let mut least = first_step(|step| !wins(low, step, 0.0)).saturating_sub(1);
        let mut most = first_step(|step| wins(low.opponent(), step, 0.0)).min(STEPS);
        // Some results hold right up to an end, or from just past one half.
        if least == STEPS - 1 && wins(low, STEPS, -f64::EPSILON / 2.0) {
            least += 1;
        }
        if [1, STEPS / 2 + 1].contains(&most) && wins(low.opponent(), most - 1, f64::EPSILON / 2.0)
        {
            most -= 1;
        }
        f64::from(least) / f64::from(STEPS)..=f64::from(most) / f64::from(STEPS)
    }

    fn proved(self, lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
        self.undecided(|odds| Some(winner(lattice, bias, odds)?.winner))
    }
}

fn first_step(is_past: impl Fn(u32) -> bool) -> u32 {
    let (mut from, mut to) = (0, STEPS + 1);
    while from < to {
        let middle = from.midpoint(to);
        (from, to) = if is_past(middle) { (from, middle) } else { (middle + 1, to) };
    }
    from
}

/// Bounds on p_(m,b), the greatest p up to which Breaker wins on (Λ)_p.
pub fn p_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    Axis::P.proved(lattice, bias)
}

/// Bounds on α*, the least α from which Maker wins on (Λ)_{α,0}.
pub fn alpha_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    Axis::Alpha.proved(lattice, bias)
}

/// Bounds on β*, the least β from which Breaker wins on (Λ)_{0,β}. It is 1 − p_(m,b).
pub fn beta_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    Axis::Beta.proved(lattice, bias)
}

/// Bounds on the critical bias ratio ρ, should it exist. Those on Z^2 are Theorems 7.2 and 7.3. The others come
/// from those, the fence and winding.
pub fn ratio_bounds(lattice: Standard) -> RangeInclusive<f64> {
    match lattice {
        Cubic(..=1) => 0.0..=0.0,
        Hexagonal => 0.25..=1.0,
        // 27/14, rounded outward as the other bounds are.
        Standard::SQUARE => 0.5..=1.928_571_5,
        Triangular => 1.0..=4.0,
        Cubic(d) => 0.5..=2.0 * d as f64 - 2.0,
    }
}

/// Whether any of these four bounds needs a result that is this project's own, and so unrefereed.
pub fn bounds_are_ours(lattice: Standard, bias: Bias) -> bool {
    let published =
        |odds| Some(winner(lattice, bias, odds).filter(|theorem| !theorem.is_ours())?.winner);
    let needs_ours = |axis: Axis| axis.undecided(published) != axis.proved(lattice, bias);
    !matches!(lattice, Cubic(..=2))
        || [Axis::P, Axis::Alpha, Axis::Beta].into_iter().any(needs_ours)
}
