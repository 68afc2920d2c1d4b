//! Runs one null-window search to its end, on one thread or several, within the limits.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use positional_core::engine::{Engine, Score};
use positional_core::{Budget, Error, Limit};

use super::crowd::Crowd;
use super::worker::Worker;
use crate::search::driver::{Finding, Probe, stack_allowance};
use crate::search::table::{Layout, Table, View};

/// Threads start only for a search that outlasts this, so small solves do not pay for them.
const SOLO_NODES: u64 = 2048;
const SOLO_TIME: Duration = Duration::from_millis(20);
/// The most nodes between two checks of the limits, and the time that a slice should stay under.
const LONGEST_SLICE: u64 = 256;
const SLICE_TIME: Duration = Duration::from_millis(2);
/// Slices start at this many nodes, and grow or shrink by this factor.
const SLICE_FACTOR: u64 = 4;
/// The stacks may take this much even when the table leaves no memory.
const SPARE_STACK_BYTES: usize = 4 << 20;

type Answer<M> = Result<Option<Finding<M>>, Error>;

pub(crate) struct Team<'a, E: Engine> {
    lead: Member<E>,
    helpers: Vec<Member<E>>,
    table: &'a mut Table,
    budget: &'a Budget,
}

/// Aligned so that two threads' hot fields never share a cache line.
#[repr(align(128))]
struct Member<E: Engine> {
    worker: Worker<E>,
    slice: u64,
}

/// A stretch of search during which the table keeps its size.
struct Round<'a> {
    budget: &'a Budget,
    crowd: Option<&'a Crowd>,
    /// The round ends at this many stores or nodes, or at this time.
    room: u64,
    last_node: u64,
    deadline: Duration,
    stack_allowance: usize,
    stores: AtomicU64,
    is_over: AtomicBool,
}

impl<'a, E: Engine<Move: Send>> Team<'a, E> {
    pub(crate) fn new(engine: E, table: &'a mut Table, budget: &'a Budget) -> Self {
        debug_assert!(engine.key_bits() <= u128::BITS && engine.horizon() >= 0);
        let owner = engine.keys_outlive_root().then(|| engine.name());
        table.prepare(owner, engine.key_bits(), engine.horizon());
        Team { lead: Member::new(engine), helpers: Vec::new(), table, budget }
    }

    pub(crate) fn used_hashed_keys(&self) -> bool {
        self.helpers
            .iter()
            .chain([&self.lead])
            .any(|member| member.worker.engine.used_hashed_keys())
    }

    /// The engine at the root, and the table, for another search to go on with.
    pub(crate) fn lend(&mut self) -> (E, &mut Table) {
        self.lead.worker.restart(0);
        (self.lead.worker.engine.clone(), self.table)
    }

    fn call_helpers(&mut self, target: Score) {
        // The lead starts over too, so that every node on its path gets a mark.
        self.lead.worker.restart(target);
        let engine = &self.lead.worker.engine;
        if self.helpers.is_empty() {
            self.helpers.resize_with(self.budget.limits().threads_that_fit() - 1, || {
                Member::new(engine.clone())
            });
        }
        self.helpers.iter_mut().for_each(|helper| helper.worker.restart(target));
    }
}

