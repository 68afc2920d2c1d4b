//! Geography's file: one arc a line.

use std::path::Path;
use std::str::FromStr;

use positional_core::Error;
use positional_core::file::{Reading, Summary};
use positional_core::internal::records::{Records, Table};
use positional_core::internal::{NameIndex, excerpt, read_with, syntax};

use super::Geography;
use super::digraph::Digraph;
use crate::graph::too_many;

impl Geography {
    /// Reads a file in the format of [`Geography::from_str`], or any other list of arcs.
    ///
    /// # Errors
    /// If it cannot be read or is faulty. The error names the file and the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::read_with(path, Reading::default())?.0)
    }

    /// As [`Geography::read`], and says what was read. `reading` picks among the readings of a file.
    ///
    /// # Errors
    /// As for [`Geography::read`].
    pub fn read_with(path: impl AsRef<Path>, reading: Reading) -> Result<(Self, Summary), Error> {
        read_with(path.as_ref(), |text, extension| Self::parse(text, extension, reading))
    }

    /// The game in the text of a file with this extension.
    #[doc(hidden)]
    pub fn parse(text: &str, extension: &str, reading: Reading) -> Result<(Self, Summary), Error> {
        let table = Table::read(text, extension, Records::Arcs, reading)?;
        let mut roster = table.roster(Geography::MAX_VERTICES)?;
        let mut arcs = Vec::new();
        for arc in table.edges(false) {
            let arc = arc?;
            let record = arc.record;
            let no_arc =
                || record.fault("it is no arc; write `u v`, `u -> v`, `u -- v` or `start: v`");
            let to = arc.to.ok_or_else(no_arc)?;
            let is_line = table.format() != "list" && reading == Reading::default();
            if is_line && !arc.has_sign && arc.from.text.eq_ignore_ascii_case("start") {
                return Err(record
                    .fault("it may name the start or an arc; write `start: v` or `start -> v`"));
            }
            let tail = roster.number(arc.from, record.line)? as u32;
            let head = roster.number(to, record.line)? as u32;
            if tail == head {
                return Err(record.fault("it is a loop, and the game allows none"));
            }
            arcs.push((tail, head));
            arcs.extend(arc.goes_both_ways.then_some((head, tail)));
            if arcs.len() > Geography::MAX_ARCS {
                return Err(record.fault(too_many("arcs", Geography::MAX_ARCS)));
            }
        }
        if arcs.is_empty() {
            return Err(syntax(1, "there is no arc; write one a line, as in `a b`"));
        }
        let names = roster.names.names();
        let summary = Summary::of_graph(table.format(), names.len(), arcs.len());
        let start = start(&table, &roster.names)?;
        let graph = Digraph::new(names.len(), arcs);
        let names = names.iter().map(|name| name.as_str().into()).collect();
        Ok((Geography::analysed(graph, start, names), summary))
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
        Ok(Self::parse(text, "", Reading::default())?.0)
    }
}

/// The vertex that a line `start: v` or `start = v` names, or else the first.
fn start(table: &Table, names: &NameIndex) -> Result<u32, Error> {
    let mut settings = table.settings();
    let Some(setting) = settings.next() else { return Ok(0) };
    if let Some(second) = settings.next() {
        return Err(second.fault(format!("line {} has named the start", setting.line)));
    }
    let words = Vec::from_iter(setting.fields().map(|field| field.text)).join(" ");
    let name = words.split_once([':', '=']).map_or("", |(_, name)| name.trim());
    let unknown = || setting.fault(format!("no arc has the vertex {:?}", excerpt(name)));
    let vertex = names.find(name).ok_or_else(unknown)?;
    Ok(vertex as u32)
}
