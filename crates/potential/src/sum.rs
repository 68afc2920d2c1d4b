//! One side of an inequality: whole multiples of the powers of λ, in any decimal unit.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::sign::{BigTerm, big_sign};
use crate::{Census, Lambda};

#[derive(Clone)]
pub(crate) struct Sum {
    terms: Vec<BigTerm>,
    /// The unit is ten to this power.
    exponent: i32,
}

impl Sum {
    /// The weight of `census`, times `factor`.
    pub(crate) fn of(census: &Census, factor: impl Into<BigInt>) -> Self {
        let factor = factor.into();
        let terms = census
            .totals()
            .into_iter()
            .map(|(free, total)| (free.into(), &factor * BigInt::from(total)));
        Sum { terms: terms.collect(), exponent: census.scale().exponent }
    }

    pub(crate) fn plus(mut self, census: &Census, factor: impl Into<BigInt>) -> Self {
        let mut other = Sum::of(census, factor);
        let exponent = self.exponent.min(other.exponent);
        for sum in [&mut self, &mut other].into_iter().filter(|sum| sum.exponent > exponent) {
            let shift = BigInt::from(10).pow(sum.exponent.abs_diff(exponent));
            sum.terms.iter_mut().for_each(|term| term.1 *= &shift);
        }
        self.terms.append(&mut other.terms);
        Sum { exponent, ..self }
    }

    pub(crate) fn sign(self, lambda: &Lambda) -> Ordering {
        big_sign(lambda, self.terms)
    }
}
