//! The reasons behind Lehman's theorem: Maker's two trees, or the pebbles that rule them out.

use std::collections::VecDeque;

use positional_core::internal::Wiring;
use positional_core::{Budget, Limit, Play, Player};

use crate::classes::Classes;
use crate::lehman::Switching;
use crate::pebbles::Pebbles;

impl<'a> Switching<'a> {
    pub(crate) fn wiring(self) -> Wiring<'a> {
        let Switching { vertex_count, edges, terminals } = self;
        Wiring::Edges { vertex_count, edges, terminals }
    }

    /// For Maker, the tree of each free edge, or 0. For Breaker, the end whose pebble covers it, or 0 if it
    /// lies in a rigid part.
    pub(crate) fn labels(self, play: &Play, budget: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        let mut owned = self.contracted(play);
        let ends = |edge: usize| self.edges[edge].map(|end| owned.root(end));
        let edges = Vec::from_iter(play.free().map(|edge| edge.index()).map(ends));
        let mut pebbles = Pebbles::new(owned, self.vertex_count);
        let mut kept = Vec::new();
        for (edge, &ends) in edges.iter().enumerate() {
            let before = pebbles.spare;
            pebbles.insert(ends);
            if pebbles.spare < before {
                kept.push(edge);
            }
        }
        Ok(match (play.mover(), self.spare(&mut pebbles)) {
            (Player::BREAKER, ..=2) => {
                if let Some([source, _]) = self.terminals {
                    let mut root = |vertex| pebbles.classes.root(vertex);
                    let rigid = root(source);
                    kept.retain(|&edge| edges[edge].iter().all(|&end| root(end) == rigid));
                }
                Forests::split(self.vertex_count, &edges, &kept, budget)?
            }
            (Player::MAKER, 4..) => {
                let label = |ends: &[u32; 2]| match ends.map(|end| pebbles.classes.root(end)) {
                    [one, other] if one == other => 0,
                    [one, other] if pebbles.take_edge(one, other) => 1,
                    _ => 2,
                };
                Some(edges.iter().map(label).collect())
            }
            _ => None,
        })
    }
}

/// Two forests, kept as links to parents, which grow by Edmonds's augmenting exchanges.
struct Forests<'a> {
    edges: &'a [[u32; 2]],
    labels: Vec<u32>,
    /// For each forest and vertex, the edge to its parent.
    ups: [Vec<Option<usize>>; 2],
    /// An exchange changes no forest's components.
    components: [Classes; 2],
}

impl<'a> Forests<'a> {
    fn split(
        vertex_count: usize,
        edges: &'a [[u32; 2]],
        kept: &[usize],
        budget: &Budget,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let mut forests = Forests {
            edges,
            labels: vec![0; edges.len()],
            ups: [0; 2].map(|_| vec![None; vertex_count]),
            components: [0; 2].map(|_| Classes::new(vertex_count)),
        };
        for &edge in kept {
            budget.spend(1)?;
            if !forests.add(edge) {
                return Ok(None);
            }
        }
        Ok(Some(forests.labels))
    }

    /// Searches breadth first, as only a shortest chain of exchanges leaves forests.
    fn add(&mut self, new: usize) -> bool {
        let mut displacers = rustc_hash::FxHashMap::from_iter([(new, new)]);
        let mut pending = VecDeque::from([new]);
        while let Some(edge) = pending.pop_front() {
            let [one, other] = self.edges[edge];
            let others =
                [0, 1].into_iter().filter(|&forest| self.labels[edge] as usize != forest + 1);
            let others = Vec::from_iter(others);
            if let Some(&forest) =
                others.iter().find(|&&forest| self.components[forest].join(one, other))
            {
                let displacer = |edge: &usize| (*edge != new).then(|| displacers[edge]);
                self.shift(&Vec::from_iter(std::iter::successors(Some(edge), displacer)), forest);
                return true;
            }
            for rival in others.into_iter().flat_map(|forest| self.cycle(forest, edge)) {
                displacers.entry(rival).or_insert_with(|| {
                    pending.push_back(rival);
                    edge
                });
            }
        }
        false
    }

    /// Moves the first edge of `chain` to `forest`, and each other one to where the one before it was.
    fn shift(&mut self, chain: &[usize], forest: usize) {
        let mut label = forest as u32 + 1;
        for &edge in chain {
            if let Some(old) = self.labels[edge].checked_sub(1) {
                for end in self.edges[edge] {
                    self.ups[old as usize][end as usize].take_if(|up| *up == edge);
                }
            }
            std::mem::swap(&mut self.labels[edge], &mut label);
        }
        for &edge in chain {
            // Reversing the path to the root lets an end take a new parent.
            let ups = &mut self.ups[self.labels[edge] as usize - 1];
            let (mut vertex, mut up) = (self.edges[edge][1], edge);
            while let Some(old) = ups[vertex as usize].replace(up) {
                (vertex, up) = (far_end(self.edges[old], vertex), old);
            }
        }
    }

    /// The path in `forest` between the ends of `edge`.
    fn cycle(&self, forest: usize, edge: usize) -> Vec<usize> {
        let [mut one, mut other] = self.edges[edge].map(|mut vertex| {
            let mut path = Vec::new();
            while let Some(up) = self.ups[forest][vertex as usize] {
                path.push(up);
                vertex = far_end(self.edges[up], vertex);
            }
            path
        });
        while one.pop_if(|up| other.last() == Some(up)).is_some() {
            other.pop();
        }
        [one, other].concat()
    }
}

fn far_end([one, other]: [u32; 2], near: u32) -> u32 {
    if one == near { other } else { one }
}
