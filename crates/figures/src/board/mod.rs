//! Positions of positional games: where each vertex lies, and what is marked on it.

mod graphs;
mod grids;
mod hexagons;
mod layout;
mod picture;
mod springs;

pub use hexagons::{hex_board, y_board};
pub use layout::Layout;
pub(crate) use layout::Place;
pub use picture::BoardPicture;
