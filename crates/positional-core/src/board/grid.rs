use std::fmt::Write;

use crate::board::names::{column_of, letters};
use crate::error::within_limit;
use crate::{Error, Hypergraph, Play, Vertex};

/// A box of cells in any dimension, and the numbering of its cells: the first axis runs fastest.
///
/// ```
/// use positional_core::{Grid, Vertex};
///
/// let grid = Grid::new([7, 6])?;
/// assert_eq!(grid.vertex(&[3, 1]), Some(Vertex::new(10)));
/// assert!(grid.coordinates(Vertex::new(10)).eq([3, 1]));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    sides: Vec<usize>,
    cell_count: usize,
}

impl Grid {
    /// The most axes that a grid may have.
    pub const MAX_DIMENSION: usize = 64;

    /// The box with these side lengths.
    ///
    /// # Errors
    /// If there is no side, a side is 0, or there are too many axes or cells.
    pub fn new(sides: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let sides: Vec<_> = sides.into_iter().take(Self::MAX_DIMENSION + 1).collect();
        within_limit("the dimension", sides.len(), Self::MAX_DIMENSION)?;
        if sides.is_empty() {
            return Err(Error::invalid("dimension", 0, "it must be at least 1"));
        }
        if sides.contains(&0) {
            return Err(Error::invalid("side", 0, "it must be at least 1"));
        }
        let cells = sides.iter().try_fold(1usize, |cells, &side| cells.checked_mul(side));
        let cell_count = within_limit("the number of cells", cells, Hypergraph::MAX_VERTICES)?;
        Ok(Grid { sides, cell_count })
    }

    /// The length of each axis.
    pub fn sides(&self) -> &[usize] {
        &self.sides
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The cell with these coordinates, counted from 0, if the box has it.
    pub fn vertex(&self, coordinates: &[usize]) -> Option<Vertex> {
        if coordinates.len() != self.sides.len() {
            return None;
        }
        let mut axes = coordinates.iter().zip(&self.sides).rev();
        axes.try_fold(0, |index, (&x, &side)| (x < side).then(|| index * side + x)).map(Vertex::new)
    }

    /// The coordinates of a cell, counted from 0.
    pub fn coordinates(&self, cell: Vertex) -> impl Iterator<Item = usize> + '_ {
        self.sides.iter().scan(cell.index(), |rest, &side| {
            let x = *rest % side;
            *rest /= side;
            Some(x)
        })
    }

    /// The cells that touch `cell`, diagonally too, in increasing order.
    pub fn neighbours(&self, cell: Vertex) -> Vec<Vertex> {
        // The block around the cell grows from its lowest corner, one axis at a time.
        let mut block = Vec::with_capacity(9);
        block.push(cell);
        let mut stride = 1;
        for (x, &side) in self.coordinates(cell).zip(&self.sides) {
            let back = if x > 0 { stride } else { 0 };
            block.iter_mut().for_each(|corner| *corner = Vertex::new(corner.index() - back));
            let added = block.len() * (usize::from(x > 0) + usize::from(x + 1 < side));
            (0..added).for_each(|at| block.push(Vertex::new(block[at].index() + stride)));
            stride *= side;
        }
        block.retain(|&other| other != cell);
        block
    }

    /// The reflection that reverses `axis`, as the image of each cell. It is the identity if there
    /// is no such axis.
    pub fn reflection(&self, axis: usize) -> Vec<Vertex> {
        self.permutation(|point| {
            if let Some(x) = point.get_mut(axis) {
                *x = self.sides[axis] - 1 - *x;
            }
        })
    }

    /// Permutations whose products are all the reflections and rotations of the box, for
    /// [`Restriction::symmetric_under`](crate::Restriction::symmetric_under).
    pub fn symmetries(&self) -> Vec<Vec<Vertex>> {
        let mut symmetries = Vec::new();
        for (axis, &side) in self.sides.iter().enumerate().filter(|&(_, &side)| side > 1) {
            symmetries.push(self.reflection(axis));
            if let Some(twin) = self.sides[..axis].iter().rposition(|&other| other == side) {
                symmetries.push(self.permutation(|point| point.swap(twin, axis)));
            }
        }
        symmetries
    }

    fn permutation(&self, change: impl Fn(&mut [usize])) -> Vec<Vertex> {
        let image = |cell| {
            let mut point = Vec::from_iter(self.coordinates(cell));
            change(&mut point);
            self.vertex(&point)
        };
        (0..self.cell_count).map(Vertex::new).filter_map(image).collect()
    }

    /// The coordinates from 1, joined by dots: `1.3.2`.
    pub fn cell_name(&self, cell: Vertex) -> String {
        self.coordinates(cell).map(|x| (x + 1).to_string()).collect::<Vec<_>>().join(".")
    }

    /// The cell that [`Grid::cell_name`] calls `name`.
    pub fn find_cell(&self, name: &str) -> Option<Vertex> {
        let coordinates = name.split('.').map(|part| part.parse::<usize>().ok()?.checked_sub(1));
        self.vertex(&coordinates.collect::<Option<Vec<_>>>()?)
    }

    /// The name of a cell by its column's letters and its row: `b3`. After `z` comes `aa`.
    pub fn lettered_name(&self, cell: Vertex) -> String {
        let width = self.sides[0];
        format!("{}{}", letters(cell.index() % width), cell.index() / width + 1)
    }

    /// The cell of a plane that [`Grid::lettered_name`] calls `name`, in any letter case.
    pub fn find_lettered(&self, name: &str) -> Option<Vertex> {
        let (column, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        self.vertex(&[column_of(column)?, row.parse::<usize>().ok()?.checked_sub(1)?])
    }

    /// The play as text, one plane of the first two axes after another, with row 1 at the bottom.
    /// `X` is [`Player::One`](crate::Player::One)'s, `O` is the opponent's, and `#` is removed. `label` names a column
    /// by its index. Boards of more than 4096 cells are not drawn.
    pub fn picture(&self, play: &Play, label: impl Fn(usize) -> String) -> Option<String> {
        self.draw(|cell| play.mark(cell), label)
    }

    /// As [`Grid::picture`], with any mark for each cell.
    pub fn draw(
        &self,
        mark: impl Fn(Vertex) -> char,
        label: impl Fn(usize) -> String,
    ) -> Option<String> {
        if self.cell_count > 4096 {
            return None;
        }
        let (width, height) = (self.sides[0], self.sides.get(1).copied().unwrap_or(1));
        let (pad, margin) = (label(width - 1).len() + 1, height.to_string().len());
        let mut text = String::new();
        for first in (0..self.cell_count).step_by(width * height) {
            if let Some(plane) = self.cell_name(Vertex::new(first)).splitn(3, '.').nth(2) {
                writeln!(text, "x.y.{plane}").ok()?;
            }
            for row in (0..height).rev() {
                write!(text, "{:>margin$}", row + 1).ok()?;
                for column in 0..width {
                    let mark = mark(Vertex::new(first + row * width + column));
                    write!(text, "{mark:>pad$}").ok()?;
                }
                text.push('\n');
            }
            text.push_str(&" ".repeat(margin));
            (0..width).try_for_each(|column| write!(text, "{:>pad$}", label(column))).ok()?;
            text.push('\n');
        }
        Some(text)
    }
}
