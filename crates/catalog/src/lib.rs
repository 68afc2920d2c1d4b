//! Games by name, and answers as text or JSON: what the `positional` command is a front for.
//!
//! ```
//! use positional_catalog::{NamedGame, RuleOptions, Report};
//! use positional_core::{Goal, Limits};
//!
//! let options = RuleOptions::new().set("rules", "maker-breaker")?;
//! let game = NamedGame::new("tic-tac-toe:3^2", &options)?;
//! let report = game.solver(Limits::default()).solve("2.2", Goal::Outcome)?;
//! assert_eq!(report.winner(), "maker");
//! assert!(report.to_json().contains(r#""winner":"maker""#));
//! # Ok::<(), positional_core::Error>(())
//! ```

// Each of these uses only those before it: `report`, `game`, `grammar`, `commands`.
mod commands;
mod game;
mod grammar;
mod report;

pub use commands::*;
pub use game::NamedGame;
pub use game::lattice::LatticeGame;
pub use game::strategy::NamedStrategy;
pub use grammar::families::families;
pub use grammar::family::GameFamily;
pub use grammar::options::RuleOptions;
pub use grammar::points::sweep_points;
pub use grammar::series::{Named, Series};
pub use report::{Ending, Report, StoppedReport, WithSummary};
