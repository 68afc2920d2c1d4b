//! Tactics that promise nothing, to try others against.

use std::collections::BTreeSet;

use positional_core::random::Words;
use positional_core::{Error, Player};

use super::Tactic;
use crate::geometry::lattice::radius_of;
use crate::{Edge, Point, Position};

/// For either side: the first free edge on a path that reaches some radius with the fewest free edges.
#[derive(Clone, Debug)]
pub struct Greedy {
    radius: usize,
}

impl Greedy {
    /// Looks as far as `radius`. A move takes at most about the size of that box.
    pub fn new(radius: usize) -> Greedy {
        Greedy { radius }
    }
}

impl Tactic for Greedy {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        let board = position.board();
        // With unit steps, a way out needs a free edge between any two boxes that no edge of Maker's joins.
        let is_bounded = board.stride() == 1 && board.odds().alpha() == 0.0;
        let radius = self.radius.min(1 << 30);
        let makers = position.claims().iter().filter(|claim| claim.1 == Player::MAKER);
        let radii = makers.map(|claim| claim.0.ends().each_ref().map(|end| radius_of(end)));
        let crossed = radii.filter(|[one, other]| one != other).map(|[one, other]| one.min(other));
        let joined = Vec::from_iter(BTreeSet::from_iter(crossed.filter(|&inner| inner < radius)));
        let still_needed = |point: &Point| {
            let from = radius_of(point).min(radius);
            let joined_beyond = joined.len() - joined.partition_point(|&inner| inner < from);
            if is_bounded { (radius - from - joined_beyond) as i64 } else { 0 }
        };
        let path = position.way_out(self.radius, |point, free| -free - still_needed(point))?;
        Ok(path.into_iter().flatten().find(|edge| position.is_free(edge)))
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}

/// For either side: a random free edge at a vertex within some radius.
#[derive(Clone, Debug)]
pub struct Random {
    radius: usize,
    words: Words,
}

impl Random {
    /// The same seed gives the same moves. A radius past 2^15 counts as that.
    pub fn new(radius: usize, seed: u64) -> Random {
        Random { radius: radius.min(1 << 15), words: Words::new(seed, &[]) }
    }

    /// The same, with a seed from your `generator`.
    pub fn from_rng(radius: usize, generator: &mut (impl rand::Rng + ?Sized)) -> Random {
        Random::new(radius, generator.next_u64())
    }
}

impl Tactic for Random {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        let board = position.board();
        let draw = |_| {
            let point: Vec<_> = (0..board.dimension())
                .map(|_| self.words.below(2 * self.radius + 1) as i32 - self.radius as i32)
                .collect();
            let neighbours = board.neighbours(&point);
            Some(Edge::new(point, neighbours.get(self.words.below(neighbours.len()))?.clone()))
        };
        Ok((0..64).filter_map(draw).find(|edge| position.is_free(edge)))
    }
}
