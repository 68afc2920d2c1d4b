//! The command `threshold`: the p at which Maker starts to win.

use std::fmt;

use positional_core::random::Odds;
use positional_core::sweep::{Sweep, Threshold};
use positional_core::{Error, Limit, Limits};
use serde::Serialize;
use std::path::Path;

use super::sweep::Trials;
use crate::game::NamedGame;
use crate::report::{Ending, Report, by_name};

impl NamedGame {
    /// The median of the least p at which Maker wins. The limits are as for [`NamedGame::sweep`].
    ///
    /// # Errors
    /// If the game is not monotone.
    pub fn threshold(
        &self,
        trials: u64,
        seed: u64,
        limits: Limits,
    ) -> Result<ThresholdReport, Error> {
        self.threshold_to(trials, seed, None, limits)
    }

    /// The same, with a `file` that records each trial, and from which a later call resumes.
    ///
    /// # Errors
    /// As for [`Threshold::find_to`].
    pub fn threshold_to(
        &self,
        trials: u64,
        seed: u64,
        file: Option<&Path>,
        limits: Limits,
    ) -> Result<ThresholdReport, Error> {
        let game = self.positional("threshold")?;
        self.check_outputs(&[], file.as_slice())?;
        let each = Trials::start(limits);
        let decide = |game: &_| each.outcome(game);
        let found = match file {
            Some(file) => {
                let plan = each.described(Sweep::new([Odds::FULL], trials, seed)?, self);
                Threshold::find_to(file, game, &plan, each.run.clone(), decide)?
            }
            None => Threshold::find(game, trials, seed, each.run.clone(), decide)?,
        };
        let [low, high] = found.interval();
        let moments = found.moments();
        let unknown = moments.iter().filter(|[low, high]| low < high).count();
        Ok(ThresholdReport {
            median: found.median(),
            never_wins: !moments.is_empty() && moments.iter().all(|moment| moment[0].is_infinite()),
            low,
            high,
            trials: moments.len(),
            unknown,
            stopped: found.stopped(),
        })
    }
}

/// The answer of `positional threshold`. An infinite bound is null.
#[derive(Clone, Debug, Serialize)]
pub struct ThresholdReport {
    median: Option<f64>,
    never_wins: bool,
    low: f64,
    high: f64,
    trials: usize,
    unknown: usize,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl ThresholdReport {
    /// The median, unless Maker is not known to win even the whole board.
    pub fn median(&self) -> Option<f64> {
        self.median
    }
}

impl Report for ThresholdReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for ThresholdReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.median {
            Some(median) => write!(
                f,
                "Median p {median:.5}, with the 95% interval [{:.5}, {:.5}].",
                self.low,
                self.high.min(1.0)
            )?,
            None if self.never_wins => {
                f.write_str("There is no threshold: Maker loses even the whole board.")?
            }
            None => f.write_str("The median is unknown.")?,
        }
        write!(f, " Trials: {}, of which {} unknown.", self.trials, self.unknown)?;
        self.stopped.iter().try_for_each(|limit| write!(f, " Stopped by {limit}."))
    }
}
