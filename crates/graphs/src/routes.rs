//! The cheapest ways to join the sides of a graph, when a player's own vertices or edges cost nothing.

use std::collections::VecDeque;

use positional_core::internal::Effort;
use positional_core::{Play, Player, Vertex, VertexSet};

use crate::Graph;

const FAR: usize = usize::MAX / 4;
/// Listing gives up at this many paths.
const MOST_PATHS: usize = 1 << 17;

/// What it costs `player` to use `element`, if that can be done at all.
pub(crate) fn price(play: &Play, player: Player, element: usize) -> Option<usize> {
    let element = Vertex::new(element);
    if play.is_free(element) { Some(1) } else { play.owned(player).contains(element).then_some(0) }
}

/// The cheapest route to each vertex.
pub(crate) struct Routes {
    costs: Vec<usize>,
    /// The vertex before each one, and the edge from there.
    steps: Vec<Option<(usize, usize)>>,
}

impl Routes {
    /// Each start comes with its cost. `price` gives that of a step to a vertex by an edge. All are 0 or 1.
    pub(crate) fn new(
        graph: &Graph,
        starts: impl Iterator<Item = (usize, usize)>,
        price: impl Fn(usize, usize) -> Option<usize>,
    ) -> Self {
        let mut costs = vec![FAR; graph.vertex_count()];
        let mut steps = vec![None; graph.vertex_count()];
        let mut pending = VecDeque::new();
        let wait = |pending: &mut VecDeque<_>, vertex, price| match price {
            0 => pending.push_front(vertex),
            _ => pending.push_back(vertex),
        };
        for (start, cost) in starts {
            costs[start] = cost;
            wait(&mut pending, start, cost);
        }
        while let Some(vertex) = pending.pop_front() {
            for (other, edge) in graph.incident(vertex) {
                if let Some(price) =
                    price(other, edge).filter(|price| costs[vertex] + price < costs[other])
                {
                    costs[other] = costs[vertex] + price;
                    steps[other] = Some((vertex, edge));
                    wait(&mut pending, other, price);
                }
            }
        }
        Routes { costs, steps }
    }

    pub(crate) fn cost(&self, vertex: usize) -> Option<usize> {
        Some(self.costs[vertex]).filter(|&cost| cost < FAR)
    }

    /// The steps from `end` back to a start: each vertex that is reached, and the edge that leads there.
    pub(crate) fn back_from(&self, end: usize) -> impl Iterator<Item = (usize, usize)> {
        std::iter::successors(self.steps[end], |&(vertex, _)| self.steps[vertex])
    }
}

/// The free vertices of a connected set that meets all `sides`, and needs the fewest. With at most three
/// sides, it is made of the cheapest routes to one centre.
pub(crate) fn shortest_set(
    graph: &Graph,
    sides: &[VertexSet],
    play: &Play,
    player: Player,
) -> Option<Vec<Vertex>> {
    let price = |vertex| price(play, player, vertex);
    let from_side = |side: &VertexSet| {
        let starts = side.iter().filter_map(|start| Some((start.index(), price(start.index())?)));
        Routes::new(graph, starts, |vertex, _| price(vertex))
    };
    let routes = Vec::from_iter(sides.iter().map(from_side));
    let total = |centre: usize| {
        let sum: usize = routes.iter().map(|routes| routes.cost(centre)).sum::<Option<_>>()?;
        Some((sum - (routes.len() - 1) * price(centre)?, centre))
    };
    let (_, centre) = (0..graph.vertex_count()).filter_map(total).min()?;
    let legs = routes.iter().flat_map(|routes| routes.back_from(centre).map(|(vertex, _)| vertex));
    let mut set = Vec::from_iter(
        legs.chain([centre]).map(Vertex::new).filter(|&vertex| play.is_free(vertex)),
    );
    set.sort_unstable();
    set.dedup();
    Some(set)
}

/// Lists sets of free vertices that join all `sides` together with `owned`, among them every minimal one of at
/// most `most` vertices.
///
/// Such a set is a path with no chord from the first side to the second. If that misses a third side, it
/// has a leg, again with no chord.
pub(crate) fn short_sets(
    graph: &Graph,
    sides: &[VertexSet],
    owned: &VertexSet,
    available: &VertexSet,
    most: usize,
    mut effort: Effort<'_>,
) -> Option<Vec<Vec<usize>>> {
    let (neighbours, touches) = contracted(graph, sides, owned, available, &mut effort)?;
    let distances = (0..sides.len()).map(|side| distances(&neighbours, &touches, side)).collect();
    let mut lister = Lister {
        neighbours: &neighbours,
        touches: &touches,
        distances,
        contacts: vec![0; graph.vertex_count()],
        set: Vec::new(),
        sets: Vec::new(),
        most,
        effort,
    };
    for start in (0..graph.vertex_count()).filter(|&vertex| touches[vertex] & 1 != 0) {
        lister.add(start, 1)?;
    }
    Some(lister.sets)
}

