//! The crate's tests, in one binary so that they share their generic code.

mod certificates;
mod distributed;
mod export;
mod fuzz;
mod hex;
mod names;
mod open_problems;
mod partizan;
mod pictures;
mod proofs;
mod sessions;
mod sweeps;
