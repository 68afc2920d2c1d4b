//! The commands `split` and `join`.

use std::path::PathBuf;

use clap::Args;
use positional_games::Error;
use positional_games::catalog::Ending;

use crate::flags::GameArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Root {
    /// How many moves below the position the subproblems lie
    #[arg(long, value_name = "D")]
    depth: usize,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Args)]
pub(crate) struct Split {
    #[command(flatten)]
    root: Root,
    /// The file to write, for `solve --batch`
    output: PathBuf,
}

impl Split {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let Root { depth, game } = &self.root;
        terminal.print(&game.build()?.split(&game.moves, *depth, &self.output)?)
    }
}

#[derive(Args)]
pub(crate) struct Join {
    #[command(flatten)]
    root: Root,
    /// The files that `solve --batch --out` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Join {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let Root { depth, game } = &self.root;
        terminal.print(&game.build()?.join(&game.moves, *depth, &self.files)?)
    }
}
