//! Any two-player game: its checked rules, its values, and what works on those alone.

pub mod count;
pub mod engine;
pub(crate) mod key;
pub(crate) mod notation;
pub mod strategy;
pub(crate) mod swap;
pub(crate) mod value;

use std::cmp::Ordering;
use std::fmt::Debug;

use crate::game::engine::Visit;
use crate::internal::Parts;
use crate::{Budget, Error, Goal, KeyBuf, Outcome, Player, Residual, Value, Verdict};

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This player makes the next move.
    Turn(Player),
    /// The game is over, with this payoff to [`Player::One`]: a win if positive, a draw if 0.
    Over(i32),
}

impl Status {
    /// A finished game with this outcome.
    #[inline]
    pub fn over(outcome: Outcome) -> Self {
        Status::Over(match outcome {
            Outcome::Win(Player::One) => 1,
            Outcome::Draw => 0,
            Outcome::Win(Player::Two) => -1,
        })
    }

    /// The payoff to `player`, if the game is over.
    #[inline]
    pub fn payoff(self, player: Player) -> Option<i32> {
        let Status::Over(payoff) = self else { return None };
        Some(if player == Player::One { payoff } else { payoff.saturating_neg() })
    }

    /// The outcome, if the game is over.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        let Status::Over(payoff) = self else { return None };
        Some(match payoff.cmp(&0) {
            Ordering::Greater => Outcome::Win(Player::One),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(Player::Two),
        })
    }

    /// The player to move, if the game goes on.
    #[inline]
    pub fn mover(self) -> Option<Player> {
        match self {
            Status::Turn(player) => Some(player),
            Status::Over(_) => None,
        }
    }
}

/// A solver, as [`Game::reduce`] sees it.
pub trait Oracle {
    /// The value of a state, and a move that attains it unless the game is over. The solver tells
    /// games apart by their addresses, so `game` must be a part of the game that asks.
    ///
    /// # Errors
    /// If the game is faulty, or a limit is reached.
    fn solve<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
    ) -> Result<(Value, Option<G::Move>), Error>;
}

/// The checked rules of a finite two-player game with perfect information.
///
/// Four methods state the game. The others only make it faster to solve, or name things, and
/// their defaults assume nothing. A player may move several times in a row.
///
/// ```
/// use positional_core::{Error, Game, Outcome, Player, Status};
///
/// /// Take one or two stones; who takes the last wins.
/// struct Subtraction(u32);
///
/// impl Game for Subtraction {
///     type State = (u32, Player);
///     type Move = u32;
///
///     fn start(&self) -> Self::State {
///         (self.0, Player::One)
///     }
///     fn status(&self, &(stones, mover): &Self::State) -> Status {
///         if stones == 0 { Status::over(Outcome::Win(mover.opponent())) } else { Status::Turn(mover) }
///     }
///     fn moves(&self, state: &Self::State, out: &mut Vec<u32>) -> Result<(), Error> {
///         out.extend(1..=state.0.min(2));
///         Ok(())
///     }
///     fn play(&self, state: &mut Self::State, take: u32) -> Result<(), Error> {
///         if !(1..=state.0.min(2)).contains(&take) {
///             return Err(Error::illegal_move(take, "take 1 or 2 of the stones that are left"));
///         }
///         *state = (state.0 - take, state.1.opponent());
///         Ok(())
///     }
/// }
///
/// let game = Subtraction(4);
/// assert_eq!(game.legal_moves(&game.after([1, 2])?)?, [1]);
/// # Ok::<(), Error>(())
/// ```
pub trait Game: Sync + Sized {
    /// Everything that the rest of the game depends on.
    type State: Clone + Send + Sync;
    /// One decision of one player.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// Whose turn it is, or the payoff.
    fn status(&self, state: &Self::State) -> Status;

    /// Appends each legal move once: at least one if the game goes on, and none if it is over.
    ///
    /// # Errors
    /// If the game itself is faulty, as when a restriction offers a taken vertex.
    fn moves(&self, state: &Self::State, out: &mut Vec<Self::Move>) -> Result<(), Error>;

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal. The state is then unchanged.
    fn play(&self, state: &mut Self::State, choice: Self::Move) -> Result<(), Error>;

    /// Whether [`Game::undo`] is implemented. If not, a search copies the state at each move.
    fn can_undo(&self) -> bool {
        false
    }

    /// Takes back the last move and returns it, or `None` at the start.
    fn undo(&self, _state: &mut Self::State) -> Option<Self::Move> {
        None
    }

