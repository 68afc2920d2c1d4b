//! Weighs a family of walks or cycles by tracing each, without storing any.

use positional_core::{Budget, Error, Limit};
use positional_graphs::Graph;
use positional_potential::{Census, Lambda};

/// What an edge adds to the free edges of a set. `None` kills the sets that hold it.
pub(crate) type Cost = Option<u8>;

/// Far above the rounding error of any sum that there is time to compute.
const TOLERANCE: f64 = 1e-4;
const NODES_PER_CHECK: u64 = 1 << 14;

/// Which self-avoiding paths of a graph are the sets.
pub(crate) trait Goal {
    /// What a path must know of itself, besides its end and its length.
    type Memory: Copy;

    fn after(&self, memory: Self::Memory, edge: usize) -> Self::Memory;
    /// `None` if the path leads to no set, and otherwise whether it is one. A set is not extended.
    fn judge(&self, end: usize, length: usize, memory: Self::Memory) -> Option<bool>;
}

pub(crate) struct Tracer<'a, F> {
    /// For each vertex, the other end, the edge and the cost of each edge that may be used.
    exits: Vec<Vec<(u32, u32, u8)>>,
    is_visited: Vec<bool>,
    path: Vec<u32>,
    /// The weight of a set, by its number of free edges.
    weights: Vec<f64>,
    /// For each edge, the weight of the sets through it.
    potentials: Vec<f64>,
    /// Hears of each set, with its number of free edges.
    on_set: F,
    nodes: u64,
    budget: &'a Budget,
}

impl<F: FnMut(&[u32], usize)> Tracer<'_, F> {
    /// Takes an edge out for good.
    pub(crate) fn forbid(&mut self, graph: &Graph, edge: usize) {
        graph
            .ends(edge)
            .into_iter()
            .for_each(|end| self.exits[end].retain(|exit| exit.1 as usize != edge));
    }

    /// Traces the sets that go on from `start`, after a first edge of some cost if there is one.
    pub(crate) fn start<G: Goal>(
        &mut self,
        goal: &G,
        first: Option<(usize, u8)>,
        start: usize,
        memory: G::Memory,
    ) -> Result<(), Limit> {
        self.path.clear();
        self.path.extend(first.map(|(edge, _)| edge as u32));
        let weight = self.visit(goal, start, first.map_or(0, |(_, cost)| cost.into()), memory)?;
        first.into_iter().for_each(|(edge, _)| self.potentials[edge] += weight);
        Ok(())
    }

    #[inline]
    fn visit<G: Goal>(
        &mut self,
        goal: &G,
        vertex: usize,
        free: usize,
        memory: G::Memory,
    ) -> Result<f64, Limit> {
        match goal.judge(vertex, self.path.len(), memory) {
            None => Ok(0.0),
            Some(true) => {
                (self.on_set)(&self.path, free);
                Ok(self.weights[free])
            }
            Some(false) => self.extend(goal, vertex, free, memory),
        }
    }

    fn extend<G: Goal>(
        &mut self,
        goal: &G,
        vertex: usize,
        free: usize,
        memory: G::Memory,
    ) -> Result<f64, Limit> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.budget.spend(NODES_PER_CHECK)?;
        }
        self.is_visited[vertex] = true;
        let mut total = 0.0;
        for index in 0..self.exits[vertex].len() {
            let (other, edge, cost) = self.exits[vertex][index];
            if !self.is_visited[other as usize] {
                self.path.push(edge);
                let weight = self.visit(
                    goal,
                    other as usize,
                    free + usize::from(cost),
                    goal.after(memory, edge as usize),
                )?;
                self.path.pop();
                self.potentials[edge as usize] += weight;
                total += weight;
            }
        }
        self.is_visited[vertex] = false;
        Ok(total)
    }
}

/// A family of sets that can be traced in a graph.
pub(crate) trait Traced {
    fn graph(&self) -> &Graph;
    fn longest(&self) -> usize;
    fn run<F: FnMut(&[u32], usize)>(
        &self,
        tracer: &mut Tracer<F>,
        costs: &[Cost],
    ) -> Result<(), Limit>;

    /// Calls `on_set` for each live set, and returns each edge's potential.
    fn trace(
        &self,
        costs: &[Cost],
        lambda: f64,
        budget: &Budget,
        on_set: impl FnMut(&[u32], usize),
    ) -> Result<Vec<f64>, Limit> {
        budget.spend(0)?;
        let graph = self.graph();
        let exits = |vertex| {
            graph
                .incident(vertex)
                .filter_map(|(other, edge)| Some((other as u32, edge as u32, costs[edge]?)))
                .collect()
        };
        let mut tracer = Tracer {
            exits: (0..graph.vertex_count()).map(exits).collect(),
            is_visited: vec![false; graph.vertex_count()],
            path: Vec::new(),
            weights: (0..=self.longest()).map(|free| lambda.powi(free as i32)).collect(),
            potentials: vec![0.0; graph.edge_count()],
            on_set,
            nodes: 0,
            budget,
        };
        self.run(&mut tracer, costs).map(|()| tracer.potentials)
    }

    /// The live sets, or those through one edge.
    fn count(
        &self,
        costs: &[Cost],
        through: Option<usize>,
        budget: &Budget,
    ) -> Result<Census, Error> {
        let mut counts = vec![0; self.longest() + 1];
        self.trace(costs, 1.0, budget, |path, free| {
            counts[free] += u64::from(through.is_none_or(|edge| path.contains(&(edge as u32))))
        })?;
        Census::from_counts((0..).zip(counts))
    }

