//! Van der Waerden's board, at sizes that no list can hold.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use crate::board::counter::SetCounter;
use crate::error::within_limit;
use crate::{Board, Error, Hypergraph, Play, Player, Vertex, VertexSet};

/// A count looks at so many terms at most.
const MOST_STEPS: usize = 1 << 31;
const LONGEST: usize = 1 << 12;

/// The board of [`progressions`](super::progressions), whose sets are listed only if a search needs them.
/// The potential counts them instead, in time n·k for each vertex that is taken.
///
/// ```
/// use positional_core::{Board, boards::Progressions};
///
/// assert_eq!(Progressions::new(1_000_000, 40)?.vertex_count(), 1_000_000);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Progressions {
    n: usize,
    k: usize,
    listed: Arc<OnceLock<Option<Hypergraph>>>,
}

/// A progression's first term and its step.
type Progression = (usize, usize);

impl Progressions {
    /// The `k`-term progressions in 1..=n.
    ///
    /// # Errors
    /// Unless `k` is from 2 to 4096, and `n` at most [`Hypergraph::MAX_VERTICES`].
    pub fn new(n: usize, k: usize) -> Result<Self, Error> {
        within_limit("the number of vertices", n, Hypergraph::MAX_VERTICES)?;
        if within_limit("the length of a progression that is not listed", k, LONGEST)? < 2 {
            return Err(Error::invalid("length", k, "it must be at least 2"));
        }
        Ok(Progressions { n, k, listed: Arc::default() })
    }

    fn terms(&self, (first, step): Progression) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.k).map(move |place| Vertex::new(first + place * step))
    }

    fn set_count(&self) -> usize {
        let steps = self.n.saturating_sub(1) / (self.k - 1);
        steps * self.n - (self.k - 1) * (steps * (steps + 1) / 2)
    }

    /// The greatest step of a progression that has `vertex` at this place.
    fn widest(&self, vertex: usize, place: usize) -> usize {
        let below = vertex.checked_div(place).unwrap_or(usize::MAX);
        let above = (self.n - 1 - vertex).checked_div(self.k - 1 - place).unwrap_or(usize::MAX);
        below.min(above)
    }

    fn through(&self, vertex: usize) -> impl Iterator<Item = Progression> {
        (0..self.k).flat_map(move |place| {
            (1..=self.widest(vertex, place)).map(move |step| (vertex - place * step, step))
        })
    }

    fn through_both(&self, one: usize, other: usize) -> impl Iterator<Item = Progression> {
        let (low, gap) = (one.min(other), one.abs_diff(other));
        (1..self.k).filter(move |apart| gap.is_multiple_of(*apart)).flat_map(move |apart| {
            let step = gap / apart;
            let places = (0..self.k - apart).filter(move |&place| step <= self.widest(low, place));
            places.map(move |place| (low - place * step, step))
        })
    }
}

impl SetCounter for Progressions {
    fn count(
        &self,
        holder: Player,
        play: &Play,
        through: Option<Vertex>,
    ) -> Result<Vec<(u32, BigUint)>, Error> {
        let taken_count = self.n - play.free_count();
        let cost = if through.is_some() { self.k * self.k } else { self.n * self.k };
        within_limit(
            "the work to count the progressions",
            taken_count.checked_mul(cost),
            MOST_STEPS,
        )?;
        let mut counts = vec![0; self.k + 1];
        counts[self.k] = match through {
            Some(vertex) => (0..self.k).map(|place| self.widest(vertex.index(), place)).sum(),
            None => self.set_count(),
        };
        // Each progression with a taken term is corrected once, at the first such.
        for taken in play.taken() {
            let mut correct = |progression| {
                let terms = self.terms(progression).filter(|&term| !play.is_free(term));
                if terms.clone().next() == Some(taken) {
                    counts[self.k] -= 1;
                    let is_live = terms.clone().all(|term| play.owned(holder).contains(term));
                    counts[self.k - terms.count()] += usize::from(is_live);
                }
            };
            match through {
                Some(vertex) => self.through_both(vertex.index(), taken.index()).for_each(correct),
                None => self.through(taken.index()).for_each(&mut correct),
            }
        }
        Ok((0..)
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .map(|(free, count)| (free, count.into()))
            .collect())
    }

    fn incidences(&self) -> BigUint {
        BigUint::from(self.set_count()) * self.k
    }

    /// The places of two terms fix the progression.
    fn pair_degree(&self) -> BigUint {
        (self.k * (self.k - 1) / 2).into()
    }
}

impl Board for Progressions {
    fn vertex_count(&self) -> usize {
        self.n
    }

    fn holds_set(&self, _: Player, owned: &VertexSet) -> bool {
        let members = Vec::from_iter(owned.iter().map(Vertex::index));
        let fits = |&(first, step): &Progression| first + (self.k - 1) * step < self.n;
        members.iter().enumerate().any(|(place, &first)| {
            let starts = members[place + 1..].iter().map(|&second| (first, second - first));
            starts.take_while(fits).any(|start| self.terms(start).all(|term| owned.contains(term)))
        })
    }

    fn completes_set(&self, _: Player, owned: &VertexSet, last: Vertex) -> bool {
        owned.len() >= self.k
            && self
                .through(last.index())
                .any(|start| self.terms(start).all(|term| owned.contains(term)))
    }

    fn listed(&self, _: Player) -> Option<&Hypergraph> {
        self.listed.get_or_init(|| super::progressions(self.n, self.k).ok()).as_ref()
    }

    fn counter(&self) -> Option<Arc<dyn SetCounter>> {
        Some(Arc::new(self.clone()))
    }

    fn vertex_name(&self, vertex: Vertex) -> String {
        (vertex.index() + 1).to_string()
    }

    fn find_vertex(&self, name: &str) -> Option<Vertex> {
        name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.n).map(Vertex::new)
    }

    fn picture(&self, _: &Play) -> Option<String> {
        None
    }
}
