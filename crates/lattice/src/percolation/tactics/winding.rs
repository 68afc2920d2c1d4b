//! Maker's play against dual cycles, by how far they have wound around her.

use std::collections::hash_map::Entry;

use positional_core::random::Fate;
use positional_core::{Error, Player};
use rustc_hash::FxHashMap;

use super::Tactic;
use crate::{Bias, Edge, Position, RandomBoard, Standard};

/// Maker's win at m ≥ (D − 2)b, where a face has D sides: (b, b) on the triangular lattice, (2b, b) on Z^2,
/// and (4b, b) on the hexagonal lattice.
///
/// She first joins the rows 0 to b. A dual cycle around her must then cross the b + 1 rays that go east along
/// them, and she never lets a group of Breaker's edges get within b claims of that. A move costs the size of the
/// groups that he has just added to.
///
/// ```
/// use positional_lattice::tactics::{Greedy, Winding};
/// use positional_lattice::{Bias, Percolation, RandomBoard, Standard};
///
/// let (board, bias) = (RandomBoard::full(Standard::Triangular)?, Bias::new(5, 5)?);
/// let mut game = Percolation::new(&board, bias, Default::default())?;
/// game.play(&mut Winding::new(&board, bias)?, &mut Greedy::new(8), 20)?;
/// assert!(!game.breaker_has_won());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Winding {
    /// Her first edges.
    spine: Vec<Edge>,
    /// The row of the highest ray.
    top: i32,
    has_diagonals: bool,
    /// The claims that she makes for each of his.
    pub(super) answers: usize,
}

/// A unit square by its lower left corner, or the half of it above or below the diagonal. A face of the
/// hexagonal lattice is two squares with no edge between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    x: i32,
    y: i32,
    is_upper: bool,
}

/// The crossing of one side of a cell.
struct Step {
    edge: Edge,
    to: Cell,
    /// 1 up across a ray, and -1 down across one.
    turn: i32,
}

/// The cells that Breaker's edges join, with their heights, as far as they have been asked for.
pub(super) struct Groups<'a> {
    winding: &'a Winding,
    position: &'a Position,
    /// Each cell's group and height.
    places: FxHashMap<Cell, (usize, i32)>,
    members: Vec<Vec<Cell>>,
}

impl Winding {
    /// The greatest b.
    const MOST_RAYS: u32 = 1 << 15;

    /// The tactic for this board and bias.
    ///
    /// # Errors
    /// Unless the lattice is one of the three, it has every edge, m ≥ (D − 2)b, and b ≤ 2^15.
    pub fn new(board: &RandomBoard, bias: Bias) -> Result<Winding, Error> {
        let lattices = [(Standard::Triangular, 1), (Standard::SQUARE, 2), (Standard::Hexagonal, 4)];
        let Some((lattice, answers)) = lattices.into_iter().find(|known| board.is_on(known.0))
        else {
            let reason = "winding needs the square, triangular or hexagonal lattice";
            return Err(Error::invalid("lattice", board.lattice.name(), reason));
        };
        board.require_every_edge("winding")?;
        bias.require(bias.b <= Winding::MOST_RAYS, "winding is played up to b = 2^15")?;
        let least_m = answers * bias.b;
        bias.require(
            bias.m >= least_m,
            &format!("winding needs m ≥ {least_m} at this b, on this lattice"),
        )?;

        let top = bias.b as i32;
        let mut spine = Vec::new();
        let mut x = 0;
        for y in 0..top {
            if board.locate(&Edge::new([x, y], [x, y + 1])).is_none() {
                spine.push(Edge::new([-1, y], [0, y]));
                x = -1 - x;
            }
            spine.push(Edge::new([x, y], [x, y + 1]));
        }
        // The highest ray must start from her path, as the others do.
        if x != 0 {
            spine.push(Edge::new([-1, top], [0, top]));
        }
        Ok(Winding {
            spine,
            top,
            has_diagonals: lattice == Standard::Triangular,
            answers: answers as usize,
        })
    }

    /// The edges that she claims first.
    pub fn spine(&self) -> &[Edge] {
        &self.spine
    }

