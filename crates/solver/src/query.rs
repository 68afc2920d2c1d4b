use positional_core::Goal;

/// What a [`Solver`](crate::Solver) is asked. A bare [`Goal`] converts into one.
///
/// ```
/// use positional_core::Goal;
/// use positional_solver::Query;
///
/// let everything = Query::new(Goal::Fastest).with_all_moves().with_line();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Query {
    pub(crate) goal: Goal,
    pub(crate) all_moves: bool,
    pub(crate) line: bool,
    pub(crate) takes_any_move: bool,
}

impl Query {
    /// The position's value and a best move.
    pub fn new(goal: Goal) -> Self {
        Query { goal, all_moves: false, line: false, takes_any_move: false }
    }

    /// Adds the value of every legal move.
    pub fn with_all_moves(self) -> Self {
        Query { all_moves: true, ..self }
    }

    /// Adds the principal line: best moves by both players, to the end of the game.
    pub fn with_line(self) -> Self {
        Query { line: true, ..self }
    }

    /// Takes the first move that keeps the outcome, and spends nothing on finding one that finishes
    /// sooner or resists longer, or on a criterion to name where a search is as quick. It suits sweeps, which want only the winner.
    pub fn with_any_best_move(self) -> Self {
        Query { takes_any_move: true, ..self }
    }

    /// The goal.
    pub fn goal(self) -> Goal {
        self.goal
    }

    /// Whether it asks for the value of every move.
    pub fn asks_all_moves(self) -> bool {
        self.all_moves
    }

    /// Whether it asks for the principal line.
    pub fn asks_line(self) -> bool {
        self.line
    }
}

impl From<Goal> for Query {
    fn from(goal: Goal) -> Self {
        Query::new(goal)
    }
}
