//! What the guided search has come to expect of the nodes that it has left unsettled. It only steers that search, so
//! a lost or mistaken entry costs time and nothing else.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::border::Border;
use crate::search::table::memory::prefetch;

const WAYS: usize = 4;
const FEWEST_BUCKETS: usize = 1 << 8;
/// The low byte of an entry's first word holds its choice, and the rest its mark.
const CHOICE: u64 = 0xFF;

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    /// The nodes that the proof is still expected to take, and those that have gone into it.
    pub(super) effort: f32,
    pub(super) work: f32,
    /// Which child was searched last.
    pub(super) choice: u8,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; WAYS]);

#[derive(Default)]
pub(crate) struct Estimates {
    buckets: Vec<Bucket>,
    stores: u64,
    pub(super) border: Border,
}

fn work(entry: &[AtomicU64; 2]) -> u32 {
    entry[1].load(Relaxed) as u32
}

impl Estimates {
    /// Makes room for `stores` more entries, within `memory` bytes.
    pub(super) fn reserve(&mut self, stores: u64, memory: usize) {
        self.stores += stores;
        let most = 1 << (memory / size_of::<Bucket>()).max(FEWEST_BUCKETS).ilog2();
        let wanted = (self.stores as usize / WAYS).clamp(FEWEST_BUCKETS, most).next_power_of_two();
        if wanted > self.buckets.len() {
            let old = std::mem::replace(
                &mut self.buckets,
                (0..wanted).map(|_| Bucket::default()).collect(),
            );
            for entry in old.iter().flat_map(|bucket| &bucket.0) {
                self.write(entry.each_ref().map(|word| word.load(Relaxed)));
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, mark: u64) -> &Bucket {
        &self.buckets[(mark >> 8) as usize & (self.buckets.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, mark: u64) {
        prefetch(self.bucket(mark));
    }

    #[inline(always)]
    pub(super) fn get(&self, mark: u64) -> Option<Estimate> {
        let entry =
            self.bucket(mark).0.iter().find(|entry| entry[0].load(Relaxed) ^ mark <= CHOICE)?;
        let [head, numbers] = entry.each_ref().map(|word| word.load(Relaxed));
        Some(Estimate {
            effort: f32::from_bits((numbers >> 32) as u32),
            work: f32::from_bits(numbers as u32),
            choice: head as u8,
        })
    }

    pub(super) fn put(&self, mark: u64, Estimate { effort, work, choice }: Estimate) {
        self.write([
            mark & !CHOICE | u64::from(choice),
            u64::from(effort.to_bits()) << 32 | u64::from(work.to_bits()),
        ]);
    }

    /// Frees the place of a node that is settled.
    pub(super) fn forget(&self, mark: u64) {
        for entry in
            self.bucket(mark).0.iter().filter(|entry| entry[0].load(Relaxed) ^ mark <= CHOICE)
        {
            entry.iter().for_each(|word| word.store(0, Relaxed));
        }
    }

    fn write(&self, [head, numbers]: [u64; 2]) {
        let entries = self.bucket(head).0.iter();
        let own = entries.clone().find(|entry| entry[0].load(Relaxed) ^ head <= CHOICE);
        if let Some(entry) = own.or(entries.min_by_key(|entry| work(entry))).filter(|_| head != 0) {
            entry[0].store(head, Relaxed);
            entry[1].store(numbers, Relaxed);
        }
    }
}
