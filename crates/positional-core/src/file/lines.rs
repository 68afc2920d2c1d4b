//! What the line-based formats share.

use super::{Format, GameFile};
use crate::{Board, Error, Hypergraph, Player, Vertex};

/// The lines with their numbers from 1, under any line ending and without a byte order mark.
pub(crate) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
}

/// An [`Error::Syntax`].
pub fn syntax(line: usize, problem: impl Into<String>) -> Error {
    Error::Syntax { line, problem: problem.into() }
}

/// As much of `word` as a message should quote.
pub fn excerpt(word: &str) -> &str {
    let word = word.lines().next().unwrap_or_default();
    word.char_indices().nth(40).map_or(word, |(end, _)| &word[..end])
}

/// Whether `c` shows nothing, and so would tell apart two names that look the same.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub(super) fn check_visible(line: usize, word: &str) -> Result<(), Error> {
    match word.chars().find(|&c| is_invisible(c)) {
        Some(c) => Err(syntax(line, format!("{word:?} holds the invisible character {c:?}"))),
        None => Ok(()),
    }
}

/// Refuses the first of `parts` that the game has, and what no line-based format holds.
pub(super) fn check_parts<const N: usize>(
    format: Format,
    file: &GameFile,
    parts: [(bool, &str); N],
) -> Result<(), Error> {
    let has_empty_set = |player| file.sets(player).sets().any(<[Vertex]>::is_empty);
    let common = [
        (file.order().next().is_some(), "a restriction (`after`, or gravity)"),
        (Player::BOTH.iter().any(|&player| file.sets(player).weights().is_some()), "weights"),
        (Player::BOTH.into_iter().any(has_empty_set), "an empty winning set"),
    ];
    let lost = common.into_iter().chain(parts).find(|&(is_present, _)| is_present);
    lost.map_or(Ok(()), |(_, part)| Err(format.cannot_hold(part)))
}

/// Refuses a name that would not be read back as one word, or that `fits` rejects.
pub(super) fn check_names(
    format: Format,
    board: &Hypergraph,
    fits: impl Fn(&str) -> bool,
) -> Result<(), Error> {
    let is_word = |name: &str| {
        !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || is_invisible(c))
    };
    let mut names = board.vertices().map(|vertex| board.vertex_name(vertex));
    let unfit = names.find(|name| !is_word(name) || !fits(name));
    unfit.map_or(Ok(()), |name| Err(format.cannot_hold(format!("the name {name:?}"))))
}

pub(super) fn line_of(board: &Hypergraph, vertices: impl Iterator<Item = Vertex>) -> String {
    vertices.map(|vertex| board.vertex_name(vertex)).collect::<Vec<_>>().join(" ") + "\n"
}
