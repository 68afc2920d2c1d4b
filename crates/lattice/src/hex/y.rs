//! The game of Y, on a triangle or on a simplex of any even dimension.

use std::sync::Arc;

use positional_core::engine::Visit;
use positional_core::internal::{Network, within_limit};
use positional_core::{
    Board, Budget, Error, Goal, Grid, Hypergraph, Play, Player, PositionalGame, Rules, Vertex,
    VertexSet,
};
use positional_graphs::VertexShannon;

use crate::hex::cells::{self, Knowledge, MOST_DRAWN};

const NONE: u32 = u32::MAX;

/// A board of Y. Its cells are the d-tuples whose sum is below the side, named as in `1.2`.
///
/// *Micro-reduction* makes a board one smaller, in which each cell has the majority colour of itself
/// and the d cells that are 1 greater in one coordinate. A set wins if repeated reduction leaves its
/// colour. On a triangle that is to connect the three sides, which is found in linear time.
#[derive(Clone, Debug)]
pub struct Y {
    side: usize,
    dimension: usize,
    count: usize,
    table: Arc<Table>,
    knowledge: Knowledge,
}

/// d entries for each cell. Cells are in order of their sums, so a smaller board is a prefix.
#[derive(Debug)]
struct Table {
    coordinates: Vec<u32>,
    /// The cells that are 1 greater, and 1 less, in each coordinate.
    greater: Vec<u32>,
    less: Vec<u32>,
}

/// Y under its usual rules, with no swap.
///
/// ```
/// use positional_core::{Board, Notation, Player};
///
/// let game = positional_lattice::y(3, 2)?;
/// let play = game.position("1.0 0.0 0.1 2.0 1.1")?;
/// let steps: Vec<_> = game.board().reductions(play.owned(Player::One)).collect();
/// let stones: Vec<_> = steps.iter().map(|(board, stones)| (board.side(), stones.len())).collect();
/// assert_eq!(stones, [(3, 3), (2, 3), (1, 1)]);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As for [`Y::new`].
pub fn y(side: usize, dimension: usize) -> Result<PositionalGame<Y>, Error> {
    Ok(PositionalGame::new(Y::new(side, dimension)?, Rules::strong()))
}

/// The number of d-tuples with a sum below `side`.
fn cell_count(side: usize, dimension: usize) -> Option<usize> {
    (1..=dimension)
        .try_fold(1usize, |count, k| Some(count.checked_mul(side.checked_add(k - 1)?)? / k))
}

impl Table {
    fn new(count: usize, dimension: usize) -> Table {
        let (mut coordinates, mut tuple) =
            (Vec::with_capacity(count * dimension), vec![0; dimension]);
        for _ in 0..count {
            coordinates.extend_from_slice(&tuple);
            // The next tuple of this sum in falling order, or else the first of the next sum.
            let last = std::mem::take(&mut tuple[dimension - 1]);
            let moved = tuple.iter().rposition(|&x| x > 0);
            moved.into_iter().for_each(|axis| tuple[axis] -= 1);
            tuple[moved.map_or(0, |axis| axis + 1)] = last + 1;
        }
        let (mut greater, mut less) =
            (vec![NONE; coordinates.len()], vec![NONE; coordinates.len()]);
        for axis in 0..dimension {
            // Adding 1 keeps the order, so the k-th cell off this facet comes from the k-th of all.
            let off_facet = (0..count).filter(|cell| coordinates[cell * dimension + axis] > 0);
            for (lower, upper) in off_facet.enumerate() {
                greater[lower * dimension + axis] = upper as u32;
                less[upper * dimension + axis] = lower as u32;
            }
        }
        Table { coordinates, greater, less }
    }
}

