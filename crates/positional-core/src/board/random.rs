//! Seeded random boards. The same seed gives the same board in every release.

use std::convert::Infallible;

use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::{Configuration, Error, Player};

/// How an element of a board starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Anyone may claim it.
    Free,
    /// It is this player's.
    Owned(Player),
    /// It is nobody's, and cannot be claimed.
    Removed,
}

impl Fate {
    /// Whether Maker has it or may still get it.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Fate::Free | Fate::Owned(Player::MAKER))
    }
}

/// The chances of each [`Fate`], which the elements of a random board draw independently.
///
/// One word decides an element under all odds, so boards of one seed are coupled: a greater p or α,
/// or a smaller β, never harms Maker. Chances are rounded to multiples of 2^-32.
///
/// ```
/// use positional_core::random::{Odds, Words};
///
/// let board = Odds::keep(0.75)?.configuration(1000, &mut Words::new(7, &[]));
/// assert!((200..300).contains(&board.removed().len()));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Chances", into = "Chances")]
pub struct Odds(Chances);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "p, or alpha and beta")]
enum Chances {
    Keep { p: f64 },
    Deal { alpha: f64, beta: f64 },
}

fn probability(what: &'static str, value: f64) -> Result<f64, Error> {
    // Adding zero turns -0 into 0.
    let valid = (0.0..=1.0).contains(&value).then_some(value + 0.0);
    valid.ok_or_else(|| Error::invalid(what, value, "a probability must be a number from 0 to 1"))
}

impl Odds {
    /// Every element is free.
    pub const FULL: Odds = Odds(Chances::Keep { p: 1.0 });

    /// Each element stays with probability `p`, and is otherwise removed.
    ///
    /// # Errors
    /// Unless `p` is from 0 to 1.
    pub fn keep(p: f64) -> Result<Odds, Error> {
        Ok(Odds(Chances::Keep { p: probability("p", p)? }))
    }

    /// Each element starts as Maker's with probability `alpha`, and as Breaker's with `beta`.
    ///
    /// # Errors
    /// Unless both are probabilities, and their sum is at most 1.
    pub fn deal(alpha: f64, beta: f64) -> Result<Odds, Error> {
        let (alpha, beta) = (probability("alpha", alpha)?, probability("beta", beta)?);
        if alpha + beta > 1.0 || (alpha.min(beta) >= 0.5 && alpha != beta) {
            return Err(Error::invalid(
                "alpha and beta",
                format!("{alpha},{beta}"),
                "their sum must be at most 1",
            ));
        }
        Ok(Odds(Chances::Deal { alpha, beta }))
    }

    /// The p of [`Odds::keep`].
    pub fn p(self) -> Option<f64> {
        if let Chances::Keep { p } = self.0 { Some(p) } else { None }
    }

    /// The chance that an element is Maker's.
    pub fn alpha(self) -> f64 {
        if let Chances::Deal { alpha, .. } = self.0 { alpha } else { 0.0 }
    }

    /// The chance that an element is Breaker's or removed.
    pub fn beta(self) -> f64 {
        match self.0 {
            Chances::Keep { p } => 1.0 - p,
            Chances::Deal { beta, .. } => beta,
        }
    }

    /// A word below the first number is Maker's, and one below the second is open.
    #[inline]
    #[doc(hidden)]
    pub fn cutoffs(self) -> [u64; 2] {
        let scaled = |chance: f64| (chance * 4_294_967_296.0 + 0.5) as u64;
        [scaled(self.alpha()), scaled(self.alpha()).max((1 << 32) - scaled(self.beta()))]
    }

    /// The fate of an element that drew `word`.
    #[inline]
    pub fn fate(self, word: u32) -> Fate {
        match self.cutoffs().map(|cutoff| u64::from(word) < cutoff) {
            [true, _] => Fate::Owned(Player::MAKER),
            [_, true] => Fate::Free,
            _ => self.closed(),
        }
    }

