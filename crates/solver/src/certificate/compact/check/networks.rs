//! The rules `links`, `exchange` and `lehman`, for boards on a graph.

use std::ops::Range;

use positional_core::internal::{Bits, Wiring};
use positional_core::{Play, Player, Vertex};

use super::Verdict;
use super::course::Course;
use super::steps::Numbers;

/// Links nest at most this deep.
const DEEPEST: usize = 256;

/// The parts that some edges join.
#[derive(Clone)]
pub(crate) struct Parts(Vec<u32>);

impl Parts {
    pub(crate) fn new(count: usize) -> Self {
        Parts((0..count as u32).collect())
    }

    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub(crate) fn join(&mut self, ends: [u32; 2]) {
        let [one, other] = ends.map(|end| self.root(end));
        self.0[one as usize] = other;
    }
}

/// A position as its owner sees it. A *point* is a vertex, or a side, whose numbers follow the vertices'.
pub(crate) struct Groups<'a, const N: usize> {
    play: &'a Play,
    course: &'a Course<N>,
    sides: Range<u32>,
    /// For each point, the one that stands for its group; for each of those, the ones that it touches.
    roots: Vec<u32>,
    touching: Vec<Vec<u32>>,
    /// Whether a chain of the owner's may pass through each point.
    conducting: Vec<bool>,
}

impl<'a, const N: usize> Groups<'a, N> {
    pub(crate) fn new(
        wiring: Wiring<'_>,
        play: &'a Play,
        owner: Player,
        course: &'a Course<N>,
    ) -> Verdict<Self> {
        let Wiring::Vertices { edges, sides } = wiring else {
            return Err("the board has no sides to join");
        };
        let (sets, count) = (sides[owner.index()], play.vertex_count());
        let sides = count as u32..(count + sets.len()) as u32;
        let borders = sets.iter().zip(sides.clone()).flat_map(|(side, point)| {
            side.iter().map(move |vertex| [vertex.index() as u32, point])
        });
        let edges = Vec::from_iter(edges.iter().copied().chain(borders));
        // A chain may run along a side if there is only one other to reach.
        let conducts = |&point: &u32| match sides.contains(&point) {
            true => sides.len() == 2,
            false => play.owned(owner).contains(Vertex::new(point as usize)),
        };
        let mut parts = Parts::new(sides.end as usize);
        edges.iter().filter(|ends| ends.iter().all(conducts)).for_each(|&ends| parts.join(ends));
        let roots = Vec::from_iter((0..sides.end).map(|point| parts.root(point)));
        let mut touching = vec![Vec::new(); roots.len()];
        for [one, other] in edges.iter().map(|ends| ends.map(|end| roots[end as usize])) {
            touching[one as usize].push(other);
            touching[other as usize].push(one);
        }
        let conducting = (0..sides.end).map(|point| conducts(&point)).collect();
        Ok(Groups { play, course, sides, roots, touching, conducting })
    }

    fn is_owned(&self, point: u32) -> bool {
        point < self.sides.start && self.conducting[point as usize]
    }

    fn free_cell(&self, point: u32) -> Option<usize> {
        self.course.cell(point).filter(|_| self.play.is_free(Vertex::new(point as usize)))
    }

    fn touch(&self, ends: [u32; 2]) -> bool {
        let [one, other] = ends.map(|point| self.roots[point as usize]);
        one == other || self.touching[one as usize].contains(&other)
    }

    /// The free cells, and the sides as bits, that `vertex` touches: itself, or through the owner's stones.
    pub(crate) fn reach(&self, vertex: u32) -> Verdict<(Bits<N>, u32)> {
        self.free_cell(vertex).ok_or("both vertices must be free")?;
        let near = &self.touching[vertex as usize];
        let groups = near.iter().filter(|&&point| self.conducting[point as usize]);
        let points =
            || near.iter().chain(groups.clone().flat_map(|&group| &self.touching[group as usize]));
        let is_reached = |side: &u32| points().any(|&point| point == self.roots[*side as usize]);
        let sides =
            self.sides.clone().filter(is_reached).map(|side| 1 << (side - self.sides.start)).sum();
        Ok((points().filter_map(|&point| self.free_cell(point)).collect(), sides))
    }

    /// Whether `spare` would serve the owner as well as `own`.
    pub(crate) fn check_exchange(&self, [spare, own]: [u32; 2]) -> Verdict<()> {
        let ((offered, offered_sides), (needed, needed_sides)) =
            (self.reach(spare)?, self.reach(own)?);
        let pair = [spare, own].into_iter().filter_map(|vertex| self.free_cell(vertex)).collect();
        let serves = needed.is_within(offered | pair) && needed_sides & !offered_sides == 0;
        if serves {
            Ok(())
        } else {
            Err("the first vertex does not reach all that the second does")
        }
    }