impl Y {
    /// The board with `side` cells along each edge.
    ///
    /// # Errors
    /// If the side is 0, the dimension is 0 or odd, or the board is too large.
    pub fn new(side: usize, dimension: usize) -> Result<Y, Error> {
        if dimension == 0 || dimension % 2 == 1 {
            let reason = "it must be even and at least 2: in an odd one a majority can tie";
            return Err(Error::invalid("dimension", dimension, reason));
        }
        if side == 0 {
            return Err(Error::invalid("side", 0, "it must be at least 1"));
        }
        within_limit("the dimension", dimension, Grid::MAX_DIMENSION)?;
        let most = Hypergraph::MAX_VERTICES / dimension;
        let count = within_limit("the number of cells", cell_count(side, dimension), most)?;
        let table = Arc::new(Table::new(count, dimension));
        Ok(Y { side, dimension, count, table, knowledge: Knowledge::default() })
    }

    /// The number of cells along an edge.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of coordinates.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    fn row<'a>(&self, entries: &'a [u32], cell: usize) -> &'a [u32] {
        if cell < self.count { &entries[cell * self.dimension..][..self.dimension] } else { &[] }
    }

    /// The coordinates of a cell, from 0. What is off the board has none.
    pub fn coordinates(&self, cell: Vertex) -> impl Iterator<Item = usize> + '_ {
        self.row(&self.table.coordinates, cell.index()).iter().map(|&x| x as usize)
    }

    /// The cell with these coordinates, if the board has it.
    pub fn cell(&self, coordinates: &[usize]) -> Option<Vertex> {
        let mut cell = (coordinates.len() == self.dimension).then_some(0)?;
        for (axis, &steps) in coordinates.iter().enumerate() {
            for _ in 0..steps {
                cell = *self.row(&self.table.greater, cell).get(axis)? as usize;
            }
        }
        (cell < self.count).then(|| Vertex::new(cell))
    }

    /// The cells that differ from `cell` by 1 in one coordinate, or by +1 and −1 in two.
    pub fn neighbours(&self, cell: Vertex) -> Vec<Vertex> {
        let mut neighbours = Vec::new();
        self.visit(cell.index(), &mut |other| neighbours.push(Vertex::new(other)));
        neighbours
    }

    /// The facets that `cell` lies on: i if coordinate i is 0, and d if its sum is the greatest.
    pub fn facets(&self, cell: Vertex) -> impl Iterator<Item = usize> + '_ {
        let slack = self.side - 1 - self.coordinates(cell).sum::<usize>();
        self.coordinates(cell).chain([slack]).enumerate().filter(|&(_, x)| x == 0).map(|(at, _)| at)
    }

    /// Each step of micro-reduction, as a board and one player's stones on it: first this board with
    /// `stones`, and last a single cell. The opponent has all the other cells.
    pub fn reductions(&self, stones: &VertexSet) -> impl Iterator<Item = (Y, VertexSet)> + use<> {
        std::iter::successors(Some((self.clone(), stones.clone())), |(board, stones)| {
            let side = Some(board.side - 1).filter(|&side| side > 0)?;
            let count = cell_count(side, board.dimension)?;
            let mut reduced = VertexSet::empty(count);
            for cell in (0..count).filter(|&cell| board.has_majority(stones, cell)) {
                reduced.insert(Vertex::new(cell));
            }
            Some((Y { side, count, knowledge: Knowledge::default(), ..board.clone() }, reduced))
        })
    }

    /// A full board as text, with `X` on `stones` and `O` elsewhere. Only a triangle is drawn.
    pub fn picture_of(&self, stones: &VertexSet) -> Option<String> {
        self.draw(|cell| if stones.contains(cell) { 'X' } else { 'O' })
    }

    fn draw(&self, mark: impl Fn(Vertex) -> char) -> Option<String> {
        let line = |sum: usize| {
            let cells =
                (0..=sum).map(|y| format!(" {}", mark(Vertex::new(sum * (sum + 1) / 2 + y))));
            let name = format!("{sum}.0");
            format!("{name:>0$}{1} 0.{sum}\n", self.side + 3 - sum, cells.collect::<String>())
        };
        (self.dimension == 2 && self.count <= MOST_DRAWN)
            .then(|| (0..self.side).map(line).collect())
    }

    fn has_majority(&self, stones: &VertexSet, cell: usize) -> bool {
        let voters = self.row(&self.table.greater, cell).iter().map(|&other| other as usize);
        let votes = voters.chain([cell]).filter(|&voter| stones.contains(Vertex::new(voter)));
        2 * votes.count() > self.dimension
    }

    fn visit(&self, cell: usize, report: &mut dyn FnMut(usize)) {
        let on_board = |entries, cell| {
            self.row(entries, cell)
                .iter()
                .map(|&other| other as usize)
                .filter(|&other| other < self.count)
        };
        on_board(&self.table.greater, cell).for_each(&mut *report);
        for lower in on_board(&self.table.less, cell) {
            report(lower);
            on_board(&self.table.greater, lower)
                .filter(|&other| other != cell)
                .for_each(&mut *report);
        }
    }

    fn joins(&self, owned: &VertexSet, starts: impl IntoIterator<Item = Vertex>) -> bool {
        if self.dimension == 2 {
            return cells::joins(owned, starts, 7, |cell, report| {
                self.visit(cell, report);
                self.facets(Vertex::new(cell)).map(|facet| 1 << facet).sum()
            });
        }
        // A cell's voters come after it, so each step can overwrite the last.
        let mut stones = owned.clone();
        for side in (1..self.side).rev() {
            for cell in 0..cell_count(side, self.dimension).unwrap_or(0) {
                match self.has_majority(&stones, cell) {
                    true => stones.insert(Vertex::new(cell)),
                    false => stones.remove(Vertex::new(cell)),
                }
            }
        }
        stones.contains(Vertex::new(0))
    }

    fn shannon(&self) -> Option<&VertexShannon> {
        (self.dimension == 2).then(|| self.knowledge.get(self.count, || self.as_shannon()))?
    }

    fn as_shannon(&self) -> Result<VertexShannon, Error> {
        let graph = cells::graph(self.count, |cell, report| self.visit(cell, report))?;
        let all = || (0..self.count).map(Vertex::new);
        let sides = [0, 1, 2].map(|side| {
            all()
                .filter(move |&cell| self.facets(cell).any(|facet| facet == side))
                .map(Vertex::index)
        });
        let board = VertexShannon::new(&graph, sides.clone())?.with_dual(sides)?;
        [[1, 0], [0, 2], [2, 0], [1, 2], [2, 1]].into_iter().try_fold(board, |board, axes| {
            board.with_symmetry(all().filter_map(|cell| {
                let mut distances: Vec<_> = self.coordinates(cell).collect();
                distances.push(self.side - 1 - distances[0] - distances[1]);
                self.cell(&axes.map(|axis| distances[axis])).map(Vertex::index)
            }))
        })
    }
}

