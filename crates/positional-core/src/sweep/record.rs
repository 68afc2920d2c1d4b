//! The sweep file: a line with the plan, and then one for each finished block of trials.

use std::collections::{BTreeMap, HashSet};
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

/// The blocks of a sweep that are finished.
pub(super) struct Record {
    pub(super) totals: Vec<Counts>,
    /// The blocks that the file held at the start.
    pub(super) done: HashSet<u64>,
    file: Option<Journal>,
}

impl Record {
    pub(super) fn in_memory(sweep: &Sweep) -> Record {
        let totals = vec![Counts::default(); sweep.points.len()];
        Record { totals, done: HashSet::new(), file: None }
    }

    pub(super) fn open(sweep: &Sweep, path: &Path) -> Result<Record, Error> {
        let (file, resumed) = FORMAT.open(path, sweep, |stored| {
            let (earlier, record) = Record::restored(stored)?;
            check_settings(&settings(&earlier), &settings(sweep))?;
            Ok(record)
        })?;
        Ok(Record { file: Some(file), ..resumed.unwrap_or_else(|| Record::in_memory(sweep)) })
    }

    fn restored(stored: Stored<Sweep, Entry>) -> Result<(Sweep, Record), Error> {
        let sweep = stored.settings.checked()?;
        let block_count = sweep.trials.div_ceil(sweep.block_size()) * sweep.points.len() as u64;
        let mut record = Record::in_memory(&sweep);
        for (line, Entry { block, counts }) in stored.records {
            if block % sweep.shard.1 != sweep.shard.0 - 1 || block >= block_count {
                return Err(syntax(line, "the block is not in this shard"));
            }
            let (point, trials) = sweep.locate(block);
            let total: u128 = counts.iter().map(|&count| u128::from(count)).sum();
            if total != (trials.end - trials.start).into() || !record.done.insert(block) {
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

fn settings(sweep: &Sweep) -> Settings {
    let points = Vec::from_iter(sweep.points.iter().map(ToString::to_string));
    let own = [
        ("points", points.join("; ")),
        ("trials", sweep.trials.to_string()),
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
