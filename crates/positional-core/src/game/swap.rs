//! The pie rule and the recolour rule.

use super::notation::GAME_OVER;
use super::value::{one_move_earlier, preference};
use crate::{
    Board, Budget, Error, Game, Goal, KeyBuf, Notation, Oracle, Outcome, Player, PositionalGame,
    Status, Value, Verdict,
};

pub(crate) const SWAP: &str = "swap";

/// A value, and a move that attains it unless the game is over.
type Solved<M> = (Value, Option<SwapMove<M>>);

/// A game in which the second player may answer the first turn with a swap.
///
/// Its players are *persons*, called `first` and `second`. Each is known by the [`Player`] that they
/// are before any swap. A swap counts as a move. The solver keeps the inner game's theorems and engines.
///
/// ```
/// use positional_core::{Game, Notation, Outcome, Player, PositionalGame, Rules, Swap, boards};
///
/// let game = Swap::pie(PositionalGame::new(boards::mnk(3, 1, 2)?, Rules::strong()));
/// let state = game.position("b1 swap a1 c1")?;
/// assert_eq!(game.status(&state).outcome(), Some(Outcome::Win(Player::Two)));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Swap<G> {
    game: G,
    /// Under the recolour rule, the game that the other player starts.
    recoloured: Option<G>,
    starter: Player,
    has_draws: bool,
}

/// A move of a [`Swap`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SwapMove<M> {
    /// A move of the inner game.
    Play(M),
    /// The swap.
    Swap,
}

impl<M> SwapMove<M> {
    /// The move of the inner game, unless this is the swap.
    pub fn inner(self) -> Option<M> {
        if let SwapMove::Play(choice) = self { Some(choice) } else { None }
    }
}

/// A state of a [`Swap`] game.
#[derive(Clone, Debug)]
pub struct SwapState<S> {
    inner: S,
    stage: Stage<S>,
}

#[derive(Clone, Debug)]
enum Stage<S> {
    FirstTurn,
    /// A swap would lead to this inner state.
    Offered(S),
    Declined,
    Swapped,
}

impl<S> SwapState<S> {
    /// The state of the inner game.
    pub fn inner(&self) -> &S {
        &self.inner
    }

    /// Whether the second person has swapped.
    pub fn is_swapped(&self) -> bool {
        matches!(self.stage, Stage::Swapped)
    }
}

impl<B: Board + Clone> Swap<PositionalGame<B>> {
    /// The recolour rule: the first stone changes colour where it stands, and the first player moves
    /// again. It is not offered where the second player could not have made that claim.
    ///
    /// # Errors
    /// Unless the players claim one vertex each in turn.
    pub fn recolour(game: PositionalGame<B>) -> Result<Self, Error> {
        let rules = game.rules();
        if !rules.alternates() || !rules.convention().is_classical() {
            let reason =
                "it needs one claim a turn, with no limit on turns and no offers, stops or scores";
            return Err(Error::invalid("swap rule", "recolour", reason));
        }
        let other = rules.clone().starter(rules.first_mover().opponent());
        Ok(Swap { recoloured: Some(game.clone().with_rules(other)), ..Swap::pie(game) })
    }
}

impl<G: Game> Swap<G> {
    /// The pie rule: after the first turn, however many moves it has, the second player may take over
    /// the first player's role.
    pub fn pie(game: G) -> Self {
        let starter = game.first_mover();
        Swap { game, recoloured: None, starter, has_draws: true }
    }

    /// Declares, on trust, that no play is drawn. The pie rule then gives the game to the second
    /// person with no search.
    pub fn without_draws(self) -> Self {
        Swap { has_draws: false, ..self }
    }

    /// The inner game that [`SwapState::inner`] belongs to.
    pub fn inner(&self, state: &SwapState<G::State>) -> &G {
        self.recoloured.as_ref().filter(|_| state.is_swapped()).unwrap_or(&self.game)
    }

    /// The person who plays a role of the inner game, and equally the role that a person plays.
    pub fn person(&self, state: &SwapState<G::State>, role: Player) -> Player {
        if state.is_swapped() && self.recoloured.is_none() { role.opponent() } else { role }
    }

