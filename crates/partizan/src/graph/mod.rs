//! The graphs that the games are played on.

mod blocks;
mod canonical;

use std::collections::{HashMap, HashSet};

use positional_core::Error;
use positional_core::internal::composed;
use smallvec::SmallVec;

pub(crate) use self::blocks::Blocks;
pub(crate) use self::canonical::Code;
use crate::{Sketch, SketchEdge, SketchVertex};

/// An edge in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) ends: [u16; 2],
    /// Its index in the [`Multigraph`].
    pub(crate) id: u16,
    /// What an isomorphism must keep, such as a colour.
    pub(crate) label: u16,
}

/// A list with an item for each edge or vertex. Games that can be searched fit without the heap.
pub(crate) type Few<T> = SmallVec<[T; 32]>;

/// The place of edge `id` in a list that is sorted by id.
pub(crate) fn place_of(edges: &[Edge], id: usize) -> Option<usize> {
    edges.binary_search_by_key(&id, |edge| edge.id.into()).ok()
}

/// One more than the highest vertex that has an edge.
pub(crate) fn vertex_bound(edges: &[Edge]) -> usize {
    edges.iter().map(|edge| usize::from(edge.ends[0].max(edge.ends[1])) + 1).max().unwrap_or(0)
}

/// A graph with named vertices, in which edges may be parallel but no edge is a loop.
///
/// Edges are numbered from 0 in the order given. An edge is named for its ends, `1-2`, and further
/// edges between them are `1-2/2`, `1-2/3` and so on.
///
/// ```
/// use positional_partizan::Multigraph;
///
/// let graph = Multigraph::named(["a", "b"], [(0, 1), (1, 0)])?;
/// assert_eq!(graph.edge_count(), 2);
/// assert!(Multigraph::new(2, [(1, 1)]).is_err());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Multigraph {
    names: Vec<String>,
    ends: Vec<[u16; 2]>,
    edge_names: Vec<String>,
    /// Each edge by its name, and by that with the ends exchanged.
    edges_by_name: HashMap<String, usize>,
}

impl Multigraph {
    /// The most edges that a graph may have.
    pub const MAX_EDGES: usize = 1024;
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: usize = 2 * Self::MAX_EDGES;

    /// A graph whose vertices `0..vertex_count` are named `1`, `2` and so on.
    ///
    /// # Errors
    /// If an edge is a loop or has an unknown end, or the graph is too large.
    pub fn new(
        vertex_count: usize,
        edges: impl IntoIterator<Item = impl Into<(usize, usize)>>,
    ) -> Result<Self, Error> {
        Multigraph::named(1..=vertex_count, edges)
    }

