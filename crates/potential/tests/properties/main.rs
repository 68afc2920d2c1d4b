//! The crate against the paper's statements, naive arithmetic, brute force and the solver.

mod counted;
mod criteria;
mod exact;
mod greedy;
mod observations;
mod pairings;
mod reply;
mod support;
mod weights;
