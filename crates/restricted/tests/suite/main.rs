//! The crate's tests through its public API, in one binary.

mod colourings;
mod counts;
mod games;
mod guides;
mod mirrors;
mod reach;
mod theorems;
