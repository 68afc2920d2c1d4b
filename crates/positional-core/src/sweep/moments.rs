//! The file of a threshold: a line with the settings, and then one for each finished trial.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Sweep;
use crate::Error;
use crate::file::lines::syntax;
use crate::internal::{Journal, JournalFormat, Settings, Stored, check_settings};

const FORMAT: JournalFormat = JournalFormat { kind: "threshold", version: 1 };
/// A moment is a whole multiple of 1 over this.
pub(super) const WORDS: f64 = 4_294_967_296.0;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    trial: u64,
    /// The bounds on its moment, in those multiples. Null is infinite.
    moment: [Option<u64>; 2],
    /// The limits that left it unknown.
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    limits: Settings,
}

/// The bounds on the moment of each finished trial.
#[derive(Default)]
pub(super) struct Moments {
    pub(super) found: BTreeMap<u64, [f64; 2]>,
    /// The file, and the limits of this run.
    file: Option<(Journal, Settings)>,
}

impl Moments {
    /// It leaves out the trials past the plan's, and those that a lower limit left unknown.
    pub(super) fn open(plan: &Sweep, path: &Path) -> Result<Moments, Error> {
        let about = plan.about.clone().into_iter();
        let (limits, others): (Settings, Settings) =
            about.partition(|(name, _)| plan.limits.contains(name));
        let mut wanted = Settings::from_iter(
            others.into_iter().map(|(name, value)| (format!("about.{name}"), value)),
        );
        wanted.insert("seed".to_owned(), plan.seed.to_string());
        let (journal, found) = FORMAT.open(path, &wanted, |stored: Stored<Settings, Entry>| {
            check_settings(&stored.settings, &wanted)?;
            let mut found = BTreeMap::new();
            for (line, Entry { trial, moment, limits }) in stored.records {
                let [low, high] =
                    moment.map(|bound| bound.map_or(f64::INFINITY, |words| words as f64 / WORDS));
                if low > high || moment.iter().flatten().any(|&words| words > 1 << 32) {
                    return Err(syntax(line, "the bounds are out of order, or past 1"));
                }
                if trial < plan.trials && plan.higher_limits(&limits).next().is_none() {
                    found.insert(trial, [low, high]);
                }
            }
            Ok(found)
        })?;
        Ok(Moments { found: found.unwrap_or_default(), file: Some((journal, limits)) })
    }

    pub(super) fn add(&mut self, trial: u64, [low, high]: [f64; 2]) -> Result<(), Error> {
        if let Some((journal, limits)) = &mut self.file {
            let moment =
                [low, high].map(|bound| bound.is_finite().then_some((bound * WORDS) as u64));
            journal.append(&Entry {
                trial,
                moment,
                limits: if low < high { limits.clone() } else { Settings::new() },
            })?;
        }
        self.found.insert(trial, [low, high]);
        Ok(())
    }
}
