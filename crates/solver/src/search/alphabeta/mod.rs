//! Null-window alpha-beta search on an engine, on one thread or several.

mod crowd;
mod team;
mod worker;

pub(crate) use team::Team;
