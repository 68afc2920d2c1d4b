//! The commands `colouring` and `hales-jewett`.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{self, ColouringMethod, Ending, Place};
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
    /// layers, sat or mirror; by default, layers and then sat
    #[arg(long)]
    method: Option<ColouringMethod>,
    /// Ask only about this cell of the mirror colouring, such as 2.1.3
    #[arg(long, conflicts_with_all = ["number", "certificate", "figure"])]
    cell: Option<String>,
    /// Ask only about this move of the mirror's play, counted from 1
    #[arg(long = "move", value_name = "K", conflicts_with_all = ["certificate", "figure"])]
    number: Option<String>,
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
        if let Some(place) =
            self.cell.as_deref().map(Place::Cell).or(self.number.as_deref().map(Place::Move))
        {
            if self.method.is_some_and(|method| method != ColouringMethod::Mirror) {
                return Err(Error::invalid(
                    "flag",
                    "--method",
                    "--cell and --move are for the mirror",
                ));
            }
            return terminal.print(&catalog::mirrored_cell(&self.game, place, self.seed, limits)?);
        }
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

#[derive(Args)]
pub(crate) struct HalesJewett {
    /// The side of the cube, from 2 to 65535
    #[arg(value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    side: u16,
    /// How long to search. Each unit takes up to about half a minute; 0 gives the explicit bounds
    #[arg(long, value_name = "E", default_value_t = 1)]
    effort: u32,
    /// Write the proof to FILE, for `check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

impl HalesJewett {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], &self.certificate)?;
        let mut report =
            catalog::hales_jewett(self.side, self.effort, terminal.watch(self.limits.build()))?;
        if let Some(path) = &self.certificate {
            report.write_certificate(path)?;
        }
        terminal.print(&report)
    }
}
