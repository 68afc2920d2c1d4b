//! The classical boards, as hypergraphs.
//!
//! Each constructor works out the size first, and refuses a board past the limits of
//! [`Hypergraph`] before it allocates.

mod polyomino;
mod progressions;
mod wrapped;

pub use polyomino::{Polyomino, polyomino, polyomino_on_torus};
pub use progressions::Progressions;
pub use wrapped::{mnk_on_cylinder, mnk_on_torus};

use crate::board::hypergraph::check_incidences;
use crate::board::lists::Lists;
use crate::board::names::Names;
use crate::error::within_limit;
use crate::{Error, Grid, Hypergraph, Vertex};

/// The cube n^d with its ((n + 2)^d - n^d) / 2 geometric lines: along a line each coordinate
/// rises, falls or stays. For n = 1 the one cell is the one line. Cells are named `1.3.2`.
///
/// ```
/// assert_eq!(positional_core::boards::tic_tac_toe(4, 3)?.set_count(), 76);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn tic_tac_toe(n: usize, d: usize) -> Result<Hypergraph, Error> {
    let grid = Grid::new(std::iter::repeat_n(n, d))?;
    let sets = lines(&grid, n)?;
    Ok(Hypergraph::from_parts(grid.cell_count(), Names::Dotted(grid), sets))
}

/// The m,n,k board: `k` cells in a row, a column or a diagonal of a rectangle. There is no set if
/// `k` exceeds both sides. Cells are named by column letter and row, `b3`.
///
/// ```
/// assert_eq!(positional_core::boards::mnk(7, 6, 4)?.set_count(), 69);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn mnk(width: usize, height: usize, k: usize) -> Result<Hypergraph, Error> {
    let grid = Grid::new([width, height])?;
    let sets = lines(&grid, k)?;
    Ok(Hypergraph::from_parts(grid.cell_count(), Names::Lettered(grid), sets))
}

/// The `k`-term arithmetic progressions in 1..=n: van der Waerden's board. The number i is named
/// `i`, and is the vertex with index i - 1.
///
/// ```
/// assert_eq!(positional_core::boards::progressions(5, 3)?.set_count(), 4);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn progressions(n: usize, k: usize) -> Result<Hypergraph, Error> {
    check_length(k)?;
    if n == 0 {
        return Ok(Hypergraph::from_parts(0, Names::Indices, Lists::with_capacity(0, 0)));
    }
    let grid = Grid::new([n])?;
    let largest_step = if k == 1 { 1 } else { (n - 1) / (k - 1) };
    let starts = |step: usize| n - step * (k - 1);
    let count = (1..=largest_step).try_fold(0usize, |count, step| count.checked_add(starts(step)));
    let total = check_incidences(count.and_then(|count| count.checked_mul(k)))?;
    let mut sets = Lists::with_capacity(total / k, total);
    for step in 1..=largest_step {
        for first in 0..starts(step) {
            sets.push((0..k).map(|term| Vertex::new(first + term * step)));
        }
    }
    Ok(Hypergraph::from_parts(n, Names::Dotted(grid), sets))
}

/// The board of Chvátal and Erdős's box game: disjoint winning sets of these sizes. The third
/// vertex of the second box is named `2.3`.
///
/// ```
/// assert_eq!(positional_core::boards::boxes([2, 3, 3])?.vertex_count(), 8);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn boxes(sizes: impl IntoIterator<Item = usize, IntoIter: Clone>) -> Result<Hypergraph, Error> {
    let sizes = sizes.into_iter();
    let total = sizes.clone().try_fold(0usize, |total, size| match size {
        0 => Err(Error::invalid("size of a box", 0, "it must be at least 1")),
        _ => within_limit(
            "the number of vertices",
            total.checked_add(size),
            Hypergraph::MAX_VERTICES,
        ),
    })?;
    let (mut starts, mut sets) = (vec![0], Lists::with_capacity(0, total));
    for size in sizes {
        let start = sets.item_count();
        sets.push((start..start + size).map(Vertex::new));
        starts.push(start + size);
    }
    Ok(Hypergraph::from_parts(total, Names::Boxed(starts), sets))
}

fn check_length(k: usize) -> Result<(), Error> {
    if k == 0 { Err(Error::invalid("length k", k, "it must be at least 1")) } else { Ok(()) }
}

/// Every run of `k` adjacent cells in a straight line.
fn lines(grid: &Grid, k: usize) -> Result<Lists<Vertex>, Error> {
    check_length(k)?;
    let cells = grid.cell_count();
    if k == 1 {
        return Ok(Lists::grouped(cells, (0..cells).map(|cell| (cell, Vertex::new(cell)))));
    }
    let runs = |side: usize| (side + 1).saturating_sub(k);
    // On each axis a line stays, rises or falls. That counts each line in both directions, and
    // each cell once as the line that stays on every axis.
    let ways = |&side: &usize| side + 2 * runs(side);
    let directed = grid.sides().iter().map(ways).try_fold(1usize, usize::checked_mul);
    let total = check_incidences(directed.and_then(|count| ((count - cells) / 2).checked_mul(k)))?;

    let mut sets = Lists::with_capacity(total / k, total);
    extend_lines(grid.sides(), cells, k, 0, 0, &mut sets);
    Ok(sets)
}

/// Chooses the line's course on the last of `sides`, then on the others. The first axis that
/// moves must rise, so each line appears once, with its cells in increasing order.
fn extend_lines(
    sides: &[usize],
    cells: usize,
    k: usize,
    first: usize,
    step: usize,
    sets: &mut Lists<Vertex>,
) {
    let Some((&side, inner)) = sides.split_last() else {
        if step > 0 {
            sets.push((0..k).map(|cell| Vertex::new(first + cell * step)));
        }
        return;
    };
    let stride = cells / side;
    for x in 0..side {
        let first = first + x * stride;
        extend_lines(inner, stride, k, first, step, sets);
        if k <= side - x {
            extend_lines(inner, stride, k, first, step + stride, sets);
        }
        if step > 0 && k <= x + 1 {
            extend_lines(inner, stride, k, first, step - stride, sets);
        }
    }
}
