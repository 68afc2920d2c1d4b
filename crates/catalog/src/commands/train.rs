//! The command `train`.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use positional_core::{Error, Limit, Limits, Notation};
use positional_solver::Guide;
use serde::Serialize;

use crate::game::NamedGame;
use crate::report::{Ending, Report, by_name, counted};

impl NamedGame {
    /// Trains the guide in `file` by games from the position after `moves`, until it has learned from `positions` in all. If
    /// there is no such file, it starts one with `seed`, or else with 0. The file is kept up to date, also at a limit.
    ///
    /// # Errors
    /// If a move is bad, or no guide can learn the game. If the file is damaged, is for another game, or has another seed.
    pub fn train(
        &self,
        moves: &str,
        file: &Path,
        positions: u64,
        seed: Option<u64>,
        limits: Limits,
    ) -> Result<TrainReport, Error> {
        let started = Instant::now();
        let game = self.for_a_guide()?;
        let play = game.position(moves)?;
        if file == Path::new("-") {
            return Err(Error::invalid(
                "output",
                "-",
                "a guide is written again and again, so it needs a file",
            ));
        }
        self.check_outputs(&[], &[file])?;
        let is_begun = file.metadata().is_ok_and(|about| about.len() > 0);
        let mut guide = match is_begun {
            true => Guide::read(file, game)?,
            false => Guide::new(game, seed.unwrap_or(0))?.named(&self.full_name()),
        };
        if let Some(seed) = seed.filter(|&seed| seed != guide.seed()) {
            return Err(Error::invalid(
                "seed",
                seed,
                format!("{file:?} was made with {}", guide.seed()),
            ));
        }
        let before = guide.positions();
        let stopped = match guide.train_to(file, game, &play, positions, limits) {
            Ok(()) => None,
            Err(Error::Stopped(limit)) => Some(limit),
            Err(fault) => return Err(fault),
        };
        let positions = guide.positions();
        Ok(TrainReport {
            positions,
            added: positions - before,
            stopped,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}

/// The answer of `positional train`.
#[derive(Clone, Debug, Serialize)]
pub struct TrainReport {
    positions: u64,
    added: u64,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    seconds: f64,
}

impl TrainReport {
    /// How many the guide has learned from, in all its runs.
    pub fn positions(&self) -> u64 {
        self.positions
    }
}

impl Report for TrainReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for TrainReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The guide has learned from {}, {} of them in this run.",
            counted(self.positions, "position"),
            self.added
        )?;
        self.stopped.iter().try_for_each(|limit| write!(f, " It was stopped by {limit}."))
    }
}
