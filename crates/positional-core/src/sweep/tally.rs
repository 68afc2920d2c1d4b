use std::collections::BTreeMap;

use super::{Counts, Sweep};
use crate::board::random::Odds;
use crate::{Limit, Outcome, Player};

/// The normal quantile for 95% confidence.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// What the trials at one point came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    odds: Odds,
    counts: Counts,
}

impl Tally {
    /// The point.
    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// The trials that were run.
    pub fn trials(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The trials with this outcome, or with `None` those that stayed unknown.
    pub fn count(&self, outcome: Option<Outcome>) -> u64 {
        self.counts[outcome.map_or(3, |outcome| outcome.winner().map_or(2, Player::index))]
    }

    /// The share of the trials that Maker, or player 1, is known to win. It is 0 if there are none.
    pub fn rate(&self) -> f64 {
        self.counts[0] as f64 / self.trials().max(1) as f64
    }

    /// Wilson's 95% interval for her chance. Its low end takes the unknown trials as lost, and its high end
    /// as won.
    pub fn interval(&self) -> [f64; 2] {
        let least = |wins: u64| {
            let (wins, trials) = (wins as f64, self.trials() as f64);
            let spread = Z * (wins * (trials - wins) / trials + Z * Z / 4.0).sqrt();
            if wins == 0.0 { 0.0 } else { (wins + Z * Z / 2.0 - spread) / (trials + Z * Z) }
        };
        [least(self.counts[0]), 1.0 - least(self.counts[1] + self.counts[2])]
    }

    /// The same, for player 2.
    pub fn swapped(mut self) -> Tally {
        self.counts.swap(0, 1);
        self
    }
}

/// What a [`Sweep`] came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    about: BTreeMap<String, String>,
    tallies: Vec<Tally>,
    stopped: Option<Limit>,
}

impl Results {
    pub(super) fn new(sweep: &Sweep, totals: &[Counts], stopped: Option<Limit>) -> Results {
        let tallies = sweep
            .points
            .iter()
            .zip(totals)
            .map(|(&odds, &counts)| Tally { odds, counts })
            .collect();
        Results { about: sweep.about.clone(), tallies, stopped }
    }

    /// One for each point, in order.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The limit that ended the run early.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// What [`Sweep::about`] recorded.
    pub fn about(&self, setting: &str) -> Option<&str> {
        self.about.get(setting).map(String::as_str)
    }
}
