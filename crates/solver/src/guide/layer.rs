//! The second layer's sums, which take most of the net's time.
//!
//! The compiler makes poor vector code of them, so AVX2 has its own, which also skips the units that are 0. That needs `unsafe`.
#![allow(unsafe_code)]

use super::shape::{FIRST, SECOND};

/// For each two units of the first layer, their weights in each unit of the second.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Layer(pub(super) [[[i16; 2]; SECOND]; FIRST / 2]);

impl Layer {
    /// The sums of `units`, each cut to the range from 0 to `most`.
    #[inline(always)]
    pub(super) fn sums(&self, units: &[i16; FIRST], most: i16) -> [i32; SECOND] {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the instructions.
            return unsafe { self.sums_by_avx2(units, most) };
        }
        self.plain_sums(units, most)
    }

    pub(super) fn plain_sums(&self, units: &[i16; FIRST], most: i16) -> [i32; SECOND] {
        let mut sums = [0i32; SECOND];
        for (rows, pair) in self.0.iter().zip(units.as_chunks::<2>().0) {
            let [one, other] = pair.map(|unit| i32::from(unit.clamp(0, most)));
            for (sum, weights) in sums.iter_mut().zip(rows) {
                *sum =
                    sum.wrapping_add(one * i32::from(weights[0]) + other * i32::from(weights[1]));
            }
        }
        sums
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn sums_by_avx2(&self, units: &[i16; FIRST], most: i16) -> [i32; SECOND] {
        use std::arch::x86_64::*;
        use std::mem::transmute;

        let zero = _mm256_setzero_si256();
        let mut sums = [zero; SECOND / 8];
        for (units, rows) in units.as_chunks::<128>().0.iter().zip(self.0.as_chunks::<64>().0) {
            // SAFETY: both types are plain numbers of the same size in all.
            let mut vectors = unsafe { transmute::<[i16; 128], [__m256i; 8]>(*units) };
            let mut active = 0u64;
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector =
                    _mm256_min_epi16(_mm256_max_epi16(*vector, zero), _mm256_set1_epi16(most));
                let is_active = _mm256_castsi256_ps(_mm256_cmpgt_epi32(*vector, zero));
                active |= (_mm256_movemask_ps(is_active) as u64) << (8 * index);
            }
            // SAFETY: as above.
            let pairs = unsafe { transmute::<[__m256i; 8], [i32; 64]>(vectors) };
            while active != 0 {
                let index = active.trailing_zeros() as usize % 64;
                active &= active - 1;
                // SAFETY: as above.
                let weights =
                    unsafe { transmute::<[[i16; 2]; SECOND], [__m256i; SECOND / 8]>(rows[index]) };
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = _mm256_add_epi32(
                        *sum,
                        _mm256_madd_epi16(weights, _mm256_set1_epi32(pairs[index])),
                    );
                }
            }
        }
        // SAFETY: as above.
        unsafe { transmute::<[__m256i; SECOND / 8], [i32; SECOND]>(sums) }
    }
}
