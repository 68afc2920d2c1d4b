//! Potentials as counts of sets, for sets of any size and any λ.

use std::cmp::Ordering;
use std::sync::Arc;

use num_traits::PrimInt;
use positional_core::Vertex;
use smallvec::SmallVec;

use super::Change;
use super::tournament::Scores;
use crate::Lambda;
use crate::sign::sign;

/// Weights below this are dropped from an estimate; all of them together stay below `NOISE`.
const NEGLIGIBLE: f64 = 1e-280;
const NOISE: f64 = 1e-230;

/// Live sets, as `(free vertices, total weight)` in increasing order. No total may outgrow `W`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally<W>(SmallVec<[(u32, W); 4]>);

impl<W: PrimInt + Into<u128>> Tally<W> {
    #[inline]
    pub(super) fn shift(&mut self, change: Change) {
        let (counts, weight) = (&mut self.0, W::from(change.weight).expect("the totals fit"));
        let find = |counts: &[(u32, W)], free| counts.binary_search_by_key(&free, |entry| entry.0);
        if let Some(Ok(at)) = change.from.map(|free| find(counts, free)) {
            counts[at].1 = counts[at].1 - weight;
            if counts[at].1.is_zero() {
                counts.remove(at);
            }
        }
        if let Some(free) = change.to {
            match find(counts, free) {
                Ok(at) => counts[at].1 = counts[at].1 + weight,
                Err(at) => counts.insert(at, (free, weight)),
            }
        }
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = (u32, u128)> + '_ {
        self.0.iter().map(|&(free, count)| (free, count.into()))
    }
}

/// Estimates decide a comparison only if they are further apart than their errors; otherwise the
/// tallies decide it exactly.
#[derive(Clone, Debug)]
pub(super) struct Tallied<W> {
    lambda: Lambda,
    powers: Arc<[f64]>,
    slack: f64,
    tallies: Vec<Tally<W>>,
    estimates: Vec<f64>,
}

impl<W: Clone + Default> Tallied<W> {
    /// Potentials of 0, for sets with up to `rank` free vertices.
    pub(super) fn new(lambda: Lambda, vertex_count: usize, rank: u32) -> Self {
        let powers = std::iter::successors(Some(1.0), |power| Some(power * lambda.low));
        Tallied {
            lambda,
            powers: powers.take(rank as usize + 1).take_while(|&p| p > NEGLIGIBLE).collect(),
            slack: lambda.slack(rank),
            tallies: vec![Tally::default(); vertex_count],
            estimates: vec![0.0; vertex_count],
        }
    }
}

impl<W: PrimInt + Into<u128>> Scores for Tallied<W> {
    fn shift(&mut self, members: &[Vertex], change: Change) {
        for vertex in members {
            let tally = &mut self.tallies[vertex.index()];
            tally.shift(change);
            self.estimates[vertex.index()] = tally.0.iter().fold(0.0, |sum, &(free, count)| {
                sum + count.to_f64().unwrap_or(0.0) * self.powers.get(free as usize).unwrap_or(&0.0)
            });
        }
    }

    fn estimate(&self, vertex: Vertex) -> f64 {
        self.estimates[vertex.index()]
    }

    fn compare(&self, one: Vertex, other: Vertex) -> Ordering {
        let [left, right] = [one, other].map(|vertex| self.estimates[vertex.index()]);
        if (left - right).abs() > (left + right) * self.slack + NOISE {
            return left.total_cmp(&right);
        }
        let [one, other] = [one, other].map(|vertex| &self.tallies[vertex.index()]);
        if one == other {
            return Ordering::Equal;
        }
        let gains = one.counts().map(|(free, count)| (free.into(), count as i128));
        let losses = other.counts().map(|(free, count)| (free.into(), -(count as i128)));
        sign(&self.lambda, gains.chain(losses))
    }
}
