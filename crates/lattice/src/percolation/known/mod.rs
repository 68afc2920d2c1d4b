//! What is proved about the game on the infinite board, where Maker chooses her vertex.
//!
//! Each result holds almost surely. It extends to any bias, odds and sublattice or superlattice that
//! favour its winner more: the hexagonal lattice lies in Z^2, and Z^2 in Z^3 and in the triangular one.
//!
//! ```
//! use positional_core::{Player, random::Odds};
//! use positional_lattice::{Bias, Standard, known};
//!
//! let theorem = known::winner(Standard::SQUARE, Bias::new(1, 1)?, Odds::keep(0.99)?).unwrap();
//! assert_eq!((theorem.winner(), theorem.name()), (Player::BREAKER, "Theorem 1.1"));
//! # Ok::<(), positional_core::Error>(())
//! ```

mod bounds;
pub mod statistical;

use std::f64::consts::{PI, SQRT_2};

use positional_core::Player;
use positional_core::random::Odds;
use positional_potential::Lambda;

use crate::Bias;
use crate::Standard::{self, Cubic, Hexagonal, Triangular};
pub use bounds::{alpha_bounds, beta_bounds, bounds_are_ours, p_bounds, ratio_bounds};

/// Far more than the rounding error of the few operations in an inequality, which must hold by this.
const MARGIN: f64 = 1e-12;
/// Wierman's upper bound on the threshold of site percolation on Z^2.
const SITE_THRESHOLD_BOUND: f64 = 0.679_492;

const OWNERSHIP: &str = "the ownership argument";
const FENCE: &str = "the fence";
const TABLE: &str = "the banked table";
const PATHS: &str = "the argument of periodic paths";
const WINDING: &str = "the winding argument";
const EARS: &str = "the argument of ears on squares";
const OURS: [&str; 6] = [OWNERSHIP, FENCE, TABLE, PATHS, WINDING, EARS];

/// A result that decides a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theorem {
    winner: Player,
    name: &'static str,
    lattice: Standard,
}

impl Theorem {
    /// Who wins, almost surely.
    pub fn winner(self) -> Player {
        self.winner
    }

    /// Its name, as in Dvořák, Mond and Souza's paper.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The lattice that it is about, which may contain the one asked about or lie in it.
    pub fn lattice(self) -> Standard {
        self.lattice
    }

    /// Whether it is this project's own, and so unrefereed.
    pub fn is_ours(self) -> bool {
        OURS.contains(&self.name)
    }
}

/// A result that decides the game, if there is one. Published ones come before ours.
pub fn winner(lattice: Standard, bias: Bias, odds: Odds) -> Option<Theorem> {
    theorems(lattice, bias, odds).into_iter().min_by_key(|theorem| theorem.is_ours())
}

/// Every result that decides the game, those about `lattice` itself first.
pub fn theorems(lattice: Standard, bias: Bias, odds: Odds) -> Vec<Theorem> {
    let others = [Standard::SQUARE, Triangular, Hexagonal, Cubic(3), Cubic(4), Cubic(5)]
        .into_iter()
        .filter(|&other| other != lattice);
    let about = |other: Standard| {
        let ours = for_breaker(other, bias, odds)
            .filter(move |_| lies_in(lattice, other))
            .map(|name| (Player::BREAKER, name));
        let hers = for_maker(other, bias, odds)
            .filter(move |_| lies_in(other, lattice))
            .map(|name| (Player::MAKER, name));
        ours.chain(hers).map(move |(winner, name)| Theorem { winner, name, lattice: other })
    };
    [lattice]
        .into_iter()
        .filter(|&lattice| lattice != Cubic(0))
        .chain(others)
        .flat_map(about)
        .collect()
}

fn lies_in(inner: Standard, outer: Standard) -> bool {
    match (inner, outer) {
        (Cubic(d), Cubic(e)) => d <= e,
        (Hexagonal, Cubic(d)) => d >= 2,
        (Cubic(d), Triangular) => d <= 2,
        (Cubic(d), Hexagonal) => d == 1,
        _ => inner == outer || inner == Hexagonal,
    }
}

/// An upper bound on the connective constant: Pönitz and Tittmann's on Z^2 and Z^3, Alm's on the
/// triangular lattice, and Duminil-Copin and Smirnov's value on the hexagonal one.
pub fn connective_bound(lattice: Standard) -> f64 {
    match lattice {
        Standard::SQUARE => 2.6792,
        Cubic(3) => 4.7387,
        Cubic(d) => 2.0 * d as f64 - 1.0,
        Triangular => 4.278,
        Hexagonal => (2.0 + SQRT_2).sqrt().next_up().next_up(),
    }
}

/// The bond percolation threshold, where it is known exactly.
pub fn percolation_threshold(lattice: Standard) -> Option<f64> {
    match lattice {
        Cubic(1) => Some(1.0),
        Standard::SQUARE => Some(0.5),
        Cubic(_) => None,
        Triangular => Some(2.0 * (PI / 18.0).sin()),
        Hexagonal => Some(1.0 - 2.0 * (PI / 18.0).sin()),
    }
}

