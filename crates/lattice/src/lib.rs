//! Lattices, random boards on them, and the Maker–Breaker percolation game of Day and Falgas-Ravry.
//!
//! ```
//! use positional_core::Limits;
//! use positional_lattice::{Bias, Clumps, Odds, RandomBoard, Standard};
//!
//! // Breaker confines the origin of this one board, in the (1,1) game on (Z^2)_0.9.
//! let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.9)?, 1)?;
//! let clumps = Clumps::by_peeling(&board, Bias::new(1, 1)?, 256, Limits::seconds(10))?;
//! assert!(clumps.is_some());
//! # Ok::<(), positional_core::Error>(())
//! ```
//!
//! Numbered statements are those of Dvořák, Mond and Souza, "The Maker-Breaker percolation game on a
//! random board".

mod boards;
mod geometry;
mod hex;
mod percolation;

pub use boards::arena::{Arena, crossing, escape};
pub use boards::clusters::Clusters;
pub use boards::random::RandomBoard;
pub use boards::window::Window;
pub use geometry::dual::Dual;
pub use geometry::lattice::{Edge, Lattice, Point, Standard};
pub use geometry::periodic::Periodic;
pub use geometry::walk_count::count_walks;
pub use hex::y::{Y, y};
pub use hex::{Hex, HexRecord, hex};
pub use percolation::bias::Bias;
pub use percolation::blocks::BlockTest;
pub use percolation::certificate::{
    CERTIFICATE_KINDS, Confinement, EXAMINED_KINDS, Finding, check, check_against, examine,
    examine_against,
};
pub use percolation::clumps::{Clump, Clumps};
pub use percolation::cycles::{Cycles, count_cycles};
pub use percolation::infinite::{Percolation, Position};
pub use percolation::walks::Walks;
pub use percolation::{known, tactics};
pub use positional_core::random::{Fate, Odds};
