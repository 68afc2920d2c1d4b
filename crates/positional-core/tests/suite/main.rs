//! The crate's tests, in one binary so that they share their generic code.

mod boards;
mod conformance;
mod declarations;
mod every;
mod failures;
mod files;
mod formats;
mod lists;
mod model;
mod pg;
mod rounds;
mod schedules;
mod shortcuts;
