//! Lanes in AVX2 and AVX-512 registers.
//!
//! The two vector types are private. They leave this module only as the type parameter of a job, and
//! a job is run only by a token, which only feature detection makes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::halves::{Half, Halves};
use super::{Job, Lanes};

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

macro_rules! intrinsics {
    ($(fn $name:ident $(<$generic:ident>)? ($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<$generic>)? ($($parameters)*) $(-> $result)? {
            // SAFETY: the instructions exist, as the module's header explains. Loads and stores go
            // through slices that are cut to the vector's length.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($vector:ident, $and:ident, $or:ident, $xor:ident, $shl:ident, $shr:ident) => {
        operators!($vector: BitAnd<Self>, bitand, |a, b| $and(a, b.0));
        operators!($vector: BitOr<Self>, bitor, |a, b| $or(a, b.0));
        operators!($vector: BitXor<Self>, bitxor, |a, b| $xor(a, b.0));
        operators!($vector: Shl<u32>, shl, |a, b| $shl(a, Self::splat(b.into()).0));
        operators!($vector: Shr<u32>, shr, |a, b| $shr(a, Self::splat(b.into()).0));

        impl Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
    ($vector:ident: $operator:ident<$other:ty>, $method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl $operator<$other> for $vector {
            type Output = Self;
            intrinsics! { fn $method(self, $b: $other) -> Self { let $a = self.0; Self($body) } }
        }
    };
}

operators!(
    Avx2,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256,
    _mm256_sllv_epi64,
    _mm256_srlv_epi64
);
operators!(
    Avx512,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512,
    _mm512_sllv_epi64,
    _mm512_srlv_epi64
);

impl Lanes for Avx2 {
    type Word = u64;
    const COUNT: usize = 4;

    intrinsics! {
        fn enabled<R>(work: impl FnOnce() -> R) -> R { HasAvx2::call(work) }
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm256_loadu_si256(words[..4].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn least(self, other: Self) -> Self {
            Self(_mm256_blendv_epi8(self.0, other.0, _mm256_cmpgt_epi64(self.0, other.0)))
        }
        fn count(self) -> Self {
            // Looks up each half byte, then sums the bytes of each lane.
            let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
            let (table, nibbles) = (_mm256_set_epi64x(high, low, high, low), Self(_mm256_set1_epi8(15)));
            let lower = _mm256_shuffle_epi8(table, (self & nibbles).0);
            let upper = _mm256_shuffle_epi8(table, (self >> 4 & nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(lower, upper), _mm256_setzero_si256()))
        }
        fn times(self, weight: i32) -> Self { Self(_mm256_mul_epi32(self.0, _mm256_set1_epi32(weight))) }
        fn where_zero(self) -> Self { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn zero_lanes(self) -> u64 { _mm256_movemask_pd(_mm256_castsi256_pd(self.where_zero().0)) as u64 }
    }
}

impl Lanes for Avx512 {
    type Word = u64;
    const COUNT: usize = 8;

    intrinsics! {
        fn enabled<R>(work: impl FnOnce() -> R) -> R { HasAvx512::call(work) }
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn load(words: &[u64]) -> Self { Self(_mm512_loadu_si512(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn least(self, other: Self) -> Self { Self(_mm512_min_epi64(self.0, other.0)) }
        fn count(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn times(self, weight: i32) -> Self { Self(_mm512_mul_epi32(self.0, _mm512_set1_epi32(weight))) }
        fn where_zero(self) -> Self { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
        fn zero_lanes(self) -> u64 { _mm512_testn_epi64_mask(self.0, self.0).into() }
    }
}

impl Half for Avx2 {
    intrinsics! {
        fn load_pairs(words: &[u128]) -> (Self, Self) {
            let start = words[..4].as_ptr();
            let even = _mm256_loadu2_m128i(start.add(2).cast(), start.cast());
            let odd = _mm256_loadu2_m128i(start.add(3).cast(), start.add(1).cast());
            (Self(_mm256_unpacklo_epi64(even, odd)), Self(_mm256_unpackhi_epi64(even, odd)))
        }
        fn store_pairs(low: Self, high: Self, words: &mut [u128]) {
            let start = words[..4].as_mut_ptr();
            _mm256_storeu2_m128i(start.add(2).cast(), start.cast(), _mm256_unpacklo_epi64(low.0, high.0));
            _mm256_storeu2_m128i(start.add(3).cast(), start.add(1).cast(), _mm256_unpackhi_epi64(low.0, high.0));
        }
    }
}

impl Half for Avx512 {
    intrinsics! {
        fn load_pairs(words: &[u128]) -> (Self, Self) {
            let start = words[..8].as_ptr();
            let (first, second) = (_mm512_loadu_si512(start.cast()), _mm512_loadu_si512(start.add(4).cast()));
            let low = _mm512_permutex2var_epi64(first, Self::load(&[0, 2, 4, 6, 8, 10, 12, 14]).0, second);
            let high = _mm512_permutex2var_epi64(first, Self::load(&[1, 3, 5, 7, 9, 11, 13, 15]).0, second);
            (Self(low), Self(high))
        }
        fn store_pairs(low: Self, high: Self, words: &mut [u128]) {
            let start = words[..8].as_mut_ptr();
            let first = _mm512_permutex2var_epi64(low.0, Self::load(&[0, 8, 1, 9, 2, 10, 3, 11]).0, high.0);
            let second = _mm512_permutex2var_epi64(low.0, Self::load(&[4, 12, 5, 13, 6, 14, 7, 15]).0, high.0);
            _mm512_storeu_si512(start.cast(), first);
            _mm512_storeu_si512(start.add(4).cast(), second);
        }
    }
}

/// Defines the token for a vector type that needs these features.
macro_rules! token {
    ($token:ident, $vector:ident, [$($feature:tt),*]) => {
        /// Proof that the processor has the vector's instructions.
        pub(super) struct $token(());

        impl $token {
            pub(super) fn detect() -> Option<Self> {
                let is_supported = $(is_x86_feature_detected!($feature))&&*;
                is_supported.then_some($token(()))
            }

            pub(super) fn narrow<J: Job<u64>>(self) -> J::Out {
                J::with::<$vector>()
            }

            pub(super) fn wide<J: Job<u128>>(self) -> J::Out {
                J::with::<Halves<$vector>>()
            }

            $(#[target_feature(enable = $feature)])*
            fn call<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

token!(HasAvx2, Avx2, ["avx2", "popcnt", "bmi1", "bmi2"]);
token!(
    HasAvx512,
    Avx512,
    ["avx512f", "avx512dq", "avx512vl", "avx512bw", "avx512vpopcntdq", "popcnt", "bmi1", "bmi2"]
);