    /// A graph whose edges join places in `names`.
    ///
    /// # Errors
    /// As for [`Multigraph::new`], or if a name is repeated.
    pub fn named(
        names: impl IntoIterator<Item = impl ToString>,
        edges: impl IntoIterator<Item = impl Into<(usize, usize)>>,
    ) -> Result<Self, Error> {
        let names =
            at_most(names.into_iter().map(|n| n.to_string()), Self::MAX_VERTICES, "vertices")?;
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            return Err(Error::RepeatedVertex { name: name.clone(), place: "the graph".into() });
        }
        let mut graph = Multigraph {
            names,
            ends: Vec::new(),
            edge_names: Vec::new(),
            edges_by_name: HashMap::new(),
        };
        for (from, to) in at_most(edges.into_iter().map(Into::into), Self::MAX_EDGES, "edges")? {
            graph.add_edge(from, to)?;
        }
        Ok(graph)
    }

    fn add_edge(&mut self, from: usize, to: usize) -> Result<(), Error> {
        let id = self.ends.len();
        let place = || format!("edge {}", id + 1);
        let name_of = |vertex: usize| {
            let unknown = || Error::UnknownVertex { name: vertex.to_string(), place: place() };
            self.names.get(vertex).ok_or_else(unknown)
        };
        let (a, b) = (name_of(from)?, name_of(to)?);
        if from == to {
            return Err(loop_at(a).at(place()));
        }
        let plain = [format!("{a}-{b}"), format!("{b}-{a}")];
        let (mut spellings, mut copy) = (plain.clone(), 1);
        while spellings.iter().any(|name| self.edges_by_name.contains_key(&*composed(name))) {
            copy += 1;
            spellings = plain.each_ref().map(|name| format!("{name}/{copy}"));
        }
        self.ends.push([from as u16, to as u16]);
        self.edge_names.push(spellings[0].clone());
        self.edges_by_name.extend(spellings.map(|name| (composed(&name).into_owned(), id)));
        Ok(())
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn vertex_name(&self, vertex: usize) -> String {
        self.names.get(vertex).cloned().unwrap_or_else(|| format!("vertex {vertex}"))
    }

    pub(crate) fn edge_name(&self, id: usize) -> String {
        self.edge_names.get(id).cloned().unwrap_or_else(|| format!("edge {id}"))
    }

    pub(crate) fn edge_named(&self, name: &str) -> Result<usize, Error> {
        self.edges_by_name.get(&*composed(name)).copied().ok_or_else(|| {
            Error::illegal_move(name, "there is no such edge; name one by its ends, as in 1-2")
        })
    }

    pub(crate) fn ends(&self, id: usize) -> [u16; 2] {
        self.ends[id]
    }

    pub(crate) fn labelled(&self, labels: impl IntoIterator<Item = u16>) -> Few<Edge> {
        let edges = (0..).zip(&self.ends).zip(labels);
        edges.map(|((id, &ends), label)| Edge { ends, id, label }).collect()
    }

    /// Refuses a list that should have one item for each of `wanted` things.
    pub(crate) fn one_each<T>(
        items: impl IntoIterator<Item = T>,
        wanted: usize,
        what: &'static str,
    ) -> Result<Vec<T>, Error> {
        let items: Vec<_> = items.into_iter().take(wanted + 1).collect();
        let given = match items.len() {
            count if count == wanted => return Ok(items),
            count if count < wanted => count.to_string(),
            count => format!("{count} or more"),
        };
        Err(Error::invalid(what, given, format!("the graph needs {wanted}")))
    }

    /// A picture of `edges`, their ends, and the vertex `lone`. The closures add what the game knows.
    pub(crate) fn sketch(
        &self,
        edges: &[Edge],
        lone: Option<u16>,
        dress_vertex: impl Fn(usize, &mut SketchVertex),
        dress_edge: impl Fn(&Edge, &mut SketchEdge),
    ) -> Sketch {
        let mut shown: Vec<_> = edges.iter().flat_map(|edge| edge.ends).chain(lone).collect();
        shown.sort_unstable();
        shown.dedup();
        let vertices = shown.iter().map(|&vertex| {
            let mut drawn = SketchVertex::new(self.vertex_name(vertex.into()));
            dress_vertex(vertex.into(), &mut drawn);
            drawn
        });
        let edges = edges.iter().map(|edge| {
            let mut drawn =
                SketchEdge::new(edge.ends.map(|end| shown.partition_point(|&v| v < end)));
            dress_edge(edge, &mut drawn);
            drawn
        });
        Sketch::new(vertices.collect(), edges.collect())
    }
}

pub(crate) fn loop_at(name: &str) -> Error {
    Error::invalid("edge", format!("{name}-{name}"), "it is a loop, and the game allows none")
}

pub(crate) fn too_many(things: &str, limit: usize) -> Error {
    Error::TooLarge { what: format!("the number of {things}"), limit: limit as u64 }
}

/// Collects `items`, but never more than one past the limit.
pub(crate) fn at_most<T>(
    items: impl IntoIterator<Item = T>,
    limit: usize,
    things: &str,
) -> Result<Vec<T>, Error> {
    let mut items = items.into_iter();
    if items.size_hint().0 > limit {
        return Err(too_many(things, limit));
    }
    let kept = items.by_ref().take(limit).collect();
    items.next().map_or(Ok(kept), |_| Err(too_many(things, limit)))
}
