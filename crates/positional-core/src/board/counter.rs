//! Winning sets that a board counts, and never lists.

use num_bigint::BigUint;

use crate::{Error, Play, Player, Vertex};

/// The sets that both players have. The potential asks for it.
pub trait SetCounter: Send + Sync {
    /// For each number of free vertices, how many of `holder`'s live sets have it: of all, or of those `through` a free vertex.
    ///
    /// # Errors
    /// If so much is taken that counting would take too long.
    fn count(
        &self,
        holder: Player,
        play: &Play,
        through: Option<Vertex>,
    ) -> Result<Vec<(u32, BigUint)>, Error>;

    /// The total size of the sets.
    fn incidences(&self) -> BigUint;

    /// At least the most sets that share two vertices.
    fn pair_degree(&self) -> BigUint;

    /// The free vertices, in classes with equal counts: the lowest of each, in increasing order, and its size.
    fn classes(&self, play: &Play) -> Vec<(Vertex, usize)> {
        play.free().map(|vertex| (vertex, 1)).collect()
    }
}

/// The number of ways to choose `k` of `n` things.
///
/// ```
/// assert_eq!(positional_core::count::binomial(256, 2), 32_640u32.into());
/// ```
pub fn binomial(n: usize, k: usize) -> BigUint {
    let Some(rest) = n.checked_sub(k) else { return BigUint::ZERO };
    (0..k.min(rest)).fold(1u8.into(), |ways: BigUint, chosen| ways * (n - chosen) / (chosen + 1))
}
