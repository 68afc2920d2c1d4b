use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 11;

/// The nodes that some thread is searching. It only steers the order of moves, so a lost or false
/// mark costs time and nothing else.
pub(in crate::search) struct Crowd(Box<[AtomicU64]>);

impl Crowd {
    pub(in crate::search) fn new() -> Self {
        Crowd((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    fn slot(&self, mark: u64) -> &AtomicU64 {
        &self.0[(mark >> (64 - SLOTS.ilog2())) as usize]
    }

    #[inline]
    pub(in crate::search) fn is_in(&self, mark: u64) -> bool {
        self.slot(mark).load(Relaxed) == mark
    }

    #[inline]
    pub(in crate::search) fn enter(&self, mark: u64) {
        // A needless write would take the cache line from the other threads.
        if !self.is_in(mark) {
            self.slot(mark).store(mark, Relaxed);
        }
    }

    #[inline]
    pub(in crate::search) fn leave(&self, mark: u64) {
        if self.is_in(mark) {
            self.slot(mark).store(0, Relaxed);
        }
    }
}
