//! The moves that a search of a position tries first.

use std::cmp::Reverse;

use positional_core::engine::{Engine, Expansion, Score, Visit};
use positional_core::{Budget, Error, Game, Goal};

use crate::engines::restricted::Prepared;
use crate::guess;
use crate::search::guided::{Extras, Walker};

struct Order(Score);

impl<M> Visit<M> for Order {
    type Out = Result<Vec<M>, Error>;

    fn visit<E: Engine<Move = M>>(self, mut engine: E) -> Self::Out {
        let mut branches = E::Branches::default();
        let Expansion::Open { count: count @ 1.., .. } = engine.expand(self.0, &mut branches)?
        else {
            return Ok(Vec::new());
        };
        engine.order(self.0, &mut branches);
        Ok((0..count).map(|branch| engine.move_of(&branches, branch)).collect())
    }
}

/// Legal moves, the likeliest first, for a mover who is to score `target`. They may repeat, and need not be all.
pub(crate) fn leads<G: Game>(
    game: &G,
    state: &G::State,
    target: Score,
    budget: &Budget,
) -> Result<Vec<G::Move>, Error> {
    if let Ok(moves) = game.engine(state, Goal::Outcome, Order(target)) {
        return moves;
    }
    let mut moves = Vec::new();
    if let Some(parts) = game.positional_parts(state)
        && let Some(root) = parts.restricted
    {
        let job = &mut |walker: &dyn Walker| {
            let mut walker = walker.copy();
            let mut branches = Vec::new();
            walker.expand(target, Extras { concessions: false, order: true }, &mut branches)?;
            moves.extend(
                (0..branches.len()).map(|branch| (parts.move_of)(walker.vertex_of(branch))),
            );
            Ok(())
        };
        // If the engine declines the game, a guess must do.
        if Prepared::lend(root, budget, job).is_ok() {
            return Ok(moves);
        }
    }
    moves = game.legal_moves(state)?;
    moves.sort_by_cached_key(|&choice| Reverse(game.priority(state, choice)));
    moves.splice(..0, guess(game, state)?);
    Ok(moves)
}
