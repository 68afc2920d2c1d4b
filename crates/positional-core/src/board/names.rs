//! How a hypergraph's vertices are named. Regular boards compute their names on demand.

use std::borrow::Cow;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::within_limit;
use crate::{Error, Grid, Hypergraph, Play, Vertex};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Names {
    /// The index itself.
    Indices,
    /// Coordinates from 1: `1.3.2`.
    Dotted(Grid),
    /// A column's letters and a row's number: `b3`.
    Lettered(Grid),
    /// A box's number and a place in it, from 1: `2.3`. It holds where each box starts, then the end.
    Boxed(Vec<usize>),
    Listed(NameIndex),
}

/// `name` in Unicode's composed form, in which names are compared.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// Names and their numbers. A name keeps its spelling, and is found in any Unicode form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameIndex {
    names: Vec<String>,
    /// Short keys lie in the map itself, which saves a cache miss at each look-up.
    numbers: FxHashMap<CompactString, u32>,
}

impl NameIndex {
    /// The names, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let number = self.numbers.get(name).or_else(|| match composed(name) {
            Cow::Owned(other) => self.numbers.get(other.as_str()),
            Cow::Borrowed(_) => None,
        });
        number.map(|&number| number as usize)
    }

    /// Adds a name, and gives its number. Of two forms of one name, each then finds itself.
    pub(crate) fn push(&mut self, name: String) -> usize {
        let number = self.names.len();
        if let Cow::Owned(other) = composed(&name) {
            self.numbers.entry(other.into()).or_insert(number as u32);
        }
        self.numbers.insert(name.as_str().into(), number as u32);
        self.names.push(name);
        number
    }

    pub(crate) fn has_exactly(&self, name: &str) -> bool {
        self.numbers.get(name).is_some_and(|&number| self.names[number as usize] == name)
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }
}

impl FromIterator<String> for NameIndex {
    fn from_iter<I: IntoIterator<Item = String>>(names: I) -> Self {
        let mut index = NameIndex::default();
        names.into_iter().for_each(|name| _ = index.push(name));
        index
    }
}

impl Names {
    pub(crate) fn listed(given: impl IntoIterator<Item = String>) -> Result<(Self, usize), Error> {
        let mut index = NameIndex::default();
        for name in given {
            within_limit("the number of vertices", index.len() + 1, Hypergraph::MAX_VERTICES)?;
            if index.has_exactly(&name) {
                return Err(Error::RepeatedVertex { name, place: "the list of vertices".into() });
            }
            index.push(name);
        }
        let count = index.len();
        Ok((Names::Listed(index), count))
    }

    pub(crate) fn name(&self, vertex: Vertex) -> String {
        match self {
            Names::Indices => vertex.index().to_string(),
            Names::Dotted(grid) => grid.cell_name(vertex),
            Names::Lettered(grid) => grid.lettered_name(vertex),
            Names::Boxed(starts) => {
                let number = starts.partition_point(|&start| start <= vertex.index());
                format!("{number}.{}", vertex.index() - starts[number - 1] + 1)
            }
            Names::Listed(index) => index.names[vertex.index()].clone(),
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Vertex> {
        match self {
            Names::Indices => name.parse().ok().map(Vertex::new),
            Names::Dotted(grid) => grid.find_cell(name),
            Names::Lettered(grid) => grid.find_lettered(name),
            Names::Boxed(starts) => {
                let from_zero = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
                let (number, place) = name.split_once('.')?;
                let &[start, end, ..] = starts.get(from_zero(number)?..)? else { return None };
                (start..end).nth(from_zero(place)?).map(Vertex::new)
            }
            Names::Listed(index) => index.find(name).map(Vertex::new),
        }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        match self {
            Names::Dotted(grid) | Names::Lettered(grid) => Some(grid),
            Names::Indices | Names::Boxed(_) | Names::Listed(_) => None,
        }
    }

    pub(crate) fn picture(&self, play: &Play) -> Option<String> {
        match self {
            Names::Lettered(grid) => grid.picture(play, letters),
            _ => self.grid()?.picture(play, |column| (column + 1).to_string()),
        }
    }
}

/// a, ..., z, aa, ab, ...
pub(crate) fn letters(column: usize) -> String {
    let mut text = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    text.push(char::from(b'a' + (column % 26) as u8));
    text
}

pub(crate) fn column_of(letters: &str) -> Option<usize> {
    let from_one = letters.bytes().try_fold(0usize, |column, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        column.checked_mul(26)?.checked_add(usize::from(digit))
    });
    from_one?.checked_sub(1)
}