impl Board for Y {
    fn vertex_count(&self) -> usize {
        self.count
    }

    fn holds_set(&self, _: Player, owned: &VertexSet) -> bool {
        self.joins(owned, owned.iter())
    }

    fn completes_set(&self, _: Player, owned: &VertexSet, last: Vertex) -> bool {
        self.joins(owned, [last])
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
        self.coordinates(cell).map(|x| x.to_string()).collect::<Vec<_>>().join(".")
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.cell(&name.split('.').map(|x| x.parse().ok()).collect::<Option<Vec<_>>>()?)
    }

    fn parse_move(&self, _: &Play, name: &str) -> Result<Vertex, Error> {
        let Y { side, dimension, .. } = self;
        let form =
            format!("{dimension} coordinates from 0, joined by dots, with a sum below {side}");
        self.find_vertex(name).ok_or_else(|| {
            Error::illegal_move(name, format!("it is not on the board; give {form}"))
        })
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.marked_picture(play, &[])
    }

    fn marked_picture(&self, play: &Play, marked: &[Vertex]) -> Option<String> {
        self.draw(|cell| cells::mark(play, marked, cell))
    }

    fn engine<V: Visit<Vertex>>(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        visitor: V,
    ) -> Result<V::Out, V> {
        match game.board().shannon() {
            Some(board) => board.visit(game.rules(), play, goal, visitor),
            None => {
                Err(visitor.declined("the connection engine takes at most 381 cells, in a plane"))
            }
        }
    }
}
