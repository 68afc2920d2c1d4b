//! The transposition table, shared by all threads.
//!
//! It starts at 2 KiB and grows in place as it fills. So a small solve stays in the cache and pays
//! for no more than it uses, and so does clearing.

mod entry;
pub(super) mod memory;
mod short;
mod wide;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use positional_core::engine::Score;
use positional_core::{Error, Limits};

pub(crate) use entry::Entry;
use memory::Memory;
use short::Short;
use wide::Wide;
pub(crate) use wide::spread;

/// 2^64 over the golden ratio.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
const SMALLEST_WORDS: usize = 1 << 8;
/// Past this size the table reserves all its address space at once, to grow in place.
const LARGEST_HEAP_WORDS: usize = 1 << 14;

/// Access to the table while its size is fixed.
pub(crate) trait View: Copy + Send + Sync {
    fn prefetch(&self, key: u128);
    /// What is known of `key`, which may be nothing.
    fn get(&self, key: u128) -> Entry;
    fn put(&self, key: u128, entry: Entry);
}

#[derive(Clone, Copy)]
pub(crate) enum Layout<'t> {
    Short(Short<'t>),
    Wide(Wide<'t>),
}

/// For a search whose nodes are too slow to notice the choice.
impl View for Layout<'_> {
    fn prefetch(&self, key: u128) {
        match self {
            Layout::Short(view) => view.prefetch(key),
            Layout::Wide(view) => view.prefetch(key),
        }
    }

    fn get(&self, key: u128) -> Entry {
        match self {
            Layout::Short(view) => view.get(key),
            Layout::Wide(view) => view.get(key),
        }
    }

    fn put(&self, key: u128, entry: Entry) {
        match self {
            Layout::Short(view) => view.put(key, entry),
            Layout::Wide(view) => view.put(key, entry),
        }
    }
}

pub(crate) struct Table {
    /// The words past `active` are zero.
    memory: Memory,
    active: usize,
    most_words: usize,
    limits: Limits,
    /// The engine whose keys it holds, if they outlive their root.
    owner: Option<&'static str>,
    key_bits: u32,
    horizon: Score,
    stores: u64,
}

impl Table {
    pub(crate) fn new(limits: &Limits) -> Self {
        let most_words = 1 << (limits.memory() / 8).max(SMALLEST_WORDS).ilog2();
        let (memory, active) = (Memory::on_heap(SMALLEST_WORDS), SMALLEST_WORDS);
        let limits = limits.clone();
        Table {
            memory,
            active,
            most_words,
            limits,
            owner: None,
            key_bits: 128,
            horizon: 0,
            stores: 0,
        }
    }

    /// Gets ready for an engine. What the table holds stays only if `owner` wrote it.
    pub(crate) fn prepare(&mut self, owner: Option<&'static str>, key_bits: u32, horizon: Score) {
        let same_layout = self.is_short() == short::fits(key_bits, horizon, self.active);
        if owner.is_none() || owner != self.owner || key_bits != self.key_bits || !same_layout {
            self.clear();
        }
        (self.owner, self.key_bits, self.horizon) = (owner, key_bits, horizon);
        // Costly entries of earlier solves would otherwise hold their places for ever.
        if self.stores > 2 * self.capacity() {
            match self.layout() {
                Layout::Short(view) => view.age(),
                Layout::Wide(view) => view.age(),
            }
            self.stores = self.capacity();
        }
    }

    pub(crate) fn clear(&mut self) {
        if self.stores > 0 {
            self.wipe();
        }
        (self.active, self.stores) = (SMALLEST_WORDS, 0);
    }

    fn wipe(&mut self) {
        self.words().iter().for_each(|word| word.store(0, Relaxed));
    }

