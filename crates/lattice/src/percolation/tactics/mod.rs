//! Strategies for the percolation game. Each plays on the infinite board, and through [`InArena`] in
//! a finite one, where the solver's `verify` can try it against every play.

mod answers;
mod ears;
mod fence;
mod ladder;
mod opponents;
mod paths;
mod pivots;
mod table;
#[cfg(test)]
mod tests;
mod walk_potential;
mod winding;

use positional_core::{Error, KeyBuf, Play, Player, PositionalGame, Strategy, Vertex};

pub use answers::{Confine, Forward};
pub use ears::Ears;
pub use fence::Fence;
pub use ladder::Ladder;
pub use opponents::{Greedy, Random};
pub use paths::Paths;
pub use pivots::Pivots;
pub use table::Table;
pub use walk_potential::WalkPotential;
pub use winding::Winding;

use crate::{Arena, Edge, Position};

/// A way to choose edges on a lattice.
pub trait Tactic {
    /// The free edge that `player` claims next, or `None` if any will do.
    ///
    /// # Errors
    /// If it cannot choose.
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error>;

    /// Whether, in the plays that follow it, its choice depends on the position alone.
    fn is_memoryless(&self) -> bool {
        false
    }
}

/// A [`Tactic`] as a [`Strategy`] for an arena on the same board. In place of a wish outside the arena,
/// or of none, it claims the lowest free edge.
///
/// ```
/// use positional_core::{Game, Limits, Player};
/// use positional_lattice::tactics::{Forward, InArena};
/// use positional_lattice::{Bias, RandomBoard, Standard, escape};
/// use positional_solver::{Aim, verify};
///
/// let board = RandomBoard::full(Standard::SQUARE)?;
/// let (game, pairing) = (escape(&board, 1)?, Forward::new(&board, Bias::new(1, 1)?)?);
/// let result = verify(&game, &game.start(), Aim::Win(Player::MAKER), InArena::new(pairing), Limits::default())?;
/// assert_eq!(result.holds(), Some(true));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct InArena<T>(T);

impl<T: Tactic + Clone> InArena<T> {
    /// The strategy that plays `tactic`.
    pub fn new(tactic: T) -> Self {
        InArena(tactic)
    }
}

impl<T: Tactic + Clone> Strategy<PositionalGame<Arena>> for InArena<T> {
    fn choose(&mut self, game: &PositionalGame<Arena>, play: &Play) -> Result<Vertex, Error> {
        let (arena, mut position) =
            (game.board(), Position::new(game.board().window.board.clone()));
        play.claims().iter().for_each(|claim| {
            arena
                .edge(claim.vertex())
                .into_iter()
                .for_each(|edge| position.push(edge, claim.owner()))
        });
        let wish = self.0.choose(&position, play.mover())?.and_then(|edge| arena.vertex(&edge));
        wish.or_else(|| play.free().next())
            .ok_or_else(|| Error::Contract("there is no legal move to choose".to_owned()))
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        self.0.is_memoryless()
    }
}
