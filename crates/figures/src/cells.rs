//! Boards of hexagonal cells.

use std::f64::consts::FRAC_PI_3;

use positional_core::internal::within_limit;
use positional_core::{Board, Error, Play, Player, Vertex};
use positional_lattice::{Hex, Y};

use crate::Figure;
use crate::figure::{ACCENT, BREAKER, FAINT, INK, MAKER, Spot};

/// From a cell's centre to a corner, and to the next centre.
const RADIUS: f64 = 26.0;
const STEP: f64 = RADIUS * 1.732_050_8;
const MARGIN: f64 = 80.0;
const MOST_CELLS: usize = 1 << 14;

/// A play of Hex, with `marked` cells shown as winning moves.
///
/// ```
/// use positional_core::{Notation, Vertex};
///
/// let game = positional_lattice::hex(3, 3)?;
/// let figure = positional_figures::hex_board(game.board(), &game.position("a1")?, &[Vertex::new(4)])?;
/// assert!(figure.to_string().contains("winning move"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 16,384 cells.
pub fn hex_board(board: &Hex, play: &Play, marked: &[Vertex]) -> Result<Figure, Error> {
    let (width, height) = (board.width(), board.height());
    let place = |cell: Vertex| {
        let (column, row) = ((cell.index() % width) as f64, (cell.index() / width) as f64);
        [column + row / 2.0, row]
    };
    let stones = ["joins top and bottom", "joins left and right"];
    let mut figure = draw(board, play, marked, &format!("Hex, {width} x {height}"), stones, place)?;
    let (right, bottom, out) = (width as f64 - 1.0, height as f64 - 1.0, 0.85);
    let corners =
        [[-out, -out], [right + out, -out], [right + out, bottom + out], [-out, bottom + out]];
    let corners = corners.map(|[column, row]| spot([column + row / 2.0, row]));
    for side in 0..4 {
        figure.line(corners[side], corners[(side + 1) % 4], [MAKER, BREAKER][side % 2], 5.0);
    }
    Ok(figure)
}

/// A play of Y, with `marked` cells shown as winning moves.
///
/// # Errors
/// If the board is no triangle, or has more than 16,384 cells.
pub fn y_board(board: &Y, play: &Play, marked: &[Vertex]) -> Result<Figure, Error> {
    if board.dimension() != 2 {
        return Err(Error::invalid("dimension", board.dimension(), "only a triangle can be drawn"));
    }
    let place = |cell: Vertex| {
        let (row, right) = (board.coordinates(cell).sum::<usize>(), board.coordinates(cell).last());
        [(board.side() - 1 - row) as f64 / 2.0 + right.unwrap_or(0) as f64, row as f64]
    };
    draw(board, play, marked, &format!("Y, side {}", board.side()), ["player 1", "player 2"], place)
}

/// The page's point for one that is given in cells across and rows down.
fn spot([across, down]: Spot) -> Spot {
    [MARGIN + STEP * across, MARGIN + 1.5 * RADIUS * down]
}

fn draw(
    board: &impl Board,
    play: &Play,
    marked: &[Vertex],
    title: &str,
    stones: [&str; 2],
    place: impl Fn(Vertex) -> Spot,
) -> Result<Figure, Error> {
    within_limit("the number of cells in a figure", board.vertex_count(), MOST_CELLS)?;
    let cells =
        (0..board.vertex_count()).map(|cell| (Vertex::new(cell), spot(place(Vertex::new(cell)))));
    let [right, bottom] =
        [0, 1].map(|axis| cells.clone().fold(0.0, |most, (_, at)| at[axis].max(most)));
    let mut figure = Figure::new([(right + MARGIN).max(240.0), bottom + MARGIN + 60.0], title);
    for (cell, [x, y]) in cells {
        let corners: Vec<_> = (0..6)
            .map(|corner| (f64::from(corner) * FRAC_PI_3).sin_cos())
            .map(|(sine, cosine)| [x + RADIUS * sine, y + RADIUS * cosine])
            .collect();
        let fill = match play.owner(cell) {
            None if marked.contains(&cell) => ACCENT,
            None if !play.is_free(cell) => FAINT,
            _ => "white",
        };
        figure.polygon(&corners, fill, INK);
        match play.owner(cell) {
            Some(owner) => figure.dot(
                [x, y],
                0.65 * RADIUS,
                if owner == Player::One { MAKER } else { BREAKER },
            ),
            None => figure.text([x, y + 5.0], "middle", &board.vertex_name(cell)),
        }
    }
    let legend = [(MAKER, stones[0]), (BREAKER, stones[1]), (ACCENT, "winning move")];
    figure.legend([24.0, bottom + MARGIN - 10.0], &legend[..2 + usize::from(!marked.is_empty())]);
    Ok(figure)
}
