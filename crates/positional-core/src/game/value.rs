use crate::{Player, Status};

/// Who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player wins.
    Win(Player),
    /// Neither player wins.
    Draw,
}

impl Outcome {
    /// The winner, if there is one.
    pub fn winner(self) -> Option<Player> {
        match self {
            Outcome::Win(player) => Some(player),
            Outcome::Draw => None,
        }
    }
}

/// What a search is to find out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Who wins.
    #[default]
    Outcome,
    /// Who wins, and in how many moves when the winner hurries and the loser delays.
    Fastest,
}

/// The result of perfect play from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    distance: Option<usize>,
    score: Option<i32>,
}

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        Value::new(outcome, None)
    }
}

impl Value {
    /// An outcome, with the number of moves to it if that is known.
    pub fn new(outcome: Outcome, distance: Option<usize>) -> Self {
        Value { outcome, distance, score: None }
    }

    /// The value of a scoring game with this payoff to [`Player::One`]. Its sign is the outcome.
    pub fn scored(payoff: i32) -> Self {
        Value {
            outcome: Status::Over(payoff).outcome().unwrap_or(Outcome::Draw),
            distance: None,
            score: Some(payoff),
        }
    }

    /// In a scoring game, the payoff to [`Player::One`].
    pub fn score(self) -> Option<i32> {
        self.score
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The moves still to be played, by both players, when the winner hurries and the loser
    /// delays. Only [`Goal::Fastest`] finds it. Draws have none, and neither have Breaker's and
    /// Avoider's wins, which complete no set.
    pub fn distance(self) -> Option<usize> {
        self.distance
    }
}

/// The value of a move that leads to a position with `value`.
pub fn one_move_earlier(value: Value) -> Value {
    Value { distance: value.distance.map(|moves| moves + 1), ..value }
}

/// Orders values by how much `player` likes them: a higher score, a better outcome, a quicker win,
/// a slower loss.
pub fn preference(player: Player, value: Value) -> (i32, isize) {
    let end = value.score.map_or(Status::over(value.outcome), Status::Over);
    let payoff = end.payoff(player).unwrap_or(0);
    let distance = value.distance.unwrap_or(0) as isize;
    (payoff, -distance * payoff.signum() as isize)
}

/// What a theorem says of a position: see [`Game::decide`](crate::Game::decide).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict<M> {
    theorem: &'static str,
    value: Value,
    best_move: M,
}

impl<M: Copy> Verdict<M> {
    /// The named theorem gives the position this value, which `best_move` attains.
    pub fn new(theorem: &'static str, value: Value, best_move: M) -> Self {
        Verdict { theorem, value, best_move }
    }

    /// The theorem's name.
    pub fn theorem(&self) -> &'static str {
        self.theorem
    }

    /// The position's value.
    pub fn value(&self) -> Value {
        self.value
    }

    /// A move that attains the value.
    pub fn best_move(&self) -> M {
        self.best_move
    }
}