    /// The stage that follows a move of the first turn, which led to `inner`.
    fn stage_after(&self, inner: &G::State, choice: G::Move) -> Stage<G::State> {
        match (self.game.status(inner).mover(), &self.recoloured) {
            (None, _) => Stage::Declined,
            (Some(mover), None) if mover == self.starter => Stage::FirstTurn,
            (Some(_), None) => Stage::Offered(inner.clone()),
            (Some(mover), Some(other)) => {
                let start = other.start();
                let can_start =
                    mover != self.starter && other.status(&start).mover() == Some(mover);
                let state = other.after([choice]).ok().filter(|_| can_start);
                state.map_or(Stage::Declined, Stage::Offered)
            }
        }
    }

    /// The value for the persons, if nobody swaps from here on.
    fn value_of_inner(
        &self,
        state: &SwapState<G::State>,
        goal: Goal,
        oracle: &mut impl Oracle,
    ) -> Result<Solved<G::Move>, Error> {
        let (value, choice) = oracle.solve(self.inner(state), &state.inner, goal)?;
        let winner = value.outcome().winner().map(|role| self.person(state, role));
        let distance = value.distance().filter(|_| winner.is_some_and(|w| self.win_is_timed(w)));
        let value = Value::new(winner.map_or(Outcome::Draw, Outcome::Win), distance);
        Ok((value, choice.map(SwapMove::Play)))
    }

    fn value(
        &self,
        state: &SwapState<G::State>,
        goal: Goal,
        oracle: &mut impl Oracle,
    ) -> Result<Solved<G::Move>, Error> {
        let (mover, mut choices) = match (&state.stage, self.status(state).mover()) {
            (Stage::FirstTurn, Some(mover)) => (mover, self.legal_moves(state)?),
            (Stage::Offered(_), Some(mover)) => (mover, vec![SwapMove::Swap]),
            _ => return self.value_of_inner(state, goal, oracle),
        };
        choices.sort_by_key(|&choice| std::cmp::Reverse(self.priority(state, choice)));
        let liking = |value| preference(mover, value);
        let is_offered = matches!(state.stage, Stage::Offered(_));
        let mut best = is_offered.then(|| self.value_of_inner(state, goal, oracle)).transpose()?;
        for choice in choices {
            let is_won = best.is_some_and(|(value, _)| value.outcome() == Outcome::Win(mover));
            if goal == Goal::Outcome && is_won {
                break;
            }
            let mut next = state.clone();
            self.play(&mut next, choice)?;
            let (later, _) = self.value(&next, goal, oracle)?;
            let value = one_move_earlier(later);
            if best.is_none_or(|(best, _)| liking(value) > liking(best)) {
                best = Some((value, Some(choice)));
            }
        }
        best.ok_or_else(|| Error::Contract("the game goes on, but has no move".to_owned()))
    }
}

impl<G: Game> Game for Swap<G> {
    type State = SwapState<G::State>;
    type Move = SwapMove<G::Move>;

    fn start(&self) -> Self::State {
        SwapState { inner: self.game.start(), stage: Stage::FirstTurn }
    }

    fn status(&self, state: &Self::State) -> Status {
        match self.inner(state).status(&state.inner) {
            Status::Turn(role) => Status::Turn(self.person(state, role)),
            Status::Over(payoff) if self.person(state, Player::One) == Player::Two => {
                Status::Over(payoff.saturating_neg())
            }
            over => over,
        }
    }

    fn moves(&self, state: &Self::State, out: &mut Vec<Self::Move>) -> Result<(), Error> {
        out.extend(self.inner(state).legal_moves(&state.inner)?.into_iter().map(SwapMove::Play));
        out.extend(matches!(state.stage, Stage::Offered(_)).then_some(SwapMove::Swap));
        Ok(())
    }

    fn play(&self, state: &mut Self::State, choice: Self::Move) -> Result<(), Error> {
        let SwapMove::Play(choice) = choice else {
            let reason = match &state.stage {
                Stage::Offered(inner) => {
                    *state = SwapState { inner: inner.clone(), stage: Stage::Swapped };
                    return Ok(());
                }
                _ if self.status(state).mover().is_none() => GAME_OVER,
                Stage::FirstTurn => "it is too early; a swap answers the first turn",
                Stage::Declined => "it is too late; a swap answers the first turn",
                Stage::Swapped => "there has been a swap already",
            };
            return Err(Error::illegal_move(SWAP, reason));
        };
        self.inner(state).play(&mut state.inner, choice)?;
        match state.stage {
            Stage::FirstTurn => state.stage = self.stage_after(&state.inner, choice),
            Stage::Offered(_) => state.stage = Stage::Declined,
            Stage::Declined | Stage::Swapped => {}
        }
        Ok(())
    }

