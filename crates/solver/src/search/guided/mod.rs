//! A search that a guide steers: it looks for either player's proof, best first by the effort that is expected.
//!
//! A search for one player's proof is slow to show that there is none. So a question is answered by whichever of two
//! such searches ends first, and the one that looks easier gets more of the time.

mod border;
mod choice;
mod estimates;
mod seeker;
mod walker;

use positional_core::engine::Score;
use positional_core::{Budget, Error, Player, Vertex};

use crate::guide::{Scout, attacker};
use crate::search::alphabeta::Crowd;
use crate::search::driver::Finding;
use crate::search::table::{Table, spread};
use choice::{Child, NO_CHOICE};
pub(crate) use estimates::Estimates;
use seeker::{Ending, Seeker, Tally, Visit};
pub(crate) use walker::{Branch, EngineWalker, Extras, Walker};

/// The work between two looks at the limits is a quarter of that so far, but within these.
const SHORTEST_SLICE: f32 = 256.0;
const LONGEST_SLICE: f32 = 32_768.0;
/// The estimates may take this part of the memory, beside the table.
const ESTIMATES_PART: usize = 32;
/// The handicap of a proof that the mover does not win, while a loss is still in question.
const HALF_ANSWER: f32 = 16.0;

/// One player's proof about one target at the root.
#[derive(Clone, Copy)]
struct Aim {
    target: Score,
    prover: Player,
    /// How many times less time it gets than its effort suggests.
    handicap: f32,
}

/// What one thread works with.
struct Member<'a> {
    walker: Box<dyn Walker + 'a>,
    scout: Scout<'a>,
    lists: Vec<Vec<Child>>,
    branches: Vec<Branch>,
    killers: Vec<u8>,
}

pub(crate) struct GuidedSearch<'a> {
    members: Vec<Member<'a>>,
    mover: Player,
    table: &'a mut Table,
    estimates: &'a mut Estimates,
    budget: &'a Budget,
    /// All that it has done, in nodes of alpha-beta.
    pub(crate) work: u64,
}

impl<'a> GuidedSearch<'a> {
    /// The walker and the scout stand at the same root, and the table is prepared for the walker's engine.
    pub(crate) fn new(
        walker: &'a dyn Walker,
        scout: Scout<'a>,
        mover: Player,
        table: &'a mut Table,
        estimates: &'a mut Estimates,
        budget: &'a Budget,
    ) -> Self {
        let member = |_| Member {
            walker: walker.copy(),
            scout: scout.clone(),
            lists: vec![Vec::new(); scout.free_count() + 1],
            branches: Vec::new(),
            killers: vec![NO_CHOICE; scout.free_count() + 1],
        };
        let members = (0..budget.limits().threads_that_fit()).map(member).collect();
        estimates.reserve(0, budget.limits().memory() / ESTIMATES_PART);
        GuidedSearch { members, mover, table, estimates, budget, work: 0 }
    }

    pub(crate) fn used_hashed_keys(&self) -> bool {
        self.members.iter().any(|member| member.walker.used_hashed_keys())
    }

    /// Whether the root scores at least `target`, which is 0 or 1, unless that takes more than `most_work` in all or goes
    /// past the budget's `last_node`. If the caller `wants_outcome`, a loss is worth more than no win.
    pub(crate) fn probe(
        &mut self,
        target: Score,
        wants_outcome: bool,
        most_work: u64,
        last_node: u64,
    ) -> Result<Option<Finding<Vertex>>, Error> {
        let opponent = self.mover.opponent();
        let mut aims = vec![
            Aim { target, prover: self.mover, handicap: 1.0 },
            Aim { target, prover: opponent, handicap: 1.0 },
        ];
        if wants_outcome && target == 1 && self.members[0].scout.allows_a_draw() {
            aims[1].handicap = HALF_ANSWER;
            aims.push(Aim { target: 0, prover: opponent, handicap: 1.0 });
        }
        let memory = self.budget.limits().memory() / ESTIMATES_PART;
        while self.work < most_work && self.budget.nodes() < last_node {
            let (aim, visit, slice) = self.most_urgent(&aims);
            let (tally, finding) = self.run_slice(aim.prover, visit, slice)?;
            self.work += tally.work;
            self.table.record(tally.stores)?;
            self.estimates.reserve(tally.estimates, memory);
            let spent = self.budget.spend(tally.nodes);
            match finding {
                Some(finding) if aim.target == target || finding.score < aim.target => {
                    return Ok(Some(finding));
                }
                // The mover does not lose, so it only remains to ask about a win.
                Some(_) => {
                    aims.truncate(2);
                    aims[1].handicap = 1.0;
                }
                None => {}
            }
            spent?;
        }
        Ok(None)
    }

