use positional_core::internal::within_limit;
use positional_core::{Error, Player, Vertex};
use positional_restricted::cube::Colouring;

use crate::Figure;
use crate::figure::{BREAKER, FAINT, MAKER, Spot};

const MOST_CELLS: usize = 1 << 16;
/// The side of a cell, and the room around a plane for its label.
const UNIT: f64 = 20.0;
const GAP: f64 = 36.0;

/// A cube as the planes of its first two axes, with row 1 at the bottom. Past two dimensions each
/// row of planes is one layer, and the bottom layer is lowest; a cube of three has them side by side.
///
/// ```
/// use positional_restricted::cube::{Colouring, Cube};
///
/// let colouring = Colouring::after(Cube::new(3, 3)?, &[4, 4, 0])?;
/// let svg = positional_figures::cube_layers(&colouring)?.to_string();
/// assert_eq!(svg.matches("<circle").count(), 1);
/// assert!(svg.contains("x.y.3"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If it has more than 2^16 cells.
pub fn cube_layers(colouring: &Colouring) -> Result<Figure, Error> {
    let cube = colouring.cube();
    within_limit("the number of cells in a picture", cube.cell_count(), MOST_CELLS)?;
    let (side, grid) = (cube.side(), cube.grid());
    let height = if cube.dimension() > 1 { side } else { 1 };
    let rows = if cube.dimension() > 3 { side } else { 1 };
    let across = cube.cell_count() / (side * height * rows);
    // A label is about eight units wide for each character, and the last one is the longest.
    let label_width = 8.0 * grid.cell_name(Vertex::new(cube.cell_count() - 1)).len() as f64;
    let pitch = [(side as f64 * UNIT).max(label_width) + GAP, height as f64 * UNIT + GAP];
    let page = [(across as f64 * pitch[0] + GAP).max(200.0), rows as f64 * pitch[1] + 50.0];
    let mut figure = Figure::new(page, &format!("The cube {cube}"));

    for (plane, owners) in colouring.owners().chunks(side * height).enumerate() {
        let left = GAP + (plane % across) as f64 * pitch[0];
        let bottom = page[1] - GAP - (plane / across) as f64 * pitch[1];
        let name = grid.cell_name(Vertex::new(plane * owners.len()));
        if let Some(rest) = name.splitn(3, '.').nth(2) {
            figure.text([left, bottom + 16.0], "start", &format!("x.y.{rest}"));
        }
        for (cell, &owner) in owners.iter().enumerate() {
            let [x, y] = [cell % side, cell / side].map(|index| (index as f64 + 0.5) * UNIT);
            draw_cell(&mut figure, [left + x, bottom - y], owner);
        }
    }
    Ok(figure)
}

/// The first player's stone is a cross and the second's a disc, so that they differ without colour.
fn draw_cell(figure: &mut Figure, [x, y]: Spot, owner: Option<Player>) {
    let corners = |reach: f64| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[right, down]| [x + right * reach * UNIT, y + down * reach * UNIT])
    };
    figure.square([x, y], 0.5 * UNIT, "none", FAINT);
    match (owner, corners(0.25)) {
        (Some(Player::One), [a, b, c, d]) => {
            figure.line(a, c, MAKER, 3.0);
            figure.line(b, d, MAKER, 3.0);
        }
        (Some(Player::Two), _) => figure.dot([x, y], 0.32 * UNIT, BREAKER),
        (None, _) => {}
    }
}
