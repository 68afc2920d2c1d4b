use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::moments::{Moments, WORDS};
use super::tally::Z;
use super::{Sweep, Trial, in_parallel, unless_unknown};
use crate::board::random::Odds;
use crate::{
    Board, Budget, Convention, Error, Game, Limit, Limits, Outcome, Player, PositionalGame,
};

const MOST_TRIALS: u64 = 1 << 24;

/// The moments at which Maker starts to win, as the elements of a board are added in a random order.
///
/// A moment is the least p at which Maker wins that trial's board, so Maker wins a [`Sweep`]
/// of the same seed in just the trials whose moment has come.
#[derive(Clone, Debug)]
pub struct Threshold {
    moments: Vec<[f64; 2]>,
    stopped: Option<Limit>,
}

impl Threshold {
    /// Finds each trial's moment by bisection, asking `decide` for the outcomes. The limits, and what
    /// counts as unknown, are as in [`Sweep::run`].
    ///
    /// # Errors
    /// Unless the game is monotone (Maker–Breaker, with no restriction or first moves), and there are 1 to
    /// 2^24 trials; or if `decide` fails.
    pub fn find<B: Board + Clone>(
        game: &PositionalGame<B>,
        trials: u64,
        seed: u64,
        limits: Limits,
        decide: impl Fn(&PositionalGame<B>) -> Result<Option<Outcome>, Error> + Sync,
    ) -> Result<Threshold, Error> {
        Self::check(game, trials)?;
        Self::search(
            game.board().vertex_count(),
            trials,
            seed,
            &limits,
            Moments::default(),
            &|trial| wins(game, trial, &decide),
        )
    }

    /// As [`Threshold::find`], but appends each finished trial to a file, and skips those that it holds.
    ///
    /// `plan` gives the trials, the seed and the settings; its points and shard play no part. A file may be resumed with any
    /// number of trials. Those that it has as unknown are run again under [higher limits](Sweep::about_limit).
    ///
    /// # Errors
    /// Also if the file has other settings, is damaged, or is in use by another run.
    pub fn find_to<B: Board + Clone>(
        path: impl AsRef<Path>,
        game: &PositionalGame<B>,
        plan: &Sweep,
        limits: Limits,
        decide: impl Fn(&PositionalGame<B>) -> Result<Option<Outcome>, Error> + Sync,
    ) -> Result<Threshold, Error> {
        Self::check(game, plan.trials)?;
        let moments = Moments::open(plan, path.as_ref())?;
        Self::search(
            game.board().vertex_count(),
            plan.trials,
            plan.seed,
            &limits,
            moments,
            &|trial| wins(game, trial, &decide),
        )
    }

    fn check<B: Board>(game: &PositionalGame<B>, trials: u64) -> Result<(), Error> {
        let is_free = Player::BOTH.iter().all(|&player| game.restriction_on(player).is_none())
            && game.first_moves_in(&game.start()).is_none();
        if game.rules().convention() != Convention::MakerBreaker || !is_free {
            let reason = "it is not monotone: only in an unrestricted Maker–Breaker game does a larger board never harm Maker";
            return Err(Error::invalid("game", game.rules(), reason));
        }
        if !(1..=MOST_TRIALS).contains(&trials) {
            return Err(Error::invalid("number of trials", trials, "it must be from 1 to 2^24"));
        }
        Ok(())
    }

    fn search(
        size: usize,
        trials: u64,
        seed: u64,
        limits: &Limits,
        moments: Moments,
        wins: &(dyn Fn(&Trial) -> Result<Option<bool>, Error> + Sync),
    ) -> Result<Threshold, Error> {
        let budget = Budget::start(limits);
        let moments = Mutex::new(moments);
        let locked = || moments.lock().unwrap_or_else(PoisonError::into_inner);
        let stopped = in_parallel(trials, limits.threads_that_fit(), &|index| {
            if locked().found.contains_key(&index) {
                return Ok(());
            }
            let (trial, mut words) =
                (Trial { odds: Odds::FULL, sweep_seed: seed, index }, vec![0; size]);
            trial.words().fill(&mut words);
            words.sort_unstable();
            // The least p that keeps this many elements.
            let p = |count: usize| {
                count.checked_sub(1).map_or(0.0, |last| {
                    words.get(last).map_or(f64::INFINITY, |&word| (f64::from(word) + 1.0) / WORDS)
                })
            };
            let answer = |count| {
                budget
                    .spend(0)
                    .map_err(Error::from)
                    .and_then(|()| wins(&Trial { odds: Odds::keep(p(count))?, ..trial }))
            };
            // Maker loses with fewer than `low` elements and wins with `high`. Small boards are the cheap ones.
            let (mut low, mut high, mut next) = (0, size + 1, 0);
            while next < high {
                let count =
                    if high > size { (next + next / 4).min(size) } else { next.midpoint(high) };
                match unless_unknown(answer(count))? {
                    Some(true) => high = count,
                    Some(false) => (low, next) = (count + 1, count + 1),
                    None => next = count + 1,
                }
            }
            locked().add(index, [p(low), p(high)])?;
            _ = budget.spend(1);
            Ok(())
        })?;
        Ok(Threshold { moments: locked().found.values().copied().collect(), stopped })
    }

    /// For each trial, bounds on its moment. They are equal unless a limit left it unknown, and infinite
    /// if Maker loses even the whole board.
    pub fn moments(&self) -> &[[f64; 2]] {
        &self.moments
    }

    /// The limit that ended the run early.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// The moment of this rank, from 1, if each is at its low or at its high bound.
    fn ranked(&self, bound: usize, rank: f64) -> Option<f64> {
        let mut sorted: Vec<_> = self.moments.iter().map(|moment| moment[bound]).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted.get((rank as usize).checked_sub(1)?).copied()
    }

    /// The sample median; with unknown moments, midway between the least and the most that it can be. It is `None` if that is
    /// infinite, or there is no trial.
    pub fn median(&self) -> Option<f64> {
        let middle = (self.moments.len() as f64 + 1.0) / 2.0;
        let corners = [0, 1]
            .into_iter()
            .flat_map(|bound| [middle.floor(), middle.ceil()].map(|rank| self.ranked(bound, rank)));
        corners.sum::<Option<f64>>().map(|sum| sum / 4.0).filter(|median| median.is_finite())
    }

    /// A 95% interval for the true median, from order statistics. Unknown moments widen it.
    pub fn interval(&self) -> [f64; 2] {
        let count = self.moments.len() as f64;
        let rank = ((count + 1.0 - Z * count.sqrt()) / 2.0).floor().max(0.0);
        [
            self.ranked(0, rank).unwrap_or(0.0),
            self.ranked(1, count + 1.0 - rank).unwrap_or(f64::INFINITY),
        ]
    }
}

/// Whether Maker wins a trial's board, if `decide` can tell.
fn wins<B: Board + Clone>(
    game: &PositionalGame<B>,
    trial: &Trial,
    decide: impl Fn(&PositionalGame<B>) -> Result<Option<Outcome>, Error>,
) -> Result<Option<bool>, Error> {
    let outcome = decide(&game.clone().dealt(trial.odds, &mut trial.words()))?;
    Ok(outcome.map(|outcome| outcome == Outcome::Win(Player::MAKER)))
}