    /// The effort that each player's proof about `target` is now expected to take.
    pub(crate) fn efforts(&mut self, target: Score) -> [f32; 2] {
        Player::BOTH.map(|prover| self.at_root(target, prover).0.effort)
    }

    /// The visit to the root for a proof, and the work that has gone into that.
    fn at_root(&mut self, target: Score, prover: Player) -> (Visit, f32) {
        let scout = &mut self.members[0].scout;
        let question = 2 * target as u128 + prover.index() as u128;
        let mark = spread(u128::from(scout.name()) << 64 | question);
        let (effort, work) = match self.estimates.get(mark) {
            Some(estimate) => (estimate.effort, estimate.work),
            None => (scout.foresee(None, attacker(self.mover, target)).effort(prover), 0.0),
        };
        (
            Visit {
                mover: self.mover,
                target,
                mark,
                effort,
                limit: f32::MAX,
                is_likely: false,
                is_root: true,
            },
            work,
        )
    }

    /// The aim that is furthest behind its share, the visit to its root, and the work for that.
    fn most_urgent(&mut self, aims: &[Aim]) -> (Aim, Visit, u64) {
        let offers = aims.iter().map(|&aim| {
            let (visit, work) = self.at_root(aim.target, aim.prover);
            // The search for a win was one for no loss too, so that has nothing to catch up on.
            let is_sequel = aim.target == 0 && aim.prover == self.mover;
            let earlier = if is_sequel { self.at_root(1, aim.prover).1 } else { 0.0 };
            // A proof that has long looked nearly done is not.
            let effort = visit.effort + work;
            let lead = (work + earlier + SHORTEST_SLICE) * aim.handicap * effort.sqrt();
            (lead, (aim, visit, (work / 4.0).clamp(SHORTEST_SLICE, LONGEST_SLICE) as u64))
        });
        let first = offers.min_by(|one, other| one.0.total_cmp(&other.0));
        first.expect("there are always two aims").1
    }

    fn run_slice(
        &mut self,
        prover: Player,
        visit: Visit,
        most_work: u64,
    ) -> Result<(Tally, Option<Finding<Vertex>>), Error> {
        let is_shared = self.members.len() > 1 && most_work as f32 >= LONGEST_SLICE / 8.0;
        let crowd = is_shared.then(Crowd::new);
        let table = self.table.layout();
        let estimates = &*self.estimates;
        let run = |Member { walker, scout, lists, branches, killers }: &mut Member| {
            let mut seeker = Seeker {
                walker: &mut **walker,
                scout,
                branches,
                border: estimates.border,
                killers,
                table,
                estimates,
                crowd: crowd.as_ref(),
                prover,
                tally: Tally::default(),
                most_work,
            };
            let ending = seeker.visit(lists, visit)?;
            let Seeker { tally, border, .. } = seeker;
            let Ending::Settled(score, branch) = ending else { return Ok((tally, border, None)) };
            let witness = (score >= visit.target).then(|| walker.vertex_of(branch));
            Ok::<_, Error>((tally, border, Some(Finding { score, witness })))
        };
        let count = if is_shared { self.members.len() } else { 1 };
        let mut total = Tally::default();
        let mut found = None;
        for result in super::side_by_side(&mut self.members[..count], run) {
            let (tally, border, finding) = result?;
            self.estimates.border = border;
            total.nodes += tally.nodes;
            total.stores += tally.stores;
            total.estimates += tally.estimates;
            total.work += tally.work;
            found = found.or(finding);
        }
        Ok((total, found))
    }
}
