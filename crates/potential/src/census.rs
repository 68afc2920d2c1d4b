use std::collections::BTreeMap;
use std::f64::consts::LOG2_10;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use positional_core::Error;
use positional_core::internal::{Scale, Weights};

use crate::sign::Term;

/// Live sets, counted by the number of free vertices in each. It gives their weight for every λ.
///
/// ```
/// use positional_potential::Census;
///
/// let census = Census::from_counts([(2, 1), (3, 2), (2, 1)])?;
/// assert_eq!(census.counts(), [(2, 2), (3, 2)]);
/// assert_eq!(census.weight(0.5), 0.75);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Census {
    counts: Vec<(u32, u64)>,
    /// Present where the counts do not tell all: the sets have weights, or are too many.
    exact: Option<Box<Exact>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Exact {
    /// Beside each count, the weight of those sets in the scale's unit.
    totals: Vec<BigUint>,
    scale: Scale,
}

impl Census {
    /// The census with, for each `(r, count)`, that many sets of r free vertices.
    ///
    /// # Errors
    /// If the counts add up to more than `u64::MAX`. [`Census::from_big_counts`] takes any.
    pub fn from_counts(counts: impl IntoIterator<Item = (u32, u64)>) -> Result<Self, Error> {
        let (mut merged, mut total) = (BTreeMap::new(), 0u64);
        for (free, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            total = total.checked_add(count).ok_or_else(|| Error::TooLarge {
                what: "the number of live sets".to_owned(),
                limit: u64::MAX,
            })?;
            *merged.entry(free).or_insert(0) += count;
        }
        Ok(Census { counts: merged.into_iter().collect(), exact: None })
    }

    /// The same for counts of any size.
    ///
    /// ```
    /// use positional_core::count::binomial;
    /// use positional_potential::{Census, Criterion};
    ///
    /// // Breaker keeps Maker from a clique on 13 of 256 vertices, which has 78 edges.
    /// let cliques = Census::from_big_counts([(78, binomial(256, 13))]);
    /// assert!(Criterion::from_census(&cliques, 1, 1, 0)?.holds());
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    pub fn from_big_counts(counts: impl IntoIterator<Item = (u32, BigUint)>) -> Self {
        let mut merged = BTreeMap::<u32, BigUint>::new();
        for (free, count) in counts.into_iter().filter(|(_, count)| !count.is_zero()) {
            *merged.entry(free).or_default() += count;
        }
        let counts = merged
            .iter()
            .map(|(&free, count)| (free, count.to_u64().unwrap_or(u64::MAX)))
            .collect();
        let is_small = merged.values().sum::<BigUint>().to_u64().is_some();
        let exact = (!is_small).then(|| {
            Box::new(Exact { totals: merged.into_values().collect(), scale: Scale::PLAIN })
        });
        Census { counts, exact }
    }

    /// The census with, for each `(r, count, weight)`, that many sets of r free vertices, each of this weight.
    ///
    /// # Errors
    /// If the weights are not as [`Hypergraph::with_weights`](positional_core::Hypergraph::with_weights) asks.
    pub fn from_weighted_counts(
        counts: impl IntoIterator<Item = (u32, impl Into<BigUint>, f64)>,
    ) -> Result<Self, Error> {
        let counts = Vec::from_iter(
            counts.into_iter().map(|(free, count, weight)| (free, count.into(), weight)),
        );
        let weights = Weights::new(counts.iter().map(|entry| entry.2).collect())?;
        let entries = counts.into_iter().zip(weights.multiples);
        let entries = entries.map(|((free, count, _), multiple)| {
            (free, count.to_u64().unwrap_or(u64::MAX), count * multiple)
        });
        Ok(Census::weighted(entries, weights.scale))
    }

    /// From entries of a number of free vertices, a count, and the total weight in the unit of `scale`.
    pub(crate) fn weighted(
        entries: impl IntoIterator<Item = (u32, u64, BigUint)>,
        scale: Scale,
    ) -> Self {
        let mut merged = BTreeMap::<u32, (u64, BigUint)>::new();
        for (free, count, total) in entries.into_iter().filter(|entry| entry.1 > 0) {
            let entry = merged.entry(free).or_default();
            entry.0 = entry.0.saturating_add(count);
            entry.1 += total;
        }
        let (counts, totals) =
            merged.into_iter().map(|(free, (count, total))| ((free, count), total)).unzip();
        Census { counts, exact: Some(Box::new(Exact { totals, scale })) }
    }

