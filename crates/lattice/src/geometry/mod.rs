//! Lattices, their duals and their walks, before any edge has a fate.

pub(crate) mod dual;
pub(crate) mod lattice;
pub(crate) mod periodic;
pub(crate) mod walk_count;
