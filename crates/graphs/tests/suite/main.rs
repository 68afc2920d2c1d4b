//! The crate's tests, in one binary so that they share their generic code.

mod connection;
mod edge_games;
mod files;
mod routes;
mod switching;
