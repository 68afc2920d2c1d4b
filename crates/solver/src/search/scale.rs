//! Between the scores of a search and the values that users see.

use std::cmp::Ordering;

use positional_core::engine::Score;
use positional_core::{Game, Goal, Outcome, Player, Value};

/// What the scores at a root mean.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    mover: Player,
    horizon: Score,
    is_timed: [bool; 2],
    /// In a scoring game, bounds on the payoff to player 1. The score is then the mover's payoff.
    payoffs: Option<[Score; 2]>,
}

/// What has been proved of the root's score.
pub(crate) struct Bracket<M> {
    pub(crate) least: Score,
    pub(crate) most: Score,
    /// A move that scores at least `least`.
    pub(crate) witness: Option<M>,
}

impl<M> Bracket<M> {
    pub(crate) fn answers(&self, goal: Goal) -> bool {
        self.least == self.most || (goal == Goal::Outcome && self.knows_outcome())
    }

    fn knows_outcome(&self) -> bool {
        self.least.signum() == self.most.signum()
    }
}

impl Scale {
    pub(crate) fn new<G: Game>(game: &G, root: &G::State, mover: Player, horizon: Score) -> Self {
        let is_timed = Player::BOTH.map(|player| horizon > 0 && game.win_is_timed(player));
        Scale { mover, horizon, is_timed, payoffs: game.payoff_bounds(root) }
    }

    /// The winner's score for a win that ends `distance` moves after the root.
    pub(crate) fn win(&self, winner: Player, distance: usize) -> Score {
        if self.is_timed[winner.index()] { self.horizon + 1 - distance as Score } else { 1 }
    }

    pub(crate) fn horizon(&self) -> Score {
        self.horizon
    }

    /// The scores that agree with `known`, or all scores.
    pub(crate) fn bracket<M>(&self, known: Option<Value>) -> Bracket<M> {
        let wins = |winner, distance: Option<usize>| match distance {
            Some(distance) => (self.win(winner, distance), self.win(winner, distance)),
            None => (1, self.win(winner, 1)),
        };
        let (least, most) = match known.map(|value| (value.outcome(), value.distance())) {
            _ if self.payoffs.is_some() => seen_by(self.mover, self.payoffs.unwrap_or_default()),
            None => (-self.win(self.mover.opponent(), 1), self.win(self.mover, 1)),
            Some((Outcome::Draw, _)) => (0, 0),
            Some((Outcome::Win(winner), distance)) if winner == self.mover => {
                wins(winner, distance)
            }
            Some((Outcome::Win(winner), distance)) => {
                let (slowest, fastest) = wins(winner, distance);
                (-fastest, -slowest)
            }
        };
        Bracket { least, most, witness: None }
    }

    pub(crate) fn outcome(&self, score: Score) -> Outcome {
        match score.cmp(&0) {
            Ordering::Greater => Outcome::Win(self.mover),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(self.mover.opponent()),
        }
    }

    pub(crate) fn is_scoring(&self) -> bool {
        self.payoffs.is_some()
    }

    pub(crate) fn payoff_bounds<M>(&self, bracket: &Bracket<M>) -> Option<[Score; 2]> {
        self.payoffs.map(|_| seen_by(self.mover, [bracket.least, bracket.most]).into())
    }

    pub(crate) fn value<M>(&self, bracket: &Bracket<M>, goal: Goal) -> Option<Value> {
        if let Some([least, most]) = self.payoff_bounds(bracket) {
            return (least == most).then(|| Value::scored(least));
        }
        let outcome = self.outcome(bracket.least);
        let is_timed = outcome.winner().is_some_and(|winner| self.is_timed[winner.index()]);
        let has_distance = is_timed && goal == Goal::Fastest && bracket.least == bracket.most;
        let distance = has_distance.then(|| (self.horizon + 1 - bracket.least.abs()) as usize);
        bracket.knows_outcome().then(|| Value::new(outcome, distance))
    }
}

/// The value of a finished game.
pub(crate) fn final_value<G: Game>(game: &G, state: &G::State, goal: Goal) -> Value {
    let status = game.status(state);
    if let Some(payoff) = game.payoff_bounds(state).and(status.payoff(Player::One)) {
        return Value::scored(payoff);
    }
    let outcome = status.outcome().unwrap_or(Outcome::Draw);
    let is_timed = outcome.winner().is_some_and(|winner| game.win_is_timed(winner));
    Value::new(outcome, (is_timed && goal == Goal::Fastest).then_some(0))
}

/// Turns bounds on player 1's payoff into bounds on `player`'s, or back.
pub(crate) fn seen_by(player: Player, [least, most]: [Score; 2]) -> (Score, Score) {
    if player == Player::One {
        (least, most)
    } else {
        (most.saturating_neg(), least.saturating_neg())
    }
}
