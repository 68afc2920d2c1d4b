//! What recorded runs of the [`BlockTest`](crate::BlockTest) suggest. **None of it is proved.**
//!
//! The example `study_blocks` makes every run again.
//!
//! ```
//! use positional_core::{Player, random::Odds};
//! use positional_lattice::{Bias, Standard, known};
//!
//! let (bias, odds) = (Bias::new(2, 1)?, Odds::keep(0.85)?);
//! assert_eq!(known::winner(Standard::SQUARE, bias, odds), None);
//! assert_eq!(known::statistical::favoured(Standard::SQUARE, bias, odds), Some(Player::MAKER));
//! # Ok::<(), positional_core::Error>(())
//! ```

use std::ops::RangeInclusive;

use positional_core::Player;
use positional_core::random::Odds;

use super::bounds::Axis;
use super::{MARGIN, lies_in, winner};
use crate::{Bias, Standard};

/// The m, α and β at which a run spoke for Maker in the (m, 1) game on Z^2. By duality it speaks as well for
/// Breaker in the (1, m) game, with α and β exchanged.
const PASSED: [(u32, f64, f64); 8] = [
    (2, 0.0, 0.165),
    (1, 0.02, 0.015),
    (1, 0.05, 0.048),
    (1, 0.1, 0.095),
    (1, 0.2, 0.19),
    (1, 0.3, 0.29),
    (1, 0.4, 0.39),
    (1, 0.45, 0.43),
];

/// The player for whom a recorded run speaks, by monotonicity, if there is one.
pub fn favoured(lattice: Standard, bias: Bias, odds: Odds) -> Option<Player> {
    let is_covered = |own_bias: u32, own: f64, other: f64| {
        PASSED.iter().any(|&(m, alpha, beta)| {
            own_bias >= m && own >= alpha - MARGIN && other <= beta + MARGIN
        })
    };
    if lies_in(Standard::SQUARE, lattice)
        && bias.b == 1
        && is_covered(bias.m, odds.alpha(), odds.beta())
    {
        return Some(Player::MAKER);
    }
    let is_plain = lies_in(lattice, Standard::SQUARE) && bias.m == 1 && bias.boost == 0;
    (is_plain && is_covered(bias.b, odds.beta(), odds.alpha())).then_some(Player::BREAKER)
}

fn suggested(axis: Axis, lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    axis.undecided(|odds| {
        winner(lattice, bias, odds).map(|theorem| theorem.winner).or(favoured(lattice, bias, odds))
    })
}

/// As [`known::p_bounds`](super::p_bounds), if the runs are believed too.
pub fn p_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    suggested(Axis::P, lattice, bias)
}

/// As [`known::alpha_bounds`](super::alpha_bounds), if the runs are believed too.
pub fn alpha_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    suggested(Axis::Alpha, lattice, bias)
}

/// As [`known::beta_bounds`](super::beta_bounds), if the runs are believed too.
pub fn beta_bounds(lattice: Standard, bias: Bias) -> RangeInclusive<f64> {
    suggested(Axis::Beta, lattice, bias)
}
