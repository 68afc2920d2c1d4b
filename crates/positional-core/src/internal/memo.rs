//! A map that knows what memory it takes, and can be kept within a limit.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{KeyBuf, Limit};

/// What the allocator adds to each block that it hands out.
const BLOCK_OVERHEAD: usize = 16;

/// A key of a [`Memo`].
pub trait MemoKey: Hash + Eq {
    /// The memory that it holds besides its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl MemoKey for u64 {}
impl MemoKey for u128 {}

impl MemoKey for KeyBuf {
    fn heap_bytes(&self) -> usize {
        self.footprint() - size_of::<KeyBuf>()
    }
}

/// Results that are known, by key. Each insertion says how much heap memory its value holds.
#[derive(Debug)]
pub struct Memo<V, K = KeyBuf> {
    entries: FxHashMap<K, V>,
    heap_bytes: usize,
}

impl<V, K> Default for Memo<V, K> {
    fn default() -> Self {
        Memo { entries: FxHashMap::default(), heap_bytes: 0 }
    }
}

impl<V, K: MemoKey> Memo<V, K> {
    /// The entries.
    #[inline]
    pub fn entries(&self) -> &FxHashMap<K, V> {
        &self.entries
    }

    /// The value under `key`.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key)
    }

    /// The same, to change. Its heap memory must stay as it is.
    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    /// The memory that it takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.heap_bytes + table_bytes(&self.entries, 0)
    }

    /// Adds an entry, unless that would take more than `room` bytes in all.
    ///
    /// # Errors
    /// [`Limit::Memory`] if it would. The memo is then unchanged.
    pub fn insert(
        &mut self,
        key: K,
        value: V,
        value_bytes: usize,
        room: usize,
    ) -> Result<(), Limit> {
        let block = |bytes: usize| if bytes == 0 { 0 } else { bytes + BLOCK_OVERHEAD };
        let heap_bytes = self.heap_bytes + block(key.heap_bytes()) + block(value_bytes);
        if heap_bytes + table_bytes(&self.entries, 1) > room {
            return Err(Limit::Memory);
        }
        self.entries.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.heap_bytes = heap_bytes;
        self.entries.insert(key, value);
        Ok(())
    }

    /// As [`Memo::insert`], for a cache of recent results: once it is full, it starts again empty.
    pub fn cache(&mut self, key: K, value: V, value_bytes: usize, room: usize) {
        if self.insert(key, value, value_bytes, room).is_err() {
            self.shrink_to(0);
        }
    }

    /// Forgets everything if it takes more than `room` bytes.
    pub fn shrink_to(&mut self, room: usize) {
        if self.bytes() > room {
            *self = Memo::default();
        }
    }

    /// The entries, in no particular order.
    pub fn into_entries(self) -> impl Iterator<Item = (K, V)> {
        self.entries.into_iter()
    }
}

/// The most that the table of `map` takes while it gains `more` entries.
#[inline]
pub fn table_bytes<K, V>(map: &FxHashMap<K, V>, more: usize) -> usize {
    // It fills seven slots in eight, and has a control byte for each.
    let table = map.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1);
    // While it doubles, it holds the old table and the new.
    if map.len() + more > map.capacity() { 3 * table } else { table }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memo_fills_much_of_its_room_and_never_more() {
        for room in [1_000, 50_000, 1 << 20] {
            let mut memo = Memo::default();
            let count = (0u64..).take_while(|&key| memo.insert(key, key, 8, room).is_ok()).count();
            assert!((room / 4..=room).contains(&memo.bytes()), "{} of {room}", memo.bytes());
            assert!((0..count as u64).all(|key| memo.get(&key) == Some(&key)));
            assert_eq!(memo.entries().len(), count);
            memo.cache(u64::MAX, 0, 8, room);
            assert_eq!(memo.bytes(), 0);
        }
    }
}
