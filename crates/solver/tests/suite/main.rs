//! The crate's tests, in one binary so that they share their generic code.

mod chance;
mod checker;
mod checkpoints;
mod compact;
mod conventions;
mod criteria;
mod explanations;
mod forgeries;
mod guides;
mod hypergraph;
mod invariants;
mod limits;
mod oracle;
mod planted;
mod proofs;
mod restricted;
