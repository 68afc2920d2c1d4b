//! The crate's tests, in one binary so that they share their generic code.

mod pages;
mod pictures;
