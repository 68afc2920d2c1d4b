//! One thread's null-window alpha-beta search: does the mover score at least the target?
//!
//! The stack is on the heap, so no game is too deep, and the search can pause between any two
//! nodes while limits are checked or the table grows.

use positional_core::Error;
use positional_core::engine::{Engine, Expansion, Score};

use super::crowd::Crowd;
use crate::search::driver::Finding;
use crate::search::table::{Entry, View, spread};

/// Marks a pending branch that has been put off once already.
const DEFERRED: u32 = 1 << 31;
/// Only nodes with this much below them are announced: each announcement costs the other threads
/// a cache miss.
const LONG_LIVED: u64 = 256;

/// A node on the path whose branches are being searched.
#[derive(Default)]
struct Frame<B> {
    branches: B,
    key: Option<u128>,
    target: Score,
    /// An upper bound on the branches that have failed.
    best: Score,
    /// Its untried branches are `pending[next..]`, and it owns `pending[first..]`.
    first: usize,
    next: usize,
    branch: usize,
    mover_changes: bool,
    nodes_before: u64,
    /// Identifies the node to other threads.
    mark: u64,
    is_announced: bool,
    /// Whether every branch was expected to fail when the node was entered.
    is_doomed: bool,
}

impl<B> Frame<B> {
    /// Whether the branch just taken is expected to fail, and all the others too.
    fn expects_failure(&self) -> bool {
        self.is_doomed || self.next > self.first + 2
    }
}

pub(in crate::search) struct Worker<E: Engine> {
    pub(in crate::search) engine: E,
    frames: Vec<Frame<E::Branches>>,
    pending: Vec<u32>,
    /// The engine stands at this depth, on a node that has not been looked at.
    depth: usize,
    target: Score,
    pub(in crate::search) nodes: u64,
    pub(in crate::search) stores: u64,
    next_measure: u64,
}

impl<E: Engine> Worker<E> {
    pub(in crate::search) fn new(engine: E) -> Self {
        let (frames, pending) = (Vec::with_capacity(16), Vec::with_capacity(128));
        Worker {
            engine,
            frames,
            pending,
            depth: 0,
            target: 0,
            nodes: 0,
            stores: 0,
            next_measure: 0,
        }
    }

    /// Drops whatever it was doing, and turns to the root with a new target.
    pub(in crate::search) fn restart(&mut self, target: Score) {
        self.unwind(0, None);
        self.pending.clear();
        self.target = target;
    }

    fn unwind(&mut self, depth: usize, crowd: Option<&Crowd>) {
        for frame in self.frames[depth..self.depth].iter().rev() {
            self.engine.ascend(&frame.branches);
            self.pending.truncate(frame.first);
            self.target = frame.target;
            if let Some(crowd) = crowd.filter(|_| frame.is_announced) {
                crowd.leave(frame.mark);
            }
        }
        self.depth = depth;
    }

    /// Whether the stack holds more than `bytes`. To measure it takes a pass over it, so a deep one
    /// is measured only once it may have grown by a sixteenth.
    pub(in crate::search) fn outgrows(&mut self, bytes: usize) -> bool {
        if self.nodes < self.next_measure {
            return false;
        }
        let is_too_large = self.footprint() > bytes;
        if !is_too_large {
            self.next_measure = self.nodes + self.frames.len() as u64 / 16;
        }
        is_too_large
    }

    fn footprint(&self) -> usize {
        let heap: usize = self.frames.iter().map(|frame| E::footprint(&frame.branches)).sum();
        heap + self.frames.capacity() * size_of::<Frame<E::Branches>>()
            + self.pending.capacity() * size_of::<u32>()
    }

    /// Abandons the nodes that another thread has settled, and tells the others of the rest.
    pub(in crate::search) fn synchronise(&mut self, table: impl View, crowd: &Crowd) {
        for depth in 0..self.depth {
            let frame = &mut self.frames[depth];
            if depth > 0 && frame.key.is_some_and(|key| table.get(key).settles(frame.target)) {
                return self.unwind(depth, Some(crowd));
            }
            if self.nodes - frame.nodes_before > LONG_LIVED {
                frame.is_announced = true;
                crowd.enter(frame.mark);
            }
        }
    }

    /// Visits at most `quota` nodes, or until it has made `room` stores, and returns the root's
    /// answer if that was enough.
    pub(in crate::search) fn run(
        &mut self,
        table: impl View,
        crowd: Option<&Crowd>,
        quota: u64,
        room: u64,
    ) -> Result<Option<Finding<E::Move>>, Error> {
        let last_node = self.nodes + quota;
        while self.nodes < last_node && self.stores < room {
            self.nodes += 1;
            let Some(mut score) = self.enter(table, crowd)? else { continue };
            loop {
                if self.depth == 0 {
                    let root = &self.frames[0];
                    let reached = score >= root.target;
                    let witness = reached.then(|| self.engine.move_of(&root.branches, root.branch));
                    return Ok(Some(Finding { score, witness }));
                }
                match self.resume_parent(table, crowd, score)? {
                    Some(parent_score) => score = parent_score,
                    None => break,
                }
            }
        }
        Ok(None)
    }