    fn key(&self, state: &Self::State, key: &mut KeyBuf) -> bool {
        let stage = match state.stage {
            Stage::FirstTurn => 0,
            Stage::Offered(_) => 1,
            Stage::Declined => 2,
            Stage::Swapped => 3,
        };
        key.push_bits(stage, 2);
        self.inner(state).key(&state.inner, key)
    }

    fn assumptions(&self) -> Vec<String> {
        self.game.assumptions()
    }

    fn moves_left(&self, state: &Self::State) -> Option<usize> {
        let may_swap = matches!(state.stage, Stage::FirstTurn | Stage::Offered(_));
        Some(self.inner(state).moves_left(&state.inner)? + usize::from(may_swap))
    }

    fn priority(&self, state: &Self::State, choice: Self::Move) -> i64 {
        match choice {
            SwapMove::Play(choice) => self.inner(state).priority(&state.inner, choice),
            SwapMove::Swap => i64::MAX,
        }
    }

    /// Under the pie rule a person may win in either role, so both must be timed.
    fn win_is_timed(&self, winner: Player) -> bool {
        self.game.win_is_timed(winner)
            && (self.recoloured.is_some() || self.game.win_is_timed(winner.opponent()))
    }

    fn first_mover(&self) -> Player {
        self.starter
    }

    fn player_name(&self, person: Player) -> &'static str {
        if person == self.starter { "first" } else { "second" }
    }

    fn decide(
        &self,
        state: &Self::State,
        goal: Goal,
        budget: &Budget,
    ) -> Option<Verdict<Self::Move>> {
        let is_first_turn = matches!(state.stage, Stage::FirstTurn);
        if self.has_draws || self.recoloured.is_some() || goal != Goal::Outcome || !is_first_turn {
            return None;
        }
        let choices = self.legal_moves(state).ok()?;
        let leads_to_an_offer = |&choice: &Self::Move| {
            let mut next = state.clone();
            budget.spend(1).is_ok()
                && self.play(&mut next, choice).is_ok()
                && matches!(next.stage, Stage::Offered(_))
        };
        let value = Value::new(Outcome::Win(self.starter.opponent()), None);
        let theorem = "no play is drawn, so the second person takes the winning side";
        choices.iter().all(leads_to_an_offer).then_some(Verdict::new(
            theorem,
            value,
            *choices.first()?,
        ))
    }

    fn reduce(
        &self,
        state: &Self::State,
        goal: Goal,
        oracle: &mut impl Oracle,
    ) -> Result<Option<(Value, Self::Move)>, Error> {
        let (value, choice) = self.value(state, goal, oracle)?;
        Ok(choice.map(|choice| (value, choice)))
    }
}

impl<G: Notation> Notation for Swap<G> {
    fn move_name(&self, choice: Self::Move) -> String {
        match choice {
            SwapMove::Play(choice) => self.game.move_name(choice),
            SwapMove::Swap => SWAP.to_owned(),
        }
    }

    fn parse_move(&self, state: &Self::State, name: &str) -> Result<Self::Move, Error> {
        if name.eq_ignore_ascii_case(SWAP) {
            return Ok(SwapMove::Swap);
        }
        self.inner(state).parse_move(&state.inner, name).map(SwapMove::Play)
    }

    fn split_moves<'a>(&self, list: &'a str) -> Vec<&'a str> {
        self.game.split_moves(list)
    }

    fn picture(&self, state: &Self::State) -> Option<String> {
        self.marked_picture(state, &[])
    }

    fn marked_picture(&self, state: &Self::State, marked: &[Self::Move]) -> Option<String> {
        let marked: Vec<_> = marked.iter().filter_map(|choice| choice.inner()).collect();
        let picture = self.inner(state).marked_picture(&state.inner, &marked)?;
        let note = match (state.is_swapped(), &self.recoloured) {
            (false, _) => return Some(picture),
            (true, None) => "After the swap the second player has the side that moved first.",
            (true, Some(_)) => "After the swap the first stone is the second player's.",
        };
        Some(format!("{}\n{note}\n", picture.trim_end()))
    }
}
