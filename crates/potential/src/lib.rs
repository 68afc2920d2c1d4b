//! Maker–Breaker games won without a search of the game tree: by a potential, or by a pairing.
//!
//! ```
//! use positional_core::strategy::{Random, play_match};
//! use positional_core::{Game, Outcome, Player, PositionalGame, Rules, boards};
//! use positional_potential::{Greedy, breaker_criterion};
//!
//! let game = PositionalGame::new(boards::tic_tac_toe(5, 2)?, Rules::maker_breaker());
//! let start = game.start();
//! assert!(breaker_criterion(&game, &start)?.holds());
//!
//! let breaker = Greedy::new(&game, &start)?;
//! let played = play_match(&game, start, Random::new(1), breaker)?;
//! assert_eq!(played.outcome(), Outcome::Win(Player::BREAKER));
//! # Ok::<(), positional_core::Error>(())
//! ```
//!
//! A winning set is *live* while Maker owns each of its vertices that is not free. With r free
//! vertices it weighs λ^r, and the [`danger`] is the weight of all live sets.
//!
//! - [`breaker_criterion`], [`least_breaker_bias`] and [`maker_criterion`] decide exactly whether
//!   the danger proves a win, and [`Greedy`] plays that win.
//! - [`score_bound`] limits the sets that Maker can complete.
//! - [`Avoidance`] is the like for Client and for Avoider, and [`Enforcement`] for Waiter and for Enforcer.
//!   [`verdict()`] tries every criterion.
//! - [`Potentials`] serve a strategy of your own, and a [`Trace`] follows the danger along a play.
//! - A [`Family`] brings the same to sets that are never listed.
//! - [`find_pairing`] finds a [`Pairing`] or proves that there is none, and [`Reply`] plays it.
//!
//! Numbered statements are those of Dvořák, Mond and Souza's paper on the Maker–Breaker percolation
//! game.

mod avoidance;
mod board_sets;
mod breaker;
mod census;
mod criterion;
mod danger;
mod enforcement;
mod family;
mod greedy;
mod hypotheses;
mod lambda;
mod maker;
mod pairing;
mod reply;
mod sign;
mod sum;
mod trace;
mod tracker;
mod trail;
mod verdict;

pub use avoidance::Avoidance;
pub use board_sets::BoardSets;
pub use breaker::{
    breaker_criterion, breaker_criterion_on, least_breaker_bias, least_breaker_bias_on,
    score_bound, score_bound_on,
};
pub use census::Census;
pub use criterion::Criterion;
pub use danger::{breaker_potential, danger, maker_potential};
pub use enforcement::Enforcement;
pub use family::Family;
pub use greedy::Greedy;
pub use lambda::Lambda;
pub use maker::{maker_criterion, maker_criterion_on};
pub use pairing::{Pairing, find_pairing};
pub use reply::{Answer, Reply};
pub use trace::Trace;
pub use tracker::{Potentials, Snapshot, Tracker};
pub use verdict::verdict;
