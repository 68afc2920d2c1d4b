//! Solves one state by the first path that applies.

mod choice;
mod criteria;
mod guidance;
mod leads;
mod replies;
mod search;
mod task;
mod unrestricted;

use positional_core::engine::{Score, Visit};
use positional_core::internal::Parts;
use positional_core::{Budget, Error, Game, Goal, Limit, Limits, Oracle, Player, Status, Value};

use crate::Method;
use crate::engines::general::General;
use crate::engines::hyper::{self, Race};
use crate::engines::restricted::{self, Preparation, RestrictedSearch, Setting};
use crate::search::proof::ProofTable;
use crate::search::scale::final_value;
use crate::search::table::Table;
pub(crate) use choice::Care;
use criteria::by_criterion;
pub(crate) use guidance::{
    Guidance, Source, Steered, Steering, WalkerJob, positions_due, with_walker,
};
pub(crate) use leads::leads;
pub(crate) use replies::{Plan, plan};
use search::Search;
use task::Task;
pub(crate) use task::{Answer, Wish};

/// What lasts from one state to the next.
pub(crate) struct Paths {
    table: Table,
    /// The table of the last search, if its engine had zones and keys that outlive a root.
    proofs: Option<(&'static str, ProofTable)>,
    preparation: Preparation,
    /// The address of the game that filled the tables. A game may consult others.
    filled_by: usize,
    pub(crate) guidance: Guidance,
    pub(crate) uses_shortcuts: bool,
    pub(crate) uses_criteria: bool,
    /// Whether a criterion is worth trying even where an engine would be as quick.
    pub(crate) needs_reason: bool,
    pub(crate) care: Care,
    /// Whether a table may hold hashed keys, from this call or an earlier one.
    pub(crate) used_hashed_keys: bool,
    /// Why faster paths did not take the last state.
    pub(crate) declined: Vec<String>,
}

impl Paths {
    pub(crate) fn new(limits: &Limits) -> Self {
        Paths {
            table: Table::new(limits),
            proofs: None,
            preparation: Preparation::default(),
            filled_by: 0,
            guidance: Guidance::default(),
            uses_shortcuts: true,
            uses_criteria: true,
            needs_reason: true,
            care: Care::None,
            used_hashed_keys: false,
            declined: Vec::new(),
        }
    }

    /// The same choice of paths, with no table yet.
    pub(crate) fn anew(&self, limits: &Limits) -> Self {
        Paths {
            uses_shortcuts: self.uses_shortcuts,
            uses_criteria: self.uses_criteria,
            guidance: self.guidance.anew(),
            ..Paths::new(limits)
        }
    }

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.proofs = None;
        self.preparation = Preparation::default();
        self.guidance.clear();
        self.used_hashed_keys = false;
    }