    /// The census of listed sets, each given by its index and its number of free vertices.
    pub(crate) fn of_sets(
        live: impl Iterator<Item = (usize, u32)>,
        weights: Option<&Weights>,
    ) -> Result<Self, Error> {
        match weights {
            None => Census::from_counts(live.map(|(_, free)| (free, 1))),
            Some(weights) => Ok(Census::weighted(
                live.map(|(set, free)| (free, 1, weights.multiples[set].into())),
                weights.scale,
            )),
        }
    }

    /// Each `(r, count)` with a count above 0, in increasing order of r. A count stops at `u64::MAX`.
    pub fn counts(&self) -> &[(u32, u64)] {
        &self.counts
    }

    /// The number of sets, or `u64::MAX` if they are more.
    pub fn set_count(&self) -> u64 {
        self.counts.iter().fold(0, |sum, &(_, count)| sum.saturating_add(count))
    }

    /// The sum of `lambda`^r over the sets, each times its own weight. It is rounded, and may underflow to 0
    /// or overflow. To decide anything, use [`Lambda::compare`](crate::Lambda::compare).
    pub fn weight(&self, lambda: f64) -> f64 {
        self.total(lambda, |free| lambda.powf(free.into()))
    }

    /// The same, with `power` for the powers of `lambda`, or a constant times them.
    pub(crate) fn total(&self, lambda: f64, power: impl Fn(u32) -> f64) -> f64 {
        let Some(exact) = &self.exact else {
            return self
                .counts
                .iter()
                .fold(0.0, |sum, &(free, count)| sum + count as f64 * power(free));
        };
        let term = |free: u32, total: &BigUint| {
            let plain = in_units(total, exact.scale.exponent) * power(free);
            if plain.is_normal() {
                return plain;
            }
            // One factor is out of a float's range, though the product need not be.
            let shift = total.bits().saturating_sub(64);
            let size = in_units(&(total >> shift), 0).log2()
                + shift as f64
                + f64::from(exact.scale.exponent) * LOG2_10;
            (size + power(0).log2() + f64::from(free) * lambda.log2()).exp2()
        };
        self.counts
            .iter()
            .zip(&exact.totals)
            .fold(0.0, |sum, (&(free, _), total)| sum + term(free, total))
    }

    pub(crate) fn scale(&self) -> Scale {
        self.exact.as_ref().map_or(Scale::PLAIN, |exact| exact.scale)
    }

    /// For each number of free vertices, the weight of those sets in the scale's unit.
    pub(crate) fn totals(&self) -> Vec<(u32, BigUint)> {
        match &self.exact {
            Some(exact) => {
                self.counts.iter().map(|entry| entry.0).zip(exact.totals.iter().cloned()).collect()
            }
            None => self.counts.iter().map(|&(free, count)| (free, count.into())).collect(),
        }
    }

    /// The weight times `factor`, unless that needs more than the counts.
    pub(crate) fn small_terms(&self, factor: i128) -> Option<impl Iterator<Item = Term> + '_> {
        let terms =
            self.counts.iter().map(move |&(free, count)| (free.into(), factor * i128::from(count)));
        self.exact.is_none().then_some(terms)
    }

    /// One set with `free` vertices, that weighs so many of this census's units.
    pub(crate) fn one_set(&self, free: u32, units: impl Into<BigUint>) -> Census {
        Census::weighted([(free, 1, units.into())], self.scale())
    }

    /// One with the least weight that these sets may have. No completed set weighs less.
    pub(crate) fn lightest(&self, free: u32) -> Census {
        self.one_set(free, self.scale().lightest)
    }

    /// One with the greatest.
    pub(crate) fn heaviest(&self, free: u32) -> Census {
        self.one_set(free, self.scale().heaviest)
    }
}

/// The float that is nearest to `units` times ten to the `exponent`.
pub(crate) fn in_units(units: &BigUint, exponent: i32) -> f64 {
    format!("{units}e{exponent}").parse().expect("it is a number")
}
