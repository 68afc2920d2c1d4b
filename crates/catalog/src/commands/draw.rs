//! The commands `draw` and `solve --figure`.

use std::fmt;
use std::path::Path;

use positional_core::{Error, Limits, Notation, Player};
use positional_figures::Figure;
use positional_partizan::PartizanNotation;
use positional_solver::Query;
use serde::Serialize;

use super::solve_report::SolveReport;
use crate::game::{Kind, NamedGame, each_normal_play, only_for};
use crate::report::{Ending, Report};

impl NamedGame {
    /// Writes a picture of Hex, Y or a normal-play game after `moves` to `output`, as SVG.
    ///
    /// # Errors
    /// If a move is bad, the game is another or too large to draw, or the file cannot be written.
    pub fn draw(&self, moves: &str, output: &Path) -> Result<DrawReport, Error> {
        self.check_outputs(&[], &[output])?;
        self.figure(moves, &[])?.write(output)?;
        Ok(DrawReport { output: output.display().to_string() })
    }

    /// Finds the value of every move after `moves`, and draws the board to `path` as SVG with the
    /// winning ones marked.
    ///
    /// # Errors
    /// If a move is bad, the game is not Hex or Y on a triangle, or the file cannot be written.
    pub fn solve_and_draw(
        &self,
        moves: &str,
        query: impl Into<Query>,
        path: &Path,
        limits: Limits,
    ) -> Result<SolveReport, Error> {
        // Better to learn of a failure before the search than after it.
        self.check_outputs(&[], &[path])?;
        self.figure(moves, &[])?;
        let report = self.solver(limits).solve(moves, query.into().with_all_moves())?;
        self.figure(moves, report.winning_moves.as_deref().unwrap_or_default())?.write(path)?;
        Ok(report)
    }

    /// The position after `moves`, with the named moves marked.
    fn figure(&self, moves: &str, marked: &[String]) -> Result<Figure, Error> {
        match &self.kind {
            Kind::Positional(game) => game.board().figure(&game.position(moves)?, marked),
            Kind::Swapped(game, _) => {
                let state = game.position(moves)?;
                game.inner(&state).board().figure(state.inner(), marked)
            }
            Kind::NormalPlay(any) => each_normal_play!(any, |game| {
                let state = game.position(moves)?;
                let title = ["Left to move", "Right to move"][Player::from(state.mover()).index()];
                let sketch = game.rules().sketch(state.position());
                positional_figures::sketch(&sketch.ok_or_else(|| only_for("graph", "draw"))?, title)
            }),
        }
    }
}

/// The answer of `positional draw`.
#[derive(Clone, Debug, Serialize)]
pub struct DrawReport {
    output: String,
}

impl Report for DrawReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for DrawReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote the picture {:?}.", self.output)
    }
}
