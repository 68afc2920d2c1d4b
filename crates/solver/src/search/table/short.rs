//! Entries of one atomic word, for keys of at most 64 bits.
//!
//! Multiplying by an odd number permutes the keys. The product's high bits choose the bucket, and
//! all its other bits stand in the entry, so an entry identifies its key exactly.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::entry::{Entry, SCORE_SHIFT};
use super::memory::prefetch;
use super::{GOLDEN, View};

pub(super) const WAYS: usize = 4;
const ENTRY_BITS: u32 = SCORE_SHIFT + 8;
const ENTRY_MASK: u64 = (1 << ENTRY_BITS) - 1;

/// Whether such keys and scores fit a table of `words` words.
pub(super) fn fits(key_bits: u32, horizon: i32, words: usize) -> bool {
    (1..=64).contains(&key_bits)
        && horizon <= i8::MAX.into()
        && key_bits + ENTRY_BITS <= 64 + (words / WAYS).ilog2()
}

#[derive(Clone, Copy)]
pub(crate) struct Short<'t> {
    buckets: &'t [[AtomicU64; WAYS]],
    multiplier: u64,
    index_bits: u32,
}

impl<'t> Short<'t> {
    pub(super) fn new(words: &'t [AtomicU64], key_bits: u32) -> Self {
        let buckets = words.as_chunks().0;
        let multiplier = (GOLDEN >> (64 - key_bits) | 1) << (64 - key_bits);
        Short { buckets, multiplier, index_bits: buckets.len().ilog2() }
    }

    #[inline(always)]
    fn locate(&self, key: u128) -> (&'t [AtomicU64; WAYS], u64) {
        let mixed = (key as u64).wrapping_mul(self.multiplier).rotate_left(self.index_bits);
        let index = mixed as usize & (self.buckets.len() - 1);
        (&self.buckets[index], mixed ^ index as u64)
    }

    /// Moves the entries of `old` into this larger table, which may overlay it.
    pub(super) fn absorb(&self, old: Short<'_>) {
        let new_bits = self.index_bits - old.index_bits;
        for (index, bucket) in old.buckets.iter().enumerate().rev() {
            let words = bucket.each_ref().map(|word| word.load(Relaxed));
            bucket.iter().for_each(|word| word.store(0, Relaxed));
            for (way, word) in words.into_iter().enumerate() {
                let index = index << new_bits | (word >> (64 - new_bits)) as usize;
                let moved = (word & !ENTRY_MASK) << new_bits | word & ENTRY_MASK;
                self.buckets[index][way].store(moved, Relaxed);
            }
        }
    }

    pub(super) fn age(&self) {
        for slot in self.buckets.as_flattened() {
            let word = slot.load(Relaxed);
            slot.store(pack(word & !ENTRY_MASK, unpack(word).aged()), Relaxed);
        }
    }
}

#[inline(always)]
fn pack(tag: u64, entry: Entry) -> u64 {
    tag | u64::from(entry.0) & ENTRY_MASK
}

#[inline(always)]
fn unpack(word: u64) -> Entry {
    let spare = 32 - ENTRY_BITS;
    Entry((((word as i32) << spare) >> spare) as u32)
}

/// One less than the entry in `word` if it has this tag, and otherwise at least `ENTRY_MASK`. The
/// subtraction keeps an empty word from matching the tag 0.
#[inline(always)]
fn distance(word: u64, tag: u64) -> u64 {
    (word ^ tag).wrapping_sub(1)
}

#[inline(always)]
fn entry_at(distance: u64) -> Entry {
    unpack(select_unpredictable(distance < ENTRY_MASK, distance.wrapping_add(1), 0))
}

impl View for Short<'_> {
    #[inline(always)]
    fn prefetch(&self, key: u128) {
        prefetch(self.locate(key).0);
    }

    #[inline(always)]
    fn get(&self, key: u128) -> Entry {
        let (bucket, tag) = self.locate(key);
        entry_at(
            bucket
                .iter()
                .fold(u64::MAX, |least, word| least.min(distance(word.load(Relaxed), tag))),
        )
    }

    #[inline(always)]
    fn put(&self, key: u128, entry: Entry) {
        let (bucket, tag) = self.locate(key);
        // The entry for this key if there is one, or else the cheapest.
        let mut choice = u32::MAX;
        for (way, word) in (0..).zip(bucket) {
            let word = word.load(Relaxed);
            let cost = unpack(word).work() + 1;
            let cost = select_unpredictable(distance(word, tag) < ENTRY_MASK, 0, cost);
            choice = choice.min(cost * WAYS as u32 + way);
        }
        let slot = &bucket[choice as usize % WAYS];
        let old = entry_at(distance(slot.load(Relaxed), tag));
        slot.store(pack(tag, entry.replacing(old)), Relaxed);
    }
}
