//! The searches and their tables. They know an engine, and no game.

pub(crate) mod alphabeta;
pub(crate) mod driver;
pub(crate) mod fit;
pub(crate) mod proof;
pub(crate) mod scale;
pub(crate) mod table;
