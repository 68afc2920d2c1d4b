//! A campaign on many machines: each round lists the positions that the proof lacks, and workers share them out.

use std::path::Path;

use positional_core::internal::{Settings, Stored, check_settings};
use positional_core::{Error, Game, Limit, Player};

use super::campaign::{Campaign, limit_of};
use super::certify::file_name;
use super::record::{Job, ROUND};
use super::tree::ROOT;

/// The most open positions in one round.
const MOST_JOBS: usize = 1 << 14;
/// The weight of a position that is all of the proof.
const HEAVIEST: f32 = 65_536.0;

/// What a worker has done in one round.
#[derive(Clone, Copy, Debug)]
pub struct Worked {
    positions: usize,
    finished: usize,
    nodes: u64,
    stopped: Option<Limit>,
}

impl Worked {
    /// The positions of its shard.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// Those that it has settled or certified. What it found below the others is in its replies too.
    pub fn finished(&self) -> usize {
        self.finished
    }

    /// The nodes that it searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The limit that ended its work early.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }
}

/// Part `index` of `count`. Neighbours share many positions, so they stay together, in runs of about equal weight.
fn shard(mut jobs: Vec<Job>, index: u64, count: u64) -> Vec<Job> {
    let weight = |job: &Job| u128::from(job.weight.max(1));
    let total: u128 = jobs.iter().map(weight).sum();
    let mut before = 0;
    jobs.retain(|job| {
        let middle = before + weight(job) / 2;
        before += weight(job);
        middle * u128::from(count) / total + 1 == u128::from(index)
    });
    jobs
}

impl<G: Game> Campaign<'_, '_, G> {
    pub(super) fn write_round(&mut self, path: &Path) -> Result<(), Error> {
        let mut jobs = self.missing_parts()?;
        if let Some(asked) = self.ledger.question() {
            let prover = self.ledger.prover(ROOT, asked);
            let tree = &self.ledger.tree;
            jobs.extend(tree.frontier(asked, prover, MOST_JOBS).into_iter().map(
                |(node, share)| Job {
                    moves: tree.nodes[node].path.clone(),
                    asked,
                    reached: prover == Player::One,
                    // A large position takes no more than the round's time.
                    weight: 1 + (HEAVIEST * share.sqrt()) as u32,
                    part: None,
                },
            ));
        }
        ROUND.write(path, &self.settings, &jobs)
    }

    pub(super) fn work(&mut self, round: &Path, index: u64, count: u64) -> Result<Worked, Error> {
        let jobs = ROUND.read(round, |stored: Stored<Settings, Job>| {
            check_settings(&stored.settings, &self.settings)?;
            for (line, job) in &stored.records {
                self.check_job(job).map_err(|error| error.at(format!("line {line}")))?;
            }
            Ok(shard(stored.records.into_iter().map(|(_, job)| job).collect(), index, count))
        })?;
        let mut finished = 0;
        let run = if let Some(name) = jobs.iter().find_map(|job| job.part.as_ref()) {
            // Parts under another name would be asked for again in every round.
            let path = self.checkpoint.certificate.as_ref().filter(|path| file_name(path) == *name);
            let reason = format!("it asks for parts of {name:?}, so name that certificate");
            let path = path.ok_or_else(|| Error::invalid("round", round.display(), reason))?;
            self.write_parts(&jobs, path, &mut finished)
        } else {
            self.settle(&jobs, &mut finished)
        };
        Ok(Worked {
            positions: jobs.len(),
            finished,
            nodes: self.budget.nodes(),
            stopped: limit_of(run)?,
        })
    }

    fn check_job(&mut self, job: &Job) -> Result<(), Error> {
        self.ledger.tree.places.go_to(&job.moves)?;
        let [least, most] = self.ledger.tree.widest();
        if job.part.is_none() && !(least..most).contains(&job.asked.saturating_sub(1)) {
            return Err(Error::invalid("payoff", job.asked, "no question is about it"));
        }
        Ok(())
    }

    fn settle(&mut self, jobs: &[Job], finished: &mut usize) -> Result<(), Error> {
        self.warm_up()?;
        for job in jobs {
            let node = self.ledger.tree.node_at(&job.moves)?;
            let asked = if node == ROOT { self.likelier_question(job.asked)? } else { job.asked };
            loop {
                let prover =
                    if node == ROOT { self.ledger.prover(ROOT, asked) } else { job.prover() };
                self.advance(node, asked, prover)?;
                if self.ledger.tree.nodes[node].achiever(asked).is_some() {
                    *finished += 1;
                    break;
                }
                // The next round may find a better move above.
                let is_guided = self.ledger.tree.plan(node, asked).efforts.is_some();
                if is_guided && node != ROOT && self.ledger.prover(node, asked) != job.prover() {
                    break;
                }
            }
        }
        Ok(())
    }
}
