//! The path that needs no search: a potential, or replies that can be listed.

use positional_core::{Convention, Game, Goal, Player};

use super::{Answer, Task, replies};
use crate::Method;

/// On a board with no more free vertices, the engines' own potentials find a winner as quickly.
const SMALL_BOARD: usize = 1 << 12;

/// The answer, if a potential or pairs decide the game. The many small questions of a strategy go without.
pub(super) fn by_criterion<G: Game>(task: &Task<G>, needs_reason: bool) -> Option<Answer<G::Move>> {
    let parts = task.game.positional_parts(task.state).filter(|_| task.wish.is_none())?;
    // A graph's paths and trees are too many to list, and where sets win its own engine does better.
    let convention = parts.rules.convention();
    if parts.game.network().is_some()
        && convention.winner_on_set(Player::One) == Some(Player::One)
        && !convention.has_offers()
    {
        return None;
    }
    // The criteria would list the sets, and the race on the cuts has a potential of its own.
    if convention == Convention::MakerBreaker && parts.game.cuts(Player::MAKER).is_some() {
        return None;
    }
    let has_engine = matches!(convention, Convention::MakerBreaker | Convention::Strong)
        && parts.play.free_count() <= SMALL_BOARD;
    if has_engine && !needs_reason {
        return None;
    }
    let is_large = parts.play.free_count() >= replies::FEWEST_FREE;
    let verdict =
        positional_potential::verdict(&parts.game.borrowed(parts.play, task.budget), parts.play)
            .or_else(|| is_large.then(|| replies::verdict(&parts, task.budget))?)?;
    let winner = verdict.value().outcome().winner();
    let lacks_length =
        task.goal == Goal::Fastest && winner.is_some_and(|winner| task.game.win_is_timed(winner));
    let choice = (parts.move_of)(verdict.best_move());
    (!lacks_length)
        .then(|| Answer::exact(verdict.value(), Some(choice), Method::Theorem(verdict.theorem())))
}
