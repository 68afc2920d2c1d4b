//! Cyclic words with weights that no progression makes monochrome.

mod field;
mod search;

use std::sync::Arc;

use positional_core::internal::within_limit;
use positional_core::{Budget, Error, Limit, Limits};

use field::Field;
pub(crate) use search::{WeightSearch, is_prime};

/// The longest word that is listed.
pub(super) const LONGEST_WORD: usize = 1 << 17;
const MOST_WEIGHTS: usize = 64;

/// A cyclic word c of two letters, and weights w_0, w_1, ... They are *good up to e* if, for every a and every k
/// from 1 to e, the letters c(a + k·w_t) are not all equal. A [`Mirror`](super::Mirror) colours cubes by them.
///
/// ```
/// use positional_restricted::cube::GoodWeights;
///
/// assert_eq!(GoodWeights::new(&[false, false, true, true], &[0, 1, 2], Default::default())?.reach(), 3);
/// assert_eq!(GoodWeights::search(5, 1, Default::default())?.reach(), 82);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoodWeights {
    word: Word,
    weights: Vec<u64>,
    reach: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Word {
    Listed(Arc<[bool]>),
    /// The lowest bits of the powers of a generator.
    Powers(Field),
}

impl GoodWeights {
    /// Finds how far these are good, by looking at every a and k, 64 values of a at a time.
    ///
    /// # Errors
    /// Unless there are 1 to 2^17 letters and 1 to 64 weights; [`Error::Stopped`] at a limit.
    pub fn new(word: &[bool], weights: &[u64], limits: Limits) -> Result<GoodWeights, Error> {
        within_limit("the length of a word", word.len(), LONGEST_WORD)?;
        within_limit("the number of weights", weights.len(), MOST_WEIGHTS)?;
        if word.is_empty() || weights.is_empty() {
            return Err(Error::invalid("word", "empty", "it needs a letter and a weight"));
        }
        let weights = Vec::from_iter(weights.iter().map(|weight| weight % word.len() as u64));
        let reach = reach_of(word, &weights, &Budget::start(&limits))?;
        Ok(GoodWeights { word: Word::Listed(word.into()), weights, reach })
    }

    /// Berlekamp's word of length 2^p − 1, which is never listed, with the weights 0 to p. It is good up to 2^p − 2.
    ///
    /// # Errors
    /// Unless p is a prime of at most 31.
    pub fn berlekamp(p: u32) -> Result<GoodWeights, Error> {
        if p > 31 || !is_prime(p as usize) {
            return Err(Error::invalid("prime", p, "choose a prime of at most 31"));
        }
        let field = Field::new(p);
        Ok(GoodWeights {
            word: Word::Powers(field),
            weights: (0..=p.into()).collect(),
            reach: field.order() - 1,
        })
    }

    /// The best `count` weights that a search finds, for the squares modulo a prime below 2^17. The same `effort`
    /// gives the same weights, and each unit of it takes up to about half a minute.
    ///
    /// # Errors
    /// Unless `count` is from 1 to 64; [`Error::Stopped`] at a limit.
    pub fn search(count: usize, effort: u32, limits: Limits) -> Result<GoodWeights, Error> {
        if !(1..=MOST_WEIGHTS).contains(&count) {
            return Err(Error::invalid("number of weights", count, "choose one from 1 to 64"));
        }
        let mut search = WeightSearch::new(count);
        search.run(effort, u64::MAX, &Budget::start(&limits))?;
        Ok(search.best())
    }

    /// The greatest e up to which they are good.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// The weights.
    pub fn weights(&self) -> &[u64] {
        &self.weights
    }

    /// The length of the word.
    pub fn length(&self) -> u64 {
        match &self.word {
            Word::Listed(letters) => letters.len() as u64,
            Word::Powers(field) => field.order(),
        }
    }

    /// The letter at any place of the cyclic word.
    pub fn letter(&self, place: u64) -> bool {
        match &self.word {
            Word::Listed(letters) => letters[(place % self.length()) as usize],
            Word::Powers(field) => field.power(place % self.length()) & 1 == 1,
        }
    }

    /// The p of Berlekamp's word.
    pub(super) fn prime(&self) -> Option<u32> {
        if let Word::Powers(field) = self.word { Some(field.degree) } else { None }
    }
}

/// This is all that a certificate's checker trusts, so it shares nothing with the search.
fn reach_of(word: &[bool], weights: &[u64], budget: &Budget) -> Result<u64, Limit> {
    let length = word.len();
    let run_from = |start: usize| {
        (0..64).fold(0u64, |run, bit| run | u64::from(word[(start + bit) % length]) << bit)
    };
    let mut runs = Vec::from_iter((0..length).map(run_from));
    runs.extend_from_within(..);
    for k in 1..length as u64 {
        budget.spend(1)?;
        let offsets =
            Vec::from_iter(weights.iter().map(|weight| (k * weight % length as u64) as usize));
        for a in (0..length).step_by(64) {
            let first = runs[a + offsets[0]];
            let mixed = offsets.iter().fold(0, |mixed, offset| mixed | (runs[a + offset] ^ first));
            if mixed != u64::MAX {
                return Ok(k - 1);
            }
        }
    }
    Ok(length as u64 - 1)
}
