//! Checks a game's engine at one state, by a plain search on it.

use std::collections::HashMap;
use std::fmt::Debug;

use super::values::Worth;
use crate::game::engine::{Engine, Expansion, Score, Visit};
use crate::{Error, Goal};

/// The nodes of one check, and how deep it may go.
const NODES: usize = 5_000;
const DEEPEST: usize = 256;

/// Holds the true worth of each move of the state.
pub(super) struct EngineCheck<'a, M> {
    pub(super) moves: &'a [(M, Worth)],
    pub(super) goal: Goal,
    pub(super) name_of: &'a dyn Fn(M) -> String,
}

impl<M: Copy + Eq + Debug> Visit<M> for EngineCheck<'_, M> {
    type Out = Result<(), String>;

    fn visit<E: Engine<Move = M>>(self, engine: E) -> Self::Out {
        let name = engine.name();
        // A search for the outcome asks only for the sign.
        let horizon = if self.goal == Goal::Outcome { 0 } else { engine.horizon() };
        let Some(score) = self.moves.iter().map(|entry| entry.1.score(horizon)).max() else {
            return Ok(());
        };
        let mut search = Search { engine, known: HashMap::new(), nodes_left: NODES };
        let targets = if horizon == 0 { [0, 1] } else { [score, score + 1] };
        for target in targets {
            let problem = match search.reaches(target, DEEPEST) {
                Err(Stop::Spent) => return Ok(()),
                Err(Stop::Fault(problem)) => problem,
                Ok(Answer::Missed) if score < target => continue,
                Ok(Answer::Missed | Answer::Reached) => {
                    format!("it finds no move that scores {target}, but one scores {score}")
                }
                Ok(Answer::ReachedBy(choice)) => {
                    let worth = self.moves.iter().find(|entry| entry.0 == choice);
                    match worth.map(|entry| entry.1.score(horizon)) {
                        Some(score) if score >= target => continue,
                        Some(score) => format!(
                            "it scores {} at {target}, and not {score}",
                            (self.name_of)(choice)
                        ),
                        None => format!("it plays {}, which is not legal", (self.name_of)(choice)),
                    }
                }
            };
            return Err(format!("the {name} engine differs from the rules: {problem}"));
        }
        Ok(())
    }
}

/// Only the root's answer names a move.
enum Answer<M> {
    Missed,
    Reached,
    ReachedBy(M),
}

enum Stop {
    Spent,
    Fault(String),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Fault(error.to_string())
    }
}

struct Search<E> {
    engine: E,
    /// Whether the node with a key reaches a target. So a key that merges too much shows.
    known: HashMap<(u128, Score), bool>,
    nodes_left: usize,
}

impl<E: Engine> Search<E> {
    fn reached(&self, branches: &E::Branches, branch: usize, is_root: bool) -> Answer<E::Move> {
        if is_root {
            Answer::ReachedBy(self.engine.move_of(branches, branch))
        } else {
            Answer::Reached
        }
    }

    fn reaches(&mut self, target: Score, depth_left: usize) -> Result<Answer<E::Move>, Stop> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::Spent)?;
        let is_root = depth_left == DEEPEST;
        let depth_left = depth_left.checked_sub(1).ok_or(Stop::Spent)?;
        let mut branches = E::Branches::default();
        let count = match self.engine.expand(target, &mut branches)? {
            Expansion::Reached { score, branch } if score >= target => {
                return Ok(self.reached(&branches, branch, is_root));
            }
            Expansion::Open { count, rest } if rest < target => count,
            other => {
                return Err(Stop::Fault(format!("it gives {other:?} for a target of {target}")));
            }
        };
        if count > 0 {
            self.engine.order(target, &mut branches);
        }
        for branch in 0..count {
            let peek = self.engine.peek(&branches, branch);
            let mover_changes = self.engine.descend(&branches, branch)?;
            let key = self.engine.key();
            if peek.is_some_and(|peek| (Some(peek.key), peek.mover_changes) != (key, mover_changes))
            {
                return Err(Stop::Fault("`peek` differs from what `descend` leads to".to_owned()));
            }
            let child_target = if mover_changes { 1 - target } else { target };
            let child_reaches = match key.and_then(|key| self.known.get(&(key, child_target))) {
                Some(&reaches) => reaches,
                None => !matches!(self.reaches(child_target, depth_left)?, Answer::Missed),
            };
            self.known.extend(key.map(|key| ((key, child_target), child_reaches)));
            self.engine.ascend(&branches);
            if child_reaches != mover_changes {
                return Ok(self.reached(&branches, branch, is_root));
            }
        }
        Ok(Answer::Missed)
    }
}
