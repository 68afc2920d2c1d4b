//! The command `analyse`.

use std::fmt;

use positional_core::{Error, Limit, Limits, Player};
use positional_solver::analysis::{
    ThresholdBias, fewest_turns, threshold_bias, winners_by_starter,
};
use serde::Serialize;

use crate::game::NamedGame;
use crate::report::{Ending, Report, by_name, counted, or_stopped};

/// The answer of `positional analyse`. A number that a limit left unknown is absent.
#[derive(Clone, Debug, Serialize)]
pub struct AnalysisReport {
    maker_first: &'static str,
    breaker_first: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_turns: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threshold_bias: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winners_by_bias: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl NamedGame {
    /// The winner for each starter, Maker's fewest turns, and the threshold bias. The limits apply to each
    /// of the three afresh.
    ///
    /// # Errors
    /// Unless the game is Maker–Breaker, and its turns follow a bias.
    pub fn analyse(&self, limits: Limits) -> Result<AnalysisReport, Error> {
        let game = self.positional("analyse")?;
        let name = |player| game.rules().player_name(player);
        let (winners, first) = or_stopped(winners_by_starter(game, limits.clone()))?;
        let (turns, second) = or_stopped(fewest_turns(game, limits.clone()))?;
        let (bias, third) = or_stopped(threshold_bias(game, limits))?;
        let [maker_first, breaker_first] = Player::BOTH
            .map(|starter| winners.map_or("unknown", |winners| name(winners[starter.index()])));
        let (threshold_bias, winners_by_bias) = match bias {
            Some(ThresholdBias::At(bias)) => (Some(Some(bias)), None),
            Some(ThresholdBias::Winners(winners)) => {
                (None, Some(winners.into_iter().map(name).collect()))
            }
            other => (other.map(|_| None), None),
        };
        Ok(AnalysisReport {
            maker_first,
            breaker_first,
            fewest_turns: turns,
            threshold_bias,
            winners_by_bias,
            stopped: first.or(second).or(third),
        })
    }
}

impl Report for AnalysisReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Winner if Maker starts: {}. If Breaker starts: {}.",
            self.maker_first, self.breaker_first
        )?;
        self.fewest_turns
            .flatten()
            .iter()
            .try_for_each(|&turns| write!(f, "\nMaker needs {}.", counted(turns.into(), "turn")))?;
        match self.threshold_bias {
            Some(Some(0)) => f.write_str("\nBreaker wins at every bias of his.")?,
            Some(Some(bias)) => {
                write!(f, "\nMaker wins just when Breaker's bias is at most {bias}.")?
            }
            Some(None) => f.write_str("\nMaker wins at every bias of Breaker's.")?,
            None => self.winners_by_bias.iter().try_for_each(|winners| {
                write!(f, "\nWinners at Breaker's bias 1, 2, ...: {}", winners.join(" "))
            })?,
        }
        self.stopped
            .iter()
            .try_for_each(|limit| write!(f, "\nThe rest is unknown: stopped by {limit}."))
    }
}
