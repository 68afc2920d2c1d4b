//! The percolation game by name.

use positional_lattice::{Bias, RandomBoard, Standard};

/// The percolation game on one random board of a lattice.
///
/// ```
/// use positional_catalog::LatticeGame;
/// use positional_core::random::Odds;
///
/// assert_eq!(LatticeGame::new("square", "2,1", 0, Odds::keep(0.95)?, 0)?.known().winner(), "maker");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LatticeGame {
    /// `None` for a lattice of the user's own.
    pub(crate) lattice: Option<Standard>,
    pub(crate) bias: Bias,
    pub(crate) board: RandomBoard,
    pub(crate) seed: u64,
}
