//! Random boards on a lattice, boxes of them, and the finite games on a box.

pub(crate) mod arena;
#[cfg(feature = "bitvec")]
mod bits;
pub(crate) mod clusters;
mod peeling;
pub(crate) mod random;
pub(crate) mod window;
