//! Many seeded trials of any experiment on random boards.
//!
//! ```
//! use positional_core::{Game, Limits, PositionalGame, Rules, boards, random::Odds, sweep::Sweep};
//! use positional_core::strategy::{Random, play_match};
//!
//! let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
//! let sweep = Sweep::new([Odds::keep(0.5)?, Odds::keep(1.0)?], 500, 1)?;
//! let results = sweep.run(Limits::default().with_threads(2), |trial| {
//!     let game = game.clone().dealt(trial.odds(), &mut trial.words());
//!     Ok(Some(play_match(&game, game.start(), Random::new(trial.seed()), Random::new(!trial.seed()))?.outcome()))
//! })?;
//! assert!(results.tallies()[0].interval()[1] < results.tallies()[1].interval()[0]);
//! # Ok::<(), positional_core::Error>(())
//! ```

mod moments;
mod record;
mod tally;
mod threshold;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::board::random::{Odds, Words};
use crate::{Budget, Error, Limit, Limits, Outcome};
use record::Record;
pub use record::merge;
pub use tally::{Results, Tally};
pub use threshold::Threshold;

/// The most points, and the most trials at each.
const MOST_POINTS: usize = 1 << 16;
const MOST_TRIALS: u64 = 1 << 40;

/// One run of the experiment. Its randomness depends on the sweep's seed and its own number alone, so
/// the boards of one trial are coupled across the points.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    odds: Odds,
    sweep_seed: u64,
    index: u64,
}

impl Trial {
    /// The odds of its board.
    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// Its own row of random words.
    pub fn words(&self) -> Words {
        Words::new(self.sweep_seed, &[self.index as i64])
    }

    /// A seed of its own, independent of [`Trial::words`].
    pub fn seed(&self) -> u64 {
        let mut words = Words::new(self.sweep_seed, &[self.index as i64, -1]);
        u64::from(words.draw()) << 32 | u64::from(words.draw())
    }
}

/// A plan: so many trials at each of some odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Sweep {
    about: BTreeMap<String, String>,
    points: Vec<Odds>,
    trials: u64,
    seed: u64,
    shard: (u64, u64),
    /// The names in `about` of the limits.
    #[serde(skip)]
    limits: BTreeSet<String>,
    /// The smaller numbers of trials that its file was run with before.
    #[serde(skip)]
    earlier: Vec<u64>,
}

/// Counts of player 1's wins, player 2's, draws, and trials that stayed unknown.
type Counts = [u64; 4];

impl Sweep {
    /// `trials` trials at each point.
    ///
    /// # Errors
    /// Unless there are 1 to 2^16 points, and 1 to 2^40 trials.
    pub fn new(
        points: impl IntoIterator<Item = Odds>,
        trials: u64,
        seed: u64,
    ) -> Result<Sweep, Error> {
        let points = points.into_iter().take(MOST_POINTS + 1).collect();
        let (about, limits) = Default::default();
        Sweep { about, points, trials, seed, shard: (1, 1), limits, earlier: Vec::new() }.checked()
    }

    /// Only part `index` of `count`, numbered from 1. [`merge`] puts the parts' files together.
    ///
    /// # Errors
    /// Unless `index` is from 1 to `count`.
    pub fn shard(self, index: u64, count: u64) -> Result<Sweep, Error> {
        Sweep { shard: (index, count), ..self }.checked()
    }

    /// Records a setting of the experiment, so that a file made with another is refused.
    pub fn about(mut self, setting: &str, value: impl ToString) -> Sweep {
        self.about.insert(setting.to_owned(), value.to_string());
        self
    }

    /// Records a limit of each trial's. A file may be resumed with a higher one, and its unknown trials are then run again.
    pub fn about_limit(mut self, setting: &str, value: u64) -> Sweep {
        self.limits.insert(setting.to_owned());
        self.about(setting, value)
    }

    fn checked(self) -> Result<Sweep, Error> {
        match self.shard {
            _ if !(1..=MOST_POINTS).contains(&self.points.len()) => Err(Error::invalid(
                "number of points",
                self.points.len(),
                "it must be from 1 to 2^16",
            )),
            _ if !(1..=MOST_TRIALS).contains(&self.trials) => {
                Err(Error::invalid("number of trials", self.trials, "it must be from 1 to 2^40"))
            }
            (index, count) if index == 0 || index > count => Err(Error::invalid(
                "shard",
                format!("{index}/{count}"),
                "shards are numbered from 1 to their number",
            )),
            _ => Ok(self),
        }
    }

    /// The trials in this shard, at all points together.
    pub fn trial_count(&self) -> u64 {
        self.blocks().map(|block| self.locate(block).1.count() as u64).sum()
    }

