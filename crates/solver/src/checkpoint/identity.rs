//! A hash of a game that no later release changes, so that a file can be told from one about another game.

use positional_core::internal::hash_all;
use positional_core::random::Words;
use positional_core::{Error, Player, Status};

use crate::certificate::internal::Position;

/// The sample plays, and the moves that they may have together.
const PLAYS: usize = 64;
const MOST_MOVES: usize = 1 << 12;
/// They end sooner once they have been offered so many moves.
const MOST_OFFERED: usize = 1 << 20;

/// It covers the listed sets, and the movers, the legal moves and the results of some random plays.
pub(super) fn identity(position: &mut dyn Position) -> Result<u64, Error> {
    let mut facts = Vec::new();
    if let Some(at) = position.positional().filter(|at| at.game.network().is_none()) {
        for family in Player::BOTH.into_iter().filter_map(|player| at.game.listed(player)) {
            let hashes = family
                .sets()
                .map(|set| hash_all(set.iter().map(|vertex| vertex.index() as u64)) as u64);
            facts.push(hashes.fold(0, u64::wrapping_add));
        }
    }
    let mut words = Words::new(0, &[]);
    let mut made = 0;
    let mut offered = 0;
    for _ in 0..PLAYS {
        let start = made;
        while let Status::Turn(mover) = position.status()
            && made < MOST_MOVES
            && offered < MOST_OFFERED
        {
            let mut moves = position.moves()?;
            moves.sort_unstable();
            facts.push(mover.index() as u64);
            facts.push(hash_all(moves.iter().copied().map(u64::from)) as u64);
            position.play(moves[words.below(moves.len())])?;
            made += 1;
            offered += moves.len();
        }
        facts.extend(position.status().payoff(Player::One).map(|payoff| payoff as u64));
        (start..made).for_each(|_| position.undo());
    }
    Ok(hash_all(facts) as u64)
}
