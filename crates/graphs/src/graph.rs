use std::fmt;
use std::sync::{Arc, OnceLock};

use positional_core::internal::NameIndex;
use positional_core::random::{Odds, Words};
use positional_core::{Error, Hypergraph, internal};

/// An undirected graph, perhaps with parallel edges, and with no loop. Clones share it.
///
/// Vertices and edges are numbered from 0. A vertex is named by its number from 1, unless the graph
/// came with names. An edge is named `1-2`, and the next one parallel to it `1-2/2`.
///
/// ```
/// use positional_graphs::Graph;
///
/// let graph = Graph::new(3, [[0, 1], [1, 2], [1, 0]])?;
/// assert_eq!((graph.edge_name(2), graph.find_edge("3-2")), ("2-1/2".to_owned(), Some(1)));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(Arc<Parts>);

struct Parts {
    vertex_count: usize,
    edges: Vec<[u32; 2]>,
    names: Option<NameIndex>,
    /// Where each vertex's edges begin, and for each of those the other end and the edge.
    adjacency: OnceLock<(Vec<u32>, Vec<[u32; 2]>)>,
}

pub(crate) fn within_limit(what: &str, count: Option<usize>) -> Result<usize, Error> {
    internal::within_limit(format_args!("the number of {what}"), count, Graph::MAX_SIZE)
}

impl Graph {
    /// The most vertices, and the most edges.
    pub const MAX_SIZE: usize = Hypergraph::MAX_VERTICES;

    /// The graph with these edges on the vertices `0..vertex_count`.
    ///
    /// # Errors
    /// If an edge is a loop or has an unknown end, or the graph is too large.
    pub fn new(
        vertex_count: usize,
        edges: impl IntoIterator<Item = [usize; 2]>,
    ) -> Result<Graph, Error> {
        within_limit("vertices", Some(vertex_count))?;
        let mut listed = Vec::new();
        for [one, other] in edges {
            let count = within_limit("edges", Some(listed.len() + 1))?;
            if one.max(other) >= vertex_count {
                return Err(Error::UnknownVertex {
                    name: one.max(other).to_string(),
                    place: format!("edge {count}"),
                });
            }
            if one == other {
                return Err(Error::invalid("edge", format!("{one} {other}"), "it is a loop"));
            }
            listed.push([one as u32, other as u32]);
        }
        Ok(Graph::from_parts(vertex_count, listed, None))
    }

    pub(crate) fn from_parts(
        vertex_count: usize,
        edges: Vec<[u32; 2]>,
        names: Option<NameIndex>,
    ) -> Graph {
        Graph(Arc::new(Parts { vertex_count, edges, names, adjacency: OnceLock::new() }))
    }

    /// K_n.
    ///
    /// # Errors
    /// If it is too large.
    pub fn complete(n: usize) -> Result<Graph, Error> {
        Graph::new(n, all_pairs(n)?)
    }

    /// The path on n vertices.
    ///
    /// # Errors
    /// If it is too large.
    pub fn path(n: usize) -> Result<Graph, Error> {
        Graph::new(n, (1..n).map(|at| [at - 1, at]))
    }

    /// C_n.
    ///
    /// # Errors
    /// If n is below 3, or too large.
    pub fn cycle(n: usize) -> Result<Graph, Error> {
        if n < 3 {
            return Err(Error::invalid("cycle", n, "it needs at least 3 vertices"));
        }
        Graph::new(n, (0..n).map(|at| [at, (at + 1) % n]))
    }

    /// The Petersen graph: an outer cycle 1 to 5, spokes, and the inner star 6 to 10.
    pub fn petersen() -> Graph {
        let edges =
            (0..5).flat_map(|at| [[at, (at + 1) % 5], [at, at + 5], [at + 5, (at + 2) % 5 + 5]]);
        Graph::from_parts(10, edges.collect(), None)
    }

    /// G(n, p). For one seed, a greater p gives a supergraph.
    ///
    /// # Errors
    /// If `p` is no probability, or K_n is too large.
    pub fn random(n: usize, p: f64, seed: u64) -> Result<Graph, Error> {
        Graph::from_rng(n, p, &mut Words::new(seed, &[]))
    }

    /// G(n, p) from your `generator`, of which each pair of vertices draws 32 bits.
    ///
    /// # Errors
    /// As for [`Graph::random`].
    pub fn from_rng(
        n: usize,
        p: f64,
        generator: &mut (impl rand::Rng + ?Sized),
    ) -> Result<Graph, Error> {
        let odds = Odds::keep(p)?;
        Graph::new(n, all_pairs(n)?.filter(|_| odds.fate(generator.next_u32()).is_open()))
    }

