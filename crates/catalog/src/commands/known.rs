//! The command `known`.

use std::fmt;
use std::ops::RangeInclusive;

use positional_core::Player;
use positional_figures::{Figure, phase_diagram};
use positional_lattice::{Lattice, known};
use serde::Serialize;

use crate::game::lattice::LatticeGame;
use crate::report::{Ending, Report};

/// The answer of `positional known`.
#[derive(Clone, Debug, Serialize)]
pub struct KnownReport {
    winner: &'static str,
    #[serde(skip)]
    maker_wins: bool,
    theorem: Option<String>,
    unrefereed: bool,
    p_bounds: [f64; 2],
    alpha_bounds: [f64; 2],
    beta_bounds: [f64; 2],
    /// An infinite bound is null.
    ratio_bounds: [f64; 2],
    conjectures: Vec<String>,
}

impl LatticeGame {
    /// What is proved about almost every board of these odds, with Maker choosing her vertex.
    pub fn known(&self) -> KnownReport {
        let LatticeGame { lattice, bias, .. } = *self;
        let theorem = known::winner(lattice, bias, self.board.odds());
        let ends = |range: RangeInclusive<f64>| <[f64; 2]>::from(range.into_inner());
        let named = |theorem: known::Theorem| match theorem.lattice() {
            other if other == lattice => theorem.name().to_owned(),
            other => format!("{}, on the {} lattice", theorem.name(), other.name()),
        };
        KnownReport {
            winner: theorem
                .map_or("unknown", |theorem| ["maker", "breaker"][theorem.winner().index()]),
            maker_wins: theorem.is_some_and(|theorem| theorem.winner() == Player::MAKER),
            theorem: theorem.map(named),
            unrefereed: theorem.is_some_and(known::Theorem::is_ours),
            p_bounds: ends(known::p_bounds(lattice, bias)),
            alpha_bounds: ends(known::alpha_bounds(lattice, bias)),
            beta_bounds: ends(known::beta_bounds(lattice, bias)),
            ratio_bounds: ends(known::ratio_bounds(lattice)),
            conjectures: known::conjectures(lattice, bias),
        }
    }

    /// The known regions for this lattice and bias.
    pub fn phase_diagram(&self) -> Figure {
        phase_diagram(self.lattice, self.bias, &[])
    }
}

impl KnownReport {
    /// `maker`, `breaker` or `unknown`.
    pub fn winner(&self) -> &str {
        self.winner
    }
}

impl Report for KnownReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for KnownReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = if self.maker_wins { "Maker" } else { "Breaker" };
        let caveat = if self.unrefereed { ", which is our own and unrefereed" } else { "" };
        match &self.theorem {
            Some(theorem) => writeln!(f, "{winner} wins almost surely, by {theorem}{caveat}.")?,
            None => writeln!(f, "Unknown: no result covers this game.")?,
        }
        let bounds = [
            ("p_(m,b)", self.p_bounds),
            ("α*", self.alpha_bounds),
            ("β*", self.beta_bounds),
            ("ρ, if it exists,", self.ratio_bounds),
        ];
        bounds
            .iter()
            .try_for_each(|(name, [low, high])| writeln!(f, "{name} lies in [{low}, {high}]."))?;
        write!(f, "Not proved:\n  {}", self.conjectures.join("\n  "))
    }
}
