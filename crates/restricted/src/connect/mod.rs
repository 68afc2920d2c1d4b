//! Connect Four, with any width, height and length of line.

mod engine;
mod expand;
mod kernel;
mod lines;
mod order;
mod shape;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

use positional_core::engine::Visit;
use positional_core::{
    Board, Convention, Error, Goal, Grid, Hypergraph, Outcome, Play, Player, PositionalGame,
    Restriction, Rules, Value, Vertex, VertexSet, boards,
};

use crate::Gravity;
use crate::connect_tac_toe::lines_under_gravity;
use engine::{Bitboards, Tuned};

/// Connect-k under strong rules: `k` in a row, column or diagonal wins, under gravity.
/// Connect Four is `connect(7, 6, 4)`.
///
/// The solver uses a bitboard engine when width · (height + 1) ≤ 128, the rules are strong and
/// unbiased, and no cell is removed or floats. Everything else goes to its restricted engine.
///
/// ```
/// use positional_core::{Goal, Limits, Notation};
/// use positional_solver::Solver;
///
/// let game = positional_restricted::connect(7, 6, 4)?;
/// let play = game.position("4455")?;
/// let solution = Solver::new(&game, Limits::default()).solve(&play, Goal::Fastest)?;
/// assert_eq!(solution.to_string(), "The first player wins in 3 moves");
/// assert_eq!(solution.value().and_then(|value| game.board().score(&play, value)), Some(18));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If a size is 0, or the board is past the size limits.
pub fn connect(width: usize, height: usize, k: usize) -> Result<PositionalGame<Connect>, Error> {
    let lines = boards::mnk(width, height, k)?;
    let gravity = Arc::new(Gravity::new(Grid::new([width, height])?));
    let tuned = Tuned::new(width, height, k);
    Ok(PositionalGame::new(Connect { lines, gravity, tuned }, Rules::strong()))
}

/// As [`connect`], on the lines of [`boards::mnk_on_cylinder`]: rows and diagonals wrap around.
///
/// # Errors
/// If a size is 0, or the board is past the size limits.
pub fn connect_on_cylinder(
    width: usize,
    height: usize,
    k: usize,
) -> Result<PositionalGame<Connect>, Error> {
    let lines = boards::mnk_on_cylinder(width, height, k)?;
    let gravity = Arc::new(Gravity::new(Grid::new([width, height])?));
    Ok(PositionalGame::new(Connect { lines, gravity, tuned: None }, Rules::strong()))
}

/// The board of [`connect`]. A move is named by its column, from 1; on up to nine columns the
/// digits of a list may run together. Cells are named as in [`boards::mnk`].
#[derive(Clone)]
pub struct Connect {
    lines: Hypergraph,
    gravity: Arc<Gravity>,
    tuned: Option<Tuned>,
}

impl Connect {
    /// The board's gravity.
    pub fn gravity(&self) -> &Gravity {
        &self.gravity
    }

    /// Whether the rules are strong and unbiased, and draws stay draws. The engine needs that, and
    /// so does [`Connect::score`] to mean what it does elsewhere.
    pub fn has_standard_rules(rules: &Rules) -> bool {
        rules.convention() == Convention::Strong
            && rules.alternates()
            && rules.outcome_on_full_board() == Outcome::Draw
    }

    /// Pascal Pons's score of `play`, given its value under [`Goal::Fastest`]. It is 0 for a draw,
    /// and otherwise (cells + 2 - p) / 2, rounded down, for a game that ends with p cells taken:
    /// positive if the player to move wins. In a finished game that is the player who did not move
    /// last.
    pub fn score(&self, play: &Play, value: Value) -> Option<i64> {
        let Outcome::Win(winner) = value.outcome() else { return Some(0) };
        let size = (play.free_count().checked_sub(value.distance()?)? as i64 + 2) / 2;
        let last_mover = play.claims().last().map(|claim| claim.owner());
        let mover = last_mover.filter(|_| play.is_over()).map_or(play.mover(), Player::opponent);
        Some(if winner == mover { size } else { -size })
    }
}

impl Board for Connect {
    lines_under_gravity!();

    fn parse_move(&self, play: &Play, name: &str) -> Result<Vertex, Error> {
        self.find_vertex(name).map_or_else(|| self.gravity.parse_column(play, name), Ok)
    }

    fn moves_run_together(&self) -> bool {
        self.gravity.grid().sides()[0] <= 9
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.gravity.grid().picture(play, |column| (column + 1).to_string())
    }

    fn engine<V: Visit<Vertex>>(
        game: &PositionalGame<Self>,
        play: &Play,
        _: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        if !Connect::has_standard_rules(game.rules()) {
            let reason = "the connect engine needs strong rules, single claims in turn, and draws";
            return Err(visitor.declined(reason));
        }
        match &game.board().tuned {
            Some(Tuned::Narrow(kernel)) => Bitboards::offer(kernel, play, visitor),
            Some(Tuned::Wide(kernel)) => Bitboards::offer(kernel, play, visitor),
            None => {
                Err(visitor.declined("the connect engine needs a flat board of at most 128 bits"))
            }
        }
    }
}

impl std::fmt::Debug for Connect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (sides, lines) = (self.gravity.grid().sides(), self.lines.set_count());
        f.debug_struct("Connect").field("sides", &sides).field("lines", &lines).finish()
    }
}
