//! Closes in on the root's score by a sequence of yes-or-no searches.

use positional_core::engine::Score;
use positional_core::{Budget, Error, Goal, Limits};

use crate::search::scale::Bracket;

/// When two questions are asked by turns, the unlikelier starts with this many nodes, and the likelier
/// gets this many times as many. Both double each round, so a wrong guess costs a constant factor.
const FIRST_ALLOWANCE: u64 = 256;
const LIKELIER_SHARE: u64 = 16;
/// A game of n plies is guessed to take 2^(n/2) nodes, up to this exponent. Quick wins get a quarter of that.
const LONGEST_GUESS: Score = 18;
/// The steps towards the length of a win grow by this factor, until they would pass the bracket's middle.
const STRIDE_GROWTH: Score = 4;
const LEAST_STACK_BYTES: usize = 1 << 20;

/// The answer to one probe.
pub(crate) struct Finding<M> {
    /// A lower bound if it reaches the target, and an upper bound otherwise.
    pub(crate) score: Score,
    /// If the target is reached, a move that attains the score.
    pub(crate) witness: Option<M>,
}

/// A search that tells whether the root scores at least a target.
pub(crate) trait Probe {
    type Move;
    /// Whether a search for any win comes upon a quick one by itself.
    const FINDS_QUICK_WINS: bool;

    /// Whether the mover is likelier to win than to lose, for a search that can resume a probe that ran out of nodes.
    fn expects_a_win(&self) -> Option<bool> {
        None
    }

    /// Gives `None` if the answer takes more than `allowance` nodes, or is beyond this search.
    fn probe(
        &mut self,
        target: Score,
        allowance: u64,
    ) -> Result<Option<Finding<Self::Move>>, Error>;
}

/// A thread's share of `bytes` for its stack. However many threads there are, it holds any play on
/// a board of ordinary size.
pub(crate) fn stack_allowance(bytes: usize, limits: &Limits) -> usize {
    (bytes / limits.threads()).max(LEAST_STACK_BYTES)
}

/// Narrows `bracket` until it answers `goal`. At an error or a limit, it keeps what was proved.
pub(crate) fn narrow<P: Probe>(
    prober: &mut P,
    goal: Goal,
    bracket: &mut Bracket<P::Move>,
    budget: &Budget,
) -> Result<(), Error> {
    Search { prober, budget, goal, bracket }.run()
}

/// Looks for a move that scores at least `floor`, and if it `hurries` is a quick win where there is one.
pub(crate) fn secure<P: Probe>(
    prober: &mut P,
    floor: Score,
    hurries: bool,
    bracket: &mut Bracket<P::Move>,
    budget: &Budget,
) -> Result<(), Error> {
    let mut search = Search { prober, budget, goal: Goal::Outcome, bracket };
    if hurries && !P::FINDS_QUICK_WINS {
        search.look_for_quick_wins()?;
    }
    if search.bracket.least < floor || search.bracket.witness.is_none() {
        search.bracket.witness = None;
        search.probe(floor, u64::MAX)?;
    }
    Ok(())
}

struct Search<'a, P: Probe> {
    prober: &'a mut P,
    budget: &'a Budget,
    goal: Goal,
    bracket: &'a mut Bracket<P::Move>,
}

impl<P: Probe> Search<'_, P> {
    fn run(&mut self) -> Result<(), Error> {
        if self.goal != Goal::Outcome || !P::FINDS_QUICK_WINS {
            self.look_for_quick_wins()?;
        }
        self.ask_the_easier_question()?;
        let mut stride = 1;
        while !self.bracket.answers(self.goal) {
            let Bracket { least, most, .. } = *self.bracket;
            // First the outcome. Then the length, from the long end: quick wins are ruled out.
            let target = match (least, most) {
                (..=0, 1..) => 1,
                (..0, 0) => 0,
                _ => {
                    let step = stride.min((most - least + 1) / 2);
                    stride = stride.saturating_mul(STRIDE_GROWTH);
                    if least > 0 { least + step } else { most + 1 - step }
                }
            };
            if !self.probe(target, u64::MAX)? {
                return Ok(());
            }
        }
        if self.bracket.witness.is_none() {
            self.probe(self.bracket.least, u64::MAX)?;
        }
        Ok(())
    }

    /// To show that the loser does not win can be far harder than to show that the winner does. So
    /// both questions are asked by turns, the likelier one for longer, until one is answered.
    fn ask_the_easier_question(&mut self) -> Result<(), Error> {
        let is_open = self.bracket.least < 0 && self.bracket.most > 0;
        let Some(expects_a_win) = is_open.then(|| self.prober.expects_a_win()).flatten() else {
            return Ok(());
        };
        let likelier = Score::from(expects_a_win);
        let mut allowance = FIRST_ALLOWANCE;
        while let Some(longer) = allowance.checked_mul(LIKELIER_SHARE) {
            if self.probe(likelier, longer)? || self.probe(1 - likelier, allowance)? {
                break;
            }
            allowance *= 2;
        }
        Ok(())
    }

    /// Asks for ever longer wins by either player. Such probes are shallow, and find a quick win
    /// that a search for any win can miss for ages. They get a small share of the nodes that a game
    /// of this length is likely to take.
    fn look_for_quick_wins(&mut self) -> Result<(), Error> {
        let length = self.bracket.most.max(-self.bracket.least);
        let likely_nodes = 1 << (length / 2).min(LONGEST_GUESS);
        let last_node = self.budget.nodes() + likely_nodes / 4;
        while !self.bracket.answers(self.goal) {
            let Bracket { least, most, .. } = *self.bracket;
            let target = if most >= -least { most } else { least + 1 };
            let allowance = last_node.saturating_sub(self.budget.nodes());
            if most.max(-least) <= 1 || !self.probe(target, allowance)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the probe finished within `allowance` nodes.
    fn probe(&mut self, target: Score, allowance: u64) -> Result<bool, Error> {
        let Some(finding) = self.prober.probe(target, allowance)? else { return Ok(false) };
        let bracket = &mut *self.bracket;
        match finding.witness {
            Some(witness) => (bracket.least, bracket.witness) = (finding.score, Some(witness)),
            None => bracket.most = bracket.most.min(finding.score),
        }
        if bracket.least > bracket.most {
            return Err(Error::Contract(
                "the search contradicts itself, so the game's key, or its restriction's declared \
                 dependence, is false: run the conformance check"
                    .to_owned(),
            ));
        }
        Ok(true)
    }
}
