//! The proof search's table: whole keys, in shards that are locked and grown one at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Key, Numbers, Zone};
use crate::search::table::spread;

const SHARDS: usize = 32;
const WAYS: usize = 4;

/// What is known of a node.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) numbers: Numbers,
    /// The labels of the branches that are still open.
    pub(super) open: Zone,
    /// A proved node's zone, or the part of it that is known so far.
    pub(super) zone: Zone,
    /// The nodes that it has cost, at least 1.
    pub(super) work: u32,
}

/// One cache line. It is empty while `work` is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Slot {
    position: u128,
    open: Zone,
    zone: Zone,
    numbers: Numbers,
    context: u32,
    work: u32,
}

impl Slot {
    fn key(&self) -> Key {
        Key { position: self.position, context: self.context }
    }
}

#[derive(Default)]
struct Shard {
    buckets: Vec<[Slot; WAYS]>,
    /// A byte of each slot's hash. These stay in the caches, so a key that is absent seldom waits
    /// for memory.
    tags: Vec<[u8; WAYS]>,
    filled: usize,
}

pub(crate) struct ProofTable {
    shards: [Mutex<Shard>; SHARDS],
    most_buckets: usize,
}

fn hash(key: Key) -> u64 {
    spread(key.position ^ u128::from(spread(key.context.into())))
}

fn tag(hash: u64) -> u8 {
    (hash >> 16) as u8
}

impl Shard {
    fn index(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    fn insert(&mut self, hash: u64, new: Slot) {
        let index = self.index(hash);
        let ways = self.buckets[index].iter_mut().zip(&mut self.tags[index]);
        let keeps =
            |slot: &Slot| if slot.key() == new.key() { 0 } else { u64::from(slot.work) + 1 };
        let Some((slot, slot_tag)) = ways.min_by_key(|(slot, _)| keeps(slot)) else { return };
        self.filled += usize::from(slot.work == 0);
        // Another thread may have settled the node meanwhile.
        if slot.work == 0 || slot.key() != new.key() || !slot.numbers.is_settled() {
            (*slot, *slot_tag) = (new, tag(hash));
        }
    }

    /// Without the memory to grow, it stays as it is.
    fn grow(&mut self, most_buckets: usize) {
        let wanted = (self.buckets.len() * 4).clamp(1, most_buckets);
        let (mut buckets, mut tags) = (Vec::new(), Vec::new());
        if buckets.try_reserve_exact(wanted).and(tags.try_reserve_exact(wanted)).is_ok() {
            tags.resize(wanted, [0; WAYS]);
            buckets.resize(wanted, [Slot::default(); WAYS]);
            let old = std::mem::replace(self, Shard { buckets, tags, filled: 0 });
            for &slot in old.buckets.as_flattened().iter().filter(|slot| slot.work > 0) {
                self.insert(hash(slot.key()), slot);
            }
        }
    }
}

impl ProofTable {
    pub(crate) fn new(memory: usize) -> Self {
        let most_buckets = (memory / SHARDS / (size_of::<[Slot; WAYS]>() + WAYS)).max(1);
        ProofTable { shards: Default::default(), most_buckets }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[(hash >> 24) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, key: Key) -> Option<Record> {
        let hash = hash(key);
        let shard = self.shard(hash);
        let index = shard.index(hash);
        let ways = shard.buckets.get(index)?.iter().zip(shard.tags[index]);
        let mut candidates = ways.filter(|way| way.1 == tag(hash)).map(|way| way.0);
        let &Slot { numbers, open, zone, work, .. } =
            candidates.find(|slot| slot.key() == key && slot.work > 0)?;
        Some(Record { numbers, open, zone, work })
    }

    pub(super) fn put(&self, key: Key, Record { numbers, open, zone, work }: Record) {
        let hash = hash(key);
        let mut shard = self.shard(hash);
        if shard.buckets.len() < self.most_buckets && 2 * shard.filled >= shard.buckets.len() * WAYS
        {
            shard.grow(self.most_buckets);
        }
        if !shard.buckets.is_empty() {
            shard.insert(
                hash,
                Slot { position: key.position, context: key.context, numbers, open, zone, work },
            );
        }
    }
}
