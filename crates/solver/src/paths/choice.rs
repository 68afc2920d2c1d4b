//! Replaces a best move by one that is as good, and finishes sooner or resists longer.

use positional_core::{Budget, Error, Game, Goal, Player};

use super::{Paths, Task};
use crate::engines::hyper;
use crate::{Method, finish};

/// The moves that are tried in place of a winner's own, and the nodes that each gets.
const RIVAL_MOVES: usize = 2;
const RIVAL_NODES: u64 = 8;
/// On a larger board, trying other moves would cost several times as much as the theorem.
const SMALL_BOARD: usize = 256;

/// How much care goes into the choice among moves that keep the outcome.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// None, as only the value is wanted.
    None,
    /// What adds little to the solve.
    Cheap,
    /// All that helps, as the game is to be played out.
    Full,
}

impl Paths {
    /// A move that keeps the outcome as `best` does, and finishes sooner or resists longer.
    pub(super) fn better_move<G: Game>(
        &mut self,
        task: &Task<G>,
        winner: Player,
        best: G::Move,
        method: Method,
    ) -> Result<Option<G::Move>, Error> {
        let Task { game, state, mover, budget, .. } = *task;
        let Some(parts) = game.positional_parts(state) else { return Ok(None) };
        let is_theorem = matches!(method, Method::Theorem(_));
        let is_costly =
            is_theorem && self.care != Care::Full && parts.play.vertex_count() > SMALL_BOARD;
        // The searches that know the length of a win come upon a quick one by themselves.
        let is_timed = matches!(method, Method::General | Method::Engine(hyper::NAME));
        if parts.restricted.is_some() || is_costly {
            return Ok(None);
        }
        if mover == winner
            && let Some(choice) = finish::winning_claim(game, state, mover)
        {
            return Ok(Some(choice));
        }
        if !is_timed
            && !is_theorem
            && let Some((choice, used_hashed_keys)) = finish::timeliest_move(&parts, winner, budget)
        {
            self.used_hashed_keys |= used_hashed_keys && mover == winner;
            return Ok(Some(choice));
        }
        if mover != winner {
            return Ok(finish::pressing_moves(game, state, mover, winner).first().copied());
        }
        if is_timed {
            return Ok(None);
        }
        let rivals =
            finish::pressing_moves(game, state, mover, winner).into_iter().take(RIVAL_MOVES);
        let care = std::mem::replace(&mut self.care, Care::None);
        let declined = std::mem::take(&mut self.declined);
        let mut kept = Ok(None);
        for choice in rivals.take_while(|&choice| choice != best) {
            kept = self.keeps_the_win(task, choice).map(|keeps| keeps.then_some(choice));
            if !matches!(kept, Ok(None)) {
                break;
            }
        }
        (self.care, self.declined) = (care, declined);
        kept
    }

    /// Whether a short search shows that the mover still wins after `choice`.
    fn keeps_the_win<G: Game>(&mut self, task: &Task<G>, choice: G::Move) -> Result<bool, Error> {
        let mut next = task.state.clone();
        task.game.play(&mut next, choice)?;
        let budget = Budget::start(&task.budget.rest().with_threads(1).with_nodes(RIVAL_NODES));
        let answer = self.answer(task.game, &next, Goal::Outcome, None, &budget)?;
        Ok(answer.value.is_some_and(|value| value.outcome().winner() == Some(task.mover)))
    }
}
