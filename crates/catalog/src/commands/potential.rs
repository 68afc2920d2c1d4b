//! The command `potential`.

use std::fmt;

use positional_core::{Error, Notation, Player};
use positional_potential::{
    BoardSets, Criterion, breaker_criterion_on, least_breaker_bias_on, maker_criterion_on,
    score_bound_on,
};
use serde::Serialize;

use super::stand_in::StandIn;
use crate::game::NamedGame;
use crate::game::strategy::{as_maker_breaker, avoidance, enforcement, is_avoiding};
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
    /// The most sets that Maker can complete, or their weight.
    score_bound: Option<f64>,
    /// Waiter's or Enforcer's criterion.
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Opponent>,
    #[serde(skip)]
    is_scored: bool,
    #[serde(flatten)]
    stand_in: Option<StandIn>,
}

#[derive(Clone, Debug, Serialize)]
struct Opponent {
    player: &'static str,
    danger: f64,
    threshold: f64,
    lambda: f64,
    criterion: bool,
    theorem: &'static str,
    #[serde(skip)]
    whole: Criterion,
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
        let blank = |criterion: Criterion, player| PotentialReport {
            player: game.rules().player_name(player),
            danger: criterion.danger(),
            threshold: criterion.threshold(),
            lambda: criterion.lambda(),
            criterion: criterion.holds(),
            theorem: criterion.theorem(),
            least_breaker_bias: None,
            maker_criterion: None,
            score_bound: None,
            opponent: None,
            is_scored: game.rules().convention().is_scoring(),
            stand_in: StandIn::of(asked, &asked_play, criterion.holds()),
        };
        if is_avoiding(game.rules()) {
            let other =
                enforcement(game, play).and_then(|enforcement| enforcement.criterion(play)).ok();
            let opponent = other.map(|whole| Opponent {
                player: game.rules().player_name(Player::Two),
                danger: whole.danger(),
                threshold: whole.threshold(),
                lambda: whole.lambda(),
                criterion: whole.holds(),
                theorem: whole.theorem(),
                whole,
            });
            return match (
                avoidance(game, play).and_then(|avoidance| avoidance.criterion(play)),
                other,
            ) {
                (Ok(criterion), _) => {
                    Ok(PotentialReport { opponent, ..blank(criterion, Player::One) })
                }
                // Player 1's needs sets that cannot be listed, so player 2's takes its place.
                (Err(_), Some(criterion)) => Ok(blank(criterion, Player::Two)),
                (Err(error), None) => Err(error),
            };
        }
        let sets = &mut BoardSets::of(game)?;
        let criterion = breaker_criterion_on(sets, game, play)?;
        Ok(PotentialReport {
            least_breaker_bias: least_breaker_bias_on(sets, game, play).ok().flatten(),
            maker_criterion: maker_criterion_on(sets, game, play).ok(),
            score_bound: score_bound_on(sets, game, play).ok(),
            ..blank(criterion, Player::BREAKER)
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
            (true, ..) if self.is_scored => {
                f.write_str("The criterion holds: greedy play keeps player 1 from every set.")
            }
            (_, Some(true), _) if self.is_scored => {
                f.write_str("Breaker's criterion fails, and Maker's holds: Maker completes a set.")
            }
            (true, _, player) => write!(f, "The criterion holds: {player} wins by greedy play."),
            (_, Some(true), _) if self.stand_in.is_some() => f.write_str(
                "Breaker's criterion fails, and Maker's holds: Breaker cannot block every set.",
            ),
            (_, Some(true), _) => f.write_str(
                "Breaker's criterion fails, and Maker's holds: she wins by greedy play.",
            ),
            (_, _, player) if self.opponent.is_some() || self.is_scored => {
                write!(f, "The criterion for {player} fails.")
            }
            (_, _, player) => {
                write!(f, "The criterion for {player} fails, so either player may win.")
            }
        }?;
        if let Some(Opponent { player, criterion, whole, .. }) =
            self.opponent.as_ref().filter(|_| !self.criterion)
        {
            let result = if *criterion {
                format!("holds, so {player} wins")
            } else {
                "fails too".to_owned()
            };
            write!(f, "\nThat for {player} {result}: {whole}.")?;
        }
        if let Some(bound) = self.score_bound.filter(|_| !self.criterion) {
            write!(
                f,
                "\nIf play goes on to the end, greedy play holds player 1's sets to a total of {bound:?} at most."
            )?;
        }
        if let Some(bias) = self.least_breaker_bias {
            write!(f, "\nBreaker's criterion holds if Breaker's bias is at least {bias}.")?;
        }
        f.write_str(&StandIn::line(&self.stand_in))
    }
}
