//! Lower bounds on HJ_C2T(n), with their grounds.

#[cfg(feature = "sat")]
mod best;
mod certificate;

use std::fmt;

use positional_core::Limit;
use positional_core::count::BigUint;

use super::mirror::{Rule, dimensions};
use super::{GoodWeights, Mirror, Witness};
pub use certificate::{BOUND_KIND, check_bound};

/// A proof that n^d has a reachable proper colouring for every d below some number, so that HJ_C2T(n) is at least
/// that. So are HJ_1/2(n) and HJ(n).
#[derive(Clone, Debug)]
pub struct LowerBound {
    side: usize,
    grounds: Grounds,
    is_exact: bool,
    stopped: Option<Limit>,
}

#[derive(Clone, Debug)]
enum Grounds {
    /// A listed word.
    Weights(GoodWeights),
    /// Berlekamp's word for this prime.
    Berlekamp(u16),
    /// The local lemma, with this many weights.
    LocalLemma(u16),
    /// A proper colouring of a narrower cube.
    Inner(Witness),
    /// A play in each dimension, from 1 up.
    Plays(Vec<Witness>),
}

/// The bound from `count` weights that are good up to `reach`. It is 1 if they are too many.
fn by_weights(side: usize, count: usize, reach: &BigUint) -> BigUint {
    dimensions(side, count, reach).into_iter().flatten().max().unwrap_or_default() + 1u8
}

impl LowerBound {
    fn new(side: usize, grounds: Grounds) -> LowerBound {
        LowerBound { side, grounds, is_exact: false, stopped: None }
    }

    /// The bound that these weights give. It is 1 if they are more than ⌈n/2⌉.
    pub fn by_weights(n: u16, weights: &GoodWeights) -> LowerBound {
        let listed = || Grounds::Weights(weights.clone());
        LowerBound::new(
            n.into(),
            weights.prime().map_or_else(listed, |p| Grounds::Berlekamp(p as u16)),
        )
    }

    /// The best bound from Berlekamp's words, for n ≥ 5: 2^p for a prime p with 2p + 1 ≤ n, and 2^(p + 1) − 2 if 2p + 2 ≤ n.
    ///
    /// ```
    /// use positional_restricted::cube::LowerBound;
    ///
    /// assert_eq!(LowerBound::berlekamp(63).unwrap().value(), (1u64 << 31).into());
    /// ```
    pub fn berlekamp(n: u16) -> Option<LowerBound> {
        let prime = (2..n.div_ceil(2)).rev().find(|&p| super::weights::is_prime(p.into()))?;
        Some(LowerBound::new(n.into(), Grounds::Berlekamp(prime)))
    }

    /// The bound from the Lovász local lemma, for n ≥ 2. It exceeds 2^(m − 1) / (3m²), where m = ⌈n/2⌉, and names no word.
    pub fn local_lemma(n: u16) -> Option<LowerBound> {
        let bounds = [n.div_ceil(2), n / 2]
            .map(|count| LowerBound::new(n.into(), Grounds::LocalLemma(count)));
        bounds.into_iter().filter(|_| n >= 2).max_by_key(LowerBound::value)
    }

    /// n.
    pub fn side(&self) -> usize {
        self.side
    }

    /// HJ_C2T(n) is at least this.
    pub fn value(&self) -> BigUint {
        let power_of_two = |exponent: u16| BigUint::from(1u8) << exponent;
        match &self.grounds {
            Grounds::Weights(weights) => {
                by_weights(self.side, weights.weights().len(), &weights.reach().into())
            }
            &Grounds::Berlekamp(p) => {
                by_weights(self.side, usize::from(p) + 1, &(power_of_two(p) - 2u8))
            }
            &Grounds::LocalLemma(count) => {
                let reach = power_of_two(count - 1) / (3 * u64::from(count).pow(2));
                by_weights(self.side, count.into(), &reach)
            }
            Grounds::Inner(inner) => (inner.colouring().cube().dimension() + 2).into(),
            Grounds::Plays(plays) => (plays.len() + 1).into(),
        }
    }

    /// What it rests on: `weights`, `berlekamp`, `local-lemma`, `inner-cube` or `plays`. All but the last use the
    /// [`Mirror`], which is this project's own argument, and unrefereed.
    pub fn method(&self) -> &'static str {
        match self.grounds {
            Grounds::Weights(_) => "weights",
            Grounds::Berlekamp(_) => "berlekamp",
            Grounds::LocalLemma(_) => "local-lemma",
            Grounds::Inner(_) => "inner-cube",
            Grounds::Plays(_) => "plays",
        }
    }

    /// Whether it rests on the [`Mirror`].
    pub fn is_ours(&self) -> bool {
        !matches!(self.grounds, Grounds::Plays(_))
    }

    /// The word and weights, if they are listed.
    pub fn weights(&self) -> Option<&GoodWeights> {
        if let Grounds::Weights(weights) = &self.grounds { Some(weights) } else { None }
    }

    /// The p of Berlekamp's word.
    pub fn prime(&self) -> Option<u16> {
        if let Grounds::Berlekamp(p) = self.grounds { Some(p) } else { None }
    }

    /// Whether a search has refuted the next dimension, so that the bound is the number. No certificate says so.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The limit that cut the search short. The bound holds all the same.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }
}

impl Mirror {
    /// The bound that its weights or inner cube give, which is above its dimension.
    pub fn lower_bound(&self) -> LowerBound {
        match &self.rule {
            Rule::Folded(weights) | Rule::Checkered(weights) => {
                LowerBound::by_weights(self.side() as u16, weights)
            }
            Rule::Inner(inner) => LowerBound::new(self.side(), Grounds::Inner(inner.clone())),
        }
    }
}

/// It prints as its grounds.
impl fmt::Display for LowerBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.grounds {
            Grounds::Weights(weights) => {
                write!(
                    f,
                    "the mirror, with the weights {:?} on a word of length {}",
                    weights.weights(),
                    weights.length()
                )
            }
            Grounds::Berlekamp(p) => write!(f, "the mirror, with Berlekamp's word for p = {p}"),
            Grounds::LocalLemma(_) => f.write_str("the mirror, with a word from the local lemma"),
            Grounds::Inner(inner) => {
                write!(f, "the mirror, with a proper colouring of {}", inner.colouring().cube())
            }
            Grounds::Plays(_) => f.write_str("a drawn play in each smaller dimension"),
        }
    }
}
