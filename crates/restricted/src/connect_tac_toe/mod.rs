//! Connect-Tac-Toe: the cube n^d under gravity.

mod concession;
mod engine;
mod expand;
mod five_stones;
mod follow_up;
mod geometry;
mod history;
mod kernel;
mod node;
mod open_lines;
mod order;
#[cfg(test)]
mod tests;
mod threats;
mod weights;

use std::sync::Arc;

use positional_core::engine::Visit;
use positional_core::{
    Board, Budget, Error, Goal, Grid, Hypergraph, Play, Player, PositionalGame, Restriction, Rules,
    Verdict, Vertex, VertexSet, boards,
};

use crate::{Connect, Gravity};
use engine::{Bitboards, Tuned};
pub use five_stones::FiveStones;
use kernel::Routines;

/// Connect-Tac-Toe on n^d, under strong rules: tic-tac-toe with gravity along the last axis.
/// Score Four is `connect_tac_toe(4, 3)`.
///
/// The solver uses a bitboard engine when n^d ≤ 128, the rules are strong and unbiased, and no cell
/// is removed or floats. Everything else goes to its restricted engine.
///
/// ```
/// use positional_core::{Board, Notation};
///
/// let game = positional_restricted::connect_tac_toe(3, 3)?;
/// let play = game.position("1.3 1.3")?;
/// assert_eq!(play.last(), game.board().find_vertex("1.3.2"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If `n` or `d` is 0, or the board is past the size limits.
pub fn connect_tac_toe(n: usize, d: usize) -> Result<PositionalGame<ConnectTacToe>, Error> {
    let lines = boards::tic_tac_toe(n, d)?;
    let gravity = Arc::new(Gravity::new(Grid::new(std::iter::repeat_n(n, d))?));
    let tuned = Tuned::new(gravity.grid(), &lines).map(Arc::new);
    Ok(PositionalGame::new(ConnectTacToe { lines, gravity, tuned }, Rules::strong()))
}

/// The board of [`connect_tac_toe`]. A move is named by its column's d - 1 coordinates, `1.3`, or
/// by the whole cell.
#[derive(Clone, Debug)]
pub struct ConnectTacToe {
    lines: Hypergraph,
    gravity: Arc<Gravity>,
    tuned: Option<Arc<Tuned>>,
}

impl ConnectTacToe {
    /// The board's gravity.
    pub fn gravity(&self) -> &Gravity {
        &self.gravity
    }
}

/// The methods of a [`Board`] that has the fields `lines` and `gravity`.
macro_rules! lines_under_gravity {
    () => {
        fn vertex_count(&self) -> usize {
            self.lines.vertex_count()
        }

        fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
            self.lines.holds_set(player, owned)
        }

        fn completes_set(&self, player: Player, owned: &VertexSet, last: Vertex) -> bool {
            self.lines.completes_set(player, owned, last)
        }

        fn listed(&self, _: Player) -> Option<&Hypergraph> {
            Some(&self.lines)
        }

        fn restriction(&self) -> Option<Arc<dyn Restriction>> {
            Some(self.gravity.clone())
        }

        fn move_name(&self, cell: Vertex) -> String {
            self.gravity.column_name(cell)
        }
    };
}
pub(crate) use lines_under_gravity;

impl Board for ConnectTacToe {
    lines_under_gravity!();

    fn parse_move(&self, play: &Play, name: &str) -> Result<Vertex, Error> {
        let is_one_column = self.gravity.grid().sides().len() == 1 && name == "1";
        match self.find_vertex(name) {
            Some(cell) if !is_one_column => Ok(cell),
            _ => self.gravity.parse_column(play, name),
        }
    }

    fn decide(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        _: &Budget,
    ) -> Option<Verdict<Vertex>> {
        FiveStones::verdict(game, play, goal)
    }

    fn engine<V: Visit<Vertex>>(
        game: &PositionalGame<Self>,
        play: &Play,
        _: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        if !Connect::has_standard_rules(game.rules()) {
            let reason =
                "the connect-tac-toe engine needs strong rules, single claims in turn, and draws";
            return Err(visitor.declined(reason));
        }
        match game.board().tuned.as_deref() {
            Some(Tuned::Narrow(geometry)) => {
                Bitboards::offer(geometry, Routines::fastest(), play, visitor)
            }
            Some(Tuned::Wide(geometry)) => {
                Bitboards::offer(geometry, Routines::portable(), play, visitor)
            }
            None => {
                Err(visitor.declined("the connect-tac-toe engine does not take this size of cube"))
            }
        }
    }
}