    /// The fate of an element that is not open.
    pub fn closed(self) -> Fate {
        if self.p().is_some() { Fate::Removed } else { Fate::Owned(Player::BREAKER) }
    }

    /// A random initial configuration, in which each vertex in turn draws 32 bits from `words`: our
    /// [`Words`], or any other generator of `rand`'s.
    pub fn configuration(
        self,
        vertex_count: usize,
        words: &mut (impl Rng + ?Sized),
    ) -> Configuration {
        let mut drawn = vec![0; vertex_count];
        fill(words, &mut drawn);
        self.configuration_of(&drawn)
    }

    fn configuration_of(self, drawn: &[u32]) -> Configuration {
        let vertex_count = drawn.len();
        let cutoffs = self.cutoffs();
        let mut counts = [0; 2];
        let mut taken = [vec![0; vertex_count + 1], vec![0; vertex_count + 1]];
        for (vertex, &word) in drawn.iter().enumerate() {
            // Without a branch, which would be a coin toss.
            (taken[0][counts[0]], taken[1][counts[1]]) = (vertex, vertex);
            counts[0] += usize::from(u64::from(word) < cutoffs[0]);
            counts[1] += usize::from(u64::from(word) >= cutoffs[1]);
        }
        let [makers, closed] = [0, 1].map(|at| taken[at][..counts[at]].iter().copied());
        let given = Configuration::new().give(Player::MAKER, makers);
        if self.p().is_some() { given.remove(closed) } else { given.give(Player::BREAKER, closed) }
    }
}

impl TryFrom<Chances> for Odds {
    type Error = Error;

    fn try_from(chances: Chances) -> Result<Odds, Error> {
        match chances {
            Chances::Keep { p } => Odds::keep(p),
            Chances::Deal { alpha, beta } => Odds::deal(alpha, beta),
        }
    }
}

impl From<Odds> for Chances {
    fn from(odds: Odds) -> Chances {
        odds.0
    }
}

impl std::fmt::Display for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Chances::Keep { p } => write!(f, "p = {p}"),
            Chances::Deal { alpha, beta } => write!(f, "α = {alpha}, β = {beta}"),
        }
    }
}

/// An endless row of random words, any of which can be read in constant time. They are the raw
/// output of ChaCha8, keyed by a seed and a hash of a label.
///
/// It is a generator for `rand` 0.10, so that crate's distributions can draw from it.
#[derive(Clone, Debug)]
pub struct Words(ChaCha8Rng);

impl Words {
    /// The row for this seed and label. Rows of different labels are independent.
    pub fn new(seed: u64, label: &[i64]) -> Self {
        let label: Vec<u8> = label.iter().flat_map(|part| part.to_le_bytes()).collect();
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[16..].copy_from_slice(&XxHash3_128::oneshot(&label).to_le_bytes());
        Words(ChaCha8Rng::from_seed(key))
    }

    /// Goes on from the word at `index`.
    pub fn at(mut self, index: u64) -> Self {
        self.0.set_word_pos(index.into());
        self
    }

    /// The next word.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `bound`, from the next two words. It is uniform to within `bound` / 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Fills `out` with the next words.
    pub fn fill(&mut self, out: &mut [u32]) {
        fill(&mut self.0, out);
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// The row whose key is the seed alone.
    pub(crate) fn unlabelled(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Words(ChaCha8Rng::from_seed(key))
    }
}

impl TryRng for Words {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// The seed is ChaCha8's key.
impl SeedableRng for Words {
    type Seed = [u8; 32];

    fn from_seed(key: [u8; 32]) -> Self {
        Words(ChaCha8Rng::from_seed(key))
    }
}

fn fill(generator: &mut (impl Rng + ?Sized), out: &mut [u32]) {
    let mut bytes = [0; 1024];
    for chunk in out.chunks_mut(bytes.len() / 4) {
        generator.fill_bytes(&mut bytes[..4 * chunk.len()]);
        for (word, &bytes) in chunk.iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_le_bytes(bytes);
        }
    }
}
