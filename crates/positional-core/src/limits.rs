use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use crate::Error;

/// The limit that stopped a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// What the routine has to keep does not fit the memory limit.
    Memory,
    /// The [`CancelToken`] was set.
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "the time limit",
            Limit::Nodes => "the node limit",
            Limit::Memory => "the memory limit",
            Limit::Cancelled => "cancellation",
        })
    }
}

/// A switch that stops a routine from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A switch that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the switch, for good.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a routine has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    nodes: u64,
    elapsed: Duration,
}

impl Progress {
    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the routine began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

type ProgressCallback = Arc<dyn Fn(Progress) + Send + Sync>;

/// What an exponential routine may spend on one call.
///
/// By default: any time and any number of nodes, on one thread, in at most 1 GiB. Memory is taken
/// only as it is needed.
///
/// ```
/// use positional_core::Limits;
///
/// let limits = Limits::seconds(10).with_threads(2).with_memory(64 << 20);
/// assert_eq!(limits.threads(), 2);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    nodes: u64,
    memory: Option<usize>,
    threads: usize,
    cancel: Option<CancelToken>,
    progress: Option<ProgressCallback>,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            time: None,
            nodes: u64::MAX,
            memory: None,
            threads: 1,
            cancel: None,
            progress: None,
        }
    }
}

impl Limits {
    /// The most threads that a routine starts.
    pub const MAX_THREADS: usize = 256;

    /// The default limits, with a time limit. A negative time, or NaN, counts as 0.
    pub fn seconds(seconds: impl Into<f64>) -> Self {
        let time = Duration::try_from_secs_f64(seconds.into().max(0.0));
        Self::default().with_time(time.unwrap_or(Duration::MAX))
    }

    /// Limits the wall-clock time.
    pub fn with_time(self, time: Duration) -> Self {
        Limits { time: Some(time), ..self }
    }

    /// Limits the nodes visited. On one thread this limit, unlike time, gives repeatable results.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Limits { nodes, ..self }
    }

    /// Limits the memory, in bytes. See also [`Limits::check_memory`].
    pub fn with_memory(self, memory: usize) -> Self {
        Limits { memory: Some(memory), ..self }
    }

    /// Sets the number of threads, kept from 1 to [`Limits::MAX_THREADS`].
    pub fn with_threads(self, threads: usize) -> Self {
        Limits { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Stops once `token` is set.
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Limits { cancel: Some(token), ..self }
    }

    /// Calls `callback` about ten times a second, from any of the routine's threads.
    pub fn with_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Limits { progress: Some(Arc::new(callback)), ..self }
    }

    /// The time limit, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The memory limit, in bytes.
    pub fn memory(&self) -> usize {
        self.memory.unwrap_or(1 << 30)
    }

    /// Whether the memory limit was set.
    #[doc(hidden)]
    pub fn memory_is_set(&self) -> bool {
        self.memory.is_some()
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The threads to start: fewer than were asked for if the address space is short, since a thread
    /// that starts and then finds no memory ends the process.
    #[doc(hidden)]
    pub fn threads_that_fit(&self) -> usize {
        // Twice a stack and an allocator's arena, which leaves as much again for the work.
        const BYTES: usize = 144 << 20;
        let mut threads = self.threads;
        while threads > 1 && !can_reserve(threads.saturating_mul(BYTES)) {
            threads /= 2;
        }
        threads
    }

    /// Whether a routine may take `bytes`: they are within the limit, and the system would give them.
    #[doc(hidden)]
    pub fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.memory() && can_reserve(bytes)
    }

    /// Asks the system for the memory limit at once, and gives it back. A routine finds out only when
    /// it needs that much, which may be hours into a search.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if a limit was set that cannot be had.
    pub fn check_memory(&self) -> Result<(), Error> {
        self.memory
            .filter(|&bytes| !can_reserve(bytes))
            .map_or(Ok(()), |bytes| Err(Error::OutOfMemory { bytes }))
    }
}

/// The memory is never touched, so this takes microseconds.
fn can_reserve(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_reserved = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&probe);
    is_reserved
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// [`Limits`] while they are being spent. Threads may share one.
///
/// ```
/// use positional_core::{Budget, Limit, Limits};
///
/// let budget = Budget::start(&Limits::default().with_nodes(100));
/// assert_eq!(budget.spend(60), Ok(()));
/// assert_eq!(budget.spend(60), Err(Limit::Nodes));
/// ```
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    nodes: AtomicU64,
    reports: AtomicU64,
}

impl Budget {
    /// Starts the clock.
    pub fn start(limits: &Limits) -> Self {
        let (nodes, reports) = (AtomicU64::new(0), AtomicU64::new(0));
        Budget { limits: limits.clone(), started: Instant::now(), nodes, reports }
    }

    /// Counts `nodes` more, and reports progress if that is due. It may read the clock, so call it
    /// for batches of nodes.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        let nodes = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let Limits { time, cancel, progress, .. } = &self.limits;
        if time.is_some() || progress.is_some() {
            let elapsed = self.elapsed();
            let due = elapsed.as_millis() as u64 / 100;
            if let Some(callback) = progress
                && self.reports.fetch_max(due, Relaxed) < due
            {
                callback(Progress { nodes, elapsed });
            }
            if time.is_some_and(|time| elapsed >= time) {
                return Err(Limit::Time);
            }
        }
        if cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        if nodes >= self.limits.nodes { Err(Limit::Nodes) } else { Ok(()) }
    }

    /// The limits.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The limits for a routine that is called now, and may spend all that is left.
    pub fn rest(&self) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        Limits { time, nodes: self.nodes_left(), progress: None, ..self.limits.clone() }
    }

    /// The nodes spent.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The nodes that may still be spent.
    pub fn nodes_left(&self) -> u64 {
        self.limits.nodes.saturating_sub(self.nodes())
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
