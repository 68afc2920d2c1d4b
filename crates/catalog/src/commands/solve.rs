//! The command `solve`.

use std::fmt;
use std::path::Path;

use positional_core::file::Subject;
use positional_core::internal::unquoted;
use positional_core::{Budget, Error, Goal, Limit, Limits, Notation, Outcome, Swap};
use positional_partizan::{NormalPlay, PartizanNotation};
use positional_restricted::Connect;
use positional_solver::{Query, Solver};

use super::solve_report::SolveReport;
use crate::game::board::Positional;
use crate::game::{Kind, NamedGame, each_game, each_normal_play};

/// Solves positions of a [`NamedGame`], and keeps its table from one to the next.
pub struct NamedSolver<'g> {
    pub(super) game: &'g NamedGame,
    solve: Box<Solve<'g>>,
}

type Solve<'g> = dyn FnMut(&str, Query) -> Result<SolveReport, Error> + Send + 'g;

impl NamedSolver<'_> {
    /// Answers `query` for the position after `moves`.
    ///
    /// # Errors
    /// If a move is bad, or the memory that the limits allow cannot be had.
    pub fn solve(&mut self, moves: &str, query: impl Into<Query>) -> Result<SolveReport, Error> {
        (self.solve)(moves, query.into())
    }
}

impl fmt::Debug for NamedSolver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedSolver").finish_non_exhaustive()
    }
}

impl NamedGame {
    /// A solver for the game's positions.
    pub fn solver(&self, limits: Limits) -> NamedSolver<'_> {
        let solve = match &self.kind {
            Kind::Positional(game) => positional(game, self.persons, self.solver_of(game, limits)),
            Kind::Swapped(game, _) => swapped(game, self.solver_of(game, limits)),
            Kind::NormalPlay(any) => each_normal_play!(any, |game| normal_play(game, limits)),
        };
        NamedSolver { game: self, solve }
    }

    /// Answers `query` for the position after `moves`, and writes the proof of the outcome to `path`.
    /// The limits apply to each of the two steps afresh; at a limit, or if no file could hold the
    /// proof, nothing is written and the report says so.
    ///
    /// # Errors
    /// If a move is bad, or the certificate cannot be written.
    pub fn solve_and_certify(
        &self,
        moves: &str,
        query: impl Into<Query>,
        path: &Path,
        limits: Limits,
    ) -> Result<SolveReport, Error> {
        self.certified(moves, query.into(), path, limits, false)
    }

    /// As [`NamedGame::solve_and_certify`], with a whole strategy over the plain rules for its proof.
    ///
    /// # Errors
    /// The same, or if the game is not positional.
    pub fn solve_and_certify_plainly(
        &self,
        moves: &str,
        query: impl Into<Query>,
        path: &Path,
        limits: Limits,
    ) -> Result<SolveReport, Error> {
        self.certified(moves, query.into(), path, limits, true)
    }

    /// It is not generic, so that no caller compiles the search again.
    fn certified(
        &self,
        moves: &str,
        query: Query,
        path: &Path,
        limits: Limits,
        is_plain: bool,
    ) -> Result<SolveReport, Error> {
        self.check_outputs(&[], &[path])?;
        let plain = is_plain.then(|| self.positional("plain certificate")).transpose()?;
        let report = self.solver(limits.clone()).solve(moves, query)?;
        let Some(value) = report.outcome else { return Ok(report.certified(None, None)) };
        let certificate = match plain {
            Some(game) => self.solver_of(game, limits).certify(&game.position(moves)?, value),
            None => each_game!(self, |game| self
                .solver_of(game, limits)
                .prove(&moves_in(game, moves)?, value)),
        };
        let mut certificate = match certificate {
            Ok(certificate) => certificate,
            Err(Error::Stopped(limit)) => return Ok(report.certified(None, Some(limit))),
            Err(error @ Error::TooLarge { .. }) => {
                return Ok(report
                    .certified(None, Some(Limit::Memory))
                    .with_certificate_note(error));
            }
            Err(error) => return Err(error),
        };
        if matches!(certificate.subject(), Subject::Unstated) {
            certificate = certificate.about(self.in_full.as_ref().unwrap_or(&self.subject).clone());
        }
        certificate.write(path)?;
        Ok(report.certified(Some(path), None))
    }
}

/// The moves that `list` names. One name may stand for several, as an offer does.
pub(super) fn moves_in<G: Notation>(game: &G, list: &str) -> Result<Vec<G::Move>, Error> {
    let end = game.position(list)?;
    if let Some(parts) = game.positional_parts(&end) {
        return Ok(parts.play.moves().map(parts.move_of).collect());
    }
    let (mut state, mut moves) = (game.start(), Vec::new());
    for name in game.split_moves(list) {
        moves.push(game.parse_move(&state, &unquoted(name))?);
        game.play(&mut state, moves[moves.len() - 1])?;
    }
    Ok(moves)
}

fn positional<'g>(
    game: &'g Positional,
    persons: Option<[&'static str; 2]>,
    mut solver: Solver<'g, Positional>,
) -> Box<Solve<'g>> {
    let connect = game.board().as_connect().filter(|_| Connect::has_standard_rules(game.rules()));
    Box::new(move |moves, query| {
        let play = game.position(moves)?;
        let solution = solver.solve(&play, query)?;
        let score = |value| connect?.score(&play, value);
        Ok(SolveReport::new(game, &play, play.ply(), query, &solution, score).among(persons))
    })
}

fn swapped<'g>(
    game: &'g Swap<Positional>,
    mut solver: Solver<'g, Swap<Positional>>,
) -> Box<Solve<'g>> {
    Box::new(move |moves, query| {
        let state = game.position(moves)?;
        let ply = state.inner().ply() + usize::from(state.is_swapped());
        Ok(SolveReport::new(game, &state, ply, query, &solver.solve(&state, query)?, |_| None))
    })
}

/// The outcome class needs a second search, with the other player to move.
fn normal_play<P: PartizanNotation + Send>(game: &NormalPlay<P>, limits: Limits) -> Box<Solve<'_>> {
    let mut solver = Solver::new(game, limits.clone());
    Box::new(move |moves, query| {
        let state = game.position(moves)?;
        let budget = Budget::start(&limits);
        let solution = solver.solve_within(&state, query, &budget)?;
        let mut other = None;
        let class = game.outcome_class(&state, |turned| -> Result<Option<Outcome>, Error> {
            if turned.mover() == state.mover() || solution.outcome().is_none() {
                return Ok(solution.outcome());
            }
            let second = solver.solve_within(turned, Goal::Outcome.into(), &budget)?;
            Ok(other.insert(second).outcome())
        })?;
        let ply = game.split_moves(moves).len();
        Ok(SolveReport::new(game, &state, ply, query, &solution, |_| None).classed(class, other))
    })
}
