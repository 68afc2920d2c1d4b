use positional_core::{
    Budget, Error, Game, Goal, KeyBuf, Notation, Outcome, Player, Status, Verdict,
};

use crate::{OutcomeClass, Partizan, PartizanNotation, Side};

/// A [`Partizan`] game as a [`Game`]: the players move in turn, and who cannot move loses.
///
/// The built-in games' keys ignore the names of vertices, so a strategy may be declared
/// [`memoryless`](positional_core::strategy::memoryless) only if it ignores them too.
///
/// ```
/// use positional_core::{Game, Goal, Limits};
/// use positional_partizan::{DeletionContraction, Multigraph, NormalPlay, OutcomeClass};
/// use positional_solver::Solver;
///
/// let path = Multigraph::new(3, [(0, 1), (1, 2)])?;
/// let game = NormalPlay::new(DeletionContraction::new(path));
/// let mut solver = Solver::new(&game, Limits::seconds(10));
/// let class = game.outcome_class(&game.start(), |state| Ok(solver.solve(state, Goal::Outcome)?.outcome()))?;
/// assert_eq!(class, Some(OutcomeClass::Previous));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct NormalPlay<P> {
    rules: P,
    starter: Side,
}

/// A position, and whose turn it is: the state of a [`NormalPlay`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing<T> {
    position: T,
    mover: Side,
}

impl<T> Standing<T> {
    /// `position`, with `mover` to move.
    pub fn new(position: T, mover: Side) -> Self {
        Standing { position, mover }
    }

    /// The position.
    pub fn position(&self) -> &T {
        &self.position
    }

    /// The side whose turn it is, even if it has no move.
    pub fn mover(&self) -> Side {
        self.mover
    }
}

impl<P: Partizan> NormalPlay<P> {
    /// The game in which Left starts.
    pub fn new(rules: P) -> Self {
        NormalPlay { rules, starter: Side::Left }
    }

    /// Lets `starter` move first.
    pub fn starter(self, starter: Side) -> Self {
        NormalPlay { starter, ..self }
    }

    /// The partizan game.
    pub fn rules(&self) -> &P {
        &self.rules
    }

    /// The outcome class of a state's position. `solve` is asked who wins it with Left to move, and
    /// then with Right to move. If it does not know, the class is `None`.
    ///
    /// # Errors
    /// Those of `solve`.
    pub fn outcome_class(
        &self,
        state: &Standing<P::Position>,
        mut solve: impl FnMut(&Standing<P::Position>) -> Result<Option<Outcome>, Error>,
    ) -> Result<Option<OutcomeClass>, Error> {
        let mut winners = Side::BOTH;
        for starter in Side::BOTH {
            let outcome = solve(&Standing::new(state.position.clone(), starter))?;
            let Some(winner) = outcome.and_then(Outcome::winner) else { return Ok(None) };
            winners[starter.index()] = winner.into();
        }
        Ok(Some(OutcomeClass::of_winners(winners[0], winners[1])))
    }
}

impl<P: Partizan> Game for NormalPlay<P> {
    type State = Standing<P::Position>;
    type Move = P::Move;

    fn start(&self) -> Self::State {
        Standing::new(self.rules.start(), self.starter)
    }

    fn status(&self, Standing { position, mover }: &Self::State) -> Status {
        if self.rules.can_move(position, *mover) {
            Status::Turn((*mover).into())
        } else {
            Status::over(Outcome::Win(mover.opponent().into()))
        }
    }

    fn moves(&self, state: &Self::State, out: &mut Vec<P::Move>) -> Result<(), Error> {
        self.rules.options(&state.position, state.mover, out)
    }

    fn play(&self, state: &mut Self::State, choice: P::Move) -> Result<(), Error> {
        self.rules.play(&mut state.position, state.mover, choice)?;
        state.mover = state.mover.opponent();
        Ok(())
    }

    fn can_undo(&self) -> bool {
        self.rules.can_undo()
    }

    fn undo(&self, state: &mut Self::State) -> Option<P::Move> {
        let choice = self.rules.undo(&mut state.position)?;
        state.mover = state.mover.opponent();
        Some(choice)
    }

    fn key(&self, state: &Self::State, key: &mut KeyBuf) -> bool {
        key.push_bits(state.mover.index() as u64, 1);
        self.rules.key(&state.position, key)
    }

    fn priority(&self, state: &Self::State, choice: P::Move) -> i64 {
        self.rules.priority(&state.position, state.mover, choice)
    }

    fn first_mover(&self) -> Player {
        self.starter.into()
    }

    fn player_name(&self, player: Player) -> &'static str {
        Side::from(player).name()
    }

    fn decide(&self, state: &Self::State, goal: Goal, _: &Budget) -> Option<Verdict<P::Move>> {
        (goal == Goal::Outcome).then(|| self.rules.decide(&state.position, state.mover))?
    }
}

impl<P: PartizanNotation> Notation for NormalPlay<P> {
    fn move_name(&self, choice: P::Move) -> String {
        self.rules.move_name(choice)
    }

    fn parse_move(&self, state: &Self::State, name: &str) -> Result<P::Move, Error> {
        self.rules.parse_move(&state.position, state.mover, name)
    }

    /// A name may quote a game, such as `{0,*|0}`, so nothing parts names between braces.
    fn picture(&self, state: &Self::State) -> Option<String> {
        self.rules.sketch(&state.position).map(|sketch| sketch.to_string())
    }
}
