//! What is asked about one state, and what a search answers.

use positional_core::engine::Score;
use positional_core::{Budget, Error, Game, Goal, Limit, Play, Player, Value};

use super::{Guidance, Steering};
use crate::search::driver::{Probe, narrow, secure};
use crate::search::scale::Scale;
use crate::{Aim, Method};

/// What one search proved.
pub(crate) struct Answer<M> {
    pub(crate) value: Option<Value>,
    pub(crate) cannot_win: Option<Player>,
    pub(crate) score_bounds: Option<[i32; 2]>,
    pub(crate) best_move: Option<M>,
    pub(crate) method: Method,
    pub(crate) stopped: Option<Limit>,
}

impl<M> Answer<M> {
    pub(super) fn exact(value: Value, best_move: Option<M>, method: Method) -> Self {
        Answer {
            value: Some(value),
            cannot_win: None,
            score_bounds: value.score().map(|score| [score; 2]),
            best_move,
            method,
            stopped: None,
        }
    }

    pub(super) fn stopped(limit: Limit, method: Method) -> Self {
        Answer {
            value: None,
            cannot_win: None,
            score_bounds: None,
            best_move: None,
            method,
            stopped: Some(limit),
        }
    }
}

/// What a move is wanted for.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) aim: Aim,
    /// If set, a win must come within so many moves, or a loss must not.
    pub(crate) within: Option<usize>,
    /// Whether a quick win is worth a search of its own.
    pub(crate) hurries: bool,
}

impl Wish {
    pub(crate) fn hurried(aim: Aim) -> Self {
        Wish { aim, within: None, hurries: true }
    }

    fn floor(self, scale: &Scale) -> Score {
        match (self.aim, self.within) {
            (Aim::Win(player), Some(moves)) => scale.win(player, moves).max(1),
            (Aim::NotLose(player), Some(moves)) => -scale.win(player.opponent(), moves + 1).max(0),
            _ => self.aim.least_payoff(),
        }
    }
}

pub(super) struct Task<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) state: &'a G::State,
    pub(super) mover: Player,
    pub(super) goal: Goal,
    pub(super) known: Option<Value>,
    /// If set, all that is wanted is a move that gets it.
    pub(super) wish: Option<Wish>,
    pub(super) budget: &'a Budget,
}

impl<G: Game> Task<'_, G> {
    pub(super) fn steering<'a>(
        &'a self,
        guidance: &'a mut Guidance,
        root: &'a Play,
    ) -> Steering<'a> {
        Steering::new(guidance, self.game, root, self.wish.is_none(), self.budget)
    }

    pub(super) fn run(
        &self,
        prober: &mut impl Probe<Move = G::Move>,
        horizon: Score,
        method: Method,
    ) -> Result<Answer<G::Move>, Error> {
        let scale = Scale::new(self.game, self.state, self.mover, horizon);
        let mut bracket = scale.bracket(self.known);
        let searched = match self.wish {
            Some(wish) => {
                secure(prober, wish.floor(&scale), wish.hurries, &mut bracket, self.budget)
            }
            None => narrow(prober, self.goal, &mut bracket, self.budget),
        };
        let stopped = match searched {
            Ok(()) => None,
            Err(Error::Stopped(limit)) => Some(limit),
            Err(fault) => return Err(fault),
        };
        let value = scale.value(&bracket, self.goal);
        let cannot_win = match (bracket.least, bracket.most) {
            _ if value.is_some() => None,
            (0.., _) => Some(self.mover.opponent()),
            (_, ..=0) => Some(self.mover),
            _ => None,
        };
        let best_move =
            bracket.witness.filter(|_| self.wish.is_some() || bracket.answers(self.goal));
        Ok(Answer {
            value,
            cannot_win,
            score_bounds: scale.payoff_bounds(&bracket),
            best_move,
            method,
            stopped,
        })
    }
}
