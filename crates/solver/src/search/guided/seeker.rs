//! One thread's search for one player's proof, best first by the effort that is expected.
//!
//! That player is the *prover*. Where the prover moves, a node takes the effort of its easiest child, and elsewhere
//! that of all its children. Only what the engine or the table says settles a node.

use positional_core::engine::{Expansion, Score, Step};
use positional_core::{Error, Player};

use super::border::Border;
use super::choice::{Child, HOPELESS, NO_CHOICE, easiest, hardest};
use super::estimates::{Estimate, Estimates};
use super::walker::{Branch, Extras, Walker};
use crate::guide::{Scout, attacker};
use crate::search::alphabeta::Crowd;
use crate::search::table::{Entry, Layout, View, spread};

/// A node of this search takes about as long as so many of alpha-beta's.
const NODE_COST: u64 = 6;
/// Only nodes with more effort are announced to other threads.
const LONG_LIVED: f32 = 64.0;
/// Alpha-beta tries a small proof that has at least these odds, as a power of 2. It gets so many nodes for each unit of effort.
const LIKELY: f32 = 2.0;
const NODES_PER_EFFORT: f32 = 20.0;
/// A trial that leaves its node open counts as so many times its work.
const UNFINISHED: f32 = 3.0;
/// A node's effort is at least the work that it has had, over this.
const WORK_PER_EFFORT: f32 = 100.0;

/// How a visit to a node ends.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// With a bound on its score, on one side of the target, and the branch that gives it.
    Settled(Score, usize),
    /// With the effort that it is now expected to take.
    Open(f32),
}

/// A node, as its parent hands it over.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) mover: Player,
    pub(super) target: Score,
    /// Its name among the estimates.
    pub(super) mark: u64,
    /// What it is expected to take, and the effort at which the search returns to the parent.
    pub(super) effort: f32,
    pub(super) limit: f32,
    /// Whether the guide has little doubt of the proof.
    pub(super) is_likely: bool,
    pub(super) is_root: bool,
}

/// What a search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) nodes: u64,
    pub(super) stores: u64,
    pub(super) estimates: u64,
    /// In nodes of alpha-beta.
    pub(super) work: u64,
}

pub(super) struct Seeker<'a, 's> {
    pub(super) walker: &'a mut dyn Walker,
    pub(super) scout: &'a mut Scout<'s>,
    pub(super) branches: &'a mut Vec<Branch>,
    pub(super) border: Border,
    /// For each level, the tag of the prover's last move that served there.
    pub(super) killers: &'a mut [u8],
    pub(super) table: Layout<'a>,
    pub(super) estimates: &'a Estimates,
    pub(super) crowd: Option<&'a Crowd>,
    pub(super) prover: Player,
    pub(super) tally: Tally,
    /// The work at which it returns to the root.
    pub(super) most_work: u64,
}

impl Seeker<'_, '_> {
    /// Searches the walker's current node. `lists` has one for each move that is left, and one more.
    pub(super) fn visit(
        &mut self,
        lists: &mut [Vec<Child>],
        visit: Visit,
    ) -> Result<Ending, Error> {
        let key = self.walker.key();
        if let Some(entry) = key.filter(|_| !visit.is_root).map(|key| self.table.get(key))
            && entry.settles(visit.target)
        {
            return Ok(Ending::Settled(entry.score(), 0));
        }
        let earlier = self.estimates.get(visit.mark);
        let mut estimate =
            earlier.unwrap_or(Estimate { effort: visit.effort, work: 0.0, choice: NO_CHOICE });
        let work_before = self.tally.work;
        let is_fit = earlier.is_none() && visit.is_likely;
        let is_trial = is_fit && self.border.is_near(visit.effort);
        let hands_over = is_fit && self.border.hands_over(visit.effort, visit.mark);
        let score = if hands_over { self.hand_over(visit)? } else { None };
        let ending = match score {
            Some(score) => Ending::Settled(score, 0),
            None => self.search(lists, visit, &mut estimate, work_before)?,
        };
        estimate.work += (self.tally.work - work_before) as f32;
        if is_trial {
            let weight = if matches!(ending, Ending::Open(_)) { UNFINISHED } else { 1.0 };
            self.border.note_trial(visit.effort, weight * estimate.work, hands_over);
        }
        match (ending, key) {
            (Ending::Settled(score, _), Some(key)) if !visit.is_root => {
                self.table.put(key, Entry::new(score, visit.target, estimate.work as u64));
                self.tally.stores += 1;
                if earlier.is_some() {
                    self.estimates.forget(visit.mark);
                }
                return Ok(ending);
            }
            // Such a node is soon settled again, by its children.
            (Ending::Settled(score, _), _) => {
                let is_proved = (score >= visit.target) == (visit.mover == self.prover);
                estimate.effort = if is_proved { 0.0 } else { HOPELESS };
                estimate.work = 1.0;
            }
            (Ending::Open(effort), _) => estimate.effort = effort,
        }
        self.estimates.put(visit.mark, estimate);
        self.tally.estimates += u64::from(earlier.is_none());
        Ok(ending)
    }

    /// Lets alpha-beta try a new node whose proof is likely and small.
    fn hand_over(&mut self, visit: Visit) -> Result<Option<Score>, Error> {
        let allowance = (visit.effort * NODES_PER_EFFORT) as u64;
        let finish =
            self.walker.finish(self.table, visit.target, visit.mover == self.prover, allowance)?;
        self.tally.nodes += finish.nodes;
        self.tally.work += finish.nodes;
        self.tally.stores += finish.stores;
        Ok(finish.score)
    }

