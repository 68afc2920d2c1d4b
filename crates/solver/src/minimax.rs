use positional_core::internal::{one_move_earlier, preference};
use positional_core::{Budget, Error, Game, Goal, Limit, Limits, Status, Value};

use crate::search::scale::final_value;

/// The oracle recurses, so it stops at this depth rather than overflow the stack.
const DEEPEST: usize = 500;

/// The value of `state` by plain minimax: every play is followed to its end, and nothing is merged
/// or pruned. It trusts only [`Game::status`], [`Game::moves`] and [`Game::play`], so it is the
/// oracle to test a solver or a declaration against. It takes factorial time.
///
/// ```
/// use positional_core::{Game, Goal, Limits, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::progressions(5, 3)?, Rules::maker_breaker());
/// let value = positional_solver::minimax(&game, &game.start(), Goal::Fastest, Limits::default())?;
/// assert_eq!(value.distance(), Some(5));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit or at a play of over 500 moves, or a fault of the game.
pub fn minimax<G: Game>(
    game: &G,
    state: &G::State,
    goal: Goal,
    limits: Limits,
) -> Result<Value, Error> {
    value_of(game, state, goal, &Budget::start(&limits), 0)
}

fn value_of<G: Game>(
    game: &G,
    state: &G::State,
    goal: Goal,
    budget: &Budget,
    depth: usize,
) -> Result<Value, Error> {
    let status = game.status(state);
    if status.mover().is_none() {
        return Ok(final_value(game, state, goal));
    }
    budget.spend(1)?;
    if depth == DEEPEST {
        return Err(Limit::Memory.into());
    }
    let mut values = Vec::new();
    for choice in game.legal_moves(state)? {
        let mut next = state.clone();
        game.play(&mut next, choice)?;
        values.push(one_move_earlier(value_of(game, &next, goal, budget, depth + 1)?));
    }
    let best = match status {
        Status::Turn(mover) => values.into_iter().max_by_key(|&value| preference(mover, value)),
        Status::Over(_) => None,
    };
    best.ok_or_else(|| Error::Contract("the game goes on, but there is no legal move".to_owned()))
}
