#![doc = include_str!("guide.md")]

#[cfg(feature = "catalog")]
pub use positional_catalog as catalog;
#[cfg(feature = "proptest")]
pub use positional_core::testing;
pub use positional_core::{
    After, Board, Budget, ByMask, CancelToken, Claim, Configuration, Convention, Dependence, Error,
    Game, Goal, Grid, Hypergraph, KeyBuf, Limit, Limits, Mask, Masks, Notation, Oracle, Outcome,
    PerPlayer, Play, Player, PositionalGame, Progress, Property, Residual, Restriction, Rules,
    Schedule, Status, Strategy, Stuck, Swap, SwapMove, SwapState, Transversals, Turn, Value,
    Verdict, Vertex, VertexSet, boards, count, engine, file, random, strategy, sweep, symmetry,
};
#[cfg(feature = "figures")]
pub use positional_figures as figures;
pub use positional_graphs as graphs;
pub use positional_lattice as lattice;
#[cfg(feature = "partizan")]
pub use positional_partizan as partizan;
pub use positional_potential as potential;
pub use positional_restricted as restricted;
pub use positional_solver as solver;
pub use positional_solver::invariants;

/// The names that most programs need: the [core's](positional_core::prelude), and the solver.
pub mod prelude {
    pub use positional_core::prelude::*;
    pub use positional_solver::{Query, Solver, solve};
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/avoidance.md")]
#[doc = include_str!("../../../docs/certificates.md")]
#[doc = include_str!("../../../docs/conjectures.md")]
#[doc = include_str!("../../../docs/connection.md")]
#[doc = include_str!("../../../docs/explanations.md")]
#[doc = include_str!("../../../docs/graphs.md")]
#[doc = include_str!("../../../docs/guide.md")]
#[doc = include_str!("../../../docs/lattices.md")]
#[doc = include_str!("../../../docs/long-solves.md")]
#[doc = include_str!("../../../docs/other-crates.md")]
#[doc = include_str!("../../../docs/pairings.md")]
#[doc = include_str!("../../../docs/potential.md")]
#[doc = include_str!("../../../docs/restriction-reference.md")]
#[doc = include_str!("../../../docs/restrictions.md")]
#[doc = include_str!("../../../docs/strategies.md")]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;

#[cfg(all(doctest, feature = "figures"))]
#[doc = include_str!("../../../docs/pictures.md")]
struct Pictures;
