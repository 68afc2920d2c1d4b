//! Entries with their whole 128-bit key, three to a cache line, under a sequence lock.
//!
//! A bucket's words are: the lock and the first entry; the other two entries; three keys of two
//! words each. The lock is odd during a write. A reader that sees it odd, or sees it change, finds
//! nothing, and a writer that cannot take it stores nothing. Both only cost a repeated search.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::entry::Entry;
use super::memory::prefetch;
use super::{GOLDEN, View};

pub(super) const WAYS: usize = 3;
pub(super) const BUCKET_WORDS: usize = 8;
type Bucket = [AtomicU64; BUCKET_WORDS];

#[derive(Clone, Copy)]
pub(crate) struct Wide<'t> {
    buckets: &'t [Bucket],
    index_bits: u32,
}

impl<'t> Wide<'t> {
    pub(super) fn new(words: &'t [AtomicU64]) -> Self {
        let buckets = words.as_chunks().0;
        Wide { buckets, index_bits: buckets.len().ilog2() }
    }

    #[inline(always)]
    fn locate(&self, key: u128) -> &'t Bucket {
        &self.buckets[(spread(key) >> (64 - self.index_bits)) as usize]
    }

    /// Moves the entries of `old` into this larger table, which may overlay it.
    pub(super) fn absorb(&self, old: Wide<'_>) {
        for bucket in old.buckets.iter().rev() {
            let entries = entries(bucket, bucket[0].load(Relaxed));
            let keys: [_; WAYS] = std::array::from_fn(|way| key_at(bucket, way));
            bucket.iter().for_each(|word| word.store(0, Relaxed));
            for (key, entry) in keys.into_iter().zip(entries) {
                if entry != Entry::EMPTY {
                    self.put(key, entry);
                }
            }
        }
    }

    pub(super) fn age(&self) {
        for bucket in self.buckets {
            publish(bucket, 0, entries(bucket, bucket[0].load(Relaxed)).map(Entry::aged));
        }
    }
}

/// 64 well-mixed bits of a key.
#[inline(always)]
pub(crate) fn spread(key: u128) -> u64 {
    let high = ((key >> 64) as u64).wrapping_mul(GOLDEN);
    let low = (key as u64 ^ high ^ high >> 32).wrapping_mul(GOLDEN);
    (low ^ low >> 32).wrapping_mul(GOLDEN)
}

#[inline(always)]
fn entries(bucket: &Bucket, head: u64) -> [Entry; WAYS] {
    let rest = bucket[1].load(Relaxed);
    [Entry((head >> 32) as u32), Entry(rest as u32), Entry((rest >> 32) as u32)]
}

#[inline(always)]
fn key_at(bucket: &Bucket, way: usize) -> u128 {
    let (low, high) = (bucket[2 + 2 * way].load(Relaxed), bucket[3 + 2 * way].load(Relaxed));
    u128::from(high) << 64 | u128::from(low)
}

/// Writes the entries, and with the last word releases the lock.
#[inline(always)]
fn publish(bucket: &Bucket, sequence: u32, entries: [Entry; WAYS]) {
    let [first, second, third] = entries.map(|entry| u64::from(entry.0));
    bucket[1].store(third << 32 | second, Relaxed);
    bucket[0].store(first << 32 | u64::from(sequence), Release);
}

impl View for Wide<'_> {
    #[inline(always)]
    fn prefetch(&self, key: u128) {
        prefetch(self.locate(key));
    }

    #[inline(always)]
    fn get(&self, key: u128) -> Entry {
        let bucket = self.locate(key);
        let head = bucket[0].load(Acquire);
        let mut found = Entry::EMPTY;
        for (way, entry) in entries(bucket, head).into_iter().enumerate().rev() {
            found = std::hint::select_unpredictable(key_at(bucket, way) == key, entry, found);
        }
        fence(Acquire);
        if head & 1 == 0 && bucket[0].load(Relaxed) == head { found } else { Entry::EMPTY }
    }

    #[inline(always)]
    fn put(&self, key: u128, entry: Entry) {
        let bucket = self.locate(key);
        let head = bucket[0].load(Relaxed);
        if head & 1 == 1 || bucket[0].compare_exchange(head, head + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let mut entries = entries(bucket, head);
        match (0..WAYS).find(|&way| key_at(bucket, way) == key) {
            Some(way) => entries[way] = entry.replacing(entries[way]),
            None => {
                let way = (0..WAYS).min_by_key(|&way| entries[way].work()).unwrap_or(0);
                bucket[2 + 2 * way].store(key as u64, Relaxed);
                bucket[3 + 2 * way].store((key >> 64) as u64, Relaxed);
                entries[way] = entry;
            }
        }
        publish(bucket, (head as u32).wrapping_add(2), entries);
    }
}