    /// The first of `candidates` of greatest potential, unless none lies in a live set. Floats pick
    /// those that may be the greatest, and exact counts decide among them.
    fn heaviest_edge(
        &self,
        costs: &[Cost],
        lambda: &Lambda,
        candidates: &[usize],
        budget: &Budget,
    ) -> Result<Option<usize>, Error> {
        let mut has_set = false;
        let potentials = self.trace(costs, lambda.value(), budget, |_, _| has_set = true)?;
        let most = candidates.iter().map(|&edge| potentials[edge]).fold(0.0, f64::max);
        // Near the least normal number the floats say nothing.
        let rivals: Vec<_> = candidates
            .iter()
            .copied()
            .filter(|&edge| potentials[edge] + 1e-280 >= most * (1.0 - TOLERANCE))
            .collect();
        if !has_set || rivals.len() == 1 && most > 0.0 {
            return Ok(rivals.first().copied().filter(|_| has_set));
        }
        let mut counts = vec![Vec::new(); costs.len()];
        rivals.iter().for_each(|&edge| counts[edge] = vec![0; self.longest() + 1]);
        self.trace(costs, 1.0, budget, |path, free| {
            path.iter().for_each(|&edge| {
                counts[edge as usize].get_mut(free).into_iter().for_each(|count| *count += 1)
            })
        })?;
        let mut best = (None, Census::default());
        for edge in rivals {
            let census = Census::from_counts((0..).zip(counts[edge].iter().copied()))?;
            if lambda.compare(&census, &best.1).is_gt() {
                best = (Some(edge), census);
            }
        }
        Ok(best.0)
    }
}

/// Implements `Family` and the enumeration for a traced family with the fields `arena` and `limits`,
/// whose sets are those of `$owner`.
macro_rules! traced_family {
    ($family:ty, $owner:expr) => {
        impl $family {
            /// Limits each count or enumeration, which otherwise takes as long as it needs.
            pub fn with_limits(self, limits: Limits) -> Self {
                Self { limits, ..self }
            }

            /// Calls `visit` with the edges of each set that is live in `play`, a play of the arena.
            ///
            /// # Errors
            /// [`Error::Stopped`] at a limit.
            pub fn for_each(
                &self,
                play: &Play,
                mut visit: impl FnMut(&[Vertex]),
            ) -> Result<(), Error> {
                let mut edges = Vec::new();
                self.trace(&self.costs_in(play), 1.0, &Budget::start(&self.limits), |path, _| {
                    edges.clear();
                    edges.extend(path.iter().map(|&edge| Vertex::new(edge as usize)));
                    visit(&edges);
                })?;
                Ok(())
            }

            fn costs_in(&self, play: &Play) -> Vec<Cost> {
                let cost = |edge| {
                    if play.is_free(edge) {
                        Some(1)
                    } else {
                        play.owned($owner).contains(edge).then_some(0)
                    }
                };
                (0..self.arena.slots.len()).map(Vertex::new).map(cost).collect()
            }

            /// The costs on the infinite board.
            pub(crate) fn costs_at(&self, position: &Position) -> Vec<Cost> {
                let cost = |fate| match fate {
                    Some(Fate::Free) => Some(1),
                    Some(fate) => (fate.is_open() == ($owner == Player::MAKER)).then_some(0),
                    None => None,
                };
                let mut costs: Vec<_> = self
                    .arena
                    .slots
                    .iter()
                    .map(|&slot| cost(self.arena.window.fate(slot)))
                    .collect();
                for (edge, owner) in position.claims() {
                    self.arena
                        .vertex(edge)
                        .into_iter()
                        .for_each(|at| costs[at.index()] = cost(Some(Fate::Owned(*owner))));
                }
                costs
            }

            /// The free edge of greatest potential, if any lies in a live set.
            pub(crate) fn greedy(
                &self,
                costs: &[Cost],
                lambda: &Lambda,
                budget: &Budget,
            ) -> Result<Option<Edge>, Error> {
                let free: Vec<_> =
                    (0..costs.len()).filter(|&edge| costs[edge] == Some(1)).collect();
                let edge = self.heaviest_edge(costs, lambda, &free, budget)?;
                Ok(edge.and_then(|edge| self.arena.edge(Vertex::new(edge))))
            }
        }

        impl Family for $family {
            fn census(&mut self, play: &Play) -> Result<Census, Error> {
                self.count(&self.costs_in(play), None, &Budget::start(&self.limits))
            }

            fn census_through(&mut self, play: &Play, edge: Vertex) -> Result<Census, Error> {
                self.count(&self.costs_in(play), Some(edge.index()), &Budget::start(&self.limits))
            }

            fn heaviest_of(
                &mut self,
                play: &Play,
                lambda: &Lambda,
                candidates: &[Vertex],
            ) -> Result<Option<Vertex>, Error> {
                let edges: Vec<_> = candidates
                    .iter()
                    .map(|edge| edge.index())
                    .filter(|&edge| edge < self.arena.slots.len())
                    .collect();
                let edge = self.heaviest_edge(
                    &self.costs_in(play),
                    lambda,
                    &edges,
                    &Budget::start(&self.limits),
                )?;
                Ok(edge.map(Vertex::new).or(candidates.first().copied()))
            }
        }
    };
}
pub(crate) use traced_family;
