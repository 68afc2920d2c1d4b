//! The command `split`.

use std::fmt;
use std::path::Path;

use positional_core::internal::write_atomically;
use positional_core::{Error, Notation};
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
        let lines = each_game!(self, |game| lines(
            game,
            &Split::new(game, &game.position(moves)?, depth)?
        ))?;
        write_atomically(output, (lines.join("\n") + "\n").as_bytes())?;
        Ok(SplitReport { subproblems: lines.len() })
    }
}

/// Each subproblem, as a line of a batch.
pub(super) fn lines<G: Notation>(game: &G, split: &Split<G::Move>) -> Result<Vec<String>, Error> {
    let name = |&choice: &G::Move| {
        let name = game.move_name(choice);
        let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
        if name.is_empty() || name.starts_with('#') || name == "-" || name.contains(is_separator) {
            return Err(Error::invalid("move", name, "a line of a batch cannot hold this name"));
        }
        Ok(name)
    };
    let line = |moves: &[G::Move]| match moves {
        [] => Ok("-".to_owned()),
        _ => Ok(moves.iter().map(name).collect::<Result<Vec<_>, _>>()?.join(",")),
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
