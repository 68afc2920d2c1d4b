//! Null-window alpha-beta search on an engine, on one thread or several.

mod crowd;
mod team;
mod worker;

pub(super) use crowd::Crowd;
pub(crate) use team::Team;
pub(super) use worker::Worker;
