//! Restricted positional games: gravity, Connect Four, Connect-Tac-Toe, and other restrictions A.
//!
//! ```
//! use positional_core::{Game, Notation};
//!
//! let game = positional_restricted::connect(7, 6, 4)?;
//! let play = game.position("444444")?;
//! assert_eq!(game.legal_moves(&play)?.len(), 6);
//! # Ok::<(), positional_core::Error>(())
//! ```
//!
//! Any closure from a play to vertices is a restriction too, and the methods of [`Restriction`]
//! combine them. [`count`] counts plays and terminal positions, and [`cube`] is about the colourings
//! that they end in.

mod connect;
mod connect_tac_toe;
pub mod count;
pub mod cube;
mod gravity;
mod next_to;
mod next_to_any;
mod simd;

pub use connect::{Connect, connect, connect_on_cylinder};
pub use connect_tac_toe::{ConnectTacToe, FiveStones, connect_tac_toe};
pub use gravity::Gravity;
pub use next_to::{Adjacency, NextTo};
pub use next_to_any::NextToAny;
pub use positional_core::{After, Dependence, Restriction};
