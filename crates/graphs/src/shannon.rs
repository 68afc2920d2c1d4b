use std::sync::{Arc, OnceLock};

use positional_core::internal::{Effort, Network, Wiring, all_sets};
use positional_core::{
    Board, Budget, Error, Goal, Hypergraph, Limit, Play, Player, PositionalGame, Rules, Verdict,
    Vertex, VertexSet,
};

use crate::Graph;
use crate::classes::Classes;
use crate::lehman::Switching;
use crate::routes::{Routes, price};

/// Paths are listed on graphs of up to this many edges, if that takes no more than so many steps and
/// they are not more than so many.
const LISTED_EDGES: usize = 256;
const LISTING_STEPS: usize = 1 << 20;
const LISTED_PATHS: usize = 1 << 15;

/// Shannon's switching game: the board is a graph's edges, and a winning set joins a source to a sink.
///
/// At bias (1,1) the solver applies [Lehman's theorem](crate::Lehman). If there are few paths, they
/// are [listed](Board::listed) when first needed.
#[derive(Clone, Debug)]
pub struct Shannon {
    graph: Graph,
    /// The graph with the sources as one vertex, and the sinks as another. It may have loops.
    merged: Graph,
    terminals: [u32; 2],
    paths: Arc<OnceLock<Option<Hypergraph>>>,
}

impl Shannon {
    /// The game of joining any of `sources` to any of `sinks`. If they share a vertex, they are joined.
    ///
    /// # Errors
    /// If a terminal is no vertex.
    pub fn new(
        graph: &Graph,
        sources: impl IntoIterator<Item = usize>,
        sinks: impl IntoIterator<Item = usize>,
    ) -> Result<Shannon, Error> {
        let count = graph.vertex_count();
        let mut classes = Classes::new(count + 2);
        let mut merge = |members: &mut dyn Iterator<Item = usize>, terminal: usize| {
            for vertex in members {
                if vertex >= count {
                    return Err(Error::UnknownVertex {
                        name: vertex.to_string(),
                        place: "the terminals".to_owned(),
                    });
                }
                classes.join(vertex as u32, terminal as u32);
            }
            Ok(())
        };
        merge(&mut sources.into_iter(), count)?;
        merge(&mut sinks.into_iter(), count + 1)?;
        let edges =
            graph.raw_edges().iter().map(|ends| ends.map(|end| classes.root(end))).collect();
        let terminals = [count, count + 1].map(|terminal| classes.root(terminal as u32));
        Ok(Shannon {
            graph: graph.clone(),
            merged: Graph::from_parts(count + 2, edges, None),
            terminals,
            paths: Arc::default(),
        })
    }

    /// The graph. Its edge i is the board's vertex i.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// [`Board::decide`], for a board that wraps this one.
    pub fn verdict(&self, rules: &Rules, play: &Play, goal: Goal) -> Option<Verdict<Vertex>> {
        self.switching().decide(rules, play, goal)
    }

    fn switching(&self) -> Switching<'_> {
        let (vertex_count, edges) = (self.merged.vertex_count(), self.merged.raw_edges());
        Switching { vertex_count, edges, terminals: Some(self.terminals) }
    }

    /// Whether `owned` leads from `start` to both terminals.
    fn joins(&self, owned: &VertexSet, start: usize) -> bool {
        let (mut seen, mut pending) = (VertexSet::empty(self.merged.vertex_count()), vec![start]);
        seen.insert(Vertex::new(start));
        while let Some(vertex) = pending.pop() {
            for (other, edge) in self.merged.incident(vertex) {
                if owned.contains(Vertex::new(edge)) && !seen.contains(Vertex::new(other)) {
                    seen.insert(Vertex::new(other));
                    pending.push(other);
                }
            }
        }
        self.terminals.iter().all(|&terminal| seen.contains(Vertex::new(terminal as usize)))
    }
}

struct Listing<'a> {
    graph: &'a Graph,
    available: &'a VertexSet,
    sink: usize,
    path: Vec<usize>,
    visited: Vec<usize>,
    paths: Vec<Vec<usize>>,
    effort: Effort<'a>,
}

impl Listing<'_> {
    fn extend(&mut self, vertex: usize) -> Option<()> {
        self.effort.spend(1)?;
        if vertex == self.sink {
            self.paths.push(self.path.clone());
        } else if !self.visited.contains(&vertex) {
            self.visited.push(vertex);
            for (other, edge) in self
                .graph
                .incident(vertex)
                .filter(|entry| self.available.contains(Vertex::new(entry.1)))
            {
                self.path.push(edge);
                self.extend(other)?;
                self.path.pop();
            }
            self.visited.pop();
        }
        (self.paths.len() <= LISTED_PATHS).then_some(())
    }
}

impl Network for Shannon {
    fn wiring(&self) -> Wiring<'_> {
        self.switching().wiring()
    }

    fn labels(&self, play: &Play, budget: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        self.switching().labels(play, budget)
    }
}

impl Board for Shannon {
    fn vertex_count(&self) -> usize {
        self.graph.edge_count()
    }

    fn holds_set(&self, _: Player, owned: &VertexSet) -> bool {
        self.joins(owned, self.terminals[0] as usize)
    }

    fn completes_set(&self, _: Player, owned: &VertexSet, last: Vertex) -> bool {
        self.joins(owned, self.merged.ends(last.index())[0])
    }

    fn listed(&self, player: Player) -> Option<&Hypergraph> {
        self.paths.get_or_init(|| all_sets(self, player)).as_ref()
    }

    fn sets_within(&self, _: Player, available: &VertexSet, budget: &Budget) -> Option<Hypergraph> {
        let (graph, sink) = (&self.merged, self.terminals[1] as usize);
        let mut listing = Listing {
            graph,
            available,
            sink,
            path: Vec::new(),
            visited: Vec::new(),
            paths: Vec::new(),
            effort: Effort::new(LISTING_STEPS, Some(budget)),
        };
        (available.len() <= LISTED_EDGES).then(|| listing.extend(self.terminals[0] as usize))??;
        Hypergraph::new(self.vertex_count(), listing.paths).ok()
    }

    fn network(&self) -> Option<&dyn Network> {
        Some(self)
    }

    fn shortest_set(&self, player: Player, play: &Play) -> Option<Vec<Vertex>> {
        let [source, sink] = self.terminals.map(|terminal| terminal as usize);
        let routes = Routes::new(&self.merged, [(source, 0)].into_iter(), |_, edge| {
            price(play, player, edge)
        });
        routes.cost(sink)?;
        let edges = routes.back_from(sink).map(|(_, edge)| Vertex::new(edge));
        Some(edges.filter(|&edge| play.is_free(edge)).collect())
    }

    fn vertex_name(&self, edge: Vertex) -> String {
        self.graph.edge_name(edge.index())
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.graph.find_edge(name).map(Vertex::new)
    }

    fn picture(&self, _: &Play) -> Option<String> {
        None
    }

    fn decide(
        game: &PositionalGame<Self>,
        play: &Play,
        goal: Goal,
        _: &Budget,
    ) -> Option<Verdict<Vertex>> {
        game.board().verdict(game.rules(), play, goal)
    }
}
