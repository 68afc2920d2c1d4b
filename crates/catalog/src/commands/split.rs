//! The command `split`.

use std::fmt;
use std::path::Path;

use positional_core::internal::write_atomically;
use positional_core::{Error, Limits, Notation, quoted};
use positional_solver::Split;
use serde::Serialize;

use crate::game::{NamedGame, each_game};
use crate::report::{Ending, Report, counted};

impl NamedGame {
    /// Writes the positions that lie `depth` moves after `moves`, or end the game sooner, as the lines of
    /// a [`Batch`](crate::Batch) with that opening. Transpositions are written once.
    ///
    /// # Errors
    /// If a move is bad, the depth is past 64, there are over 2^17 positions, or the file cannot be written.
    pub fn split(&self, moves: &str, depth: usize, output: &Path) -> Result<SplitReport, Error> {
        self.split_within(moves, depth, output, &Limits::default())
    }

    /// As [`NamedGame::split`], within `limits`.
    ///
    /// # Errors
    /// As for [`NamedGame::split`], or [`Error::Stopped`] at a limit. Nothing is written then.
    pub fn split_within(
        &self,
        moves: &str,
        depth: usize,
        output: &Path,
        limits: &Limits,
    ) -> Result<SplitReport, Error> {
        self.check_outputs(&[], &[output])?;
        let lines = each_game!(self, |game| {
            lines(game, &Split::within(game, &game.position(moves)?, depth, limits)?)
        });
        write_atomically(output, (lines.join("\n") + "\n").as_bytes())?;
        Ok(SplitReport { subproblems: lines.len() })
    }
}

/// Each subproblem, as a line of a batch.
pub(super) fn lines<G: Notation>(game: &G, split: &Split<G::Move>) -> Vec<String> {
    let name = |&choice: &G::Move| quoted(&game.move_name(choice)).into_owned();
    let line = |moves: &[G::Move]| match moves {
        [] => "-".to_owned(),
        _ => Vec::from_iter(moves.iter().map(name)).join(","),
    };
    split.subproblems().map(line).collect()
}

/// The answer of `positional split`.
#[derive(Clone, Debug, Serialize)]
pub struct SplitReport {
    subproblems: usize,
}

impl Report for SplitReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for SplitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {}.", counted(self.subproblems as u64, "subproblem"))
    }
}