    /// Appends a key for the state, or returns false if it must never be merged with another.
    ///
    /// States with equal keys must have the same status, and their moves must lead to the same keys,
    /// as often each. So a key may ignore a symmetry, but not whose turn it is.
    fn key(&self, _state: &Self::State, _key: &mut KeyBuf) -> bool {
        false
    }

    /// The declarations that the game's keys, theorems and engine take on trust, in words. Results
    /// list them.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// For a game that is played for its payoff, and not just for its sign: bounds on that payoff, in
    /// every state and within ±2^26. The solver then finds the exact one.
    fn payoff_bounds(&self, _state: &Self::State) -> Option<[i32; 2]> {
        None
    }

    /// As [`Game::key`], but equal keys promise only equal values, distances included. So it may leave out
    /// whatever can no longer matter.
    fn reduced_key(&self, state: &Self::State, key: &mut KeyBuf) -> bool {
        self.key(state, key)
    }

    /// Drops some of the legal `moves`, each for another of the same value that stays. A costly look is
    /// worth it only at a small `depth` below the root of the search.
    fn drop_equivalent(&self, _state: &Self::State, _depth: usize, _moves: &mut Vec<Self::Move>) {}

    /// An upper bound on the moves that are still to come.
    fn moves_left(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// How promising a legal move looks; higher is searched earlier. It never changes a value.
    fn priority(&self, _state: &Self::State, _choice: Self::Move) -> i64 {
        0
    }

    /// Whether the length of `winner`'s wins means anything. Breaker's does not: he wins by
    /// lasting to the end. [`Goal::Fastest`] treats all such wins alike.
    fn win_is_timed(&self, _winner: Player) -> bool {
        true
    }

    /// The player's name, in lower case.
    fn player_name(&self, player: Player) -> &'static str {
        ["first", "second"][player.index()]
    }

    /// Who starts. A game that can be over at its start should say who would have.
    fn first_mover(&self) -> Player {
        self.status(&self.start()).mover().unwrap_or(Player::One)
    }

    /// The value of an unfinished state by a theorem, or `None` where its hypotheses fail.
    fn decide(&self, _: &Self::State, _: Goal, _: &Budget) -> Option<Verdict<Self::Move>> {
        None
    }

    /// The value of an unfinished state and a move that attains it, from the values of other games
    /// that this one holds, or `None` if it holds none. So a wrapper keeps their theorems and engines.
    ///
    /// # Errors
    /// Those of `oracle`.
    fn reduce(
        &self,
        _: &Self::State,
        _: Goal,
        _oracle: &mut impl Oracle,
    ) -> Result<Option<(Value, Self::Move)>, Error> {
        Ok(None)
    }

    /// Builds the game's own [`Engine`](crate::engine::Engine) for an unfinished state, and hands
    /// it to `visitor`.
    ///
    /// # Errors
    /// Hands the visitor back if there is no engine for this state and goal.
    fn engine<V: Visit<Self::Move>>(
        &self,
        _: &Self::State,
        _: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        Err(visitor)
    }

    /// The rest of the game from an unfinished state as plain data, if it is a race for listed sets
    /// in which any free vertex may be claimed. The solver's hypergraph engine works from that.
    /// A game declines if the copy would not fit the budget's memory.
    fn residual(&self, _state: &Self::State, _: &Budget) -> Option<Residual<Self::Move>> {
        None
    }

    /// The parts of a [`PositionalGame`](crate::PositionalGame), from which the solver builds its
    /// restricted engine. No other game implements it.
    #[doc(hidden)]
    fn positional_parts<'a>(&'a self, _: &'a Self::State) -> Option<Parts<'a, Self::Move>> {
        None
    }

    /// The legal moves, in a new vector.
    ///
    /// # Errors
    /// As for [`Game::moves`].
    fn legal_moves(&self, state: &Self::State) -> Result<Vec<Self::Move>, Error> {
        let mut moves = Vec::new();
        self.moves(state, &mut moves)?;
        Ok(moves)
    }

    /// The state after these moves from the start.
    ///
    /// # Errors
    /// Names the first illegal move by its number.
    fn after(&self, moves: impl IntoIterator<Item = Self::Move>) -> Result<Self::State, Error> {
        let mut state = self.start();
        for (number, choice) in (1u64..).zip(moves) {
            self.play(&mut state, choice).map_err(|error| error.at(format!("move {number}")))?;
        }
        Ok(state)
    }
}
