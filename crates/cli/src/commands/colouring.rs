//! The `colouring` command.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{self, ColouringMethod, Ending};
use positional_games::restricted::cube::Kind;

use crate::flags::LimitArgs;
use crate::terminal::Terminal;

#[derive(Args)]
#[command(after_help = "Examples:\n  positional colouring connect-tac-toe:4^6 --certificate \
    proof.json\n  positional colouring connect-tac-toe:20^3 --method layers")]
pub(crate) struct Colouring {
    /// connect-tac-toe:N^D or tic-tac-toe:N^D
    game: String,
    /// any, halving or reachable; by default, the kind that is a draw in the game
    #[arg(long)]
    kind: Option<Kind>,
    /// layers or sat; by default, one and then the other
    #[arg(long)]
    method: Option<ColouringMethod>,
    /// Varies the search
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write the colouring to FILE, for `check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Draw the colouring layer by layer, as SVG, or as TikZ for .tex
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Colouring {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], self.certificate.iter().chain(&self.figure))?;
        let limits = terminal.watch(self.limits.build());
        let mut report = catalog::colouring(&self.game, self.kind, self.method, self.seed, limits)?;
        if let Some(path) = &self.certificate {
            report.write_certificate(path)?;
        }
        let ending = terminal.print(&report)?;
        if let Some(path) = &self.figure {
            report.figure()?.iter().try_for_each(|figure| figure.write(path))?;
        }
        Ok(ending)
    }
}