    /// A petgraph graph, with its nodes and edges in their order. Directions are ignored.
    ///
    /// ```
    /// let path = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)]);
    /// assert_eq!(positional_graphs::Graph::from_petgraph(&path)?.edge_count(), 2);
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Graph::new`].
    #[cfg(feature = "petgraph")]
    pub fn from_petgraph(
        graph: impl petgraph::visit::IntoEdgeReferences + petgraph::visit::NodeCompactIndexable,
    ) -> Result<Graph, Error> {
        use petgraph::visit::EdgeRef;
        Graph::new(
            graph.node_count(),
            graph
                .edge_references()
                .map(|edge| [edge.source(), edge.target()].map(|end| graph.to_index(end))),
        )
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.0.edges.len()
    }

    /// The ends of each edge, in order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = [usize; 2]> + Clone {
        self.0.edges.iter().map(|ends| ends.map(|end| end as usize))
    }

    /// The ends of an edge.
    ///
    /// # Panics
    /// If there is no such edge.
    #[inline]
    pub fn ends(&self, edge: usize) -> [usize; 2] {
        self.0.edges[edge].map(|end| end as usize)
    }

    pub(crate) fn raw_edges(&self) -> &[[u32; 2]] {
        &self.0.edges
    }

    /// The other end and the number of each edge at `vertex`.
    ///
    /// # Panics
    /// If there is no such vertex.
    #[inline]
    pub fn incident(&self, vertex: usize) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        let (starts, entries) = self.0.adjacency.get_or_init(|| self.adjacency());
        let own = &entries[starts[vertex] as usize..starts[vertex + 1] as usize];
        own.iter().map(|&[other, edge]| (other as usize, edge as usize))
    }

    fn adjacency(&self) -> (Vec<u32>, Vec<[u32; 2]>) {
        let mut starts = vec![0; self.vertex_count() + 1];
        self.0.edges.as_flattened().iter().for_each(|&end| starts[end as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut entries = vec![[0; 2]; 2 * self.edge_count()];
        for (edge, &[one, other]) in self.0.edges.iter().enumerate().rev() {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                entries[starts[from as usize] as usize] = [to, edge as u32];
            }
        }
        (starts, entries)
    }

    /// The name of a vertex.
    pub fn vertex_name(&self, vertex: usize) -> String {
        let given = self.0.names.as_ref().and_then(|names| names.names().get(vertex));
        given.cloned().unwrap_or_else(|| vertex.saturating_add(1).to_string())
    }

    /// The vertex of this name.
    pub fn find_vertex(&self, name: &str) -> Option<usize> {
        let Some(names) = &self.0.names else {
            return name
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&vertex| vertex < self.vertex_count());
        };
        names.find(name)
    }

    /// The name of an edge.
    pub fn edge_name(&self, edge: usize) -> String {
        if edge >= self.edge_count() {
            return edge.to_string();
        }
        let [one, other] = self.ends(edge);
        let name = format!("{}-{}", self.vertex_name(one), self.vertex_name(other));
        match self.between(one, other).take_while(|&earlier| earlier < edge).count() {
            0 => name,
            earlier => format!("{name}/{}", earlier + 1),
        }
    }

    /// The edge of this name, with its ends in either order.
    pub fn find_edge(&self, name: &str) -> Option<usize> {
        self.nth_edge(name, 0).or_else(|| self.find_parallel_edge(name))
    }

    /// The edge with a name such as `1-2/3`.
    fn find_parallel_edge(&self, name: &str) -> Option<usize> {
        let (ends, number) = name.rsplit_once('/')?;
        self.nth_edge(ends, number.parse::<usize>().ok()?.checked_sub(1)?)
    }

    fn nth_edge(&self, ends: &str, nth: usize) -> Option<usize> {
        ends.match_indices('-').find_map(|(at, _)| {
            self.between(self.find_vertex(&ends[..at])?, self.find_vertex(&ends[at + 1..])?)
                .nth(nth)
        })
    }

    /// An edge whose name stands for another too.
    pub(crate) fn clashing_edge(&self) -> Option<usize> {
        let splits = |name: &str| {
            let is_vertex = |name| self.find_vertex(name).is_some();
            let hyphens = name.match_indices('-');
            hyphens.filter(|&(at, _)| is_vertex(&name[..at]) && is_vertex(&name[at + 1..])).count()
        };
        let reads_two_ways = |&edge: &usize| {
            let [one, other] = self.ends(edge).map(|end| self.vertex_name(end));
            let name = format!("{one}-{other}");
            splits(&name) + name.rsplit_once('/').map_or(0, |(ends, _)| splits(ends)) > 1
        };
        // Naming an edge costs the degree of an end, so only those in doubt are named.
        (0..self.edge_count()).filter(reads_two_ways).find(|&edge| {
            let name = self.edge_name(edge);
            self.find_edge(&name) != Some(edge)
                || self.find_parallel_edge(&name).is_some_and(|other| other != edge)
        })
    }

    /// The edges that join two vertices, in order.
    pub(crate) fn between(&self, one: usize, other: usize) -> impl Iterator<Item = usize> {
        let (from, to) = if self.incident(one).len() <= self.incident(other).len() {
            (one, other)
        } else {
            (other, one)
        };
        self.incident(from).filter(move |entry| entry.0 == to).map(|entry| entry.1)
    }
}

fn all_pairs(n: usize) -> Result<impl Iterator<Item = [usize; 2]>, Error> {
    within_limit("edges", n.checked_mul(n.saturating_sub(1)).map(|twice| twice / 2))?;
    Ok((0..n).flat_map(move |one| (one + 1..n).map(move |other| [one, other])))
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph::new({}, {:?})", self.vertex_count(), self.0.edges)
    }
}
