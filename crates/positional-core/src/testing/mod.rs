//! Generators, enumerations and conformance checks for your own property tests. Needs the feature `proptest`.
//!
//! ```
//! use positional_core::{Game, testing};
//! use proptest::prelude::*;
//!
//! proptest!(|((game, play) in testing::games_with_plays(6))| {
//!     for vertex in game.legal_moves(&play)? {
//!         prop_assert!(play.is_free(vertex));
//!     }
//! });
//! ```

mod conformance;
mod declarations;
mod engines;
mod every;
mod generators;
mod hypergraphs;
mod orderly;
mod random_restriction;
mod shrink;
mod values;
mod violation;

pub use conformance::{Coverage, check_game, check_restriction};
pub use every::Every;
pub use generators::{
    chains, configurations, conventions, games, games_under, games_with_plays, ordered_hypergraphs,
    orders, plays, restrictions, rules, schedules, unrestricted_games,
};
pub use hypergraphs::{
    games_near_threshold, graphs, hypergraphs, linear_hypergraphs, slow_wins, uniform_hypergraphs,
};
pub use random_restriction::{RandomRestriction, When};
pub use violation::Violation;
