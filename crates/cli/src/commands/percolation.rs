//! The commands for the game on an infinite lattice.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{Ending, LatticeGame};

use crate::flags::{BoardArgs, LimitArgs};
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct LatticeArgs {
    /// square, triangular, hexagonal, or z2, z3, ...
    lattice: String,
    /// The claims in a turn of Maker's, and in one of Breaker's
    #[arg(long, value_name = "M,B", default_value = "1,1", allow_hyphen_values = true)]
    bias: String,
    /// Extra claims in Maker's first turn
    #[arg(long, value_name = "C", default_value_t = 0)]
    boost: u32,
    /// Draw the result as SVG, or as TikZ for .tex
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
}

impl LatticeArgs {
    fn build(&self) -> Result<LatticeGame, Error> {
        LatticeGame::new(&self.lattice, &self.bias, self.boost, self.board.odds()?, self.board.seed)
    }

    pub(crate) fn known(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], &self.figure)?;
        let game = self.build()?;
        if let Some(path) = &self.figure {
            game.phase_diagram().write(path)?;
        }
        terminal.print(&game.known())
    }
}

#[derive(Args)]
pub(crate) struct Certify {
    /// clumps, ownership or potential
    #[arg(long, default_value = "ownership")]
    method: String,
    /// The largest box, or the longest walks, to try
    #[arg(long, value_name = "R", visible_alias = "max-length")]
    max_radius: Option<usize>,
    /// Write the proof to FILE, for `check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    game: LatticeArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Certify {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], self.certificate.iter().chain(&self.game.figure))?;
        let report = self.game.build()?.certify(
            &self.method,
            self.max_radius,
            terminal.watch(self.limits.build()),
        )?;
        if let Some(path) = &self.certificate {
            report.certificate()?.iter().try_for_each(|certificate| certificate.write(path))?;
        }
        let ending = terminal.print(&report)?;
        self.game.figure.iter().try_for_each(|path| report.figure()?.write(path)).map(|()| ending)
    }
}

#[derive(Args)]
pub(crate) struct Match {
    /// pairing, ears, ladder, potential, greedy or random
    #[arg(long, value_name = "STRATEGY")]
    maker: String,
    /// clumps, ownership, potential, greedy or random
    #[arg(long, value_name = "STRATEGY")]
    breaker: String,
    /// How far ears and the ladder reach, and how far greedy and random look
    #[arg(long, value_name = "R", default_value_t = 10)]
    radius: usize,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", default_value_t = 200)]
    rounds: u64,
    #[command(flatten)]
    game: LatticeArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Match {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], &self.game.figure)?;
        let report = self.game.build()?.play(
            [&self.maker, &self.breaker],
            self.radius,
            self.rounds,
            terminal.watch(self.limits.build()),
        )?;
        let ending = terminal.print(&report)?;
        self.game.figure.iter().try_for_each(|path| report.figure()?.write(path)).map(|()| ending)
    }
}
