use std::fmt;

use positional_core::internal::one_move_earlier;
use positional_core::{Budget, Error, Game, Goal, Limit, Limits, Player, Value};

use crate::paths::{Answer, Care, Paths, Source};
use crate::{Guide, Method, Query, Solution};

pub(crate) const HASHED_KEYS: &str = "no two positions in the table share a 128-bit hash";

/// Who wins `game` from its start, and a best move.
///
/// It tries a theorem of the game's, then the game's own engine, then the engine for listed sets,
/// and last a search on the checked rules. Memory is taken as it is needed, so a small game costs microseconds.
///
/// ```
/// use positional_core::{Limits, Outcome, Player, PositionalGame, Rules, boards};
/// use positional_solver::solve;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// assert_eq!(solve(&game, Limits::seconds(10))?.outcome(), Some(Outcome::Draw));
///
/// let game = game.with_rules(Rules::maker_breaker());
/// assert_eq!(solve(&game, Limits::seconds(10))?.outcome(), Some(Outcome::Win(Player::MAKER)));
///
/// // At a limit the answer is unknown, which is not a draw.
/// let qubic = PositionalGame::new(boards::tic_tac_toe(4, 3)?, Rules::strong());
/// assert_eq!(solve(&qubic, Limits::default().with_nodes(100))?.outcome(), None);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the game is faulty, or the memory that the limits allow cannot be had. A limit is no error:
/// see [`Solution::stopped`].
pub fn solve<G: Game>(game: &G, limits: Limits) -> Result<Solution<G::Move>, Error> {
    Solver::new(game, limits).solve(&game.start(), Goal::Outcome)
}

/// Solves positions of one game, and keeps its table from one to the next.
///
/// ```
/// use positional_core::{Goal, Limits, Notation, PositionalGame, Rules, boards};
/// use positional_solver::{Query, Solver};
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::strong());
/// let mut solver = Solver::new(&game, Limits::default());
/// let query = Query::new(Goal::Fastest).with_all_moves();
/// let solution = solver.solve(&game.position("b2 b1")?, query)?;
/// assert_eq!(solution.to_string(), "The first player wins in 5 moves");
/// assert_eq!(solution.winning_moves().count(), 6);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[must_use]
pub struct Solver<'g, G: Game> {
    pub(crate) game: &'g G,
    pub(crate) limits: Limits,
    pub(crate) paths: Paths,
    /// The game's, once they have been asked for.
    assumptions: Option<Vec<String>>,
}

impl<'g, G: Game> Solver<'g, G> {
    /// A solver with an empty table. The limits apply to each call afresh.
    pub fn new(game: &'g G, limits: Limits) -> Self {
        Solver { game, paths: Paths::new(&limits), limits, assumptions: None }
    }

    /// Ignores theorems, engines and reductions, to compare them with the search on the checked rules.
    pub fn on_general_path(mut self) -> Self {
        self.paths.uses_shortcuts = false;
        self
    }

    /// Searches even where a potential decides the game, so that an engine can be tested there too.
    #[doc(hidden)]
    pub fn without_criteria(mut self) -> Self {
        self.paths.uses_criteria = false;
        self
    }

    /// Orders its searches by `guide`, and trains none of its own.
    ///
    /// # Errors
    /// If the guide is for another game.
    pub fn with_guide(mut self, guide: &Guide) -> Result<Self, Error> {
        guide.check_game(self.game)?;
        self.paths.guidance.give(guide.clone(), self.game);
        Ok(self)
    }

    /// Never goes by a [`Guide`]. Otherwise a search under gravity or another order trains one after 2^26 nodes.
    pub fn without_guide(mut self) -> Self {
        self.paths.guidance.source = Source::Nowhere;
        self
    }

    /// Empties the table, and keeps its memory.
    pub fn clear(&mut self) {
        self.paths.clear();
    }

    /// Answers `query` for `state`, which must be a state of this solver's game.
    ///
    /// Values are the same on any number of threads and with any memory limit. On one thread the
    /// node count and the choice among equally good moves repeat too.
    ///
    /// # Errors
    /// As for [`solve`].
    pub fn solve(
        &mut self,
        state: &G::State,
        query: impl Into<Query>,
    ) -> Result<Solution<G::Move>, Error> {
        self.solve_within(state, query.into(), &Budget::start(&self.limits))
    }

