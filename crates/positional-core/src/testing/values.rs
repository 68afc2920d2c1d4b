//! Checks what a game says about values against a plain search: its reduced keys, the moves that
//! it drops as equivalent, its theorems and its engine.

use std::collections::HashMap;

use super::engines::EngineCheck;
use super::violation::{Failure, Violation, named, shown};
use crate::board::random::Words;
use crate::game::engine::Score;
use crate::{Budget, Game, Goal, KeyBuf, Limits, Outcome, Player, Status, Value};

/// The states that the plain search may visit, and how deep it may go.
const STATES: usize = 30_000;
const DEEPEST: usize = 128;
/// The random plays that it follows back from their ends.
const PLAYS: usize = 4;

/// A value for the mover: a payoff, or the sign of the outcome with the length of a timed win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Worth {
    sign: Score,
    /// More is better: the length is negated for a win.
    haste: Score,
}

impl Worth {
    /// As an engine with this horizon scores it.
    pub(super) fn score(self, horizon: Score) -> Score {
        let length = self.haste.abs();
        if length == 0 || horizon == 0 { self.sign } else { self.sign * (horizon + 1 - length) }
    }

    fn describe(self) -> String {
        match (self.sign, self.haste.abs()) {
            (0, _) => "a draw".to_owned(),
            (payoff, 0) => format!("a payoff of {payoff} to the mover"),
            (1.., length) => format!("a win in {length}"),
            (_, length) => format!("a loss in {length}"),
        }
    }
}

/// How a game ends under best play: the payoff to player 1, and the moves until then.
#[derive(Clone, Copy)]
struct Ending {
    payoff: Score,
    length: Score,
}

/// Gives up when the allowance runs out, and at a violation.
enum Stop {
    Spent,
    Violation(Violation),
}

struct Search<'g, G: Game> {
    game: &'g G,
    is_scoring: bool,
    path: Vec<G::Move>,
    endings: HashMap<KeyBuf, Ending>,
    reduced: HashMap<KeyBuf, (Worth, Vec<G::Move>)>,
    states_left: usize,
}

pub(super) fn check_values<G: Game>(game: &G) -> Result<(), Violation> {
    let mut search = Search {
        game,
        is_scoring: game.payoff_bounds(&game.start()).is_some(),
        path: Vec::new(),
        endings: HashMap::new(),
        reduced: HashMap::new(),
        states_left: 0,
    };
    let mut dice = Words::unlabelled(1);
    for _ in 0..PLAYS {
        search.states_left += STATES / PLAYS;
        if let Err(Stop::Violation(violation)) = search.follow_back(&mut dice) {
            return Err(violation);
        }
    }
    Ok(())
}

