//! Boards of hexagonal cells.

use positional_core::{Error, Outcome, Play, Vertex};
use positional_lattice::{Hex, Y};

use super::BoardPicture;
use super::layout::{Form, Layout, Place, names_of};
use crate::figure::{BREAKER, Figure, MAKER, Spot};

/// From a cell's centre to a corner, and to the next centre.
const RADIUS: f64 = 26.0;
const STEP: f64 = RADIUS * 1.732_050_8;

/// The point that lies so many cells across and rows down.
fn spot(across: f64, down: f64) -> Spot {
    [STEP * across, 1.5 * RADIUS * down]
}

fn hexagon(centre: Spot) -> Place {
    Place { centre, radius: 0.65 * RADIUS, ends: None, form: Form::Hexagon(RADIUS) }
}

impl Layout {
    /// Hex, with row 1 at the top and each side in its player's colour.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn hex(board: &Hex) -> Result<Self, Error> {
        let (names, width) = (names_of(board)?, board.width());
        let slanted = |[column, row]: Spot| spot(column + row / 2.0, row);
        let places = (0..names.len())
            .map(|cell| hexagon(slanted([cell % width, cell / width].map(|index| index as f64))));
        let (right, bottom, out) = (width as f64 - 1.0, board.height() as f64 - 1.0, 0.85);
        let corners =
            [[-out, -out], [right + out, -out], [right + out, bottom + out], [-out, bottom + out]]
                .map(slanted);
        let mut sides = Figure::default();
        for side in 0..4 {
            sides.line(corners[side], corners[(side + 1) % 4], [MAKER, BREAKER][side % 2], 5.0);
        }
        Ok(Layout::new(places.collect(), names, sides, Figure::default()))
    }

    /// Y on a triangle.
    ///
    /// # Errors
    /// If the board has more than two dimensions, or is too large.
    pub fn y(board: &Y) -> Result<Self, Error> {
        if board.dimension() != 2 {
            return Err(Error::invalid(
                "dimension",
                board.dimension(),
                "only a triangle can be drawn",
            ));
        }
        let names = names_of(board)?;
        let place = |cell: Vertex| {
            let row = board.coordinates(cell).sum::<usize>() as f64;
            let right = board.coordinates(cell).last().unwrap_or(0) as f64;
            hexagon(spot(right - row / 2.0, row))
        };
        let places = (0..names.len()).map(Vertex::new).map(place).collect();
        Ok(Layout::new(places, names, Figure::default(), Figure::default()))
    }
}

/// A play of Hex, with `marked` cells shown as winning moves. A [`BoardPicture`] can show more.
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
    let title = format!("Hex, {} x {}", board.width(), board.height());
    draw(
        &Layout::hex(board)?,
        play,
        marked,
        &title,
        ["joins top and bottom", "joins left and right"],
    )
}

/// A play of Y, with `marked` cells shown as winning moves.
///
/// # Errors
/// If the board is no triangle, or has more than 16,384 cells.
pub fn y_board(board: &Y, play: &Play, marked: &[Vertex]) -> Result<Figure, Error> {
    draw(
        &Layout::y(board)?,
        play,
        marked,
        &format!("Y, side {}", board.side()),
        ["player 1", "player 2"],
    )
}

fn draw(
    layout: &Layout,
    play: &Play,
    marked: &[Vertex],
    title: &str,
    players: [&str; 2],
) -> Result<Figure, Error> {
    let mover = play.mover();
    let marked = marked.iter().filter(|&&cell| play.is_free(cell));
    let values = Vec::from_iter(marked.map(|&cell| (cell, Outcome::Win(mover).into())));
    BoardPicture::new(layout, play)
        .with_title(title)
        .with_players(players)
        .with_values(mover, &values)
        .draw()
}
