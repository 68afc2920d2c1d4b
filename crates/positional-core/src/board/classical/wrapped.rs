//! The lines of a rectangle whose sides are glued together.

use super::check_length;
use crate::board::hypergraph::check_incidences;
use crate::board::lists::Lists;
use crate::board::names::Names;
use crate::{Error, Grid, Hypergraph};

/// As [`mnk`](super::mnk), with the left side glued to the right one, so that rows and diagonals
/// wrap. A line has `k` different cells, and lines with the same cells count once.
///
/// ```
/// use positional_core::boards::mnk_on_cylinder;
///
/// assert_eq!(mnk_on_cylinder(7, 6, 4)?.set_count(), 105);
/// assert_eq!(mnk_on_cylinder(4, 1, 4)?.set_count(), 1);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If a size is 0, or the board is past the size limits.
pub fn mnk_on_cylinder(width: usize, height: usize, k: usize) -> Result<Hypergraph, Error> {
    wrapped_lines(width, height, k, false)
}

/// As [`mnk_on_cylinder`], with the top glued to the bottom as well.
///
/// ```
/// assert_eq!(positional_core::boards::mnk_on_torus(3, 3, 3)?.set_count(), 12);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If a size is 0, or the board is past the size limits.
pub fn mnk_on_torus(width: usize, height: usize, k: usize) -> Result<Hypergraph, Error> {
    wrapped_lines(width, height, k, true)
}

fn wrapped_lines(
    width: usize,
    height: usize,
    k: usize,
    is_torus: bool,
) -> Result<Hypergraph, Error> {
    check_length(k)?;
    let grid = Grid::new([width, height])?;
    // Each direction, as a step right and a step up, with the number of rows that it can start in.
    let mut courses = Vec::new();
    for (right, up) in [(1, 0), (0, 1), (1, 1), (width - 1, 1)] {
        let rows = if is_torus || up == 0 { height } else { (height + 1).saturating_sub(k) };
        let is_back = |steps: usize| {
            (steps * right).is_multiple_of(width) && (steps * up).is_multiple_of(height)
        };
        if k <= grid.cell_count() && !(1..k).any(is_back) {
            courses.push((right, up, rows));
        }
    }
    let count: usize = courses.iter().map(|&(_, _, rows)| rows * width).sum();
    check_incidences(count.checked_mul(k))?;
    let sets = courses.iter().flat_map(|&(right, up, rows)| {
        (0..rows * width).map(move |start| {
            let row = move |step| (start / width + step * up) % height;
            (0..k).map(move |step| row(step) * width + (start + step * right) % width)
        })
    });
    Hypergraph::from_parts(grid.cell_count(), Names::Lettered(grid), Lists::with_capacity(0, 0))
        .with_sets(sets)
}
