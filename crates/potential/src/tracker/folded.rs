//! Potentials in machine integers, where they fit.

use std::cmp::Ordering;
use std::sync::Arc;

use positional_core::Vertex;

use super::Change;
use super::tournament::Scores;
use crate::Lambda;
use crate::sign::sign;

/// The most integers that a vertex may take.
const WIDEST: usize = 8;

/// λ^root is a fraction, so on a common denominator each potential is a sum of whole multiples of
/// the powers of λ below the root. For a rational λ it is one integer.
#[derive(Clone, Debug)]
pub(super) struct Folded {
    lambda: Lambda,
    /// For each number of free vertices, the power that a set counts towards, and by how much.
    weights: Arc<[(usize, i64)]>,
    /// The multiples, `width` for each vertex.
    multiples: Vec<i64>,
    width: usize,
    slack: f64,
    /// What one of a row's first integer is worth, and the factor from each to the next.
    unit: f64,
    step: f64,
}

impl Folded {
    /// Potentials of 0, if those of sets that weigh `degree` in all, with up to `rank` free vertices, will fit.
    pub(super) fn new(
        lambda: Lambda,
        vertex_count: usize,
        rank: u32,
        degree: u128,
    ) -> Option<Self> {
        let Lambda { numerator, denominator, root, .. } = lambda;
        let (folds, width) = (rank / root, root.min(rank + 1) as usize);
        let largest = u128::from(denominator.checked_pow(folds)?).checked_mul(degree.max(1))?;
        if width > WIDEST || i64::try_from(largest).is_err() {
            return None;
        }
        let weight = |fold| (numerator.pow(fold) * denominator.pow(folds - fold)) as i64;
        Some(Folded {
            lambda,
            weights: (0..=rank).map(|free| ((free % root) as usize, weight(free / root))).collect(),
            multiples: vec![0; vertex_count * width],
            width,
            slack: lambda.slack(width as u32),
            unit: 1.0 / denominator.pow(folds) as f64,
            step: lambda.value(),
        })
    }

    pub(super) fn whole(self) -> Result<Whole, Self> {
        if self.width == 1 { Ok(Whole(self)) } else { Err(self) }
    }
}

impl Scores for Folded {
    fn shift(&mut self, members: &[Vertex], change: Change) {
        for (free, sign) in [(change.from, -1), (change.to, 1)] {
            let Some((power, weight)) = free.map(|free| self.weights[free as usize]) else {
                continue;
            };
            for member in members {
                self.multiples[member.index() * self.width + power] +=
                    sign * weight * change.weight as i64;
            }
        }
    }

    #[inline]
    fn estimate(&self, vertex: Vertex) -> f64 {
        let row = &self.multiples[vertex.index() * self.width..][..self.width];
        self.unit * row.iter().rfold(0.0, |sum, &multiple| sum * self.step + multiple as f64)
    }

    #[inline]
    fn compare(&self, one: Vertex, other: Vertex) -> Ordering {
        let row = |vertex: Vertex| &self.multiples[vertex.index() * self.width..][..self.width];
        let gaps = row(one).iter().zip(row(other)).map(|(one, other)| one - other);
        let (sum, size) = gaps.clone().rfold((0.0, 0.0), |(sum, size), gap| {
            (sum * self.lambda.low + gap as f64, size * self.lambda.low + gap.abs() as f64)
        });
        if size == 0.0 {
            Ordering::Equal
        } else if f64::abs(sum) > size * self.slack {
            sum.total_cmp(&0.0)
        } else {
            sign(&self.lambda, (0..).zip(gaps.map(i128::from)))
        }
    }
}

/// The same at a rational λ, where each potential is one integer.
#[derive(Clone, Debug)]
pub(super) struct Whole(Folded);

impl Scores for Whole {
    #[inline]
    fn shift(&mut self, members: &[Vertex], change: Change) {
        let weight = |free: Option<u32>| free.map_or(0, |free| self.0.weights[free as usize].1);
        let gain = (weight(change.to) - weight(change.from)) * change.weight as i64;
        let potentials = &mut self.0.multiples[..];
        members.iter().for_each(|member| potentials[member.index()] += gain);
    }

    #[inline]
    fn estimate(&self, vertex: Vertex) -> f64 {
        self.0.unit * self.0.multiples[vertex.index()] as f64
    }

    #[inline]
    fn compare(&self, one: Vertex, other: Vertex) -> Ordering {
        self.0.multiples[one.index()].cmp(&self.0.multiples[other.index()])
    }

    #[inline]
    fn as_number(&self, vertex: Vertex) -> Option<u64> {
        Some(self.0.multiples[vertex.index()] as u64)
    }
}
