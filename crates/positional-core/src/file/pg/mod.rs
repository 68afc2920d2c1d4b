//! The `.pg` format, in which positional games are posed to QBF solvers.

mod graph;
mod read;
mod write;

pub use graph::{PgGraph, read_pg_graph};
pub(super) use read::read;
pub(super) use write::write;

/// The sections that are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Section {
    Version,
    Positions,
    Times,
    BlackTurns,
    BlackWins,
    WhiteWins,
    BlackInitials,
    WhiteInitials,
    FirstMoves,
    Neighbours,
    Edges,
    Source,
    Target,
    Hints,
}

impl Section {
    const COUNT: usize = Section::Hints as usize + 1;
    /// In the order of the variants, and then their other names.
    const HEADINGS: [(&str, Section); 20] = [
        ("#version", Section::Version),
        ("#positions", Section::Positions),
        ("#times", Section::Times),
        ("#blackturns", Section::BlackTurns),
        ("#blackwins", Section::BlackWins),
        ("#whitewins", Section::WhiteWins),
        ("#blackinitials", Section::BlackInitials),
        ("#whiteinitials", Section::WhiteInitials),
        ("#firstmoves", Section::FirstMoves),
        ("#neighbours", Section::Neighbours),
        ("#edges", Section::Edges),
        ("#source", Section::Source),
        ("#target", Section::Target),
        ("#distances", Section::Hints),
        ("#unreachablepairs", Section::Hints),
        ("#neighbors", Section::Neighbours),
        ("#startboarder", Section::Source),
        ("#startborder", Section::Source),
        ("#endboarder", Section::Target),
        ("#endborder", Section::Target),
    ];

    fn named(name: &str) -> Option<Self> {
        let found = Self::HEADINGS.iter().find(|entry| entry.0[1..].eq_ignore_ascii_case(name));
        found.map(|entry| entry.1)
    }

    fn heading(self) -> &'static str {
        Self::HEADINGS[self as usize].0
    }
}

fn without_comment(line: &str) -> &str {
    line.split_once('%').map_or(line, |(content, _)| content).trim()
}

/// Whether `line` is a heading as `.pg` files spell it, or a telltale one.
pub(super) fn is_heading(line: &str) -> bool {
    let section = without_comment(line).strip_prefix('#').and_then(Section::named);
    // A list may well have the comment `#edges`.
    section.is_some_and(|section| section <= Section::FirstMoves) || is_telltale(line)
}

/// Whether `text` has a heading that only this format has.
pub(super) fn has_telltale(text: &str) -> bool {
    text.contains('#') && super::lines::numbered(text).any(|(_, line)| is_telltale(line))
}

/// Whether `line` is a heading that no other format would have as a comment.
fn is_telltale(line: &str) -> bool {
    let Some(name) = without_comment(line).strip_prefix('#').map(str::trim) else { return false };
    match Section::named(name) {
        Some(section) => Section::BlackTurns <= section && section <= Section::FirstMoves,
        None => ["blackgoal", "blackgoals"].iter().any(|other| other.eq_ignore_ascii_case(name)),
    }
}
