//! Lists a board's minimal winning sets by asking whether sets of vertices hold one.

use crate::internal::Effort;
use crate::{Board, Budget, Hypergraph, Player, Vertex, VertexSet};

/// On a larger board it is not tried.
const MOST_VERTICES: usize = 256;
const MOST_SETS: usize = 1 << 12;
const MOST_STEPS: usize = 1 << 26;
/// What a question to the board counts as, beside a look at a known set.
const QUESTION_STEPS: usize = 64;

/// The minimal sets within `available`, if they are few and have few transversals.
pub(super) fn minimal_sets(
    board: &impl Board,
    player: Player,
    available: &VertexSet,
    budget: &Budget,
) -> Option<Hypergraph> {
    if board.vertex_count() > MOST_VERTICES {
        return None;
    }
    let mut probe = Probe {
        holds_set: &|vertices| board.holds_set(player, vertices),
        allowed: available.clone(),
        pinned: VertexSet::empty(board.vertex_count()),
        found: Vec::new(),
        effort: Effort::new(MOST_STEPS, Some(budget)),
        budget,
    };
    probe.list()?;
    Hypergraph::new(board.vertex_count(), probe.found).ok()
}

struct Probe<'a> {
    holds_set: &'a dyn Fn(&VertexSet) -> bool,
    allowed: VertexSet,
    pinned: VertexSet,
    found: Vec<Vec<Vertex>>,
    effort: Effort<'a>,
    budget: &'a Budget,
}

impl Probe<'_> {
    /// Finds each minimal set that holds the pinned vertices and lies within the allowed ones. Any but the first must
    /// miss some vertex of the first.
    fn list(&mut self) -> Option<()> {
        self.effort.spend(1 + self.found.len())?;
        let unpinned =
            |set: &Vec<Vertex>| set.iter().filter(|&&vertex| !self.pinned.contains(vertex)).count();
        let within =
            self.found.iter().filter(|set| set.iter().all(|&vertex| self.allowed.contains(vertex)));
        let known = within.min_by_key(|set| unpinned(set)).cloned();
        let mut set = match known {
            Some(known) => known,
            None if self.asks(&self.allowed.clone())? => self.find_another()?,
            None => return Some(()),
        };
        set.retain(|&vertex| !self.pinned.contains(vertex));
        for &vertex in &set {
            self.allowed.remove(vertex);
            self.list()?;
            self.allowed.insert(vertex);
            self.pinned.insert(vertex);
        }
        set.iter().for_each(|&vertex| self.pinned.remove(vertex));
        Some(())
    }

    fn asks(&mut self, vertices: &VertexSet) -> Option<bool> {
        self.effort.spend(QUESTION_STEPS)?;
        // A board may be slow to answer.
        self.budget.spend(0).ok()?;
        Some((self.holds_set)(vertices))
    }

    /// Whittles the allowed vertices, which hold a set, down to a minimal one.
    fn find_another(&mut self) -> Option<Vec<Vertex>> {
        let mut set = self.allowed.clone();
        for vertex in self.allowed.clone().iter() {
            set.remove(vertex);
            if !self.asks(&set)? {
                set.insert(vertex);
            }
        }
        self.found.push(set.iter().collect());
        self.found.last().filter(|_| self.found.len() <= MOST_SETS).cloned()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::random::Words;
    use crate::{Limits, Property};

    use super::*;

    #[test]
    fn it_finds_just_the_minimal_sets_that_are_available() {
        let mut words = Words::new(1, &[]);
        for _ in 0..300 {
            let count = 4 + words.below(12);
            let sets = (0..words.below(14)).map(|_| {
                BTreeSet::from_iter(
                    (0..1 + words.below(5)).map(|_| Vertex::new(words.below(count))),
                )
            });
            let sets = BTreeSet::from_iter(sets);
            let mut available = VertexSet::full(count);
            available.remove(Vertex::new(words.below(count)));
            let lies_in = |set: &BTreeSet<Vertex>, vertices: &VertexSet| {
                set.iter().all(|&vertex| vertices.contains(vertex))
            };
            let board =
                Property::new(count, |owned| sets.iter().any(|set| lies_in(set, owned))).unwrap();
            let found =
                minimal_sets(&board, Player::One, &available, &Budget::start(&Limits::default()))
                    .unwrap();
            let is_minimal = |set: &BTreeSet<Vertex>| {
                sets.iter().all(|other| other == set || !other.is_subset(set))
            };
            let expected =
                sets.iter().filter(|set| is_minimal(set) && lies_in(set, &available)).cloned();
            let found = BTreeSet::from_iter(
                found.sets().map(|set| BTreeSet::from_iter(set.iter().copied())),
            );
            assert_eq!(found, expected.collect());
        }
    }
}