impl<E: Engine<Move: Send>> Probe for Team<'_, E> {
    type Move = E::Move;
    const FINDS_QUICK_WINS: bool = false;

    fn probe(&mut self, target: Score, allowance: u64) -> Answer<E::Move> {
        let start = self.budget.nodes();
        let limits = self.budget.limits();
        let last_node = start.saturating_add(allowance);
        let solo_until = (limits.threads() > 1).then(|| self.budget.elapsed() + SOLO_TIME);
        let mut crowd = None;
        self.lead.worker.restart(target);
        while self.budget.nodes() < last_node {
            let outlasted =
                |time| self.budget.nodes() >= start + SOLO_NODES || self.budget.elapsed() >= time;
            if crowd.is_none() && solo_until.is_some_and(outlasted) {
                crowd = Some(Crowd::new());
                self.call_helpers(target);
            }
            let solo_until = solo_until.filter(|_| crowd.is_none());
            // A process may pass its memory limit by a tenth. The stacks get half of what the table leaves.
            let spare =
                (limits.memory() + limits.memory() / 10).saturating_sub(self.table.footprint());
            let round = Round {
                budget: self.budget,
                crowd: crowd.as_ref(),
                room: self.table.room(),
                last_node: solo_until.map_or(last_node, |_| last_node.min(start + SOLO_NODES)),
                deadline: solo_until.unwrap_or(Duration::MAX),
                stack_allowance: stack_allowance(spare / 2 + SPARE_STACK_BYTES, limits),
                stores: AtomicU64::new(0),
                is_over: AtomicBool::new(false),
            };
            let answer = match self.table.layout() {
                Layout::Short(view) => round.play(view, &mut self.lead, &mut self.helpers),
                Layout::Wide(view) => round.play(view, &mut self.lead, &mut self.helpers),
            };
            self.table.record(round.stores.into_inner())?;
            if let Some(finding) = answer? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }
}

impl<E: Engine> Member<E> {
    fn new(engine: E) -> Self {
        Member { worker: Worker::new(engine), slice: SLICE_FACTOR }
    }
}

impl Round<'_> {
    fn play<E: Engine<Move: Send>>(
        &self,
        table: impl View,
        lead: &mut Member<E>,
        helpers: &mut [Member<E>],
    ) -> Answer<E::Move> {
        if self.crowd.is_none() {
            return self.work(table, lead);
        }
        std::thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let threads: Vec<_> = helpers
                .iter_mut()
                .flat_map(|helper| {
                    std::thread::Builder::new()
                        .spawn_scoped(scope, move || self.work(table, helper))
                })
                .collect();
            let mut answer = self.work(table, lead);
            for thread in threads {
                let other = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if weight(&other) > weight(&answer) {
                    answer = other;
                }
            }
            answer
        })
    }

    fn work<E: Engine>(&self, table: impl View, member: &mut Member<E>) -> Answer<E::Move> {
        // However this thread ends, a panic in a user's closure included, the others end too.
        struct EndOnDrop<'a>(&'a AtomicBool);
        impl Drop for EndOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let _end = EndOnDrop(&self.is_over);

        let Member { worker, slice } = member;
        let budget = self.budget;
        let mut slice_start = None;
        while !self.is_over.load(Relaxed) {
            // The table grows at node counts that do not depend on the slices, which are timed.
            let nodes_left = self.last_node.saturating_sub(budget.nodes()).min(budget.nodes_left());
            let room_left = self.room.saturating_sub(self.stores.load(Relaxed));
            let nodes = worker.nodes;
            let answer = worker.run(table, self.crowd, (*slice).min(nodes_left), room_left);
            let stores = std::mem::take(&mut worker.stores);
            let stores = self.stores.fetch_add(stores, Relaxed) + stores;
            let spent = budget.spend(worker.nodes - nodes);
            if let Some(finding) = answer? {
                return Ok(Some(finding));
            }
            spent?;
            if worker.outgrows(self.stack_allowance) {
                return Err(Limit::Memory.into());
            }
            let now = budget.elapsed();
            let is_quick = now - slice_start.replace(now).unwrap_or(Duration::ZERO) < SLICE_TIME;
            *slice = if is_quick {
                LONGEST_SLICE.min(*slice * SLICE_FACTOR)
            } else {
                slice.div_ceil(SLICE_FACTOR)
            };
            if stores >= self.room || budget.nodes() >= self.last_node || now >= self.deadline {
                break;
            }
            if let Some(crowd) = self.crowd {
                worker.synchronise(table, crowd);
            }
        }
        Ok(None)
    }
}

/// Which of the threads' answers counts: a fault, then a finding, then a limit.
fn weight<M>(answer: &Answer<M>) -> u8 {
    match answer {
        Ok(None) => 0,
        Err(Error::Stopped(_)) => 1,
        Ok(Some(_)) => 2,
        Err(_) => 3,
    }
}
