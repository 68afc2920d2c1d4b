//! Writes a compact certificate, with the live engine as its guide.

pub(crate) mod advisor;
mod avoidance;
pub(crate) mod chooser;
pub(crate) mod leaves;
pub(crate) mod links;
pub(crate) mod moves;
pub(crate) mod parts;
mod responses;
mod symmetries;
mod views;
mod writer;

use positional_core::file::{Certificate, GameFile, Subject};
use positional_core::internal::{Inferred, MAX_FILE_BYTES, within_limit};
use positional_core::{Budget, Error, Game, Goal, Limit, Limits, Oracle, Status, Value};

use super::check::final_value;
use super::check::position::{Cursor, Position};
use super::{Claim, KIND, Lemma, Proof, Strategy, Task, VERSION, View, by_width, payoff_of};
use crate::Solver;
use crate::certificate::standing_alone;
use crate::paths::Paths;
use advisor::Advisor;
use writer::write;

/// Solves `game` from its start, and writes down a proof that [`check`](crate::check) or
/// [`check_game`](crate::check_game) accepts. With [`Goal::Fastest`] it proves the length of the win too.
///
/// ```
/// use positional_core::{Goal, Limits, PositionalGame, Rules, boards};
/// use positional_solver::{check, prove};
///
/// let game = PositionalGame::new(boards::mnk(4, 4, 3)?, Rules::strong());
/// let certificate = prove(&game, Goal::Fastest, Limits::seconds(10))?;
/// assert_eq!(check(&certificate, Limits::seconds(10))?.distance(), Some(5));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As for [`Solver::prove`].
pub fn prove<G: Game>(game: &G, goal: Goal, limits: Limits) -> Result<Certificate, Error> {
    let mut solver = Solver::new(game, limits);
    let solution = solver.solve(&game.start(), goal)?;
    let value = solution.value().filter(|_| solution.stopped().is_none());
    solver.prove(&[], value.ok_or(solution.stopped().unwrap_or(Limit::Cancelled))?)
}

impl<G: Game> Solver<'_, G> {
    /// The proof that the position after `moves` has this value, with its score or its length if it has one.
    ///
    /// The certificate holds the game if a [`GameFile`] can, also where a closure turns out to be a partial
    /// order. Any other needs [`check_game`](crate::check_game).
    ///
    /// # Errors
    /// If a move is illegal, the value is another, or the game is faulty. [`Error::Stopped`] at a limit,
    /// and [`Error::TooLarge`] if no file could hold the proof.
    pub fn prove(
        &mut self,
        moves: &[G::Move],
        value: impl Into<Value>,
    ) -> Result<Certificate, Error> {
        let (game, value) = (self.game, value.into());
        let mut cursor = Cursor::new(game, game.start());
        let mut numbers = Vec::new();
        for &choice in moves {
            numbers.push(cursor.number_of(choice)?);
            cursor.play(numbers[numbers.len() - 1])?;
        }
        // The search and the strategy share the memory.
        let limits = self.limits.clone().with_memory(self.limits.memory() / 2);
        self.paths = self.paths.anew(&self.limits);
        let budget = Budget::start(&limits);
        let inferred = cursor.positional().map_or(Ok(None), |at| at.game.inferred(&budget))?;
        if let Some(Inferred { file, is_proved: true }) = inferred {
            let limits = budget.rest().with_memory(self.limits.memory());
            return prove_file(&file, &numbers, value, limits);
        }
        let mut prover = Prover {
            paths: self.paths.anew(&limits),
            budget: &budget,
            lemmas: Vec::new(),
            bytes: 0,
        };
        let goal = if value.distance().is_some() { Goal::Fastest } else { Goal::Outcome };
        let (proved, _) = prover.prove(game, cursor.state(), goal, Some(value))?;
        if proved != value {
            return Err(Error::invalid("value", format!("{value:?}"), format!("it is {proved:?}")));
        }
        let claim = Claim::new(game, numbers, value);
        let subject = subject_of(&cursor);
        let proof = Proof { version: VERSION, lemmas: prover.lemmas };
        drop(prover.paths);
        Ok(standing_alone(Certificate::new(KIND, subject, &claim, &proof)?, inferred, &budget))
    }
}