    pub(crate) fn layout(&self) -> Layout<'_> {
        self.layout_of(self.words())
    }

    fn layout_of<'t>(&self, words: &'t [AtomicU64]) -> Layout<'t> {
        if short::fits(self.key_bits, self.horizon, words.len()) {
            Layout::Short(Short::new(words, self.key_bits))
        } else {
            Layout::Wide(Wide::new(words))
        }
    }

    fn is_short(&self) -> bool {
        short::fits(self.key_bits, self.horizon, self.active)
    }

    fn words(&self) -> &[AtomicU64] {
        &self.memory.words()[..self.active]
    }

    fn capacity(&self) -> u64 {
        let wide = self.active / wide::BUCKET_WORDS * wide::WAYS;
        if self.is_short() { self.active as u64 } else { wide as u64 }
    }

    /// The memory in use, in bytes.
    pub(crate) fn footprint(&self) -> usize {
        self.active * 8
    }

    /// How many more stores it takes before the table wants to grow.
    pub(crate) fn room(&self) -> u64 {
        let is_largest = self.active == self.most_words;
        if is_largest { u64::MAX } else { (self.capacity() / 2).saturating_sub(self.stores) }
    }

    /// Counts the stores of a round of search, and grows if they call for it.
    pub(crate) fn record(&mut self, stores: u64) -> Result<(), Error> {
        self.stores += stores;
        if self.room() == 0 { self.grow() } else { Ok(()) }
    }

    fn grow(&mut self) -> Result<(), Error> {
        // Small tables take long strides, as moving entries costs more there than the cache saves.
        let factor = if self.active < 1 << 17 { 8 } else { 2 };
        let mut wanted = (self.active * factor).min(self.most_words);
        let mut fresh = None;
        if wanted > self.memory.words().len() {
            fresh = Some(if wanted <= LARGEST_HEAP_WORDS {
                Memory::on_heap(wanted)
            } else {
                self.reserve()?
            });
            wanted = wanted.min(self.most_words);
        }
        let target = &fresh.as_ref().unwrap_or(&self.memory).words()[..wanted];
        match (self.layout_of(target), self.layout()) {
            (Layout::Short(new), Layout::Short(old)) => new.absorb(old),
            (Layout::Wide(new), Layout::Wide(old)) => new.absorb(old),
            // The keys have just come to fit short entries. The table is still small: start over.
            _ => self.wipe(),
        }
        self.active = wanted;
        if let Some(fresh) = fresh {
            self.memory = fresh;
        }
        Ok(())
    }

    fn reserve(&mut self) -> Result<Memory, Error> {
        loop {
            if let Some(memory) = Memory::mapped(self.most_words) {
                return Ok(memory);
            }
            if self.limits.memory_is_set() || self.most_words <= 2 * LARGEST_HEAP_WORDS {
                return Err(Error::OutOfMemory { bytes: self.most_words * 8 });
            }
            self.most_words /= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;

    fn put(table: &Table, key: u128, score: Score) {
        let entry = Entry::new(score, score, 1);
        match table.layout() {
            Layout::Short(view) => view.put(key, entry),
            Layout::Wide(view) => view.put(key, entry),
        }
    }

    fn get(table: &Table, key: u128) -> Option<Score> {
        let entry = match table.layout() {
            Layout::Short(view) => view.get(key),
            Layout::Wide(view) => view.get(key),
        };
        entry.is_lower_bound().then(|| entry.score())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_growing_table_never_answers_for_another_key(
            key_bits in prop::sample::select(&[12u32, 49, 56, 60, 64, 100, 128][..]),
            memory in 0usize..4 << 20,
            seed: u64,
        ) {
            let mut table = Table::new(&Limits::default().with_memory(memory));
            table.prepare(None, key_bits, 127);
            let mut stored = HashMap::new();
            for step in 0..20_000 {
                let noise = spread(u128::from(seed) + step);
                let key = (u128::from(noise) << 64 | u128::from(spread(noise.into()))) >> (128 - key_bits);
                let score = Score::from(noise as i8).max(-127);
                put(&table, key, score);
                stored.insert(key, score);
                prop_assert_eq!(get(&table, key), Some(score));
                table.record(1)?;
            }
            for (&key, &score) in &stored {
                prop_assert!(get(&table, key).is_none_or(|found| found == score));
                let twin = key ^ 1 << (key as u32 % key_bits);
                prop_assert!(get(&table, twin).is_none() || stored.contains_key(&twin));
            }
        }
    }

    #[test]
    fn growing_keeps_nearly_every_entry() {
        for key_bits in [49, 128] {
            let mut table = Table::new(&Limits::default());
            table.prepare(None, key_bits, 40);
            for key in 1..=100_000 {
                put(&table, key * 7919, 5);
                table.record(1).unwrap();
            }
            assert!((1..=100_000).filter(|key| get(&table, key * 7919).is_some()).count() > 90_000);
        }
    }

    #[test]
    fn racing_writers_never_pair_a_key_with_another_score() {
        let mut table = Table::new(&Limits::default().with_memory(0));
        table.prepare(None, 128, 1000);
        std::thread::scope(|scope| {
            for thread in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for step in 0..300_000 {
                        let number = u128::from(spread(2 * step + thread) % 200 + 1);
                        let key = number << 64 | number;
                        assert!(get(table, key).is_none_or(|score| score == number as Score));
                        put(table, key, number as Score);
                    }
                });
            }
        });
    }
}
