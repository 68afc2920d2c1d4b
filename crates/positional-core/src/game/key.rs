use smallvec::SmallVec;
use twox_hash::XxHash3_128;

/// A string of bits that identifies a state, so that a search can merge equal ones.
///
/// ```
/// let mut key = positional_core::KeyBuf::new();
/// key.push(17);
/// key.push_bits(0b101, 3);
/// assert!(key.exact().is_some());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyBuf {
    words: SmallVec<[u64; 2]>,
    len: u32,
}

impl KeyBuf {
    /// The empty string.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the string.
    #[inline]
    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }

    /// Appends a number. Different sequences of numbers give different strings, and a small number
    /// takes few bits.
    #[inline]
    pub fn push(&mut self, number: u64) {
        // The length in unary, then the bits below the leading one.
        let length = u64::BITS - number.leading_zeros();
        self.push_bits(0, length);
        self.push_bits(1, 1);
        self.push_bits(number, length.saturating_sub(1));
    }

    /// Appends the lowest `bits` bits of `value`, at most 64. Use it for fields of a fixed width.
    #[inline]
    pub fn push_bits(&mut self, value: u64, bits: u32) {
        let bits = bits.min(64);
        if bits == 0 {
            return;
        }
        let (value, used) = (value & (u64::MAX >> (64 - bits)), self.len % 64);
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= value << used;
                if used + bits > 64 {
                    self.words.push(value >> (64 - used));
                }
            }
            _ => self.words.push(value),
        }
        self.len += bits;
    }

    /// The string as a number below 2^127, if it has at most 126 bits. Different strings give
    /// different numbers.
    #[inline]
    pub fn exact(&self) -> Option<u128> {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        (self.len <= 126).then(|| 1 << self.len | word(1) << 64 | word(0))
    }

    /// A 128-bit hash (XXH3) of the string, for those that are too long to be [`KeyBuf::exact`].
    pub fn hashed(&self) -> u128 {
        let mut bytes = SmallVec::<[u8; 128]>::from_slice(&self.len.to_le_bytes());
        self.words.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
        XxHash3_128::oneshot(&bytes)
    }

    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    /// The memory that the string takes, in bytes.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        size_of::<Self>() + if self.words.spilled() { 8 * self.words.capacity() } else { 0 }
    }
}

/// A 128-bit hash (XXH3) of up to 16 words, for an engine whose keys do not fit.
#[inline]
pub fn hash_words(words: &[u64]) -> u128 {
    let mut bytes = [[0; 8]; 16];
    for (chunk, word) in bytes.iter_mut().zip(words) {
        *chunk = word.to_le_bytes();
    }
    XxHash3_128::oneshot(bytes[..words.len()].as_flattened())
}

/// The same of any number of words. Files hold such hashes, so it must never change.
pub fn hash_all(words: impl IntoIterator<Item = u64>) -> u128 {
    XxHash3_128::oneshot(&Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes)))
}
