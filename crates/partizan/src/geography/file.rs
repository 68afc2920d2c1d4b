//! Geography's file: one arc a line.

use std::path::Path;
use std::str::FromStr;

use positional_core::Error;

use super::Geography;
use super::digraph::Digraph;
use crate::graph::{loop_at, too_many};
use crate::records::{Record, Roster, excerpt, read_file, records};

/// Each sign, and whether it stands for arcs both ways.
const SIGNS: [(&str, bool); 5] =
    [("<->", true), ("-->", false), ("->", false), ("→", false), ("--", true)];

impl Geography {
    /// Reads a file in the format of [`Geography::from_str`].
    ///
    /// # Errors
    /// If it cannot be read or is faulty. The error names the file and the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path.as_ref(), str::parse)
    }
}

impl FromStr for Geography {
    type Err = Error;

    /// Reads one arc a line, `u v` or `u -> v`; `u -- v` is an arc each way. The token starts on the
    /// first vertex, unless a line `start: v` names another. `#` starts a comment.
    ///
    /// ```
    /// use positional_partizan::{Geography, Partizan};
    ///
    /// let game: Geography = "a -> b\nb -- c\nstart: c".parse()?;
    /// assert_eq!(game.start().token(), 2);
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut roster, mut arcs) = (Roster::new(Geography::MAX_VERTICES), Vec::new());
        let mut start: Option<Record> = None;
        for record in records(text) {
            if let Some(rest) = after_start(record.rest) {
                if let Some(earlier) = start.replace(Record { rest, ..record }) {
                    return Err(record.fault(format!("line {} has named the start", earlier.line)));
                }
            } else if !record.is_heading(arcs.is_empty())? {
                let ([from, to], is_two_way) = arc(record)?;
                let (tail, head) = (roster.number(from, &record)?, roster.number(to, &record)?);
                arcs.push((tail, head));
                arcs.extend(is_two_way.then_some((head, tail)));
                if arcs.len() > Geography::MAX_ARCS {
                    return Err(record.fault(too_many("arcs", Geography::MAX_ARCS)));
                }
            }
        }
        if arcs.is_empty() {
            let problem = "there is no arc; write one a line, as in `a b`".to_owned();
            return Err(Error::Syntax { line: 1, problem });
        }
        let start = start.map_or(Ok(0), |record| {
            let mut fields = record;
            let unknown =
                || record.fault(format!("no arc has the start {:?}", excerpt(record.rest)));
            roster.find(fields.field()).filter(|_| fields.rest.is_empty()).ok_or_else(unknown)
        })?;
        let graph = Digraph::new(roster.names.len(), arcs);
        Ok(Geography::analysed(graph, start, roster.names.into_iter().map(Box::from).collect()))
    }
}

/// What follows `start:` or `start =`.
fn after_start(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked("start".len())?;
    let rest = word.eq_ignore_ascii_case("start").then_some(rest)?;
    Some(rest.trim_start().strip_prefix([':', '='])?.trim_start_matches([' ', '\t', ',', ';']))
}

/// The ends of an arc, and whether there is one back.
fn arc(record: Record<'_>) -> Result<([&str; 2], bool), Error> {
    let signed = SIGNS.iter().filter(|_| record.rest.contains(['-', '→']));
    let signed =
        signed.filter_map(|&(sign, both)| Some((record.rest.split_once(sign)?, both))).next();
    let mut fields = Record { rest: signed.map_or(record.rest, |(sides, _)| sides.0), ..record };
    let from = fields.field();
    if let Some(((_, rest), _)) = signed.filter(|_| fields.rest.is_empty()) {
        fields.rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    } else if signed.is_some() {
        fields.rest = "";
    }
    let to = fields.field();
    // NetworkX writes an arc's empty attributes as `{}`.
    if from.is_empty() || to.is_empty() || !matches!(fields.rest, "" | "{}") {
        let problem = "is no arc; write `u v`, `u -> v`, `u -- v` or `start: v`";
        return Err(record.fault(format!("{:?} {problem}", excerpt(record.rest))));
    }
    if signed.is_none() && from.eq_ignore_ascii_case("start") {
        let problem = "may name the start or an arc; write `start: v` or `start -> v`";
        return Err(record.fault(format!("{:?} {problem}", excerpt(record.rest))));
    }
    if from == to {
        return Err(record.fault(loop_at(excerpt(from))));
    }
    Ok(([from, to], signed.is_some_and(|(_, both)| both)))
}
