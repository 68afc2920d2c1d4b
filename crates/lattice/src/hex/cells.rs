//! What Hex and Y share: boards of cells whose groups must meet every side.

use std::sync::{Arc, OnceLock};

use positional_core::{Error, Play, Vertex, VertexSet};
use positional_graphs::{Graph, VertexShannon};

/// Larger boards are not drawn as text.
pub(crate) const MOST_DRAWN: usize = 4096;

pub(crate) fn mark(play: &Play, marked: &[Vertex], cell: Vertex) -> char {
    if marked.contains(&cell) { '*' } else { play.mark(cell) }
}

/// Whether the group of one of `starts` meets the sides `all`, in time linear in the board.
/// `visit` reports a cell's neighbours, and returns its sides as bits.
pub(crate) fn joins(
    owned: &VertexSet,
    starts: impl IntoIterator<Item = Vertex>,
    all: u8,
    visit: impl Fn(usize, &mut dyn FnMut(usize)) -> u8,
) -> bool {
    let (mut unseen, mut pending) = (owned.clone(), Vec::new());
    starts.into_iter().any(|start| {
        let mut reach = |pending: &mut Vec<Vertex>, cell: Vertex| {
            if unseen.contains(cell) {
                unseen.remove(cell);
                pending.push(cell);
            }
        };
        let mut met = 0;
        reach(&mut pending, start);
        while let Some(cell) = pending.pop().filter(|_| met != all) {
            met |= visit(cell.index(), &mut |other| reach(&mut pending, Vertex::new(other)));
        }
        met == all
    })
}

/// The graph in which `visit` reports each cell's neighbours.
pub(crate) fn graph(
    count: usize,
    visit: impl Fn(usize, &mut dyn FnMut(usize)),
) -> Result<Graph, Error> {
    let edges = (0..count).flat_map(|cell| {
        let mut later = Vec::new();
        visit(cell, &mut |other| later.extend((other > cell).then_some([cell, other])));
        later
    });
    Graph::new(count, edges)
}

/// On a larger board the solver knows only the rules.
const MOST_KNOWN: usize = 1 << 16;

/// The board as Shannon's game, built when the solver first asks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge(Arc<OnceLock<Option<VertexShannon>>>);

impl Knowledge {
    pub(crate) fn get(
        &self,
        cells: usize,
        build: impl FnOnce() -> Result<VertexShannon, Error>,
    ) -> Option<&VertexShannon> {
        self.0.get_or_init(|| (cells <= MOST_KNOWN).then(build)?.ok()).as_ref()
    }
}
