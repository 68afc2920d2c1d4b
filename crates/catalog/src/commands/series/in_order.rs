//! Work on several threads, with results in the order of the items.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// The runs of items that may wait for an earlier one.
const MOST_WAITING: usize = 64;
/// A thread takes more items at once while they take less than this together, so that handing over costs little.
const QUICK: Duration = Duration::from_millis(2);
const LONGEST_RUN: usize = 256;

/// Hands each result to `receive`, for as long as that returns true. It keeps a bounded number of them.
pub(super) fn map<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut receive: impl FnMut(R) -> bool,
) {
    if threads <= 1 {
        items.map(work).all(receive);
        return;
    }
    let (announce, runs) = mpsc::sync_channel(MOST_WAITING + threads);
    let items = Mutex::new(items);
    let is_wanted = AtomicBool::new(true);
    let take_runs = |announce: mpsc::SyncSender<mpsc::Receiver<Vec<R>>>| {
        let mut length = 1;
        loop {
            let (deliver, results) = mpsc::sync_channel(1);
            let Ok(mut items) = items.lock() else { return };
            let run = Vec::from_iter(items.by_ref().take(length));
            // Runs are announced under the lock, and so in order.
            if run.is_empty() || announce.send(results).is_err() {
                return;
            }
            drop(items);
            let start = Instant::now();
            _ = deliver
                .send(run.into_iter().take_while(|_| is_wanted.load(Relaxed)).map(&work).collect());
            length = if start.elapsed() < QUICK { (2 * length).min(LONGEST_RUN) } else { 1 };
        }
    };
    thread::scope(|scope| {
        for announce in vec![announce; threads] {
            scope.spawn(|| take_runs(announce));
        }
        runs.into_iter().flatten().flatten().all(&mut receive);
        is_wanted.store(false, Relaxed);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_endless_input_can_be_left() {
        for threads in [1, 2, 5] {
            let mut results = Vec::new();
            let work = |item: u64| {
                thread::sleep(Duration::from_micros(if item.is_multiple_of(500) {
                    3000
                } else {
                    0
                }));
                2 * item
            };
            map(0.., threads, work, |result| {
                results.push(result);
                results.len() < 5000
            });
            assert!(results.into_iter().eq((0..5000).map(|item| 2 * item)));
        }
    }
}
