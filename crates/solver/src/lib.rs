//! Exact solving of any [`Game`](positional_core::Game): who wins, how fast, and by which moves.
//!
//! ```
//! use positional_core::{Limits, Outcome, PositionalGame, Rules, boards};
//! use positional_solver::solve;
//!
//! let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
//! let solution = solve(&game, Limits::seconds(10))?;
//! assert_eq!(solution.to_string(), "Maker wins");
//! # Ok::<(), positional_core::Error>(())
//! ```
//!
//! [`solve`] answers for the start of a game. A [`Solver`] answers for any position, takes a
//! [`Query`], and keeps its table between calls. [`minimax`] is the slow and plain oracle.
//! [`verify`] tries a strategy against every play, [`prove`] writes down why a value is what it
//! is, [`check`] reads that back, and [`explain()`] tells it to a person. A [`Guesser`] has to pick among moves at random. For a long solve, a
//! [`Guide`] orders the search, and a [`Checkpoint`] keeps it on disk and spreads it over many machines. So does a [`Split`], more simply.

mod aim;
pub mod analysis;
mod certificate;
mod chance;
mod checkpoint;
mod engines;
mod explain;
mod finish;
mod guide;
pub mod invariants;
mod minimax;
mod paths;
mod perfect;
mod query;
mod search;
mod solution;
mod solver;
mod split;
mod verify;

pub use aim::Aim;
pub use certificate::{Checked, Proved, certify, check, check_against, check_game, prove};
pub use chance::{Guesser, Probability};
pub use checkpoint::{Checkpoint, Standing, Worked};
pub use explain::{Argument, Case, Explanation, Playable, Reason, explain};
pub use finish::guess;
pub use guide::Guide;
pub use minimax::minimax;
pub use perfect::Perfect;
pub use query::Query;
pub use solution::{Method, Solution};
pub use solver::{Solver, solve};
pub use split::{Joined, Split};
pub use verify::{Verification, verify};

/// What the workspace's own programs need. It is no part of the public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::engines::restricted::tuning::{Fitted, fit_move_order, fit_own_move_order};
    pub use crate::engines::small::SmallRace;
    pub use crate::guide::probes::{efforts_of_a_win, scramble};
}
