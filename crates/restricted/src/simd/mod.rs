//! Vectors of bitboards, in the instructions that the processor has.
//!
//! An engine writes its routines once, for any [`Lanes`], and states a [`Job`] that picks them. No
//! code outside this module can name a vector type, so none can run before its instructions are detected.

#[cfg(target_arch = "x86_64")]
mod halves;
mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Lanes, Word, for_lanes};

/// Something to be made for lanes of the word `W`, whichever those are.
pub(crate) trait Job<W> {
    type Out;

    fn with<L: Lanes<Word = W>>() -> Self::Out;
}

/// The job's result for each kind of 64-bit lanes that this processor has, fastest first.
pub(crate) fn each_narrow<J: Job<u64>>() -> Vec<J::Out> {
    let mut results = Vec::new();
    #[cfg(target_arch = "x86_64")]
    results.extend(x86::HasAvx512::detect().map(x86::HasAvx512::narrow::<J>));
    results.extend(each_narrow_to_256_bits::<J>());
    results
}

/// The same, without the widest vectors.
pub(crate) fn each_narrow_to_256_bits<J: Job<u64>>() -> Vec<J::Out> {
    let mut results = Vec::new();
    #[cfg(target_arch = "x86_64")]
    results.extend(x86::HasAvx2::detect().map(x86::HasAvx2::narrow::<J>));
    results.extend([J::with::<u64>()]);
    results
}

/// The same for 128-bit lanes, in vectors of any width.
pub(crate) fn each_wide<J: Job<u128>>() -> Vec<J::Out> {
    let mut results = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        results.extend(x86::HasAvx512::detect().map(x86::HasAvx512::wide::<J>));
        results.extend(x86::HasAvx2::detect().map(x86::HasAvx2::wide::<J>));
    }
    results.extend([J::with::<u128>()]);
    results
}
