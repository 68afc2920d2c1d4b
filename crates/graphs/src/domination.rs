use positional_core::{Error, Hypergraph, Transversals};

use crate::Graph;

/// The domination game as Staller sees it: she is Maker, and wins by owning a vertex with all its
/// neighbours. This view has her fastest win, and the potential for Dominator.
///
/// # Errors
/// If the board is past the size limits.
pub fn closed_neighbourhoods(graph: &Graph) -> Result<Hypergraph, Error> {
    neighbourhoods(graph, true)
}

/// The total domination game as Staller sees it: she wins by owning all the neighbours of a vertex.
///
/// # Errors
/// If the board is past the size limits.
pub fn open_neighbourhoods(graph: &Graph) -> Result<Hypergraph, Error> {
    neighbourhoods(graph, false)
}

fn neighbourhoods(graph: &Graph, are_closed: bool) -> Result<Hypergraph, Error> {
    let vertices = 0..graph.vertex_count();
    let board =
        Hypergraph::named(vertices.clone().map(|vertex| graph.vertex_name(vertex)), [[""; 0]; 0])?;
    let around =
        |vertex| graph.incident(vertex).map(|entry| entry.0).chain(are_closed.then_some(vertex));
    board.with_sets(vertices.map(around))
}

/// The total domination game as Dominator sees it: he wins by owning a neighbour of every vertex.
///
/// # Errors
/// If the board is past the size limits.
pub fn total_dominating_sets(graph: &Graph) -> Result<Transversals, Error> {
    open_neighbourhoods(graph).map(Transversals::new)
}

/// The domination game as Dominator sees it: he is Maker, and wins by owning a dominating set.
///
/// ```
/// use positional_core::{Limits, PositionalGame, Rules};
/// use positional_graphs::{Graph, dominating_sets};
///
/// let game = PositionalGame::new(dominating_sets(&Graph::petersen())?, Rules::maker_breaker().within(4));
/// assert_eq!(positional_solver::solve(&game, Limits::default())?.to_string(), "Maker wins");
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the board is past the size limits.
pub fn dominating_sets(graph: &Graph) -> Result<Transversals, Error> {
    closed_neighbourhoods(graph).map(Transversals::new)
}