    /// As [`Solver::solve`], but it spends from `budget`, which several calls may share. The
    /// solution's nodes and time are then those of the whole budget.
    ///
    /// # Errors
    /// As for [`solve`].
    pub fn solve_within(
        &mut self,
        state: &G::State,
        query: Query,
        budget: &Budget,
    ) -> Result<Solution<G::Move>, Error> {
        let game = self.game;
        self.paths.needs_reason = !query.takes_any_move;
        self.paths.care = match query {
            Query { takes_any_move: true, .. } => Care::None,
            Query { line: true, .. } => Care::Full,
            _ => Care::Cheap,
        };
        let answer = self.paths.answer(game, state, query.goal, None, budget)?;
        let mut solution = self.solution_of(state, answer);
        if query.line {
            self.add_line(&mut solution, state, query.goal, budget)?;
        }
        self.paths.care = Care::None;
        if query.all_moves {
            self.add_moves(&mut solution, state, query.goal, budget)?;
        }
        if self.paths.used_hashed_keys {
            solution.assumptions.push(HASHED_KEYS.to_owned());
        }
        (solution.nodes, solution.elapsed) = (budget.nodes(), budget.elapsed());
        Ok(solution)
    }

    /// It lacks the nodes, the time, and any word of hashed keys.
    pub(crate) fn solution_of(
        &mut self,
        state: &G::State,
        answer: Answer<G::Move>,
    ) -> Solution<G::Move> {
        let game = self.game;
        let mut assumptions = Vec::new();
        if answer.method != Method::Finished {
            assumptions.clone_from(self.assumptions.get_or_insert_with(|| game.assumptions()));
        }
        Solution {
            names: Player::BOTH.map(|player| game.player_name(player)),
            scorer: game.positional_parts(state).map_or(Player::One, |parts| parts.rules.scorer()),
            mover: game.status(state).mover(),
            value: answer.value,
            cannot_win: answer.cannot_win,
            score_bounds: answer.score_bounds,
            best_move: answer.best_move,
            moves: Vec::new(),
            line: Vec::new(),
            method: answer.method,
            assumptions,
            declined: std::mem::take(&mut self.paths.declined),
            stopped: answer.stopped,
            nodes: 0,
            elapsed: Default::default(),
        }
    }

    fn add_line(
        &mut self,
        solution: &mut Solution<G::Move>,
        state: &G::State,
        goal: Goal,
        budget: &Budget,
    ) -> Result<(), Error> {
        let (mut state, mut next, mut value) = (state.clone(), solution.best_move, solution.value);
        while let (Some(choice), None) = (next, solution.stopped) {
            solution.line.push(choice);
            self.game.play(&mut state, choice)?;
            value = value.map(|value| {
                Value::new(value.outcome(), value.distance().map(|moves| moves.saturating_sub(1)))
            });
            // A theorem spends no node, and so never looks at the clock.
            if self.game.status(&state).mover().is_some()
                && let Err(limit) = out_of_time(budget)
            {
                solution.stopped = Some(limit);
                break;
            }
            let answer = self.paths.answer(self.game, &state, goal, value, budget)?;
            (next, solution.stopped) = (answer.best_move, answer.stopped);
        }
        Ok(())
    }

    fn add_moves(
        &mut self,
        solution: &mut Solution<G::Move>,
        state: &G::State,
        goal: Goal,
        budget: &Budget,
    ) -> Result<(), Error> {
        // In a lost position every move loses.
        let is_lost =
            |value: &Value| value.outcome().winner() == solution.mover.map(Player::opponent);
        let lost = solution
            .value
            .filter(|value| is_lost(value) && value.score().is_none())
            .map(|value| Value::new(value.outcome(), None));
        for choice in self.game.legal_moves(state)? {
            let value = if solution.best_move == Some(choice) {
                solution.value
            } else if solution.stopped.is_some() || (lost.is_some() && goal == Goal::Outcome) {
                lost
            } else if let Err(limit) = out_of_time(budget) {
                solution.stopped = Some(limit);
                lost
            } else {
                let mut next = state.clone();
                self.game.play(&mut next, choice)?;
                let answer = self.paths.answer(self.game, &next, goal, lost, budget)?;
                solution.stopped = answer.stopped;
                answer.value.map(one_move_earlier)
            };
            solution.moves.push((choice, value));
        }
        Ok(())
    }
}

/// The limits but that on nodes, which a step that needs no search does not reach.
fn out_of_time(budget: &Budget) -> Result<(), Limit> {
    budget.spend(0).or_else(|limit| if limit == Limit::Nodes { Ok(()) } else { Err(limit) })
}

impl<G: Game> fmt::Debug for Solver<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).finish_non_exhaustive()
    }
}
