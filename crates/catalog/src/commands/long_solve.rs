//! The commands `solve --out`, `round` and `work`.

use std::fmt;
use std::path::Path;

use positional_core::{Error, Goal, Limit, Limits, Notation, Player};
use positional_solver::{Aim, Checkpoint, Solution, Standing};
use serde::Serialize;

use super::solve::moves_in;
use super::solve_report::SolveReport;
use crate::game::{NamedGame, each_game};
use crate::report::{Ending, Report, by_name, counted};

impl NamedGame {
    /// A checkpoint of this game in `file`, for [`NamedGame::resume`], [`NamedGame::next_round`] or [`NamedGame::work`]. With
    /// a `certificate`, they go on to write that.
    ///
    /// # Errors
    /// If a file cannot be written, or is the game's own or its guide's.
    pub fn checkpoint(&self, file: &Path, certificate: Option<&Path>) -> Result<Checkpoint, Error> {
        self.check_outputs(&[], &Vec::from_iter([file].into_iter().chain(certificate)))?;
        let subject = self.in_full.as_ref().unwrap_or(&self.subject).clone();
        let checkpoint = Checkpoint::new(file, &self.full_name()).about(subject);
        Ok(certificate.into_iter().fold(checkpoint, Checkpoint::with_certificate))
    }

    /// [`Solver::resume`](positional_solver::Solver::resume), for the position after `moves`.
    ///
    /// # Errors
    /// As for that, or if a move is bad.
    pub fn resume(
        &self,
        moves: &str,
        checkpoint: &Checkpoint,
        limits: Limits,
    ) -> Result<LongSolveReport, Error> {
        each_game!(self, |game| {
            let moves = moves_in(game, moves)?;
            let (solution, standing) = self.solver_of(game, limits).resume(&moves, checkpoint)?;
            self.long_report(game, &moves, checkpoint, &solution, standing)
        })
    }

    /// [`Solver::next_round`](positional_solver::Solver::next_round), for the position after `moves`.
    ///
    /// # Errors
    /// As for that, or if a move is bad.
    pub fn next_round(
        &self,
        moves: &str,
        checkpoint: &Checkpoint,
        replies: &[&Path],
        round: &Path,
    ) -> Result<LongSolveReport, Error> {
        self.check_outputs(&[], &[round])?;
        each_game!(self, |game| {
            let moves = moves_in(game, moves)?;
            let (solution, standing) = self
                .solver_of(game, Limits::default())
                .next_round(&moves, checkpoint, replies, round)?;
            self.long_report(game, &moves, checkpoint, &solution, standing)
        })
    }

    /// [`Solver::work`](positional_solver::Solver::work), for the position after `moves`.
    ///
    /// # Errors
    /// As for that, or if a move is bad.
    pub fn work(
        &self,
        moves: &str,
        round: &Path,
        shard: (u64, u64),
        replies: &Checkpoint,
        limits: Limits,
    ) -> Result<WorkReport, Error> {
        let worked = each_game!(self, |game| self.solver_of(game, limits).work(
            &moves_in(game, moves)?,
            round,
            shard,
            replies
        )?);
        Ok(WorkReport {
            positions: worked.positions(),
            finished: worked.finished(),
            nodes: worked.nodes(),
            stopped: worked.stopped(),
        })
    }

    fn long_report<G: Notation>(
        &self,
        game: &G,
        moves: &[G::Move],
        checkpoint: &Checkpoint,
        solution: &Solution<G::Move>,
        standing: Standing,
    ) -> Result<LongSolveReport, Error> {
        let state = game.after(moves.iter().copied())?;
        let mut solved =
            SolveReport::new(game, &state, moves.len(), Goal::Outcome.into(), solution, |_| None)
                .among(self.persons);
        if let Some(path) = checkpoint.certificate() {
            solved = solved.certified((standing.open_positions() == 0).then_some(path), None);
        }
        Ok(LongSolveReport {
            solved,
            progress: ProgressReport::new(&standing, self.player_names()),
        })
    }

    /// `checkpoint`, which tells `watcher` its progress in the words of this game.
    pub fn watched(
        &self,
        checkpoint: Checkpoint,
        watcher: impl Fn(ProgressReport) + Send + Sync + 'static,
    ) -> Checkpoint {
        let names = self.player_names();
        checkpoint.with_progress(move |standing| watcher(ProgressReport::new(standing, names)))
    }
}

/// How far a long solve has come. It prints as a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct ProgressReport {
    aim: Option<String>,
    share: f64,
    open_positions: usize,
    nodes: u64,
    nodes_left: Option<f64>,
}

impl ProgressReport {
    fn new(standing: &Standing, names: [&str; 2]) -> Self {
        let name = |player: Player| names[player.index()];
        let aim = standing.aim().map(|aim| match aim {
            Aim::Win(player) => format!("{} wins", name(player)),
            Aim::Payoff(player, least) => {
                format!("{} gets a payoff of at least {least}", name(player))
            }
            _ => format!("{} does not win", name(aim.player().opponent())),
        });
        ProgressReport {
            aim,
            share: standing.share(),
            open_positions: standing.open_positions(),
            nodes: standing.nodes(),
            nodes_left: standing.nodes_left().map(f64::round),
        }
    }
}

impl fmt::Display for ProgressReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = self.open_positions as u64;
        let Some(aim) = &self.aim else {
            write!(f, "Solved in {}", counted(self.nodes, "node"))?;
            return if open > 0 {
                write!(f, "; the certificate lacks {}", counted(open, "part"))
            } else {
                Ok(())
            };
        };
        write!(
            f,
            "Trying \"{aim}\": {:.3}% proved, {} open, {:.1e} nodes done",
            100.0 * self.share,
            open,
            self.nodes as f64
        )?;
        self.nodes_left.iter().try_for_each(|left| write!(f, ", roughly {left:.0e} to go"))
    }
}

/// The answer of `positional solve --out` and of `positional round`.
#[derive(Clone, Debug, Serialize)]
pub struct LongSolveReport {
    #[serde(flatten)]
    solved: SolveReport,
    progress: ProgressReport,
}

impl LongSolveReport {
    /// What is known of the position.
    pub fn solved(&self) -> &SolveReport {
        &self.solved
    }

    /// The positions or parts that are still needed. With none, the work is done.
    pub fn open_positions(&self) -> usize {
        self.progress.open_positions
    }
}

impl Report for LongSolveReport {
    fn ending(&self) -> Ending {
        if self.open_positions() == 0 { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for LongSolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}.", self.solved, self.progress)
    }
}

/// The answer of `positional work`.
#[derive(Clone, Debug, Serialize)]
pub struct WorkReport {
    positions: usize,
    finished: usize,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl Report for WorkReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for WorkReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Finished {} of {}, in {}.",
            self.finished,
            counted(self.positions as u64, "position"),
            counted(self.nodes, "node")
        )?;
        self.stopped.iter().try_for_each(|limit| write!(f, " It was stopped by {limit}."))
    }
}
