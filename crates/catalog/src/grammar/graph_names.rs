//! Graphs that are written into a game's name.

use std::path::Path;

use positional_core::Error;
use positional_graphs::Graph;
use positional_partizan::Multigraph;

use super::arguments::Arguments;
use crate::game::hash_of;

/// The graph called `K5`, `C7`, `P6` or `petersen`, or spelt out as `3+1-2+2-3`: the number of vertices,
/// and then the edges.
pub(crate) fn parse(name: &str) -> Result<Option<Graph>, Error> {
    let mut parts = name.split('+').filter(|part| !part.is_empty());
    let end = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
    let count = parts.next().filter(|_| name.contains('+')).and_then(|count| count.parse().ok());
    let edges: Option<Vec<_>> = parts
        .map(|edge| edge.split_once('-').and_then(|(one, other)| Some([end(one)?, end(other)?])))
        .collect();
    let Some((count, edges)) = count.zip(edges) else { return Graph::by_name(name) };
    match edges.iter().find(|[one, other]| one == other || *one.max(other) >= count) {
        Some([one, other]) => Err(Error::invalid(
            "edge",
            format!("{}-{}", one + 1, other + 1),
            format!("it must join two different vertices from 1 to {count}"),
        )),
        None => Graph::new(count, edges).map(Some),
    }
}

pub(crate) fn built_in(name: &str) -> Result<Graph, Error> {
    parse(name)?.ok_or_else(|| {
        Error::invalid(
            "graph",
            name,
            "write K5, C7, P6, K3_4, S5, Q4, petersen, a product such as P2xP13, 3+1-2+2-3 for 3 vertices and those edges, or a file",
        )
    })
}

/// The argument G, from its file or its name.
pub(crate) fn of(arguments: &Arguments<'_>) -> Result<Graph, Error> {
    arguments.graph.clone().map_or_else(|| built_in(arguments.size()), Ok)
}

pub(crate) fn spelt_out(graph: &Graph) -> String {
    let edges: Vec<_> =
        graph.edges().map(|[one, other]| format!("{}-{}", one + 1, other + 1)).collect();
    format!("{}+{}", graph.vertex_count(), edges.join("+"))
}

pub(crate) fn multigraph(graph: &Graph) -> Result<Multigraph, Error> {
    Multigraph::named((0..graph.vertex_count()).map(|v| graph.vertex_name(v)), graph.edges())
}

/// What tells apart two graphs that are spelt out alike.
pub(crate) fn hash_of_names(graph: &Graph) -> String {
    let names = Vec::from_iter((0..graph.vertex_count()).map(|vertex| graph.vertex_name(vertex)));
    hash_of(&names.join("\n"))
}

/// Whether `name`, which is no graph's, is more likely a mistyped one than a file.
pub(crate) fn is_mistyped(name: &str) -> bool {
    name != "-" && !Path::new(name).exists() && !name.contains(['.', '/', '\\'])
}
