//! The commands that only pass their flags to one method of the library.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{Counted, Ending, NamedStrategy, check, count_on_lattice};
use positional_games::file::Format;

use crate::flags::{GameArgs, LimitArgs};
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Check {
    /// The certificate
    file: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Check {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.print(&check(&self.file, terminal.watch(self.limits.build()))?)
    }
}

#[derive(Args)]
pub(crate) struct Verify {
    /// potential, pairing, lehman, solver, random or random:SEED
    #[arg(long, value_name = "NAME")]
    strategy: NamedStrategy,
    /// Who plays it [default: player 2, but Client or Avoider for their potential]
    #[arg(long)]
    player: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Verify {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let Verify { strategy, player, game, limits } = self;
        let limits = terminal.watch(limits.build());
        terminal.print(&game.build()?.verify(&game.moves, *strategy, player.as_deref(), limits)?)
    }
}

#[derive(Args)]
pub(crate) struct Count {
    /// sets; games or positions, which stop at a win; plays or terminals, which do not; or walks or cycles, with a lattice in place of GAME
    what: Counted,
    /// Count at exactly K claims from the game's start, those of --moves included
    #[arg(long, value_name = "K")]
    ply: Option<usize>,
    /// The number of edges in a walk or a cycle
    #[arg(long, value_name = "N", required_if_eq_any = [("what", "walks"), ("what", "cycles")], conflicts_with_all = ["ply", "moves"])]
    length: Option<usize>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Count {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let limits = terminal.watch(self.limits.build());
        terminal.print(&match self.length {
            Some(length) => count_on_lattice(self.what, &self.game.game, length, limits)?,
            None => self.game.build()?.count(self.what, &self.game.moves, self.ply, limits)?,
        })
    }
}

#[derive(Args)]
#[command(mut_arg("moves", |moves| moves.hide(true)))]
pub(crate) struct Convert {
    /// json, hif, pg or text [default: by OUTPUT's extension, and json for -]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    game: GameArgs,
    /// The file to write; - is standard output
    output: PathBuf,
}

impl Convert {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.print(&self.game.build_at_start()?.convert(&self.output, self.format)?)
    }
}

#[derive(Args)]
pub(crate) struct Chance {
    /// Who moves at random [default: the player who starts the game]
    #[arg(long)]
    player: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Chance {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let game = self.game.build()?;
        let limits = terminal.watch(self.limits.build());
        terminal.print(&game.chance(&self.game.moves, self.player.as_deref(), limits)?)
    }
}

#[derive(Args)]
pub(crate) struct Draw {
    #[command(flatten)]
    game: GameArgs,
    /// The SVG file to write
    output: PathBuf,
}

impl Draw {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.print(&self.game.build()?.draw(&self.game.moves, &self.output)?)
    }
}
