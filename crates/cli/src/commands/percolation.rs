//! The commands for the game on an infinite lattice.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{Ending, LatticeGame};

use crate::flags::{BoardArgs, LimitArgs};
use crate::terminal::Terminal;

#[derive(Args)]
struct LatticeArgs {
    /// square, triangular, hexagonal, z2, z3, ..., or periodic:EDGE,EDGE,...[,period=P]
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
}

#[derive(Args)]
pub(crate) struct Known {
    /// Draw who wins at each bias, as SVG, or as TikZ for .tex
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    game: LatticeArgs,
}

impl Known {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &[], self.chart.iter().chain(&self.game.figure))?;
        let game = self.game.build()?;
        game.standard()?;
        if let Some(path) = &self.game.figure {
            game.phase_diagram().write(path)?;
        }
        if let Some(path) = &self.chart {
            game.bias_chart()?.write(path)?;
        }
        terminal.print(&game.known())
    }
}

#[derive(Args)]
pub(crate) struct Certify {
    /// For Breaker: clumps, ownership, pivots, potential, fence or table. For Maker: paths. A statistical test: blocks
    #[arg(long, default_value = "ownership")]
    method: String,
    /// The largest box, the longest walks, or the most rounds of a table, to try
    #[arg(long, value_name = "R", visible_aliases = ["max-length", "max-rounds"])]
    max_radius: Option<usize>,
    /// The side of a block [default: 256, or 128 at the bias 1,1]
    #[arg(long, value_name = "N", conflicts_with = "max_radius")]
    side: Option<usize>,
    /// The pairs of blocks to draw [default: 300]
    #[arg(long, value_name = "N", conflicts_with = "max_radius")]
    trials: Option<usize>,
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
        let game = self.game.build()?;
        let limits = terminal.watch(self.limits.build());
        let report = if self.side.is_none() && self.trials.is_none() {
            game.certify(&self.method, self.max_radius, limits)?
        } else if self.method.trim().eq_ignore_ascii_case("blocks") {
            game.test_blocks(self.side, self.trials, limits)?
        } else {
            return Err(Error::invalid(
                "method",
                &self.method,
                "--side and --trials are for --method blocks",
            ));
        };
        if let Some(path) = &self.certificate {
            report.certificate()?.iter().try_for_each(|certificate| certificate.write(path))?;
        }
        let ending = terminal.print(&report)?;
        self.game.figure.iter().try_for_each(|path| report.figure()?.write(path)).map(|()| ending)
    }
}

#[derive(Args)]
pub(crate) struct Match {
    /// pairing, paths, winding, ears, ladder, potential, greedy or random
    #[arg(long, value_name = "STRATEGY")]
    maker: String,
    /// clumps, ownership, pivots, fence, table, potential, greedy or random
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