    fn search(
        &mut self,
        lists: &mut [Vec<Child>],
        visit: Visit,
        estimate: &mut Estimate,
        work_before: u64,
    ) -> Result<Ending, Error> {
        let (children, deeper) = lists.split_first_mut().ok_or_else(crate::guide::past_horizon)?;
        let mut best = match self.expand(children, visit)? {
            Expansion::Reached { score, branch } => return Ok(Ending::Settled(score, branch)),
            Expansion::Open { rest, .. } => rest,
        };
        let is_provers = visit.mover == self.prover;
        let is_forced = children.len() == 1;
        let level = deeper.len();
        for child in children.iter_mut() {
            child.set_handicap(self.killers[level], self.border.handicap_per_place());
        }
        // A concession that fails proves nothing.
        while children.iter().any(|child| matches!(child.step, Step::Claim(_))) {
            let choice = match is_provers {
                true => easiest(children, estimate.choice, visit.limit),
                false => hardest(children, estimate.choice, visit.limit, self.crowd),
            };
            // A node that has resisted is not easy, whatever the guide says of its leaves.
            let work = estimate.work + (self.tally.work - work_before) as f32;
            let effort = choice.effort.max(work / WORK_PER_EFFORT).min(HOPELESS);
            if !is_forced && (effort > visit.limit || self.tally.work >= self.most_work) {
                return Ok(Ending::Open(effort));
            }
            let child = children[choice.index];
            estimate.choice = child.tag();
            let crowd = self.crowd.filter(|_| !is_provers && child.effort > LONG_LIVED);
            crowd.inspect(|crowd| crowd.enter(child.mark));
            let ending = self.visit_child(deeper, visit, child, choice.limit);
            crowd.inspect(|crowd| crowd.leave(child.mark));
            match ending? {
                Ending::Open(effort) if is_forced => return Ok(Ending::Open(effort)),
                Ending::Open(effort) => children[choice.index].effort = effort,
                Ending::Settled(score, _) if score >= visit.target => {
                    if is_provers && !is_forced {
                        self.killers[level] = child.tag();
                    }
                    return Ok(Ending::Settled(score, child.branch));
                }
                Ending::Settled(score, _) => {
                    best = best.max(score);
                    children.swap_remove(choice.index);
                }
            }
        }
        Ok(Ending::Settled(best, 0))
    }

    /// A score is given for the parent's mover.
    fn visit_child(
        &mut self,
        lists: &mut [Vec<Child>],
        parent: Visit,
        child: Child,
        limit: f32,
    ) -> Result<Ending, Error> {
        let mover_changes = self.walker.descend(child.branch)?;
        self.scout.descend(child.step);
        let visit = Visit {
            mover: if mover_changes { parent.mover.opponent() } else { parent.mover },
            target: if mover_changes { 1 - parent.target } else { parent.target },
            mark: child.mark,
            effort: child.effort,
            limit,
            is_likely: child.is_likely,
            is_root: false,
        };
        let ending = self.visit(lists, visit);
        self.scout.ascend();
        self.walker.ascend();
        Ok(match ending? {
            Ending::Settled(score, branch) if mover_changes => Ending::Settled(-score, branch),
            other => other,
        })
    }

    /// Lists the children that the table leaves open.
    fn expand(&mut self, children: &mut Vec<Child>, visit: Visit) -> Result<Expansion, Error> {
        let is_provers = visit.mover == self.prover;
        self.tally.nodes += 1;
        self.tally.work += NODE_COST;
        let extras = Extras { concessions: is_provers, order: is_provers };
        let mut rest = match self.walker.expand(visit.target, extras, self.branches)? {
            Expansion::Open { rest, .. } => rest,
            reached => return Ok(reached),
        };
        let attacker = attacker(visit.mover, visit.target);
        let question = (2 * attacker.index() + self.prover.index()) as u64;
        children.clear();
        for (branch, &Branch { step, peek }) in self.branches.iter().enumerate() {
            peek.inspect(|peek| self.table.prefetch(peek.key));
            let by_path = u128::from(visit.mark) << 64 | u128::from(step.number());
            let mark = spread(peek.map_or(by_path, |peek| peek.key)) ^ question << 62;
            self.estimates.prefetch(mark);
            children.push(Child {
                branch,
                step,
                mark,
                effort: visit.effort,
                is_likely: visit.is_likely,
                handicap: 1.0,
            });
        }
        let mut kept = 0;
        for (branch, Branch { peek, .. }) in self.branches.iter().enumerate() {
            if let Some(peek) = peek {
                let entry = self.table.get(peek.key);
                let entry = if peek.mover_changes { entry.negated() } else { entry };
                if entry.reaches(visit.target) {
                    return Ok(Expansion::Reached { score: entry.score(), branch });
                }
                if entry.misses(visit.target) {
                    rest = rest.max(entry.score());
                    continue;
                }
            }
            children[kept] = children[branch];
            kept += 1;
        }
        children.truncate(kept);
        for child in children {
            if let Some(estimate) = self.estimates.get(child.mark) {
                child.effort = estimate.effort;
            } else if self.branches.len() > 1 {
                let forecast = self.scout.foresee(Some(child.step), attacker);
                child.effort = forecast.effort(self.prover);
                child.is_likely = forecast.odds_for(self.prover) >= LIKELY;
            }
        }
        Ok(Expansion::Open { count: kept, rest })
    }
}