fn holding<const N: usize>(
    results: [(bool, &'static str); N],
) -> impl Iterator<Item = &'static str> {
    results.into_iter().filter(|result| result.0).map(|result| result.1)
}

fn for_breaker(
    lattice: Standard,
    Bias { m, b, boost }: Bias,
    odds: Odds,
) -> impl Iterator<Item = &'static str> {
    let (alpha, beta, is_square) = (odds.alpha(), odds.beta(), lattice == Standard::SQUARE);
    let (is_plain, wide_m, wide_b) = (alpha == 0.0 && boost == 0, i64::from(m), i64::from(b));
    let dimension = if let Cubic(d @ 2..) = lattice { Some(d as u64) } else { None };
    let lambda = Lambda::breaker(m, b).map_or(1.0, |lambda| lambda.power_bounds(1)[1]);
    let walks_fade = (lambda * (1.0 - alpha - beta) + alpha) * connective_bound(lattice) < 1.0 - MARGIN
        // On Z^d the bound 2d − 1 is strict, so equality will do.
        || alpha == 0.0 && dimension.and_then(|d| d.saturating_mul(2).saturating_sub(1).checked_pow(m)).is_some_and(|power| power <= u64::from(b) + 1);
    let degree = match lattice {
        Cubic(d) => (d as u64).saturating_mul(2).max(3),
        Triangular => 6,
        Hexagonal => 3,
    };
    let owns_every_edge =
        dimension.is_some_and(|d| u64::from(b) >= d) || lattice == Triangular && b >= 3;
    holding([
        (is_square && odds.p().map_or(beta >= 0.5, |p| p <= 0.5), "Harris's theorem"),
        (
            matches!(lattice, Triangular | Hexagonal)
                && percolation_threshold(lattice).is_some_and(|p| 1.0 - beta < p - MARGIN),
            "the threshold of Sykes and Essam",
        ),
        (
            is_plain && m == 1 && beta > 0.0 && dimension.is_some_and(|d| u64::from(b) + 1 >= d),
            if is_square { "Theorem 1.1" } else { "Theorem 1.2" },
        ),
        (is_plain && is_square && wide_b >= 2 * wide_m, "Theorem 7.2 (3)"),
        (
            is_plain && is_square && wide_b >= 2 * wide_m - (wide_m - 24).div_euclid(14),
            "Theorem 7.3",
        ),
        (
            walks_fade,
            if alpha > 0.0 || boost > 0 {
                "Theorem 1.7"
            } else if beta > 0.0 {
                "Theorem 1.4"
            } else {
                "Corollary 1.5"
            },
        ),
        (is_plain && m == 1 && owns_every_edge, OWNERSHIP),
        (is_plain && u64::from(b / m) >= degree - 2, FENCE),
        (is_plain && lattice == Triangular && matches!((m, b), (..=2, 7..) | (3, 11..)), TABLE),
    ])
}

fn for_maker(
    lattice: Standard,
    Bias { m, b, .. }: Bias,
    odds: Odds,
) -> impl Iterator<Item = &'static str> {
    let (alpha, beta, is_square) = (odds.alpha(), odds.beta(), lattice == Standard::SQUARE);
    let is_forward = |steps: usize| beta == 0.0 && b <= m && (b as usize) < steps;
    let cycles_fade = ((1.0 - alpha - beta) / (f64::from(m) + 1.0) + beta)
        * connective_bound(lattice)
        < 1.0 - MARGIN;
    holding([
        (is_square && alpha > 0.5, "Kesten's theorem"),
        (
            matches!(lattice, Triangular | Hexagonal)
                && percolation_threshold(lattice).is_some_and(|p| alpha > p + MARGIN),
            "the threshold of Sykes and Essam",
        ),
        (lattice == Cubic(1) && alpha == 1.0, "every edge is hers"),
        (is_square && is_forward(2), "Theorem 7.2 (1)"),
        (is_square && beta == 0.0 && m / 2 >= b, "Theorem 7.2 (2)"),
        (matches!(lattice, Cubic(d @ 3..) if is_forward(d)), "Theorem 7.7"),
        (lattice == Triangular && is_forward(3), "the triples of section 7.4"),
        (
            is_square && m >= 2 && b == 1 && cycles_fade,
            if alpha > 0.0 { "Theorem 1.8" } else { "Theorem 1.6" },
        ),
        (lattice == Hexagonal && beta == 0.0 && m >= 2 && b == 1, PATHS),
        (beta == 0.0 && matches!((lattice, m / b), (Triangular, 1..) | (Hexagonal, 4..)), WINDING),
        (
            is_square && m >= 2 && b == 1 && (1.0 - beta).powi(6) > SITE_THRESHOLD_BOUND + MARGIN,
            EARS,
        ),
    ])
}

/// What is believed, and not proved, that bears on this game, in words.
pub fn conjectures(lattice: Standard, bias: Bias) -> Vec<String> {
    let ratio = percolation_threshold(lattice)
        .map_or("1/p_c − 1".to_owned(), |p| format!("{:.3}", 1.0 / p - 1.0));
    let particular = match (lattice, bias.m, bias.b) {
        (Standard::SQUARE, 1, 1) => {
            Some("Problem 7.13: Maker wins if α > β, and Breaker if 0 < β and α ≤ β")
        }
        (Triangular, 1, 2) => {
            Some("the heuristic of section 7.4, corrected: Breaker wins on the full board")
        }
        _ => None,
    };
    [format!("Conjecture 7.12: the critical bias ratio is {ratio}")]
        .into_iter()
        .chain(particular.map(str::to_owned))
        .collect()
}
