//! The one reader of records: winning sets, edges or arcs, as people and their programs write them.
//!
//! A dialect turns the text into a [`Table`] of fields. Then `layout` takes away what is no name, such
//! as a heading, or refuses to guess. `docs/lists.md` states the rules for users.

mod cells;
mod dimacs;
mod edges;
mod foreign;
mod heading;
mod layout;
mod literals;
mod matrix;
mod roster;
mod table;
mod tokens;

pub use edges::Edge;
pub use roster::Roster;
pub use table::{Field, Record, Table};

use crate::Error;
use crate::file::lines::{excerpt, syntax};
use crate::file::{Hint, Reading};

/// What the records of a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Records {
    /// Winning sets.
    Sets,
    /// The edges of a graph, each perhaps with a label.
    Edges,
    /// The arcs of a directed graph. A line such as `start: v` is set aside.
    Arcs,
    /// Two names, and then the rest of the line as it stands.
    Games,
}

impl Records {
    fn noun(self) -> &'static str {
        match self {
            Records::Sets => "a set",
            Records::Arcs => "an arc",
            Records::Edges | Records::Games => "an edge",
        }
    }
}

impl Table {
    /// Reads `text` in linear time. `extension` is that of its file, in lower case, or empty.
    ///
    /// # Errors
    /// Names the line and the cause. Text with two readings is refused, unless `reading` picks one.
    pub fn read(
        text: &str,
        extension: &str,
        kind: Records,
        reading: Reading,
    ) -> Result<Table, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let text = &*crate::internal::disk::with_plain_line_ends(text.into());
        let reading = reading.or_stated_in(text);
        let mut table = Table::new(kind, reading);
        if dimacs::read(text, &mut table)? {
            return Ok(table);
        }
        if !reading.has(Hint::Plain) {
            foreign::check(text, extension, kind, reading)?;
        }
        if !cells::read(text, extension, &mut table)? {
            literals::read(text, &mut table)?;
        }
        layout::settle(&mut table)?;
        Ok(table)
    }
}

/// The refusal of `text`, which may have any of these meanings. Each comes with the reading that picks it.
fn doubt(line: usize, text: &str, meanings: &[(&str, &str)]) -> Error {
    let described = |(meaning, reading): &(&str, &str)| format!("{meaning} (--read {reading})");
    let meanings = Vec::from_iter(meanings.iter().map(described)).join(", or ");
    syntax(line, format!("{:?} may be {meanings}", excerpt(text)))
}