/// For each free vertex, the free ones that it touches, perhaps through a group of owned vertices; and the
/// sides that it touches, as bits.
fn contracted(
    graph: &Graph,
    sides: &[VertexSet],
    owned: &VertexSet,
    available: &VertexSet,
    effort: &mut Effort<'_>,
) -> Option<(Vec<Vec<usize>>, Vec<u8>)> {
    effort.spend(graph.vertex_count() + graph.edge_count())?;
    let is_free =
        |vertex| available.contains(Vertex::new(vertex)) && !owned.contains(Vertex::new(vertex));
    let sides_of = |vertex| {
        (0..sides.len())
            .map(|side| u8::from(sides[side].contains(Vertex::new(vertex))) << side)
            .sum::<u8>()
    };
    let mut neighbours = vec![Vec::new(); graph.vertex_count()];
    let mut touches = vec![0; graph.vertex_count()];
    for vertex in (0..graph.vertex_count()).filter(|&vertex| is_free(vertex)) {
        neighbours[vertex]
            .extend(graph.incident(vertex).map(|(other, _)| other).filter(|&other| is_free(other)));
        touches[vertex] = sides_of(vertex);
    }
    let mut unseen = owned.clone();
    for start in owned.iter() {
        let mut pending = vec![start];
        let mut border = Vec::new();
        let mut met = 0;
        while let Some(vertex) = pending.pop() {
            if unseen.contains(vertex) {
                unseen.remove(vertex);
                met |= sides_of(vertex.index());
                for (other, _) in graph.incident(vertex.index()) {
                    if is_free(other) {
                        border.push(other)
                    } else {
                        pending.push(Vertex::new(other))
                    }
                }
            }
        }
        border.sort_unstable();
        border.dedup();
        effort.spend(border.len().saturating_pow(2))?;
        for &vertex in &border {
            neighbours[vertex].extend(border.iter().filter(|&&other| other != vertex));
            touches[vertex] |= met;
        }
    }
    for around in &mut neighbours {
        around.sort_unstable();
        around.dedup();
    }
    Some((neighbours, touches))
}

/// The fewest vertices on a path from each one to `side`, itself included.
fn distances(neighbours: &[Vec<usize>], touches: &[u8], side: usize) -> Vec<usize> {
    let mut distances = vec![FAR; touches.len()];
    let mut pending =
        VecDeque::from_iter((0..touches.len()).filter(|&vertex| touches[vertex] >> side & 1 == 1));
    pending.iter().for_each(|&vertex| distances[vertex] = 1);
    while let Some(vertex) = pending.pop_front() {
        for &other in &neighbours[vertex] {
            if distances[other] == FAR {
                distances[other] = distances[vertex] + 1;
                pending.push_back(other);
            }
        }
    }
    distances
}

struct Lister<'a> {
    neighbours: &'a [Vec<usize>],
    touches: &'a [u8],
    distances: Vec<Vec<usize>>,
    /// For each vertex, how many of the set it touches. A member counts as touching two more.
    contacts: Vec<u32>,
    set: Vec<usize>,
    sets: Vec<Vec<usize>>,
    most: usize,
    effort: Effort<'a>,
}

impl Lister<'_> {
    /// Lists the sets that go on by `vertex`, on the way to `side`.
    fn add(&mut self, vertex: usize, side: usize) -> Option<()> {
        if self.set.len() + self.distances[side][vertex] > self.most {
            return Some(());
        }
        let around = &self.neighbours[vertex];
        self.effort.spend(1 + around.len())?;
        self.set.push(vertex);
        self.contacts[vertex] += 2;
        around.iter().for_each(|&other| self.contacts[other] += 1);
        if self.touches[vertex] >> side & 1 == 1 {
            self.arrive()?;
        } else {
            for &next in around {
                let starts_again = side == 1 && self.touches[next] & 1 != 0;
                if self.contacts[next] == 1 && !starts_again {
                    self.add(next, side)?;
                }
            }
        }
        around.iter().for_each(|&other| self.contacts[other] -= 1);
        self.contacts[vertex] -= 2;
        self.set.pop();
        Some(())
    }

    /// Keeps the set if it touches every side, and otherwise tries each leg to the third.
    fn arrive(&mut self) -> Option<()> {
        let met = self.set.iter().fold(0, |met, &vertex| met | self.touches[vertex]);
        if met.count_ones() as usize == self.distances.len() {
            self.sets.push(self.set.clone());
            return (self.sets.len() <= MOST_PATHS).then_some(());
        }
        let mut starts =
            Vec::from_iter(self.set.iter().flat_map(|&vertex| &self.neighbours[vertex]).copied());
        self.effort.spend(starts.len())?;
        starts.sort_unstable();
        starts.dedup();
        starts.retain(|start| !self.set.contains(start));
        starts.into_iter().try_for_each(|start| self.add(start, 2))
    }
}