    /// Reads a hub and its links to the owner's sides, and gives the cells that they need.
    pub(crate) fn links(&self, numbers: &mut dyn Numbers) -> Verdict<Bits<N>> {
        let hub = numbers.number()?;
        if self.sides.is_empty() || !self.is_owned(hub) {
            return Err("the hub must be the owner's, who must have sides");
        }
        let mut needs = Bits::NONE;
        for side in self.sides.clone() {
            let carrier = self.link([hub, side], numbers, 0)?;
            if carrier.meets(needs) {
                return Err("the links to two sides share a cell");
            }
            needs |= carrier;
        }
        Ok(needs)
    }

    /// Reads a link that holds although the opponent moves first, and gives its carrier.
    fn link(
        &self,
        [start, end]: [u32; 2],
        numbers: &mut dyn Numbers,
        depth: usize,
    ) -> Verdict<Bits<N>> {
        if depth > DEEPEST {
            return Err("the links nest too deeply");
        }
        let route_count = numbers.number()?;
        if route_count == 0 {
            let touch = self.touch([start, end]);
            return if touch { Ok(Bits::NONE) } else { Err("two points of a link do not touch") };
        }
        let (mut carrier, mut spoilers) = (Bits::NONE, Bits::ALL);
        for _ in 0..route_count {
            let middle = numbers.number()?;
            let cell = self.free_cell(middle);
            if cell.is_none() && !self.is_owned(middle) {
                return Err("a link passes through a vertex that is neither free nor the owner's");
            }
            let first = self.link([start, middle], numbers, depth + 1)?;
            let second = self.link([middle, end], numbers, depth + 1)?;
            if first.meets(second) {
                return Err("the halves of a link share a cell");
            }
            let needs = first | second | cell.map_or(Bits::NONE, Bits::of);
            carrier |= needs;
            spoilers &= if cell.is_some() { needs } else { Bits::NONE };
        }
        if spoilers.is_empty() { Ok(carrier) } else { Err("one move spoils every route of a link") }
    }
}

/// Reads a label for each free edge, and checks that the player who is not to move wins.
pub(crate) fn lehman(wiring: Wiring<'_>, play: &Play, numbers: &mut dyn Numbers) -> Verdict<()> {
    let Wiring::Edges { vertex_count, edges, terminals } = wiring else {
        return Err("the board is no graph's edges");
    };
    let mut owned = Parts::new(vertex_count);
    play.owned(Player::MAKER).iter().for_each(|edge| owned.join(edges[edge.index()]));
    let mut labelled = [Vec::new(), Vec::new(), Vec::new()];
    for edge in play.free() {
        labelled
            .get_mut(numbers.number()? as usize)
            .ok_or("a label is not 0, 1 or 2")?
            .push(edges[edge.index()]);
    }
    let with = |label: usize| {
        let mut parts = owned.clone();
        labelled[label].iter().for_each(|&ends| parts.join(ends));
        parts
    };
    if play.mover() == Player::BREAKER {
        let targets = terminals.map_or_else(|| (0..vertex_count as u32).collect(), Vec::from);
        let points =
            Vec::from_iter(labelled[1..].iter().flatten().flatten().copied().chain(targets));
        let spans =
            |mut tree: Parts| points.iter().all(|&point| tree.root(point) == tree.root(points[0]));
        return if spans(with(1)) && spans(with(2)) {
            Ok(())
        } else {
            Err("a tree does not span its part")
        };
    }
    let mut parts = with(0);
    let mut exits = vec![0; vertex_count];
    for (label, end) in [(1, 0), (2, 1)] {
        labelled[label].iter().for_each(|ends| exits[parts.root(ends[end]) as usize] += 1);
    }
    let is_short = match terminals.map(|ends| ends.map(|end| parts.root(end) as usize)) {
        Some([source, sink]) => {
            source != sink
                && exits[source] + exits[sink] == 0
                && exits.iter().all(|&count| count <= 2)
        }
        None => {
            let part_count =
                (0..vertex_count as u32).filter(|&vertex| parts.root(vertex) == vertex).count();
            exits.iter().sum::<usize>() + 4 <= 2 * part_count
        }
    };
    if is_short { Ok(()) } else { Err("the parts leave room for two trees") }
}
