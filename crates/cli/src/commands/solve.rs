//! The commands `solve` and `analyse`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;
use positional_games::catalog::{Batch, Ending, Named, NamedGame};
use positional_games::solver::Query;
use positional_games::{Error, Goal};

use super::long_solves::LongArgs;
use crate::flags::{BoardArgs, GameArgs, LimitArgs, SeriesArgs, parse_shard};
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Solve {
    /// Also find the ply on which the game ends when the winner hurries and the loser delays
    #[arg(long)]
    fastest: bool,
    /// Also find the value of each move
    #[arg(long)]
    all_moves: bool,
    /// Also find the principal line
    #[arg(long)]
    line: bool,
    /// Solve one position for each line of FILE, whose first field is its moves; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Solve only part I of N of the batch
    #[arg(long, value_name = "I/N", value_parser = parse_shard, requires = "batch")]
    shard: Option<(u64, u64)>,
    /// Keep the top of the proof in FILE, or with --batch the replies, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["figure", "plain"])]
    out: Option<PathBuf>,
    /// Write a proof of the outcome to FILE, for `check`
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,
    /// Write that proof as a whole strategy over the plain rules, which is far larger
    #[arg(long, requires = "certificate")]
    plain: bool,
    /// Draw the board to FILE, as SVG or as TikZ for .tex, with the value of each move; implies --all-moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "certificate"])]
    figure: Option<PathBuf>,
    #[command(flatten)]
    long: LongArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Solve {
    fn query(&self) -> Query {
        let mut query = Query::new(if self.fastest { Goal::Fastest } else { Goal::Outcome });
        if self.all_moves {
            query = query.with_all_moves();
        }
        if self.line {
            query = query.with_line();
        }
        query
    }

    /// The fields of a reply that a table shows.
    fn fields(&self) -> Vec<&'static str> {
        let fields = [
            ("winner", true),
            ("plies", self.fastest),
            ("score", self.game.rules.is_scoring()),
            ("best_move", true),
            ("winning_moves", self.all_moves),
            ("line", self.line),
        ];
        fields.into_iter().filter(|field| field.1).map(|field| field.0).collect()
    }

    fn resume(
        &self,
        terminal: &Terminal,
        game: &NamedGame,
        moves: &str,
        file: &Path,
    ) -> Result<Ending, Error> {
        if self.fastest || self.all_moves || self.line {
            return Err(Error::invalid(
                "flag",
                "--out",
                "a checkpoint keeps only the outcome, so leave out --fastest, --all-moves and --line",
            ));
        }
        let latest = Arc::new(Mutex::new(None));
        let shown = Arc::clone(&latest);
        let checkpoint = self.long.checkpoint(game, file, self.certificate.as_deref())?;
        let checkpoint = game.watched(checkpoint, move |progress| {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress.to_string());
        });
        let limits = terminal.showing(self.limits.build(), move |nodes| {
            let progress = shown.lock().unwrap_or_else(PoisonError::into_inner).clone();
            progress.unwrap_or_else(|| format!("{nodes} nodes"))
        });
        terminal.print(&game.resume(moves, &checkpoint, limits)?)
    }

    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let query = self.query();
        let options = self.board.added_to(self.game.rules.options()?)?;
        let limits = terminal.watch(self.limits.build());
        let outputs = || [&self.certificate, &self.figure, &self.out].into_iter().flatten();
        if self.batch.is_none() && outputs().next().is_none() && !self.long.has_a_say_on_guides() {
            return match self.series.open(&self.game.game, &options)? {
                Named::One(game) => {
                    self.series.refuse()?;
                    let (game, moves) = self.game.opened(*game, terminal);
                    terminal.print(
                        &terminal
                            .searching(&self.limits, || game.solver(limits).solve(&moves, query))?,
                    )
                }
                Named::Many(series) => {
                    self.series.print(terminal, series, &self.fields(), |series, receive| {
                        series.solve(&self.game.moves, query, limits, receive)
                    })
                }
            };
        }
        self.series.refuse()?;
        let game = NamedGame::new(&self.game.game, &options).map_err(|error| {
            match Named::new(&self.game.game, &options) {
                Ok(Named::Many(_)) => Error::invalid(
                    "game",
                    &self.game.game,
                    "it names several games, and --batch, --out, --certificate, --figure and the flags of a guide take one",
                ),
                _ => error,
            }
        })?;
        let (game, moves) = self.game.opened(self.long.guided(game)?, terminal);
        terminal.will_write(Some(&game), self.batch.as_slice(), outputs())?;
        if let (None, Some(file)) = (&self.batch, &self.out) {
            return self.resume(terminal, &game, &moves, file);
        }
        match (&self.batch, &self.certificate, &self.figure) {
            (Some(path), ..) => {
                let (index, count) = self.shard.unwrap_or((1, 1));
                let batch =
                    Batch::open(game.solver(limits), &moves, query, path)?.shard(index, count)?;
                match &self.out {
                    Some(file) => terminal.print_all(batch.recorded(&game, file)?, true),
                    None => terminal.print_all(batch, false),
                }
            }
            (_, Some(path), _) if self.plain => {
                terminal.print(&game.solve_and_certify_plainly(&moves, query, path, limits)?)
            }
            (_, Some(path), _) => {
                terminal.print(&game.solve_and_certify(&moves, query, path, limits)?)
            }
            (_, _, Some(path)) => {
                terminal.print(&game.solve_and_draw(&moves, query, path, limits)?)
            }
            (None, None, None) => terminal.print(&game.solver(limits).solve(&moves, query)?),
        }
    }
}

#[derive(Args)]
pub(crate) struct Analyse {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Analyse {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        self.game.refuse_moves()?;
        let limits = terminal.watch(self.limits.build());
        match self.series.open(&self.game.game, &self.game.rules.options()?)? {
            Named::One(game) => {
                self.series.refuse()?;
                terminal.turn_to(&game);
                terminal.print(&terminal.searching(&self.limits, || game.analyse(limits))?)
            }
            Named::Many(series) => {
                let fields = ["maker_first", "breaker_first", "fewest_turns", "threshold_bias"];
                self.series.print(terminal, series, &fields, |series, receive| {
                    series.analyse(limits, receive)
                })
            }
        }
    }
}
