//! The commands `train`, `round` and `work`, and the flags that they share with `solve`.

use std::path::{Path, PathBuf};

use clap::Args;
use positional_games::Error;
use positional_games::catalog::{Ending, NamedGame};
use positional_games::solver::Checkpoint;

use crate::flags::{BoardArgs, GameArgs, LimitArgs, parse_shard};
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct LongArgs {
    /// Order the search by a guide that `train` wrote
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,
    /// Never train a guide, however long the search takes
    #[arg(long, conflicts_with = "guide")]
    no_guide: bool,
    /// Split a position of a checkpoint after N nodes [default: 2^24]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u64).range(1..))]
    slice: Option<u64>,
}

impl LongArgs {
    pub(super) fn has_a_say_on_guides(&self) -> bool {
        self.guide.is_some() || self.no_guide
    }

    pub(super) fn guided(&self, game: NamedGame) -> Result<NamedGame, Error> {
        match &self.guide {
            Some(path) => game.with_guide(path),
            None if self.no_guide => Ok(game.without_guide()),
            None => Ok(game),
        }
    }

    pub(super) fn checkpoint(
        &self,
        game: &NamedGame,
        file: &Path,
        certificate: Option<&Path>,
    ) -> Result<Checkpoint, Error> {
        Ok(self.slice.into_iter().fold(game.checkpoint(file, certificate)?, Checkpoint::with_slice))
    }
}

#[derive(Args)]
pub(crate) struct Train {
    /// Write the guide to FILE, and resume from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop when it has learned from N positions in all
    #[arg(long, value_name = "N", default_value_t = 20_000_000)]
    positions: u64,
    /// The same seed gives the same guide [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Train {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let (game, moves) = self.game.open(terminal)?;
        let limits =
            terminal.showing(self.limits.build(), |count| format!("{count} positions in this run"));
        terminal.print(&game.train(&moves, &self.out, self.positions, self.seed, limits)?)
    }
}

#[derive(Args)]
pub(crate) struct Round {
    #[command(flatten)]
    game: GameArgs,
    /// The top of the proof, as `solve --out` keeps it; it is started if there is none
    #[arg(long, value_name = "FILE")]
    checkpoint: PathBuf,
    /// Write the positions that the proof now needs to FILE
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Once the value is known, ask for the parts of a proof, and join them in FILE
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// The files that `work` wrote
    replies: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
}

impl Round {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let (game, moves) = dealt(&self.game, &self.board, terminal)?;
        terminal.will_write(Some(&game), &[], [&self.out])?;
        let checkpoint = game.checkpoint(&self.checkpoint, self.certificate.as_deref())?;
        let replies = Vec::from_iter(self.replies.iter().map(PathBuf::as_path));
        terminal.print(&game.next_round(&moves, &checkpoint, &replies, &self.out)?)
    }
}

#[derive(Args)]
pub(crate) struct Work {
    #[command(flatten)]
    game: GameArgs,
    /// The file that `round` wrote
    round: PathBuf,
    /// Take only part I of N of its positions
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// Append the replies to FILE as they come, and resume from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The certificate that was named to `round`; its parts go into the folder FILE.parts
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    long: LongArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Work {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let (game, moves) = dealt(&self.game, &self.board, terminal)?;
        let game = self.long.guided(game)?;
        let replies = self.long.checkpoint(&game, &self.out, self.certificate.as_deref())?;
        let limits = terminal.watch(self.limits.build());
        terminal.print(&game.work(
            &moves,
            &self.round,
            self.shard.unwrap_or((1, 1)),
            &replies,
            limits,
        )?)
    }
}

/// The game on the board that the flags deal, and its opening.
fn dealt(
    game: &GameArgs,
    board: &BoardArgs,
    terminal: &Terminal,
) -> Result<(NamedGame, String), Error> {
    let options = board.added_to(game.rules.options()?)?;
    Ok(game.opened(NamedGame::new(&game.game, &options)?, terminal))
}
