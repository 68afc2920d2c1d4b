//! How to read a file that has two readings, and what was read.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::Error;
use crate::error::choose;

/// Picks one reading of a list of sets or edges that has several. By default such a list is refused,
/// with a message that names the words to choose from. As text it is any of these, apart by commas:
///
/// | word | meaning |
/// |---|---|
/// | `plain` | whatever no other word explains is a name |
/// | `heading`, `counts` | the first line is a heading, or counts the vertices and the records |
/// | `index` | the first column numbers or labels the rows |
/// | `padding` | `NA` and the like, or a 0 or −1 that ends the rows, is no name; `3.0` is `3` |
/// | `matrix`, `matrix-columns` | 0s and 1s, with a set in each row or in each column; for a graph, `matrix` is its adjacency matrix |
/// | `incidences` | each line is a set's label and one of its members |
/// | `adjacency` | each line is a vertex and its neighbours |
/// | `data` | what follows an edge's two ends is ignored |
/// | `tuples` | brackets within a record make one name |
/// | `csv` | the file is CSV or TSV, whatever its extension |
///
/// ```
/// use positional_core::file::{Format, GameFile};
///
/// let text = "first,second\n1,2\n1,3";
/// assert!(GameFile::parse(text, Format::Text).is_err());
/// let (_, summary) = GameFile::parse_with(text, "heading".parse()?)?;
/// assert_eq!(summary.to_string(), "text, with 3 vertices and 2 sets");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Plain,
    Heading,
    Counts,
    Index,
    Padding,
    Matrix,
    MatrixColumns,
    Incidences,
    Adjacency,
    Data,
    Tuples,
    Csv,
}

const HINTS: [(&str, Hint); 13] = [
    ("plain", Hint::Plain),
    ("heading", Hint::Heading),
    ("header", Hint::Heading),
    ("counts", Hint::Counts),
    ("index", Hint::Index),
    ("padding", Hint::Padding),
    ("matrix", Hint::Matrix),
    ("matrix-columns", Hint::MatrixColumns),
    ("incidences", Hint::Incidences),
    ("adjacency", Hint::Adjacency),
    ("data", Hint::Data),
    ("tuples", Hint::Tuples),
    ("csv", Hint::Csv),
];

/// How a file's first line states its own reading.
pub(super) const STATED: &str = "# read:";

impl Reading {
    pub(crate) fn has(self, hint: Hint) -> bool {
        self.0 >> hint as u16 & 1 == 1
    }

    /// This reading, or if it is the default, the one that the first line of `text` states.
    pub(crate) fn or_stated_in(self, text: &str) -> Self {
        let stated = text.lines().next().and_then(|line| line.strip_prefix(STATED));
        // Any other comment may start with the same word.
        let stated = stated.and_then(|words| words.parse().ok());
        stated.filter(|_| self == Reading::default()).unwrap_or(self)
    }
}

impl FromStr for Reading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reading = Reading::default();
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            reading.0 |= 1 << choose("reading", word, &HINTS)? as u16;
        }
        let shapes = [Hint::Matrix, Hint::MatrixColumns, Hint::Incidences, Hint::Adjacency];
        if shapes.into_iter().filter(|&shape| reading.has(shape)).count() > 1 {
            let reason = "give only one of matrix, matrix-columns, incidences and adjacency";
            return Err(Error::invalid("reading", text, reason));
        }
        Ok(reading)
    }
}

/// What was read from a file, so that a person can see whether it was understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    format: &'static str,
    vertices: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    sets: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<usize>,
}

impl Summary {
    /// That of a file of winning sets.
    #[doc(hidden)]
    pub fn of_sets(format: &'static str, vertices: usize, sets: usize) -> Self {
        Summary { format, vertices, sets: Some(sets), edges: None }
    }

    /// That of a graph.
    #[doc(hidden)]
    pub fn of_graph(format: &'static str, vertices: usize, edges: usize) -> Self {
        Summary { format, vertices, sets: None, edges: Some(edges) }
    }

    /// The format, such as `csv` or `graph6`.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The number of player 1's distinct winning sets, if the file lists sets.
    pub fn sets(&self) -> Option<usize> {
        self.sets
    }

    /// The number of edges or arcs, if the file holds a graph.
    pub fn edges(&self) -> Option<usize> {
        self.edges
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { format, vertices, sets, edges } = *self;
        let noun = if vertices == 1 { "vertex" } else { "vertices" };
        let (count, record) = sets.map_or((edges.unwrap_or(0), "edge"), |sets| (sets, "set"));
        let ending = if count == 1 { "" } else { "s" };
        write!(f, "{format}, with {vertices} {noun} and {count} {record}{ending}")
    }
}