    /// Solves a state whose value is known to agree with `known`.
    pub(crate) fn answer<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
        known: Option<Value>,
        budget: &Budget,
    ) -> Result<Answer<G::Move>, Error> {
        let status = game.status(state);
        self.declined.clear();
        let Some(mover) = status.mover() else {
            return Ok(Answer::exact(final_value(game, state, goal), None, Method::Finished));
        };
        // A score is found in full, whatever the goal.
        let goal = if game.payoff_bounds(state).is_some() { Goal::Fastest } else { goal };
        let task = Task { game, state, mover, goal, known, wish: None, budget };
        let mut answer = self.run(&task)?;
        let winner = answer.value.and_then(|value| value.outcome().winner());
        // The length of a win has chosen the move already, if the game has one.
        let is_open =
            answer.value.is_some_and(|value| value.distance().is_none() && value.score().is_none());
        if let (Some(winner), Some(best), None) = (winner, answer.best_move, answer.stopped)
            && is_open
            && self.uses_shortcuts
            && self.care != Care::None
        {
            answer.best_move = self.better_move(&task, winner, best, answer.method)?.or(Some(best));
        }
        Ok(answer)
    }

    /// All that is proved by a search for a move that gets the mover's wish.
    pub(crate) fn ask<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        wish: Wish,
        budget: &Budget,
    ) -> Result<Answer<G::Move>, Error> {
        self.declined.clear();
        let goal = if wish.within.is_some() { Goal::Fastest } else { Goal::Outcome };
        self.run(&Task {
            game,
            state,
            mover: wish.aim.player(),
            goal,
            known: None,
            wish: Some(wish),
            budget,
        })
    }

    /// A move after which the mover still gets that wish, if there is one.
    pub(crate) fn keep<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        wish: Wish,
        budget: &Budget,
    ) -> Result<Option<G::Move>, Error> {
        let aim = wish.aim;
        let answer = self.ask(game, state, wish, budget)?;
        let is_missed = wish.within.is_none()
            && answer.value.is_some_and(|value| {
                !aim.is_met_by(value.score().map_or(Status::over(value.outcome()), Status::Over))
            });
        answer
            .stopped
            .map_or(Ok(answer.best_move.filter(|_| !is_missed)), |limit| Err(limit.into()))
    }

    fn decline_guide<G>(&mut self, game: &G) {
        if self.guidance.given_for(game).is_some() {
            self.declined.push("the guide was not used, since this search takes none".to_owned());
        }
    }

    /// Keys mean nothing from one game to another.
    fn turn_to<G>(&mut self, game: &G) {
        let address = std::ptr::from_ref(game).addr();
        if std::mem::replace(&mut self.filled_by, address) != address {
            self.table.clear();
            self.proofs = None;
            self.preparation = Preparation::default();
        }
    }

    fn run<G: Game>(&mut self, task: &Task<G>) -> Result<Answer<G::Move>, Error> {
        let Task { game, state, mover, goal, budget, .. } = *task;
        let reduces = self.uses_shortcuts;
        if self.uses_shortcuts {
            if let Some(verdict) = game.decide(state, goal, budget) {
                return Ok(Answer::exact(
                    verdict.value(),
                    Some(verdict.best_move()),
                    Method::Theorem(verdict.theorem()),
                ));
            }
            let mut oracle = Consultation { paths: self, budget, method: Method::General };
            match game.reduce(state, goal, &mut oracle) {
                Ok(None) => {}
                Ok(Some((value, choice))) => {
                    return Ok(Answer::exact(value, Some(choice), oracle.method));
                }
                Err(Error::Stopped(limit)) => return Ok(Answer::stopped(limit, oracle.method)),
                Err(fault) => return Err(fault),
            }
            if self.uses_criteria
                && let Some(answer) = by_criterion(task, self.needs_reason)
            {
                return Ok(answer);
            }
            self.turn_to(game);
            if let Ok(answer) = game.engine(state, goal, Search { paths: self, task }) {
                return answer;
            }
            if let Some(answer) = self.run_restricted(task)? {
                return Ok(answer);
            }
            if let Some(answer) = self.run_on_cuts(task)? {
                return Ok(answer);
            }
            if let Some(answer) = self.run_residual(task)? {
                return Ok(answer);
            }
            let is_timed = Player::BOTH.map(|player| game.win_is_timed(player));
            if let Some(residual) = game.residual(state, budget)
                && let Some(mut race) = Race::new(&residual, is_timed, budget)
            {
                let answer = task.run(
                    &mut race,
                    residual.claims().len() as Score,
                    Method::Engine(hyper::NAME),
                )?;
                self.used_hashed_keys |= race.used_hashed_keys();
                if !race.has_given_up() {
                    return Ok(answer);
                }
            }
        }
        Search { paths: self, task }.visit(General::new(game, state, mover, goal, reduces, budget))
    }

    /// Runs the restricted engine, if the game has a restriction or a guide, and the engine takes it.
    fn run_restricted<G: Game>(
        &mut self,
        task: &Task<G>,
    ) -> Result<Option<Answer<G::Move>>, Error> {
        let budget = task.budget;
        let Some(Parts { game, play, move_of, .. }) = task.game.positional_parts(task.state) else {
            return Ok(None);
        };
        let is_free = Player::BOTH.into_iter().all(|player| game.restriction_on(player).is_none());
        if is_free && self.guidance.given_for(task.game).is_none() {
            return Ok(None);
        }
        let root = game.as_restricted(play);
        // A certificate asks about millions of positions, and listing the symmetries costs more than most of those do.
        if !self.preparation.serves(root.play) {
            root.check()?;
        }
        let prepared = self.preparation.prepare(&root, &mut self.table, budget);
        self.declined.extend(prepared.as_ref().err().map(|declined| declined.reason()));
        self.declined.extend(restricted::undeclared(&root, prepared.is_ok()));
        let Ok(prepared) = prepared else { return Ok(None) };
        self.proofs = None;
        let used_hashed_keys = &mut self.used_hashed_keys;
        let mut search = RestrictedSearch {
            prepared,
            setting: Setting {
                root,
                table: &mut self.table,
                budget,
                used_hashed_keys,
                steering: task.steering(&mut self.guidance, root.play),
            },
            move_of,
        };
        let horizon = root.play.free_count() as Score;
        task.run(&mut search, horizon, Method::Engine(restricted::NAME)).map(Some)
    }
}

/// Solves the games that a game reduces to.
struct Consultation<'a> {
    paths: &'a mut Paths,
    budget: &'a Budget,
    /// The path of the last state that was not over.
    method: Method,
}

impl Oracle for Consultation<'_> {
    fn solve<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
    ) -> Result<(Value, Option<G::Move>), Error> {
        let answer = self.paths.answer(game, state, goal, None, self.budget)?;
        if answer.method != Method::Finished {
            self.method = answer.method;
        }
        match (answer.value, answer.stopped) {
            (Some(value), None) => Ok((value, answer.best_move)),
            (_, limit) => Err(limit.unwrap_or(Limit::Memory).into()),
        }
    }
}