impl Claim {
    fn new<G: Game>(game: &G, moves: Vec<u32>, value: Value) -> Self {
        let winner = value.outcome().winner().map_or("draw", |player| game.player_name(player));
        let distance = value.distance().map(|moves| moves as u32);
        Claim { moves, winner: winner.to_owned(), payoff: value.score(), distance }
    }
}

fn subject_of(position: &dyn Position) -> Subject {
    // A file knows nothing of a board's graph.
    let at = position.positional().filter(|at| at.game.network().is_none());
    let file = at.and_then(|at| at.game.to_file().ok());
    file.map_or(Subject::Unstated, |file| Subject::File(Box::new(file)))
}

fn prove_file(
    file: &GameFile,
    numbers: &[u32],
    value: Value,
    limits: Limits,
) -> Result<Certificate, Error> {
    let game = file.game();
    let mut cursor = Cursor::new(&game, game.start());
    numbers.iter().try_for_each(|&number| cursor.play(number))?;
    Solver::new(&game, limits).prove(&cursor.played, value)
}

/// Answers each question that a game asks about the games within it, and writes a lemma for it.
struct Prover<'a> {
    paths: Paths,
    budget: &'a Budget,
    lemmas: Vec<Lemma>,
    bytes: usize,
}

impl Oracle for Prover<'_> {
    fn solve<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
    ) -> Result<(Value, Option<G::Move>), Error> {
        self.prove(game, state, goal, None)
    }
}

impl Prover<'_> {
    fn strategy<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        task: Task,
    ) -> Result<Strategy, Error> {
        match views::find(&Cursor::new(game, state.clone()), task, self.budget)? {
            Some((view, simpler)) => self.strategy_in(&simpler, &simpler.start(), task, Some(view)),
            None => self.strategy_in(game, state, task, None),
        }
    }

    fn strategy_in<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        task: Task,
        view: Option<View>,
    ) -> Result<Strategy, Error> {
        // The tables know a game by its address, which two views may share.
        if view.is_some() {
            self.paths.clear();
        }
        let mut cursor = Cursor::new(game, state.clone());
        let free_count = cursor.positional().map_or(0, |at| at.play.free_count());
        let mut advisor = Advisor::new(game, state, &mut self.paths, self.budget);
        by_width!(free_count, write(&mut cursor, task, view, &mut advisor, self.budget))
    }

    fn prove<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
        known: Option<Value>,
    ) -> Result<(Value, Option<G::Move>), Error> {
        if let Status::Over(payoff) = game.status(state) {
            return Ok((final_value(game, state, payoff, goal), None));
        }
        if let Some((value, choice)) = game.reduce(state, goal, self)? {
            return Ok((value, Some(choice)));
        }
        let value = match known {
            Some(value) => value,
            None => {
                let answer = self.paths.answer(game, state, goal, None, self.budget)?;
                let value = answer.value.filter(|_| answer.stopped.is_none());
                value.ok_or(answer.stopped.unwrap_or(Limit::Memory))?
            }
        };
        let mut strategies = Vec::new();
        for task in Task::all(value) {
            let strategy = self.strategy(game, state, task)?;
            self.bytes = within_limit(
                "the size in bytes of the proof",
                self.bytes + strategy.steps.len(),
                MAX_FILE_BYTES,
            )?;
            strategies.push(strategy);
        }
        let distance = value.distance().map(|moves| moves as u32);
        self.lemmas.push(Lemma { payoff: payoff_of(value), distance, strategies });
        Ok((value, game.legal_moves(state)?.first().copied()))
    }
}
