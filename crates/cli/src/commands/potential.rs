//! The command `potential`.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::Ending;

use crate::flags::Question;
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Potential {
    /// Give the danger after each of --moves instead
    #[arg(long)]
    trace: bool,
    /// Plot that to FILE as SVG, or as TikZ for .tex; implies --trace
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
}

impl Potential {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let (game, moves) = self.question.game.open(terminal)?;
        let time = self.question.limits.time_limit;
        if !self.trace && self.figure.is_none() {
            return terminal.print(&terminal.within(time, || game.potential(&moves))?);
        }
        terminal.will_write(Some(&game), &[], &self.figure)?;
        terminal.print(&terminal.within(time, || game.trace(&moves, self.figure.as_deref()))?)
    }
}
