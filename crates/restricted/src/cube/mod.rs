//! Colourings of the cube n^d: which can arise under gravity, and which have no monochrome line.
//!
//! A colouring is *proper* if no line is monochrome, *halving* if the first player has half the
//! cells, rounded up, and *reachable* if the players can build it by turns under gravity. Here a
//! play ignores wins. The source is Avadhanam and Jena, "Restricted Positional Games".
//!
//! ```
//! use positional_core::Limits;
//! use positional_restricted::cube::{self, Cube};
//!
//! let witness = cube::layered(Cube::new(12, 3)?, Limits::default())?.expect("the layers work");
//! assert_eq!(witness.play().map(<[_]>::len), Some(1728));
//! assert!(cube::check(&witness.certificate()?, Limits::default()).is_ok());
//! # Ok::<(), positional_core::Error>(())
//! ```

pub mod bounds;
mod colouring;
mod layers;
mod lines;
mod lower_bound;
mod mirror;
mod reach;
#[cfg(feature = "sat")]
mod search;
pub(crate) mod shuffle;
mod weights;
mod witness;

use std::fmt;

use positional_core::{Error, Grid, Vertex};

pub use colouring::Colouring;
pub use layers::{layered, stack};
pub use lower_bound::{BOUND_KIND, LowerBound, check_bound};
pub use mirror::Mirror;
pub use reach::{Obstacle, Reach};
#[cfg(feature = "sat")]
pub use search::{HalesJewett, find, hales_jewett, soft_criterion};
pub use weights::GoodWeights;
pub use witness::{CERTIFICATE_KIND, Kind, Witness, check};

/// The shape n^d. Cells are numbered as in a [`Grid`], and columns like their bottom cells. Unlike a
/// game's board it lists no lines, so it costs nothing to build.
///
/// ```
/// let cube = positional_restricted::cube::Cube::new(4, 3)?;
/// assert_eq!((cube.cell_count(), cube.column_count()), (64, 16));
/// assert_eq!(cube.column_name(6), "3.2");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    side: usize,
    dimension: usize,
    cell_count: usize,
}

impl Cube {
    /// The cube with `side`^`dimension` cells.
    ///
    /// # Errors
    /// If either is 0, or it is past the size limits of a [`Grid`].
    pub fn new(side: usize, dimension: usize) -> Result<Self, Error> {
        let cell_count = Grid::new(std::iter::repeat_n(side, dimension))?.cell_count();
        Ok(Cube { side, dimension, cell_count })
    }

    /// n.
    pub fn side(self) -> usize {
        self.side
    }

    /// d.
    pub fn dimension(self) -> usize {
        self.dimension
    }

    /// n^d.
    pub fn cell_count(self) -> usize {
        self.cell_count
    }

    /// n^(d - 1), which is also the size of a layer.
    pub fn column_count(self) -> usize {
        self.cell_count / self.side
    }

    /// The cube as a box.
    pub fn grid(self) -> Grid {
        Grid::new(vec![self.side; self.dimension]).expect("`new` has built the same grid")
    }

    /// The column as a move of [`connect_tac_toe`](crate::connect_tac_toe()).
    pub fn column_name(self, column: usize) -> String {
        crate::Gravity::new(self.grid()).column_name(Vertex::new(column))
    }

    fn cell_name(self, cell: usize) -> String {
        self.grid().cell_name(Vertex::new(cell))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^{}", self.side, self.dimension)
    }
}