impl<G: Game> Search<'_, G> {
    fn violation(&self, problem: impl ToString) -> Stop {
        Stop::Violation(
            Failure { path: self.path.clone(), other: None, problem: problem.to_string() }
                .told(self.game),
        )
    }

    /// Checks the states of a random play, from its end for as long as the allowance lasts.
    fn follow_back(&mut self, dice: &mut Words) -> Result<(), Stop> {
        let game = self.game;
        let mut state = game.start();
        let mut states = Vec::new();
        self.path.clear();
        while let Some(choice) =
            dice.pick(&game.legal_moves(&state).map_err(|e| self.violation(e))?)
        {
            states.push(state.clone());
            game.play(&mut state, choice).map_err(|error| self.violation(error))?;
            self.path.push(choice);
        }
        while let Some(state) = states.pop() {
            self.path.pop();
            let moves = self.worths(&state, DEEPEST)?;
            let moves = Vec::from_iter(moves.into_iter().map(|(choice, worth, _)| (choice, worth)));
            for goal in [Goal::Outcome, Goal::Fastest].into_iter().filter(|_| !self.is_scoring) {
                self.check_theorem(&state, goal, &moves)?;
                let check =
                    EngineCheck { moves: &moves, goal, name_of: &|choice| named(game, choice) };
                if let Ok(Err(problem)) = game.engine(&state, goal, check) {
                    return Err(self.violation(problem));
                }
            }
        }
        Ok(())
    }

    fn worth(&self, mover: Player, ending: Ending) -> Worth {
        let payoff = Status::Over(ending.payoff).payoff(mover).unwrap_or(0);
        if self.is_scoring {
            return Worth { sign: payoff, haste: 0 };
        }
        let winner = if payoff > 0 { mover } else { mover.opponent() };
        let length = if self.game.win_is_timed(winner) { ending.length } else { 0 };
        Worth { sign: payoff.signum(), haste: -payoff.signum() * length }
    }

    /// Each move of an unfinished state, with its worth and the ending that it leads to.
    fn worths(
        &mut self,
        state: &G::State,
        depth_left: usize,
    ) -> Result<Vec<(G::Move, Worth, Ending)>, Stop> {
        let game = self.game;
        self.states_left = self.states_left.checked_sub(1).ok_or(Stop::Spent)?;
        let depth_left = depth_left.checked_sub(1).ok_or(Stop::Spent)?;
        let mover = game.status(state).mover().unwrap_or(Player::One);
        let mut worths = Vec::new();
        for choice in game.legal_moves(state).map_err(|error| self.violation(error))? {
            let mut next = state.clone();
            game.play(&mut next, choice).map_err(|error| self.violation(error))?;
            self.path.push(choice);
            let Ending { payoff, length } = self.ending(&next, depth_left)?;
            self.path.pop();
            let ending = Ending { payoff, length: length + 1 };
            worths.push((choice, self.worth(mover, ending), ending));
        }
        self.check_reductions(state, &worths)?;
        Ok(worths)
    }

    fn ending(&mut self, state: &G::State, depth_left: usize) -> Result<Ending, Stop> {
        if let Status::Over(payoff) = self.game.status(state) {
            return Ok(Ending { payoff, length: 0 });
        }
        let mut key = KeyBuf::new();
        let has_key = self.game.key(state, &mut key);
        if let Some(&ending) = self.endings.get(&key).filter(|_| has_key) {
            return Ok(ending);
        }
        let best = self.worths(state, depth_left)?.into_iter().max_by_key(|entry| entry.1);
        let (_, _, ending) = best.ok_or_else(|| self.violation("the game goes on with no move"))?;
        if has_key {
            self.endings.insert(key, ending);
        }
        Ok(ending)
    }

    fn check_reductions(
        &mut self,
        state: &G::State,
        worths: &[(G::Move, Worth, Ending)],
    ) -> Result<(), Stop> {
        let Some(best) = worths.iter().map(|entry| entry.1).max() else { return Ok(()) };
        let mut kept = Vec::from_iter(worths.iter().map(|entry| entry.0));
        self.game.drop_equivalent(state, self.path.len(), &mut kept);
        if !worths.iter().any(|entry| entry.1 == best && kept.contains(&entry.0)) {
            let problem = format!(
                "`drop_equivalent` keeps {}, and so drops every best move",
                shown(self.game, &kept)
            );
            return Err(self.violation(problem));
        }
        let mut key = KeyBuf::new();
        if !self.game.reduced_key(state, &mut key) {
            return Ok(());
        }
        let (other, moves) = self.reduced.entry(key).or_insert_with(|| (best, self.path.clone()));
        if *other == best {
            return Ok(());
        }
        let problem = format!(
            "the state has the same reduced key as after {}, but it is {} and that is {}",
            shown(self.game, moves),
            best.describe(),
            other.describe()
        );
        Err(self.violation(problem))
    }

    fn check_theorem(
        &self,
        state: &G::State,
        goal: Goal,
        moves: &[(G::Move, Worth)],
    ) -> Result<(), Stop> {
        let budget = Budget::start(&Limits::default());
        let Some(verdict) = self.game.decide(state, goal, &budget) else { return Ok(()) };
        let Some(mover) = self.game.status(state).mover() else { return Ok(()) };
        let as_value = |worth: Worth| {
            let outcome = match worth.sign {
                0 => Outcome::Draw,
                1.. => Outcome::Win(mover),
                _ => Outcome::Win(mover.opponent()),
            };
            let has_length = goal == Goal::Fastest && worth.haste != 0;
            Value::new(outcome, has_length.then_some(worth.haste.unsigned_abs() as usize))
        };
        let best = moves.iter().map(|entry| entry.1).max().map(as_value);
        let chosen = moves.iter().find(|entry| entry.0 == verdict.best_move());
        let claimed = verdict.value();
        let claimed =
            Value::new(claimed.outcome(), claimed.distance().filter(|_| goal == Goal::Fastest));
        if best == Some(claimed) && best == chosen.map(|entry| as_value(entry.1)) {
            return Ok(());
        }
        Err(self.violation(format!(
            "{} gives {:?} by {}, but a plain search gives {best:?}",
            verdict.theorem(),
            verdict.value(),
            named(self.game, verdict.best_move())
        )))
    }
}