    /// The trials that each run added, with the size of their blocks. Trials are run, recorded and dealt to shards in blocks,
    /// of which a run adds at most 1024 to a point.
    fn stages(&self) -> impl Iterator<Item = (Range<u64>, u64)> {
        let ends = self.earlier.iter().copied().chain([self.trials]);
        let starts = [0].into_iter().chain(ends.clone());
        starts.zip(ends).map(|(start, end)| (start..end, (end - start).div_ceil(1024)))
    }

    fn block_count(&self) -> u64 {
        let rows: u64 =
            self.stages().map(|(trials, size)| (trials.end - trials.start).div_ceil(size)).sum();
        rows * self.points.len() as u64
    }

    fn blocks(&self) -> impl Iterator<Item = u64> + use<> {
        (self.shard.0 - 1..self.block_count()).step_by(self.shard.1 as usize)
    }

    /// A block's point and trials. The points take turns, so that a run that is cut short covers all.
    fn locate(&self, block: u64) -> (usize, Range<u64>) {
        let count = self.points.len() as u64;
        let point = (block % count) as usize;
        let mut row = block / count;
        for (trials, size) in self.stages() {
            let rows = (trials.end - trials.start).div_ceil(size);
            if row < rows {
                let start = trials.start + row * size;
                return (point, start..trials.end.min(start + size));
            }
            row -= rows;
        }
        (point, 0..0)
    }

    /// Runs `experiment` for each trial, on the limits' threads. The results are the same on any number.
    ///
    /// The experiment gives `None`, or [`Error::Stopped`] by its own node or memory limit, for "unknown".
    /// For `limits`, a node is a trial. Any time limit or cancellation ends the run, which keeps the blocks
    /// of trials that were finished.
    ///
    /// # Errors
    /// Any other error of the experiment's.
    pub fn run(
        &self,
        limits: Limits,
        experiment: impl Fn(&Trial) -> Result<Option<Outcome>, Error> + Sync,
    ) -> Result<Results, Error> {
        self.run_on(Record::in_memory(self), &limits, &experiment)
    }

    /// As [`Sweep::run`], but appends each finished block to a file, and skips those that it holds. So a
    /// run that was killed resumes with no trial lost from the file or counted twice. The plan may have more trials than the
    /// file's, or [higher limits](Sweep::about_limit).
    ///
    /// # Errors
    /// Also if the file has other settings, is damaged, or is in use by another run.
    pub fn run_to(
        &self,
        path: impl AsRef<Path>,
        limits: Limits,
        experiment: impl Fn(&Trial) -> Result<Option<Outcome>, Error> + Sync,
    ) -> Result<Results, Error> {
        let (plan, record) = Record::open(self, path.as_ref())?;
        plan.run_on(record, &limits, &experiment)
    }

    fn run_on(
        &self,
        record: Record,
        limits: &Limits,
        experiment: &Experiment,
    ) -> Result<Results, Error> {
        let (budget, (index, count)) = (Budget::start(limits), self.shard);
        let (block_count, done) = (self.blocks().count() as u64, record.done.clone());
        let record = Mutex::new(record);
        let stopped = in_parallel(block_count, limits.threads_that_fit(), &|nth| {
            let block = index - 1 + nth * count;
            let ((point, trials), mut counts) = (self.locate(block), Counts::default());
            if done.contains_key(&block) {
                return Ok(());
            }
            for index in trials {
                budget.spend(0)?;
                let outcome = unless_unknown(experiment(&Trial {
                    odds: self.points[point],
                    sweep_seed: self.seed,
                    index,
                }))?;
                counts[outcome
                    .map_or(3, |outcome| outcome.winner().map_or(2, |winner| winner.index()))] += 1;
                _ = budget.spend(1);
            }
            record.lock().unwrap_or_else(PoisonError::into_inner).add(block, point, counts)
        })?;
        let record = record.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Results::new(self, &record.totals, stopped))
    }
}

type Experiment<'a> = dyn Fn(&Trial) -> Result<Option<Outcome>, Error> + Sync + 'a;

/// Limits that repeat make a trial unknown. The others depend on the machine, so they end the run.
fn unless_unknown<T>(result: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Stopped(Limit::Nodes | Limit::Memory)) => Ok(None),
        other => other,
    }
}

/// Runs `job` for each number below `count`, until one fails. Returns the limit that stopped it.
fn in_parallel(
    count: u64,
    threads: usize,
    job: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<Option<Limit>, Error> {
    let next = AtomicU64::new(0);
    let work = || {
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&nth| nth < count)
            .try_for_each(job)
            .inspect_err(|_| next.store(count, Relaxed))
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads)
            .flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work))
            .collect();
        let joined = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [work()].into_iter().chain(joined).collect()
    });
    results.into_iter().try_fold(None, |stopped, result| match result {
        Err(Error::Stopped(limit)) => Ok(Some(limit)),
        other => other.map(|()| stopped),
    })
}
