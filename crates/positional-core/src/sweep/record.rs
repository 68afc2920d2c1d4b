//! The sweep file: a line with the plan, and then one for each finished block of trials. A later line may hold a larger plan.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Counts, Results, Sweep};
use crate::Error;
use crate::file::lines::syntax;
use crate::internal::{Journal, JournalFormat, Settings, Stored, check_settings};

const FORMAT: JournalFormat = JournalFormat { kind: "sweep", version: 1 };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    block: u64,
    counts: Counts,
}

/// A plan that takes the place of the one before it. Files have had them since version 2.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LaterPlan {
    version: u64,
    sweep: Sweep,
}

const LATER_VERSION: u64 = 2;

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Block(Entry),
    Plan(LaterPlan),
}

/// The blocks of a sweep that are finished.
pub(super) struct Record {
    pub(super) totals: Vec<Counts>,
    /// The blocks that the file held at the start.
    pub(super) done: HashMap<u64, Counts>,
    file: Option<Journal>,
}

impl Record {
    pub(super) fn in_memory(sweep: &Sweep) -> Record {
        let totals = vec![Counts::default(); sweep.points.len()];
        Record { totals, done: HashMap::new(), file: None }
    }

    /// It gives the plan with the stages that the file has had.
    pub(super) fn open(wanted: &Sweep, path: &Path) -> Result<(Sweep, Record), Error> {
        let (mut file, resumed) = FORMAT.open(path, wanted, |stored| {
            let (mut plan, mut record) = Record::restored(stored)?;
            let is_larger = settings(&plan.without_stages()) != settings(wanted);
            record.enlarge(&mut plan, wanted)?;
            Ok((plan, record, is_larger))
        })?;
        let (plan, record, is_larger) =
            resumed.unwrap_or_else(|| (wanted.clone(), Record::in_memory(wanted), false));
        if is_larger {
            file.append(&LaterPlan { version: LATER_VERSION, sweep: wanted.clone() })?;
        }
        Ok((plan, Record { file: Some(file), ..record }))
    }

    /// Turns `plan` into `wanted`, which may differ only by more trials and higher limits.
    fn enlarge(&mut self, plan: &mut Sweep, wanted: &Sweep) -> Result<(), Error> {
        let mut larger = Sweep { trials: plan.trials.max(wanted.trials), ..plan.without_stages() };
        for name in wanted.higher_limits(&plan.about) {
            larger.about.insert(name.clone(), wanted.about[name].clone());
        }
        check_settings(&settings(&larger), &settings(wanted))?;
        if larger.about != plan.about {
            for (block, counts) in self.done.extract_if(|_, counts| counts[3] > 0) {
                let totals = &mut self.totals[plan.locate(block).0];
                totals.iter_mut().zip(counts).for_each(|(total, count)| *total -= count);
            }
        }
        larger.earlier = std::mem::take(&mut plan.earlier);
        larger.earlier.extend((larger.trials > plan.trials).then_some(plan.trials));
        *plan = larger;
        Ok(())
    }

    fn restored(stored: Stored<Sweep, Line>) -> Result<(Sweep, Record), Error> {
        let mut sweep = stored.settings.checked()?;
        let mut record = Record::in_memory(&sweep);
        for (line, content) in stored.records {
            let Entry { block, counts } = match content {
                Line::Block(entry) => entry,
                Line::Plan(LaterPlan { version: LATER_VERSION, sweep: later }) => {
                    let later = Sweep { limits: later.about.keys().cloned().collect(), ..later };
                    later
                        .checked()
                        .and_then(|later| record.enlarge(&mut sweep, &later))
                        .map_err(|error| error.at(format!("line {line}")))?;
                    continue;
                }
                Line::Plan(_) => {
                    return Err(syntax(
                        line,
                        "this release reads versions 1 and 2 of the sweep file",
                    ));
                }
            };
            if block % sweep.shard.1 != sweep.shard.0 - 1 || block >= sweep.block_count() {
                return Err(syntax(line, "the block is not in this shard"));
            }
            let (point, trials) = sweep.locate(block);
            let total: u128 = counts.iter().map(|&count| u128::from(count)).sum();
            if total != (trials.end - trials.start).into()
                || record.done.insert(block, counts).is_some()
            {
                return Err(syntax(line, "the block is repeated, or its counts do not add up"));
            }
            record.add(block, point, counts)?;
        }
        Ok((sweep, record))
    }

    pub(super) fn add(&mut self, block: u64, point: usize, counts: Counts) -> Result<(), Error> {
        if let Some(file) = &mut self.file {
            file.append(&Entry { block, counts })?;
        }
        self.totals[point].iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        Ok(())
    }
}

impl Sweep {
    fn without_stages(&self) -> Sweep {
        Sweep { earlier: Vec::new(), ..self.clone() }
    }

    /// The names of its limits that are higher than in `other`.
    pub(super) fn higher_limits(&self, other: &Settings) -> impl Iterator<Item = &String> {
        self.limits.iter().filter(|&name| {
            let value = |about: &Settings| about.get(name)?.parse::<u64>().ok();
            value(&self.about).zip(value(other)).is_some_and(|(own, other)| own > other)
        })
    }
}

fn settings(sweep: &Sweep) -> Settings {
    let points = Vec::from_iter(sweep.points.iter().map(ToString::to_string));
    let own = [
        ("points", points.join("; ")),
        ("trials", sweep.trials.to_string()),
        ("earlier trials", format!("{:?}", sweep.earlier)),
        ("seed", sweep.seed.to_string()),
        ("shard", format!("{}/{}", sweep.shard.0, sweep.shard.1)),
    ];
    // The caller's names must not hide the sweep's own.
    let about = sweep.about.iter().map(|(name, value)| (format!("about.{name}"), value.clone()));
    about.chain(own.map(|(name, value)| (name.to_owned(), value))).collect()
}

/// The results of one unsharded run, from the files of all its shards.
///
/// # Errors
/// If the files' settings differ, or a shard is missing, unfinished or given twice.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Results, Error> {
    let mut whole: Option<(Sweep, Record)> = None;
    let mut shards = BTreeMap::new();
    for path in paths.iter().map(AsRef::as_ref) {
        FORMAT.read(path, |stored| {
            let (sweep, record) = Record::restored(stored)?;
            let (first, sum) =
                whole.get_or_insert_with(|| (sweep.clone(), Record::in_memory(&sweep)));
            let wanted = Sweep { shard: (sweep.shard.0, first.shard.1), ..first.clone() };
            check_settings(&settings(&sweep), &settings(&wanted))?;
            let name = format!("{}/{}", sweep.shard.0, sweep.shard.1);
            if let Some(earlier) = shards.insert(sweep.shard.0, path) {
                let reason = format!("it is given twice, also in {earlier:?}");
                return Err(Error::invalid("shard", name, reason));
            }
            if record.done.len() < sweep.blocks().count() {
                let reason = "it is unfinished: run its sweep again to resume";
                return Err(Error::invalid("shard", name, reason));
            }
            (0..).zip(record.totals).try_for_each(|(point, counts)| sum.add(0, point, counts))
        })?;
    }
    let (sweep, sum) = whole.ok_or_else(|| Error::invalid("list of files", "", "it is empty"))?;
    let missing = (1..=sweep.shard.1).filter(|index| !shards.contains_key(index)).take(20);
    let missing: Vec<_> = missing.map(|index| format!("{index}/{}", sweep.shard.1)).collect();
    if missing.is_empty() {
        Ok(Results::new(&sweep, &sum.totals, None))
    } else {
        Err(Error::invalid("shard", missing.join(", "), "it is missing"))
    }
}
