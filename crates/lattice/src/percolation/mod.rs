//! The game on the infinite board: known results, certificates and tactics.

pub(crate) mod bias;
pub(crate) mod blocks;
pub(crate) mod certificate;
pub(crate) mod clumps;
pub(crate) mod cycles;
pub(crate) mod infinite;
pub mod known;
mod ownership;
pub mod tactics;
mod trace;
pub(crate) mod walks;