    /// The edges of the rays, as far as `radius`.
    pub fn rays(&self, radius: u16) -> Vec<Edge> {
        let ray = |y: i32| (0..i32::from(radius)).map(move |x| Edge::new([x, y], [x + 1, y]));
        (0..=self.top.min(radius.into())).flat_map(ray).collect()
    }

    fn steps(&self, Cell { x, y, is_upper }: Cell) -> Vec<Step> {
        let is_ray = |row: i32| i32::from(x >= 0 && (0..=self.top).contains(&row));
        let step = |from: [i32; 2], end: [i32; 2], [x, y]: [i32; 2], turn: i32| {
            let to = Cell { x, y, is_upper: self.has_diagonals && !is_upper };
            Step { edge: Edge::new(from, end), to, turn }
        };
        let up = || step([x, y + 1], [x + 1, y + 1], [x, y + 1], is_ray(y + 1));
        let down = || step([x, y], [x + 1, y], [x, y - 1], -is_ray(y));
        let left = || step([x, y], [x, y + 1], [x - 1, y], 0);
        let right = || step([x + 1, y], [x + 1, y + 1], [x + 1, y], 0);
        let across = || step([x, y], [x + 1, y + 1], [x, y], 0);
        match (self.has_diagonals, is_upper) {
            (false, _) => vec![up(), down(), left(), right()],
            (true, true) => vec![up(), left(), across()],
            (true, false) => vec![down(), right(), across()],
        }
    }

    /// A cell that has `edge` as a side.
    pub(super) fn beside(&self, edge: &Edge) -> Cell {
        let [from, to] = edge.ends();
        Cell { x: from[0], y: from[1], is_upper: self.has_diagonals && from[0] == to[0] }
    }
}

impl<'a> Groups<'a> {
    pub(super) fn new(winding: &'a Winding, position: &'a Position) -> Self {
        Groups { winding, position, places: FxHashMap::default(), members: Vec::new() }
    }

    /// The group of a cell, and its height there.
    pub(super) fn place(&mut self, first: Cell) -> (usize, i32) {
        if let Some(&place) = self.places.get(&first) {
            return place;
        }
        let group = self.members.len();
        let mut cells = vec![(first, 0)];
        self.places.insert(first, (group, 0));
        let mut next = 0;
        // On another board than the tactic's, the missing edges could join cells for ever.
        let most_cells = 2 * self.position.claims().len() + 2;
        while let Some(&(cell, height)) = cells.get(next).filter(|_| next < most_cells) {
            next += 1;
            for step in self.winding.steps(cell) {
                let is_crossed = !self.position.fate(&step.edge).is_some_and(Fate::is_open);
                if is_crossed && let Entry::Vacant(entry) = self.places.entry(step.to) {
                    entry.insert((group, 0));
                    cells.push((step.to, height + step.turn));
                }
            }
        }
        let lowest = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        self.places.extend(cells.iter().map(|&(cell, height)| (cell, (group, height - lowest))));
        self.members.push(cells.into_iter().map(|cell| cell.0).collect());
        (group, -lowest)
    }

    /// The free edges by which a step leaves a cell of the group, each with that step's rise.
    pub(super) fn rises(&mut self, group: usize) -> Vec<(i32, Edge)> {
        let mut rises = Vec::new();
        for cell in self.members[group].clone() {
            for step in self.winding.steps(cell) {
                if self.position.is_free(&step.edge) {
                    rises.push((step.turn + self.place(cell).1 - self.place(step.to).1, step.edge));
                }
            }
        }
        rises
    }
}

impl Tactic for Winding {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        if position.board().dimension() != 2 {
            return Err(Error::invalid("board", position.board(), "winding needs two dimensions"));
        }
        let made = position.claims().iter().rev().take_while(|claim| claim.1 == player).count();
        if made == position.claims().len() {
            return Ok(self.spine.iter().find(|edge| position.is_free(edge)).cloned());
        }
        let Some(answered) = position.last_turn(player.opponent()).nth(made / self.answers) else {
            return Ok(None);
        };
        let mut groups = Groups::new(self, position);
        let (group, _) = groups.place(self.beside(answered));
        Ok(groups.rises(group).into_iter().max().map(|(_, edge)| edge))
    }
}
