//! The names that most programs need.
//!
//! [`Strategy`](crate::Strategy) comes with its methods but not its name, since proptest's prelude has a
//! trait of that name.

pub use crate::{
    After, Board, Configuration, Convention, Error, Game, Goal, Hypergraph, Limits, Notation,
    Outcome, PerPlayer, Play, Player, PositionalGame, Restriction, Rules, Status, Strategy as _,
    Stuck, Vertex, boards,
};
