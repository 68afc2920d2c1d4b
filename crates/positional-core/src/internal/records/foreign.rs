//! Formats that are not read, and whose words would pass for names.

use super::Records;
use crate::Error;
use crate::file::lines::{excerpt, numbered, syntax};
use crate::file::{Hint, Reading};

/// How the first line of each starts, in lower case and without spaces.
const OPENINGS: [(&str, &str); 12] = [
    ("graph[", "GML"),
    ("creator\"", "GML"),
    ("<?xml", "XML, such as GraphML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("*vertices", "Pajek's format"),
    ("*network", "Pajek's format"),
    ("%%matrixmarket", "Matrix Market"),
    ("leda.graph", "LEDA's format"),
    ("nodedef>", "GDF"),
    (">>digraph6", "digraph6"),
    ("dln=", "UCINET's format"),
];

/// Whatever these hold, their counts or labels would pass for vertices.
const EXTENSIONS: [&str; 11] =
    ["cnf", "dot", "gexf", "gml", "graphml", "gv", "hgr", "mtx", "qdimacs", "tgf", "adjlist"];
/// Files of graphs, in which a label would pass for the third vertex of a set.
const GRAPH_EXTENSIONS: [&str; 7] = ["col", "dimacs", "edgelist", "edges", "g6", "gr", "s6"];

pub(super) fn check(
    text: &str,
    extension: &str,
    kind: Records,
    reading: Reading,
) -> Result<(), Error> {
    let is_content = |line: &str| !line.is_empty() && !line.starts_with('#');
    let mut lines = numbered(text).map(|(line, content)| (line, content.trim()));
    let (line, first) = lines.find(|(_, content)| is_content(content)).unwrap_or((1, ""));
    let second = lines.next().map_or("", |(_, content)| content);
    let advice = "export a list of edges or sets, or take its words as names with --read plain";
    if let Some(format) = format_of(first, second) {
        let first = excerpt(first);
        return Err(syntax(
            line,
            format!("{first:?} looks like {format}, which is not read; {advice}"),
        ));
    }
    let is_explained = [Hint::Counts, Hint::Adjacency].into_iter().any(|hint| reading.has(hint));
    let is_graph = kind == Records::Sets && GRAPH_EXTENSIONS.contains(&extension);
    if (EXTENSIONS.contains(&extension) && !is_explained) || is_graph {
        let advice = match extension {
            "hgr" => "skip its line of counts with --read counts",
            "adjlist" => "use --read adjacency",
            _ if is_graph => "name a game on the graph, as in triangle:FILE, or use --read plain",
            _ => advice,
        };
        let reason = format!("its counts or labels would pass for vertices; {advice}");
        return Err(Error::invalid("extension", extension, reason));
    }
    Ok(())
}

fn format_of(first: &str, second: &str) -> Option<&'static str> {
    let first = excerpt(first);
    let opens_block = second.starts_with(['{', '[']) && second.len() == 1;
    let squeezed = first.to_lowercase().replace(char::is_whitespace, "");
    // Mathematica writes `Graph[{...}]`, which is read.
    if first.starts_with("Graph[") {
        return None;
    }
    let keyword = first.split([' ', '\t', '{']).next().unwrap_or_default();
    if ["graph", "digraph", "strict"].contains(&keyword) && !squeezed.starts_with("graph[") {
        return (first.contains('{') || opens_block).then_some("DOT or GML");
    }
    OPENINGS.iter().find(|(opening, _)| squeezed.starts_with(opening)).map(|&(_, format)| format)
}
