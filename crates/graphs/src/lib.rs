//! Positional games on a finite graph.
//!
//! ```
//! use positional_core::{Limits, PositionalGame, Rules};
//! use positional_graphs::{Graph, Shannon};
//!
//! let board = Shannon::new(&Graph::complete(4)?, [0], [3])?;
//! let game = PositionalGame::new(board, Rules::maker_breaker());
//! assert_eq!(positional_solver::solve(&game, Limits::default())?.to_string(), "Maker wins");
//! # Ok::<(), positional_core::Error>(())
//! ```

mod bonds;
mod classes;
mod connection;
mod connector;
mod copies;
mod domination;
mod edge_games;
mod graph;
mod graph6;
mod hamilton;
mod lehman;
mod matrix;
mod named;
mod pebbles;
mod read;
mod rigid;
mod routes;
mod shannon;
mod stream;
mod subgraphs;
mod trees;
mod vertex_shannon;

pub use connector::Connector;
pub use domination::{
    closed_neighbourhoods, dominating_sets, open_neighbourhoods, total_dominating_sets,
};
pub use edge_games::EdgeGame;
pub use graph::Graph;
pub use lehman::Lehman;
pub use read::GraphFile;
#[doc(hidden)]
pub use rigid::rigid_parts;
pub use shannon::Shannon;
pub use stream::{GraphLine, GraphSource, GraphStream};
pub use vertex_shannon::VertexShannon;
