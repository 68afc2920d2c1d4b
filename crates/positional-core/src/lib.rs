//! What every positional game shares: boards, rules, restrictions, and the traits that a solver
//! works on.
//!
//! A game is a [`Board`] (vertices and winning sets), [`Rules`], and perhaps a [`Restriction`] on
//! the moves. [`PositionalGame`] joins them into a [`Game`].
//!
//! ```
//! use positional_core::{Game, Hypergraph, Notation, Outcome, Player, PositionalGame, Rules};
//!
//! let board = Hypergraph::named(["a", "b", "c"], [["a", "b"], ["a", "c"]])?;
//! let game = PositionalGame::new(board, Rules::maker_breaker());
//! let play = game.position("a b c")?;
//! assert_eq!(game.status(&play).outcome(), Some(Outcome::Win(Player::MAKER)));
//! # Ok::<(), positional_core::Error>(())
//! ```

mod board;
mod error;
pub mod file;
mod game;
#[doc(hidden)]
pub mod internal;
mod limits;
mod positional;
pub mod prelude;
mod restriction;
mod rules;
pub mod sweep;
#[cfg(feature = "proptest")]
pub mod testing;

pub use board::grid::Grid;
pub use board::hypergraph::Hypergraph;
pub use board::transversals::Transversals;
pub use board::vertex::{Vertex, VertexSet};
pub use board::{Board, PerPlayer, Property, classical as boards, random, symmetry};
pub use error::Error;
pub use game::key::KeyBuf;
pub use game::notation::{Notation, quoted};
pub use game::strategy::Strategy;
pub use game::swap::{Swap, SwapMove, SwapState};
pub use game::value::{Goal, Outcome, Value, Verdict};
pub use game::{Game, Oracle, Status, count, engine, strategy};
pub use limits::{Budget, CancelToken, Limit, Limits, Progress};
pub use positional::PositionalGame;
pub use positional::configuration::Configuration;
pub use positional::play::{Claim, Play};
pub use positional::residual::Residual;
pub use restriction::{After, ByMask, Dependence, Mask, Masks, Restriction};
pub use rules::Rules;
pub use rules::convention::{Convention, Stuck};
pub use rules::player::Player;
pub use rules::schedule::{Schedule, Turn};
