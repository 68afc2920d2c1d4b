//! The flags of the commands that only pass them to one method of the library.

use std::path::PathBuf;

use clap::Args;
use positional_games::catalog::{Counted, NamedStrategy};
use positional_games::file::Format;

use crate::flags::Question;

#[derive(Args)]
pub(crate) struct Verify {
    /// potential, pairing, lehman, five-stones, solver, random or random:SEED
    #[arg(long, value_name = "NAME")]
    pub(super) strategy: NamedStrategy,
    /// Who plays it [default: player 2, but Client or Avoider for their potential, and player 1 for five-stones]
    #[arg(long)]
    pub(super) player: Option<String>,
    #[command(flatten)]
    pub(super) question: Question,
}

#[derive(Args)]
pub(crate) struct Count {
    /// sets; games or positions, which stop at a win; plays or terminals, which do not; or walks or cycles, with a lattice in place of GAME
    pub(super) what: Counted,
    /// Count at exactly K claims from the game's start, those of --moves included
    #[arg(long, value_name = "K")]
    pub(super) ply: Option<usize>,
    /// The number of edges in a walk or a cycle
    #[arg(long, value_name = "N", required_if_eq_any = [("what", "walks"), ("what", "cycles")], conflicts_with_all = ["ply", "moves"])]
    pub(super) length: Option<usize>,
    #[command(flatten)]
    pub(super) question: Question,
}

#[derive(Args)]
#[command(mut_arg("moves", |moves| moves.hide(true)))]
pub(crate) struct Convert {
    /// json, hif, pg or text [default: by OUTPUT's extension, and json for -]
    #[arg(long)]
    pub(super) format: Option<Format>,
    #[command(flatten)]
    pub(super) question: Question,
    /// The file to write; - is standard output
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(crate) struct Chance {
    /// Who moves at random [default: the player who starts the game]
    #[arg(long)]
    pub(super) player: Option<String>,
    #[command(flatten)]
    pub(super) question: Question,
}

#[derive(Args)]
pub(crate) struct Root {
    /// How many moves below the position the subproblems lie
    #[arg(long, value_name = "D")]
    pub(super) depth: usize,
    #[command(flatten)]
    pub(super) question: Question,
}

#[derive(Args)]
pub(crate) struct Split {
    #[command(flatten)]
    pub(super) root: Root,
    /// The file to write, for `solve --batch`; - is standard output
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(crate) struct Join {
    #[command(flatten)]
    pub(super) root: Root,
    /// The files that `solve --batch --out` wrote
    #[arg(required = true)]
    pub(super) files: Vec<PathBuf>,
}
