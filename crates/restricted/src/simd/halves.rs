//! Lanes of 128 bits, made of two vectors of 64-bit lanes.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::lanes::Lanes;

/// A vector whose shifts by 64 or more give zero.
pub(super) trait Half: Lanes<Word = u64> {
    /// The low and the high halves of the first `COUNT` words.
    fn load_pairs(words: &[u128]) -> (Self, Self);
    fn store_pairs(low: Self, high: Self, words: &mut [u128]);
}

/// The low halves, then the high ones.
#[derive(Clone, Copy)]
pub(super) struct Halves<V>(V, V);

macro_rules! operator {
    ($name:ident $(<$other:ty>)?, $method:ident, |$a:ident $(, $b:ident)?| $body:expr) => {
        impl<V: Half> $name$(<$other>)? for Halves<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self;
                $body
            }
        }
    };
}

operator!(BitAnd<Self>, bitand, |a, b| Halves(a.0 & b.0, a.1 & b.1));
operator!(BitOr<Self>, bitor, |a, b| Halves(a.0 | b.0, a.1 | b.1));
operator!(BitXor<Self>, bitxor, |a, b| Halves(a.0 ^ b.0, a.1 ^ b.1));
operator!(Not, not, |a| Halves(!a.0, !a.1));
// Of the two shifts that cross between the halves, the one that does not apply wraps past 64.
operator!(Shl<u32>, shl, |a, n| Halves(
    a.0 << n,
    a.1 << n | a.0 >> 64u32.wrapping_sub(n) | a.0 << n.wrapping_sub(64)
));
operator!(Shr<u32>, shr, |a, n| Halves(
    a.0 >> n | a.1 << 64u32.wrapping_sub(n) | a.1 >> n.wrapping_sub(64),
    a.1 >> n
));

impl<V: Half> Lanes for Halves<V> {
    type Word = u128;
    const COUNT: usize = V::COUNT;

    #[inline(always)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        V::enabled(work)
    }
    #[inline(always)]
    fn splat(word: u128) -> Self {
        Halves(V::splat(word as u64), V::splat((word >> 64) as u64))
    }
    #[inline(always)]
    fn load(words: &[u128]) -> Self {
        let (low, high) = V::load_pairs(words);
        Halves(low, high)
    }
    #[inline(always)]
    fn store(self, words: &mut [u128]) {
        V::store_pairs(self.0, self.1, words);
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0.plus(other.0);
        let carry = (self.0 & other.0 | (self.0 | other.0) & !low) >> 63;
        Halves(low, self.1.plus(other.1).plus(carry))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        !(!self).plus(other)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        // The sign of the difference, corrected where the subtraction overflows.
        let difference = self.minus(other).1;
        let is_less = (difference ^ (self.1 ^ other.1) & (difference ^ self.1)) >> 63;
        let takes_other = is_less.where_zero();
        self ^ (self ^ other) & Halves(takes_other, takes_other)
    }
    #[inline(always)]
    fn count(self) -> Self {
        Halves(self.0.count().plus(self.1.count()), V::splat(0))
    }
    #[inline(always)]
    fn times(self, weight: i32) -> Self {
        Halves(self.0.times(weight), V::splat(0))
    }
    #[inline(always)]
    fn where_zero(self) -> Self {
        let mask = (self.0 | self.1).where_zero();
        Halves(mask, mask)
    }
    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        (self.0 | self.1).zero_lanes()
    }
}