    /// Looks at a new node. Returns its score, or descends into its first branch.
    #[inline(always)]
    fn enter(&mut self, table: impl View, crowd: Option<&Crowd>) -> Result<Option<Score>, Error> {
        let (depth, target) = (self.depth, self.target);
        let key = self.engine.key();
        // The root needs a move as well as a score.
        if let Some(key) = key.filter(|_| depth > 0) {
            let entry = table.get(key);
            if entry.settles(target) {
                return Ok(Some(entry.score()));
            }
        }
        if depth == self.frames.len() {
            self.frames.push(Frame::default());
        }
        let frame = &mut self.frames[depth];
        frame.target = target;
        let expansion = self.engine.expand(target, &mut frame.branches)?;
        debug_assert!(is_about(expansion, target), "{expansion:?} for a target of {target}");
        let (count, mut best) = match expansion {
            Expansion::Reached { score, branch } => {
                frame.branch = branch;
                return Ok(Some(score));
            }
            Expansion::Open { count: 0, rest } => return Ok(Some(rest)),
            Expansion::Open { count, rest } => (count, rest),
        };

        for branch in 0..count {
            if let Some(peek) = self.engine.peek(&frame.branches, branch) {
                table.prefetch(peek.key);
            }
        }
        self.engine.order(target, &mut frame.branches);
        let first = self.pending.len();
        for branch in 0..count {
            let Some(peek) = self.engine.peek(&frame.branches, branch) else {
                self.pending.push(branch as u32);
                continue;
            };
            let entry = table.get(peek.key);
            let entry = if peek.mover_changes { entry.negated() } else { entry };
            if entry.reaches(target) {
                self.pending.truncate(first);
                frame.branch = branch;
                return Ok(Some(entry.score()));
            }
            if entry.misses(target) {
                best = best.max(entry.score());
                continue;
            }
            self.pending.push(branch as u32);
            // A move that reached an easier target is the likeliest to reach this one.
            if entry.is_lower_bound() {
                self.pending[first..].rotate_right(1);
            }
        }
        let Some(&branch) = self.pending.get(first) else { return Ok(Some(best)) };
        let mut branch = branch as usize;

        (frame.key, frame.best, frame.first, frame.next) = (key, best, first, first + 1);
        (frame.nodes_before, frame.is_announced) = (self.nodes - 1, false);
        if let Some(crowd) = crowd.filter(|_| depth > 0) {
            let parent = &self.frames[depth - 1];
            // A later branch of a long-lived node is announced at once, before a rival picks it.
            let is_announced = self.nodes - parent.nodes_before > LONG_LIVED;
            let mark = self.mark(parent, parent.branch);
            let is_doomed = parent.expects_failure() != parent.mover_changes;
            let frame = &mut self.frames[depth];
            (frame.mark, frame.is_announced, frame.is_doomed) = (mark, is_announced, is_doomed);
            if is_announced {
                crowd.enter(mark);
            }
            if is_doomed {
                frame.next = first;
                branch = self.next_branch(Some(crowd)).unwrap_or(branch);
            }
        }
        self.descend(branch)?;
        Ok(None)
    }

    /// Hands a node's score to its parent. Returns the parent's score, or descends into its next
    /// branch.
    #[inline(always)]
    fn resume_parent(
        &mut self,
        table: impl View,
        crowd: Option<&Crowd>,
        child_score: Score,
    ) -> Result<Option<Score>, Error> {
        self.depth -= 1;
        let frame = &mut self.frames[self.depth];
        self.engine.ascend(&frame.branches);
        frame.best = frame.best.max(if frame.mover_changes { -child_score } else { child_score });
        if frame.best < frame.target
            && let Some(branch) = self.next_branch(crowd)
        {
            self.descend(branch)?;
            return Ok(None);
        }
        let frame = &self.frames[self.depth];
        self.pending.truncate(frame.first);
        if frame.best >= frame.target {
            self.engine.learn(&frame.branches, frame.branch, self.nodes - frame.nodes_before);
        }
        if let Some(key) = frame.key {
            table.put(key, Entry::new(frame.best, frame.target, self.nodes - frame.nodes_before));
            self.stores += 1;
        }
        if let Some(crowd) = crowd.filter(|_| frame.is_announced) {
            crowd.leave(frame.mark);
        }
        Ok(Some(frame.best))
    }

    /// Threads share out the branches, by putting off any that another thread is in. Only a first
    /// branch that is expected to settle its node is searched together.
    #[inline(always)]
    fn next_branch(&mut self, crowd: Option<&Crowd>) -> Option<usize> {
        loop {
            let frame = &mut self.frames[self.depth];
            let item = *self.pending.get(frame.next)?;
            frame.next += 1;
            let branch = (item & !DEFERRED) as usize;
            match crowd.filter(|_| item & DEFERRED == 0) {
                Some(crowd) if crowd.is_in(self.mark(&self.frames[self.depth], branch)) => {
                    self.pending.push(item | DEFERRED);
                }
                _ => return Some(branch),
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, branch: usize) -> Result<(), Error> {
        let frame = &mut self.frames[self.depth];
        frame.branch = branch;
        frame.mover_changes = self.engine.descend(&frame.branches, branch)?;
        self.target = if frame.mover_changes { 1 - frame.target } else { frame.target };
        self.depth += 1;
        Ok(())
    }

    #[inline(always)]
    fn mark(&self, parent: &Frame<E::Branches>, branch: usize) -> u64 {
        let by_path = u128::from(parent.mark) << 64 | (branch as u128 + 1);
        spread(self.engine.peek(&parent.branches, branch).map_or(by_path, |peek| peek.key))
    }
}

/// Whether the bound of an expansion lies on the side of the target that it must.
fn is_about(expansion: Expansion, target: Score) -> bool {
    match expansion {
        Expansion::Reached { score, .. } => score >= target,
        Expansion::Open { rest, .. } => rest < target,
    }
}
