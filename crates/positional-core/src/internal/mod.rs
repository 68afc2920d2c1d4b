//! What the crates of this workspace share with each other. It is no part of the public API, and
//! may change in any release.

mod bits;
pub(crate) mod disk;
mod effort;
mod instructions;
mod journal;
mod memo;
pub(crate) mod outputs;
pub mod records;
mod walk;

pub use crate::board::all_sets;
pub use crate::board::counter::SetCounter;
pub use crate::board::names::{NameIndex, composed};
pub use crate::board::network::{Network, Threat, Wiring};
pub use crate::board::symmetry::group::{generated, generators};
pub use crate::board::transversal_masks::transversal_masks;
pub use crate::board::transversals::minimal_transversals;
pub use crate::board::weights::{Scale, Weights};
pub use crate::error::{choose, within_limit};
pub use crate::file::json_syntax::parse as parse_json;
pub use crate::file::lines::{excerpt, syntax};
pub use crate::file::pg::{PgGraph, read_pg_graph};
pub use crate::game::key::{hash_all, hash_words};
pub use crate::game::notation::{fields as split_names, unquoted};
pub use crate::game::value::{one_move_earlier, preference};
pub use crate::positional::borrowed::Borrowed;
pub use crate::positional::inferred::Inferred;
pub use crate::positional::parts::{Due, Erased, Parts, Restricted, UncheckedPlay, describe_moves};
pub use crate::rules::player::parse_player;
pub use bits::Bits;
pub use disk::{
    MAX_FILE_BYTES, decode, extension, is_standard, read_bytes, read_with, write_atomically,
};
pub use effort::Effort;
pub use instructions::accelerated;
pub use journal::{Journal, JournalFormat, Settings, Stored, check_settings};
pub use memo::{Memo, MemoKey, table_bytes};
pub use walk::Walk;
