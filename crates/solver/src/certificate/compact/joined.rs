//! Certificates of the kind `joined`: the top of a proof, whose leaves are compact strategies in files of their own.
//!
//! `docs/joined-format.md` defines the format.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Strategy;

pub(crate) const KIND: &str = "joined";
pub(super) const PART_KIND: &str = "part";
pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Top {
    pub(super) version: u32,
    /// As in a compact strategy. They serve only to tell which positions are the same.
    pub(super) sets: bool,
    pub(super) symmetries: Vec<Vec<u32>>,
    /// One for each aim.
    pub(super) strategies: Vec<Vec<Entry>>,
}

/// A position in which the aim can be forced, by a part or else by the entries before it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// From the position of the claim.
    pub(crate) moves: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    /// That of a compact proof.
    pub(super) version: u32,
    pub(super) strategy: Strategy,
}

/// Where the parts of the certificate in `path` lie.
pub(crate) fn folder(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".parts");
    name.into()
}

pub(crate) fn part_path(path: &Path, number: u64) -> PathBuf {
    folder(path).join(format!("{number}.json"))
}
