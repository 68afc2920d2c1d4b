//! The command `known`.

use std::fmt;
use std::ops::RangeInclusive;

use positional_core::{Error, Player};
use positional_figures::{Figure, bias_chart, phase_diagram};
use positional_lattice::known::{self, statistical};
use positional_lattice::{Lattice, Standard};
use serde::Serialize;

use crate::game::lattice::LatticeGame;
use crate::report::{Ending, Report, UNREFEREED, percolation_winner};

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
    bounds_unrefereed: bool,
    statistical: Suggested,
    conjectures: Vec<String>,
}

/// What recorded statistical tests add to the proofs. Each field is null if they add nothing.
#[derive(Clone, Debug, Default, Serialize)]
struct Suggested {
    speaks_for: Option<&'static str>,
    #[serde(skip)]
    player: Option<Player>,
    p_bounds: Option<[f64; 2]>,
    alpha_bounds: Option<[f64; 2]>,
    beta_bounds: Option<[f64; 2]>,
}

fn ends(range: RangeInclusive<f64>) -> [f64; 2] {
    range.into_inner().into()
}

impl LatticeGame {
    /// What is proved about almost every board of these odds, with Maker choosing her vertex. Of a lattice that is
    /// not [`Standard`], nothing is.
    pub fn known(&self) -> KnownReport {
        let Some(lattice) = self.lattice else { return KnownReport::blank() };
        let (bias, odds) = (self.bias, self.board.odds());
        let theorem = known::winner(lattice, bias, odds);
        let named = |theorem: known::Theorem| match theorem.lattice() {
            other if other == lattice => theorem.name().to_owned(),
            other => format!("{}, on the {} lattice", theorem.name(), other.name()),
        };
        let [p_bounds, alpha_bounds, beta_bounds] =
            [known::p_bounds, known::alpha_bounds, known::beta_bounds]
                .map(|bounds| ends(bounds(lattice, bias)));
        let unless_proved =
            |suggested, proved: [f64; 2]| Some(ends(suggested)).filter(|&ends| ends != proved);
        let player = statistical::favoured(lattice, bias, odds).filter(|_| theorem.is_none());
        KnownReport {
            winner: percolation_winner(theorem.map(known::Theorem::winner)),
            maker_wins: theorem.is_some_and(|theorem| theorem.winner() == Player::MAKER),
            theorem: theorem.map(named),
            unrefereed: theorem.is_some_and(known::Theorem::is_ours),
            p_bounds,
            alpha_bounds,
            beta_bounds,
            ratio_bounds: ends(known::ratio_bounds(lattice)),
            bounds_unrefereed: known::bounds_are_ours(lattice, bias),
            statistical: Suggested {
                speaks_for: player.map(|player| percolation_winner(Some(player))),
                player,
                p_bounds: unless_proved(statistical::p_bounds(lattice, bias), p_bounds),
                alpha_bounds: unless_proved(statistical::alpha_bounds(lattice, bias), alpha_bounds),
                beta_bounds: unless_proved(statistical::beta_bounds(lattice, bias), beta_bounds),
            },
            conjectures: known::conjectures(lattice, bias),
        }
    }

    /// The lattice, for the questions that only those of the literature have answers to.
    ///
    /// # Errors
    /// If it is one of the user's own.
    pub fn standard(&self) -> Result<Standard, Error> {
        let reason = "results are recorded only for square, triangular, hexagonal and z1 to z32; try certify";
        self.lattice.ok_or_else(|| Error::invalid("lattice", self.board.lattice().name(), reason))
    }

    /// The known regions for this lattice and bias.
    pub fn phase_diagram(&self) -> Figure {
        match self.lattice {
            Some(lattice) => phase_diagram(lattice, self.bias, &[]),
            None => positional_figures::unknown_phases(&self.board.lattice().name(), self.bias),
        }
    }

    /// The known winner of each bias, at these odds.
    ///
    /// # Errors
    /// If the lattice is not [`Standard`].
    pub fn bias_chart(&self) -> Result<Figure, Error> {
        Ok(bias_chart(self.standard()?, self.board.odds()))
    }
}

impl KnownReport {
    fn blank() -> KnownReport {
        KnownReport {
            winner: "unknown",
            maker_wins: false,
            theorem: None,
            unrefereed: false,
            p_bounds: [0.0, 1.0],
            alpha_bounds: [0.0, 1.0],
            beta_bounds: [0.0, 1.0],
            ratio_bounds: [0.0, f64::INFINITY],
            bounds_unrefereed: false,
            statistical: Suggested::default(),
            conjectures: Vec::new(),
        }
    }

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
        match &self.theorem {
            Some(theorem) => writeln!(f, "{winner} wins almost surely, by {theorem}.")?,
            None => writeln!(f, "Unknown: no result covers this game.")?,
        }
        if self.unrefereed {
            writeln!(f, "{UNREFEREED}")?;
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
        if self.bounds_unrefereed {
            writeln!(
                f,
                "Some of these bounds rest on arguments of our own, which are unrefereed."
            )?;
        }
        let Suggested { player, p_bounds, alpha_bounds, beta_bounds, .. } = self.statistical;
        if let Some(player) = player {
            writeln!(f, "Statistical, not proved: {} wins.", ["Maker", "Breaker"][player.index()])?;
        }
        for (name, bounds) in [("p_(m,b)", p_bounds), ("α*", alpha_bounds), ("β*", beta_bounds)] {
            if let Some([low, high]) = bounds {
                writeln!(f, "Statistical, not proved: {name} lies in [{low}, {high}].")?;
            }
        }
        write!(f, "Not proved:\n  {}", self.conjectures.join("\n  "))
    }
}
