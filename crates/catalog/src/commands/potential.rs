//! The command `potential`.

use std::fmt;

use positional_core::{Error, Notation, Player};
use positional_potential::{Avoidance, breaker_criterion, least_breaker_bias, maker_criterion};
use serde::Serialize;

use super::stand_in::StandIn;
use crate::game::NamedGame;
use crate::game::strategy::{as_maker_breaker, is_avoiding};
use crate::report::{Ending, Report};

/// The answer of `positional potential`.
#[derive(Clone, Debug, Serialize)]
pub struct PotentialReport {
    /// Whose win the criterion would prove.
    player: &'static str,
    danger: f64,
    threshold: f64,
    lambda: f64,
    criterion: bool,
    theorem: &'static str,
    least_breaker_bias: Option<u32>,
    /// Null where its hypotheses fail.
    maker_criterion: Option<bool>,
    #[serde(flatten)]
    stand_in: Option<StandIn>,
}

impl PotentialReport {
    /// Whether the danger proves that Breaker, Client or Avoider wins.
    pub fn criterion(&self) -> bool {
        self.criterion
    }

    /// The danger, rounded.
    pub fn danger(&self) -> f64 {
        self.danger
    }
}

impl NamedGame {
    /// The danger after `moves`, and what the criteria make of it. A strong game is taken as the
    /// Maker–Breaker game on player 1's sets, here and in [`NamedGame::pairing`]. The report then says
    /// what follows for the strong game.
    ///
    /// # Errors
    /// If a move is bad, or the game is outside the criterion's hypotheses.
    pub fn potential(&self, moves: &str) -> Result<PotentialReport, Error> {
        let asked = self.positional("potential")?;
        let asked_play = asked.position(moves)?;
        let game = &*as_maker_breaker(asked);
        let play = &game.position(moves)?;
        let avoids = is_avoiding(game.rules());
        let criterion = if avoids {
            Avoidance::new(game, play)?.criterion(play)
        } else {
            breaker_criterion(game, play)
        }?;
        Ok(PotentialReport {
            player: game.rules().player_name(if avoids { Player::One } else { Player::BREAKER }),
            danger: criterion.danger(),
            threshold: criterion.threshold(),
            lambda: criterion.lambda(),
            criterion: criterion.holds(),
            theorem: criterion.theorem(),
            least_breaker_bias: least_breaker_bias(game, play).ok().flatten(),
            maker_criterion: maker_criterion(game, play).ok(),
            stand_in: StandIn::of(asked, &asked_play, criterion.holds()),
        })
    }
}

impl Report for PotentialReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for PotentialReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PotentialReport { danger, threshold, lambda, theorem, .. } = self;
        writeln!(
            f,
            "Danger {danger:?} against a threshold of {threshold:?}, with λ = {lambda:?} ({theorem})."
        )?;
        match (self.criterion, self.maker_criterion, self.player) {
            (true, ..) if self.stand_in.is_some() => {
                f.write_str("The criterion holds: Breaker blocks every set by greedy play.")
            }
            (true, _, player) => write!(f, "The criterion holds: {player} wins by greedy play."),
            (_, Some(true), _) if self.stand_in.is_some() => f.write_str(
                "Breaker's criterion fails, and Maker's holds: Breaker cannot block every set.",
            ),
            (_, Some(true), _) => f.write_str(
                "Breaker's criterion fails, and Maker's holds: she wins by greedy play.",
            ),
            (_, _, player) => {
                write!(f, "The criterion for {player} fails, so either player may win.")
            }
        }?;
        if let Some(bias) = self.least_breaker_bias {
            write!(f, "\nIt holds if Breaker's bias is at least {bias}.")?;
        }
        f.write_str(&StandIn::line(&self.stand_in))
    }
}
