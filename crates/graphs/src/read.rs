//! Graphs in files.

use std::path::Path;

use positional_core::Error;
use positional_core::file::{Reading, Summary};
use positional_core::internal::records::{Records, Table};
use positional_core::internal::{read_with, syntax};
use rustc_hash::FxHashMap;

use crate::graph::within_limit;
use crate::{Graph, graph6};

/// One graph of a file, with what was read.
///
/// ```
/// use positional_graphs::GraphFile;
///
/// let files = GraphFile::parse("[(0, 1), (1, 2)]", Default::default())?;
/// assert_eq!(files[0].summary().to_string(), "list, with 3 vertices and 2 edges");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphFile {
    pub(crate) graph: Graph,
    pub(crate) format: &'static str,
}

impl GraphFile {
    /// The graphs in a file, in linear time: one from a list of edges or from DIMACS, or one a line from
    /// graph6 or sparse6. `-` is standard input. `reading` picks among the readings of a list.
    ///
    /// # Errors
    /// Names the file, the line, and what is wrong there.
    pub fn read(path: impl AsRef<Path>, reading: Reading) -> Result<Vec<GraphFile>, Error> {
        read_with(path.as_ref(), |text, extension| Self::labelled(text, extension, reading, None))
    }

    /// The same from text.
    ///
    /// # Errors
    /// Names the line, and what is wrong there.
    pub fn parse(text: &str, reading: Reading) -> Result<Vec<GraphFile>, Error> {
        Self::labelled(text, "", reading, None)
    }

    /// The same, and `labels` hears of the line and the label of each edge in a list.
    #[doc(hidden)]
    pub fn labelled(
        text: &str,
        extension: &str,
        reading: Reading,
        labels: Option<Labels<'_>>,
    ) -> Result<Vec<GraphFile>, Error> {
        if is_coded(text, extension, reading) {
            let graphs = graph6::read(text)?.into_iter();
            return Ok(graphs.map(|(graph, format)| GraphFile { graph, format }).collect());
        }
        let table = Table::read(text, extension, Records::Edges, reading)?;
        let graph = from_table(&table, labels)?;
        // Lines such as `1-2` would each pass for a vertex.
        if graph.edge_count() == 0 && table.format() == "text" && reading == Reading::default() {
            let problem = "there is no edge; write one as `1 2`, or take each line as a vertex with --read plain";
            return Err(syntax(1, problem));
        }
        Ok(vec![GraphFile { graph, format: table.format() }])
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The format, and the numbers of vertices and edges.
    pub fn summary(&self) -> Summary {
        Summary::of_graph(self.format, self.graph.vertex_count(), self.graph.edge_count())
    }
}

/// Whether the text is to be read as graph6 or sparse6.
pub(crate) fn is_coded(text: &str, extension: &str, reading: Reading) -> bool {
    ["g6", "graph6", "s6", "sparse6"].contains(&extension)
        || reading == Reading::default() && graph6::could_be(text)
}

type Labels<'a> = &'a mut dyn FnMut(usize, Option<&str>) -> Result<(), Error>;

impl Graph {
    /// The graphs of [`GraphFile::read`].
    ///
    /// # Errors
    /// Names the file, the line, and what is wrong there.
    pub fn read_all(path: impl AsRef<Path>) -> Result<Vec<Graph>, Error> {
        Ok(GraphFile::read(path, Reading::default())?.into_iter().map(|file| file.graph).collect())
    }

    /// Reads graph6 or sparse6, one graph a line, as nauty's `geng` writes it.
    ///
    /// ```
    /// assert_eq!(positional_graphs::Graph::parse_graph6("D~{")?[0].edge_count(), 10);
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no graph, or a line has a bad byte, the wrong length or a loop.
    pub fn parse_graph6(text: &str) -> Result<Vec<Graph>, Error> {
        Ok(graph6::read(text)?.into_iter().map(|(graph, _)| graph).collect())
    }

    /// Reads one edge `u v` a line, or a printed list of edges. A name alone is a vertex, and an edge that
    /// is repeated is a parallel edge.
    ///
    /// # Errors
    /// If there is no graph, or a line holds a loop or an earlier edge reversed; if the text has two
    /// [readings](Reading); or if two edges would get one name.
    pub fn parse_edge_list(text: &str) -> Result<Graph, Error> {
        from_table(&Table::read(text, "", Records::Edges, Reading::default())?, None)
    }
}

fn from_table(table: &Table, mut labels: Option<Labels<'_>>) -> Result<Graph, Error> {
    let mut roster = table.roster(Graph::MAX_SIZE)?;
    let mut edges = Vec::new();
    // For each pair of ends, the one that was named first.
    let mut leads = FxHashMap::with_capacity_and_hasher(table.records().len(), Default::default());
    for edge in table.edges(labels.is_some()) {
        let edge = edge?;
        let record = edge.record;
        let one = roster.number(edge.from, record.line)? as u32;
        let Some(to) = edge.to else { continue };
        let other = roster.number(to, record.line)? as u32;
        if one == other {
            return Err(record.fault("it is a loop"));
        }
        if *leads.entry((one.min(other), one.max(other))).or_insert(one) != one {
            // Many DIMACS files list each edge both ways.
            if table.format() == "dimacs" {
                continue;
            }
            return Err(record.fault(
                "it reverses an earlier line. If each edge is listed both ways, use --read adjacency; \
                 for a parallel edge, repeat it in the same order",
            ));
        }
        edges.push([one, other]);
        within_limit("edges", Some(edges.len()))?;
        if let Some(labels) = &mut labels {
            labels(record.line, edge.label)?;
        }
    }
    let names = roster.names.names();
    if names.is_empty() {
        return Err(syntax(1, "there is no graph: the text is empty"));
    }
    let may_clash = names.iter().any(|name| name.contains(['-', '/']));
    let graph = Graph::from_parts(names.len(), edges, Some(roster.names));
    match may_clash.then(|| graph.clashing_edge()).flatten() {
        Some(edge) => Err(Error::invalid(
            "edge name",
            graph.edge_name(edge),
            "two edges have it, so rename a vertex",
        )),
        None => Ok(graph),
    }
}
