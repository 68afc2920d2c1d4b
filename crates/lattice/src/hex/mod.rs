//! Hex on any rectangle of cells, its game records, and Y.

mod cells;
mod record;
mod replay;
mod sgf;
pub(crate) mod y;

use std::fmt::Write;

use positional_core::engine::Visit;
use positional_core::internal::Network;
use positional_core::{
    Board, Budget, Configuration, Error, Goal, Grid, Hypergraph, Play, Player, PositionalGame,
    Rules, Vertex, VertexSet,
};
use positional_graphs::VertexShannon;

use crate::hex::y::Y;
use cells::{Knowledge, MOST_DRAWN};
pub use record::HexRecord;

/// A board of Hex. [`Player::One`] joins the first row to the last, and [`Player::Two`] the first
/// column to the last.
///
/// Cells are numbered row by row, and named by column and row. `b1` touches `a2`. Winning paths are
/// listed only by the solver, and finding the winner takes time linear in the board.
#[derive(Clone, Debug)]
pub struct Hex {
    grid: Grid,
    knowledge: Knowledge,
}

/// Hex under its usual rules, with no swap.
///
/// ```
/// use positional_core::{Goal, Limits, Notation};
/// use positional_solver::Solver;
///
/// let game = positional_lattice::hex(5, 5)?;
/// let solution = Solver::new(&game, Limits::default()).solve(&game.position("b1")?, Goal::Outcome)?;
/// assert_eq!(solution.to_string(), "The second player wins");
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As for [`Hex::new`].
pub fn hex(width: usize, height: usize) -> Result<PositionalGame<Hex>, Error> {
    Ok(PositionalGame::new(Hex::new(width, height)?, Rules::strong()))
}

impl Hex {
    /// The board of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If either is 0, or there are too many cells.
    pub fn new(width: usize, height: usize) -> Result<Hex, Error> {
        Ok(Hex { grid: Grid::new([width, height])?, knowledge: Knowledge::default() })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.sides()[0]
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.sides()[1]
    }

    /// The cell in a column and a row, counted from 0, if the board has it.
    pub fn cell(&self, column: usize, row: usize) -> Option<Vertex> {
        self.grid.vertex(&[column, row])
    }

    /// A board of Y with stones that make it this game. Column x of row y is its cell `x.y`.
    ///
    /// ```
    /// let (y, stones) = positional_lattice::Hex::new(3, 3)?.in_y()?;
    /// assert_eq!((y.side(), stones.owned(positional_core::Player::One).len()), (5, 3));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that board is too large.
    pub fn in_y(&self) -> Result<(Y, Configuration), Error> {
        let y = Y::new(self.width() + self.height() - 1, 2)?;
        let beyond = |axis: usize| {
            let cells = (0..y.vertex_count()).map(Vertex::new);
            let is_beyond =
                |&cell: &Vertex| y.coordinates(cell).nth(axis) >= Some(self.grid.sides()[axis]);
            cells.filter(is_beyond).collect::<Vec<_>>()
        };
        let stones = Configuration::new().give(Player::One, beyond(1)).give(Player::Two, beyond(0));
        Ok((y, stones))
    }

    /// Reports a cell's neighbours, and returns which of `player`'s sides it lies on.
    fn visit(&self, player: Player, cell: usize, report: &mut dyn FnMut(usize)) -> u8 {
        let (width, height) = (self.width(), self.height());
        let (x, y) = (cell % width, cell / width);
        for (dx, dy) in [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)] {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if x < width && y < height {
                report(y * width + x);
            }
        }
        let (place, length) = [(y, height), (x, width)][player.index()];
        u8::from(place == 0) | u8::from(place + 1 == length) << 1
    }

    fn shannon(&self) -> Option<&VertexShannon> {
        self.knowledge.get(self.vertex_count(), || self.as_shannon())
    }

    fn as_shannon(&self) -> Result<VertexShannon, Error> {
        let count = self.vertex_count();
        let graph = cells::graph(count, |cell, report| _ = self.visit(Player::One, cell, report))?;
        let sides = |player| {
            [1, 2].map(|side| {
                (0..count).filter(move |&cell| self.visit(player, cell, &mut |_| ()) & side != 0)
            })
        };
        VertexShannon::new(&graph, sides(Player::One))?
            .with_dual(sides(Player::Two))?
            .with_symmetry((0..count).rev())
    }
}

impl Board for Hex {
    fn vertex_count(&self) -> usize {
        self.grid.cell_count()
    }

    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        cells::joins(owned, owned.iter(), 3, |cell, report| self.visit(player, cell, report))
    }

    fn completes_set(&self, player: Player, owned: &VertexSet, last: Vertex) -> bool {
        cells::joins(owned, [last], 3, |cell, report| self.visit(player, cell, report))
    }

    fn sets_near(
        &self,
        player: Player,
        owned: &VertexSet,
        available: &VertexSet,
        most_missing: usize,
        budget: &Budget,
    ) -> Option<Hypergraph> {
        self.shannon()?.sets_near(player, owned, available, most_missing, budget)
    }

    fn network(&self) -> Option<&dyn Network> {
        self.shannon()?.network()
    }

    fn shortest_set(&self, player: Player, play: &Play) -> Option<Vec<Vertex>> {
        self.shannon()?.shortest_set(player, play)
    }

    fn vertex_name(&self, cell: Vertex) -> String {
        self.grid.lettered_name(cell)
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.grid.find_lettered(name)
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.marked_picture(play, &[])
    }

    fn marked_picture(&self, play: &Play, marked: &[Vertex]) -> Option<String> {
        if self.vertex_count().max(self.height().saturating_pow(2)) > MOST_DRAWN {
            return None;
        }
        let letters = |column| self.vertex_name(Vertex::new(column)).replace('1', "");
        let half = letters(self.width() - 1).len() / 2 + 1;
        let (pad, margin) = (2 * half, self.height().to_string().len());
        let mut text = " ".repeat(margin);
        (0..self.width()).try_for_each(|column| write!(text, "{:>pad$}", letters(column))).ok()?;
        for row in 0..self.height() {
            write!(text, "\n{:>1$}", row + 1, margin + half * row).ok()?;
            for column in 0..self.width() {
                write!(text, "{:>pad$}", cells::mark(play, marked, self.cell(column, row)?))
                    .ok()?;
            }
        }
        Some(text + "\nX joins top and bottom, and O left and right.\n")
    }

    fn engine<V: Visit<Vertex>>(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        match game.board().shannon() {
            Some(board) => board.visit(game.rules(), play, goal, visitor),
            None => Err(visitor.declined("the connection engine takes at most 381 cells")),
        }
    }
}
