//! Geography's names and pictures.

use positional_core::Error;
use positional_core::internal::composed;

use super::{Geography, Trail};
use crate::{PartizanNotation, Side, Sketch, SketchEdge, SketchVertex};

const MOST_VERTICES_DRAWN: usize = 32;

impl PartizanNotation for Geography {
    fn move_name(&self, vertex: usize) -> String {
        let name = self.names.get(vertex).map(|name| name.to_string());
        name.unwrap_or_else(|| vertex.saturating_add(1).to_string())
    }

    fn parse_move(&self, trail: &Trail, _: Side, name: &str) -> Result<usize, Error> {
        let found = if self.names.is_empty() {
            let vertex = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            vertex.filter(|&vertex| vertex < self.graph.vertex_count())
        } else {
            // A legal move is found among the neighbours, so a long list of moves reads quickly.
            let wanted = composed(name);
            let neighbours = self.graph.heads(trail.token).iter().map(|&head| head as usize);
            neighbours
                .chain(0..self.names.len())
                .find(|&vertex| composed(&self.names[vertex]) == wanted)
        };
        found.ok_or_else(|| Error::illegal_move(name, "there is no such vertex"))
    }

    /// The token and what it can still reach, nearest first.
    fn sketch(&self, trail: &Trail) -> Option<Sketch> {
        let (mut shown, mut edges, mut is_partial) = (vec![trail.token], Vec::new(), false);
        let mut tail = 0;
        while let Some(&vertex) = shown.get(tail) {
            for head in self.open_heads(trail, vertex) {
                let place = shown.iter().position(|&seen| seen == head).unwrap_or(shown.len());
                if place == MOST_VERTICES_DRAWN {
                    is_partial = true;
                    continue;
                }
                if place == shown.len() {
                    shown.push(head);
                }
                edges.push(SketchEdge { is_directed: true, ..SketchEdge::new([tail, place]) });
            }
            tail += 1;
        }
        let vertices = shown.iter().map(|&vertex| SketchVertex {
            has_token: vertex == trail.token,
            ..SketchVertex::new(self.move_name(vertex as usize))
        });
        Some(Sketch::new(vertices.collect(), edges).partial(is_partial))
    }
}
