//! Several bitboards side by side, so that all the moves of a node are judged at once.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A vector of bitboards. A plain word is a vector of one.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Word;
    const COUNT: usize;

    /// Calls `work` in a function that is compiled for these lanes' instructions. They reach only
    /// the code that is inlined there, so the closure and its callees need `#[inline(always)]`.
    fn enabled<R>(work: impl FnOnce() -> R) -> R;
    fn splat(word: Self::Word) -> Self;
    /// Reads the first `COUNT` words.
    fn load(words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);
    /// Wraps, as does `minus`.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The lesser, read as signed numbers.
    fn least(self, other: Self) -> Self;
    /// The number of set bits.
    fn count(self) -> Self;
    /// A small number times `weight`. Only the low 32 bits of the result mean anything.
    fn times(self, weight: i32) -> Self;
    /// All ones in the lanes that are zero, and zero elsewhere.
    fn where_zero(self) -> Self;
    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u64;
}

/// One bitboard.
pub(crate) trait Word:
    Lanes<Word = Self> + Default + Eq + Send + Sync + Into<u128> + 'static
{
    const ZERO: Self;
    const ONE: Self;

    fn truncate(wide: u128) -> Self;
    fn low_bits(self) -> i32;
    fn lowest_bit_index(self) -> u32;
}

macro_rules! word {
    ($unsigned:ty, $signed:ty) => {
        impl Lanes for $unsigned {
            type Word = Self;
            const COUNT: usize = 1;

            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            #[inline(always)]
            fn splat(word: Self) -> Self {
                word
            }
            #[inline(always)]
            fn load(words: &[Self]) -> Self {
                words[0]
            }
            #[inline(always)]
            fn store(self, words: &mut [Self]) {
                words[0] = self;
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                (self as $signed).min(other as $signed) as Self
            }
            #[inline(always)]
            fn count(self) -> Self {
                self.count_ones().into()
            }
            #[inline(always)]
            fn times(self, weight: i32) -> Self {
                ((self as i32).wrapping_mul(weight) as u32).into()
            }
            #[inline(always)]
            fn where_zero(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }
            #[inline(always)]
            fn zero_lanes(self) -> u64 {
                (self == 0).into()
            }
        }

        impl Word for $unsigned {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }
            #[inline(always)]
            fn low_bits(self) -> i32 {
                self as i32
            }
            #[inline(always)]
            fn lowest_bit_index(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64, i64);
word!(u128, i128);

/// Runs `$body` for each group of lanes that has a bit in `$wanted`, with `$first` as its first
/// lane. It is a macro because a closure would not inherit the caller's instruction set.
macro_rules! for_lanes {
    ($lanes:ty, $width:expr, $wanted:expr, |$first:ident| $body:block) => {
        if <$lanes>::COUNT == 1 {
            let mut rest: u64 = $wanted;
            while rest != 0 {
                let $first = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                $body
            }
        } else {
            for group in 0..($width as usize).div_ceil(<$lanes>::COUNT) {
                let $first = group * <$lanes>::COUNT;
                if $wanted >> $first & ((1 << <$lanes>::COUNT) - 1) != 0 $body
            }
        }
    };
}
pub(crate) use for_lanes;
