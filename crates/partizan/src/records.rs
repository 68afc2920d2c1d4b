//! Line-based files, as people type them and as spreadsheets save them.

use std::path::Path;

use positional_core::Error;
pub(crate) use positional_core::internal::excerpt;
use positional_core::internal::is_invisible;
use rustc_hash::FxHashMap;

use crate::graph::too_many;

/// Reads a file with `parse`, and adds its name to any error.
pub(crate) fn read_file<T>(path: &Path, parse: fn(&str) -> Result<T, Error>) -> Result<T, Error> {
    parse(&positional_core::internal::read_text(path)?)
        .map_err(|error| error.at(format!("{path:?}")))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// A line that holds something, without its comment.
#[derive(Clone, Copy)]
pub(crate) struct Record<'t> {
    pub(crate) line: usize,
    /// What has not been taken yet.
    pub(crate) rest: &'t str,
}

pub(crate) fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter_map(|(line, content)| {
        let starts_word = |&at: &usize| content[..at].chars().next_back().is_none_or(is_separator);
        let comment = content.match_indices('#').map(|(at, _)| at).find(starts_word);
        let rest = content[..comment.unwrap_or(content.len())].trim_matches(is_separator);
        (!rest.is_empty()).then_some(Record { line, rest })
    })
}

impl<'t> Record<'t> {
    pub(crate) fn fault(&self, problem: impl ToString) -> Error {
        Error::Syntax { line: self.line, problem: problem.to_string() }
    }

    /// Takes the next field, which is empty if none is left.
    pub(crate) fn field(&mut self) -> &'t str {
        let (field, rest) = self.rest.split_once(is_separator).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start_matches(is_separator);
        unquoted(field)
    }

    /// Whether the line opens with the names that tables give to an edge's two ends. Anywhere but
    /// above the first edge, or in the other order, they would pass for vertices, and are refused.
    pub(crate) fn is_heading(&self, is_first: bool) -> Result<bool, Error> {
        let mut fields = *self;
        let (one, other) = (fields.field(), fields.field());
        for [tail, head] in [["source", "target"], ["from", "to"], ["tail", "head"]] {
            let are = |a, b| one.eq_ignore_ascii_case(a) && other.eq_ignore_ascii_case(b);
            if is_first && are(tail, head) {
                return Ok(true);
            }
            if are(tail, head) || are(head, tail) {
                let advice = format!("a heading comes first, and has {tail} before {head}");
                return Err(
                    self.fault(format!("{:?} may be a heading; {advice}", excerpt(self.rest)))
                );
            }
        }
        Ok(false)
    }
}

pub(crate) fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

/// Numbers the vertices in the order in which a file names them.
pub(crate) struct Roster<'t> {
    pub(crate) names: Vec<&'t str>,
    numbers: FxHashMap<&'t str, u32>,
    limit: usize,
}

impl<'t> Roster<'t> {
    pub(crate) fn new(limit: usize) -> Self {
        Roster { names: Vec::new(), numbers: FxHashMap::default(), limit }
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub(crate) fn number(&mut self, name: &'t str, record: &Record<'_>) -> Result<u32, Error> {
        let next = self.names.len() as u32;
        let number = *self.numbers.entry(name).or_insert(next);
        if number == next {
            if self.names.len() == self.limit {
                return Err(record.fault(too_many("vertices", self.limit)));
            }
            if let Some(fault) = fault_in(name) {
                return Err(record.fault(format!("the name {:?} {fault}", excerpt(name))));
            }
            self.names.push(name);
        }
        Ok(number)
    }
}

/// Why `name` may not be the name that it seems.
fn fault_in(name: &str) -> Option<&'static str> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        Some("is damaged; save the file as UTF-8")
    } else if name.contains(is_invisible) {
        Some("holds an invisible character")
    } else if name.starts_with('%') || name.starts_with("//") || name.contains('#') {
        Some("may start a comment; start comments with a space and #")
    } else if name.is_empty()
        || name.contains(['"', '{', '}', '[', ']', '(', ')', '|', ':', '=', '<', '>'])
    {
        Some("must be one word, without quotes, brackets, |, : or =")
    } else {
        None
    }
}
