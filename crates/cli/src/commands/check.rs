//! The command `check`.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{Ending, NamedGame, check};

use crate::flags::{BoardArgs, LimitArgs, RuleArgs};
use crate::terminal::Terminal;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("about").multiple(true).requires("game").args([
    "rules", "bias", "boost", "first", "draws_go_to", "within", "schedule", "restrict", "stuck", "swap", "read", "p", "alpha", "beta", "seed",
]))]
pub(crate) struct Check {
    /// The certificate; - is standard input
    file: PathBuf,
    /// Accept it only as a proof about this game, under the flags that follow
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Check {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let limits = terminal.watch(self.limits.build());
        let Some(name) = &self.game else { return terminal.print(&check(&self.file, limits)?) };
        let game = NamedGame::new(name, &self.board.added_to(self.rules.options()?)?)?;
        terminal.turn_to(&game);
        game.check_outputs(&[&self.file], &[])?;
        terminal.print(&game.check(&self.file, limits)?)
    }
}
