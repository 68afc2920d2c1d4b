//! The exact sign of a sum of terms c·λ^r.
//!
//! Floats, rounded outward, settle most sums. Otherwise carrying shows whether the sum is 0, and if
//! it is not, bounds at ever higher precision must come to exclude 0. No step raises an integer to
//! an exponent of the sum, so huge sets and biases cost little.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};
use smallvec::SmallVec;

use crate::Lambda;

/// An exponent and its coefficient. The sizes of a sum's coefficients must add up to an `i128`.
pub(crate) type Term = (i64, i128);
type Terms = SmallVec<[Term; 8]>;
pub(crate) type BigTerm = (i64, BigInt);

pub(crate) fn sign(lambda: &Lambda, given: impl Iterator<Item = Term>) -> Ordering {
    let mut terms: Terms = given.collect();
    terms.sort_unstable_by_key(|term| term.0);
    terms.dedup_by(|next, kept| {
        let alike = next.0 == kept.0;
        kept.1 += if alike { next.1 } else { 0 };
        alike
    });
    terms.retain(|term| term.1 != 0);
    by_floats(lambda, &terms).unwrap_or_else(|| {
        exactly(
            lambda,
            terms.into_iter().map(|(exponent, small)| (exponent, small.into())).collect(),
        )
    })
}

/// The same for coefficients of any size.
pub(crate) fn big_sign(lambda: &Lambda, mut terms: Vec<BigTerm>) -> Ordering {
    // This leaves room to add up 2^26 of them.
    if terms.iter().all(|term| term.1.bits() <= 100) {
        return sign(
            lambda,
            terms.iter().map(|(exponent, big)| (*exponent, big.to_i128().unwrap_or(0))),
        );
    }
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|next, kept| {
        let alike = next.0 == kept.0;
        if alike {
            kept.1 += &next.1;
        }
        alike
    });
    exactly(lambda, terms)
}

/// The exponents must rise.
fn exactly(lambda: &Lambda, terms: Vec<BigTerm>) -> Ordering {
    let terms = carried(lambda, terms);
    if terms.is_empty() {
        return Ordering::Equal;
    }
    let mut bits = 128;
    loop {
        if let Some(sign) = (Fixed { bits }).sign(lambda, &terms) {
            return sign;
        }
        bits *= 2;
    }
}

/// A lower bound on the result, not negative, of the operation that gave `rounded`.
pub(crate) fn down(rounded: f64) -> f64 {
    rounded.next_down().max(0.0)
}

/// An upper bound on the result of the operation that gave `rounded`.
pub(crate) fn up(rounded: f64) -> f64 {
    rounded.next_up()
}

pub(crate) fn power(base: f64, exponent: u64, round: impl Fn(f64) -> f64) -> f64 {
    by_squaring(1.0, &base, exponent, |one, other| round(one * other))
}

fn by_squaring<T: Clone>(one: T, base: &T, exponent: u64, times: impl Fn(&T, &T) -> T) -> T {
    let Some(top) = exponent.checked_ilog2() else { return one };
    (0..top).rev().fold(base.clone(), |so_far, bit| {
        let square = times(&so_far, &so_far);
        if exponent >> bit & 1 == 1 { times(&square, base) } else { square }
    })
}

/// The sign, given bounds on the positive part and on the negative part.
fn separated<T: PartialOrd>(low: [T; 2], high: [T; 2]) -> Option<Ordering> {
    if low[0] > high[1] {
        Some(Ordering::Greater)
    } else {
        (low[1] > high[0]).then_some(Ordering::Less)
    }
}

/// The lowest power of λ is divided out, so only terms that are negligible beside it underflow.
fn by_floats(lambda: &Lambda, terms: &[Term]) -> Option<Ordering> {
    fn parts(base: f64, terms: &[Term], round: impl Fn(f64) -> f64 + Copy) -> [f64; 2] {
        let mut sums = [0.0; 2];
        for &(exponent, coefficient) in terms {
            let weight = power(base, exponent.abs_diff(terms[0].0), round);
            let sum = &mut sums[usize::from(coefficient < 0)];
            *sum = round(*sum + round(weight * round(coefficient.unsigned_abs() as f64)));
        }
        sums
    }
    if terms.is_empty() {
        return Some(Ordering::Equal);
    }
    separated(parts(lambda.low, terms, down), parts(lambda.high, terms, up))
}

/// The same sum, with no terms if and only if it is 0.
///
/// With λ^root = p/q, it rewrites q·λ^r as p·λ^(r-root) until q divides no coefficient. The powers
/// of λ below the root are independent over the rationals, so a sum is 0 only if it is so in each
/// class of exponents modulo the root. By the rational root theorem, q then divides the class's
/// highest coefficient.
fn carried(lambda: &Lambda, mut terms: Vec<BigTerm>) -> Vec<BigTerm> {
    let mut kept = Vec::new();
    while let Some((exponent, coefficient)) = terms.pop() {
        if !(&coefficient % lambda.denominator).is_zero() {
            kept.push((exponent, coefficient));
        } else if !coefficient.is_zero() {
            let carry = (
                exponent - i64::from(lambda.root),
                coefficient / lambda.denominator * lambda.numerator,
            );
            match terms.binary_search_by_key(&carry.0, |term| term.0) {
                Ok(at) => terms[at].1 += carry.1,
                Err(at) => terms.insert(at, carry),
            }
        }
    }
    kept.reverse();
    kept
}

/// Arithmetic on multiples of 2^-`bits`.
struct Fixed {
    bits: u64,
}

impl Fixed {
    fn one(&self) -> BigUint {
        BigUint::from(1u8) << self.bits
    }

    fn times(&self, one: &BigUint, other: &BigUint, upward: bool) -> BigUint {
        ((one * other) >> self.bits) + u8::from(upward)
    }

    fn power(&self, base: &BigUint, exponent: u64, upward: bool) -> BigUint {
        by_squaring(self.one(), base, exponent, |one, other| self.times(one, other, upward))
    }

    /// An upper or a lower bound on λ.
    fn bound(&self, lambda: &Lambda, upward: bool) -> BigUint {
        let scaled = |bits: u64| (BigUint::from(lambda.numerator) << bits) / lambda.denominator;
        let root = u64::from(lambda.root);
        if root <= 64 {
            return scaled(self.bits * root).nth_root(lambda.root) + u8::from(upward);
        }
        // The radicand would be too long, so bisect. The end that is returned only ever moves to
        // a point that is proven to lie on its side of λ.
        let fraction = scaled(self.bits) + u8::from(upward);
        let (mut low, mut high) = (BigUint::ZERO, self.one());
        for _ in 0..self.bits {
            let middle = (&low + &high) >> 1u8;
            if self.power(&middle, root, !upward) < fraction {
                low = middle;
            } else {
                high = middle;
            }
        }
        if upward { high } else { low }
    }

    fn sign(&self, lambda: &Lambda, terms: &[BigTerm]) -> Option<Ordering> {
        let parts = |upward: bool| {
            let base = self.bound(lambda, upward);
            let (mut sums, mut weight) = ([BigUint::ZERO; 2], self.one());
            let mut reached = terms[0].0;
            for &(exponent, ref coefficient) in terms {
                let step = self.power(&base, exponent.abs_diff(reached), upward);
                (weight, reached) = (self.times(&weight, &step, upward), exponent);
                sums[usize::from(coefficient.is_negative())] += &weight * coefficient.magnitude();
            }
            sums
        };
        separated(parts(false), parts(true))
    }
}
