//! The picture of a board that has no geometry.

use crate::{Board, Hypergraph, Play, Vertex};

const MOST_SETS: usize = 40;
const LARGEST_SET: usize = 20;

/// One set a line, such as `{a=X b c=O}`, if they fit a screen.
pub(crate) fn of_sets(board: &Hypergraph, play: &Play) -> Option<String> {
    let member = |&vertex: &Vertex| {
        let name = board.vertex_name(vertex).escape_debug().to_string();
        if play.is_free(vertex) { name } else { format!("{name}={}", play.mark(vertex)) }
    };
    let line =
        |set: &[Vertex]| format!("{{{}}}\n", Vec::from_iter(set.iter().map(member)).join(" "));
    let fits = (1..=MOST_SETS).contains(&board.set_count())
        && board.sets().all(|set| set.len() <= LARGEST_SET);
    fits.then(|| board.sets().map(line).collect())
}
