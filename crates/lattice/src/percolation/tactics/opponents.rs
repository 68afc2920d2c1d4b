//! Tactics that promise nothing, to try others against.

use positional_core::random::Words;
use positional_core::{Error, Player};

use super::Tactic;
use crate::{Edge, Position};

/// For either side: the first free edge on a path that reaches some radius with the fewest free edges.
#[derive(Clone, Debug)]
pub struct Greedy {
    radius: usize,
}

impl Greedy {
    /// Looks as far as `radius`. A move takes about the size of that box.
    pub fn new(radius: usize) -> Greedy {
        Greedy { radius }
    }
}

impl Tactic for Greedy {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        let path = position.way_out(self.radius, |_, free| -free)?;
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
