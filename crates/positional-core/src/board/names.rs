//! How a hypergraph's vertices are named. Regular boards compute their names on demand.

use std::collections::HashMap;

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
    Listed {
        names: Vec<String>,
        vertices: HashMap<String, Vertex>,
    },
}

impl Names {
    pub(crate) fn listed(given: impl IntoIterator<Item = String>) -> Result<(Self, usize), Error> {
        let (mut names, mut vertices) = (Vec::new(), HashMap::new());
        for name in given {
            within_limit(
                "the number of vertices",
                Some(names.len() + 1),
                Hypergraph::MAX_VERTICES,
            )?;
            if vertices.insert(name.clone(), Vertex::new(names.len())).is_some() {
                return Err(Error::RepeatedVertex { name, place: "the list of vertices".into() });
            }
            names.push(name);
        }
        let count = names.len();
        Ok((Names::Listed { names, vertices }, count))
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
            Names::Listed { names, .. } => names[vertex.index()].clone(),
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
            Names::Listed { vertices, .. } => vertices.get(name).copied(),
        }
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        match self {
            Names::Dotted(grid) | Names::Lettered(grid) => Some(grid),
            Names::Indices | Names::Boxed(_) | Names::Listed { .. } => None,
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
