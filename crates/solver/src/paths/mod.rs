//! Solves one state by the first path that applies.

mod choice;
mod guidance;
mod leads;
mod replies;
mod unrestricted;

use positional_core::engine::{Engine, Score, Visit, Zoned};
use positional_core::internal::Parts;
use positional_core::{
    Budget, Convention, Error, Game, Goal, Limit, Limits, Oracle, Play, Player, Status, Value,
};

use crate::engines::general::{self, General};
use crate::engines::hyper::{self, Race};
use crate::engines::restricted::{self, Preparation, RestrictedSearch, Setting};
use crate::search::alphabeta::Team;
use crate::search::driver::{Probe, narrow, secure};
use crate::search::proof::{ProofTable, ZonedSearch};
use crate::search::scale::{Scale, final_value};
use crate::search::table::Table;
use crate::{Aim, Method};
pub(crate) use choice::Care;
pub(crate) use guidance::{
    Guidance, Source, Steered, Steering, WalkerJob, positions_due, with_walker,
};
pub(crate) use leads::leads;
pub(crate) use replies::{Plan, plan};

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

/// What one search proved.
pub(crate) struct Answer<M> {
    pub(crate) value: Option<Value>,
    pub(crate) cannot_win: Option<Player>,
    pub(crate) score_bounds: Option<[i32; 2]>,
    pub(crate) best_move: Option<M>,
    pub(crate) method: Method,
    pub(crate) stopped: Option<Limit>,
}

/// What a move is wanted for.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) aim: Aim,
    /// If set, a win must come within so many moves, or a loss must not.
    pub(crate) within: Option<usize>,
    /// Whether a quick win is worth a search of its own.
    pub(crate) hurries: bool,
}

impl Wish {
    pub(crate) fn hurried(aim: Aim) -> Self {
        Wish { aim, within: None, hurries: true }
    }

    fn floor(self, scale: &Scale) -> Score {
        match (self.aim, self.within) {
            (Aim::Win(player), Some(moves)) => scale.win(player, moves).max(1),
            (Aim::NotLose(player), Some(moves)) => -scale.win(player.opponent(), moves + 1).max(0),
            _ => self.aim.least_payoff(),
        }
    }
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

/// On a board with no more free vertices, the engines' own potentials find a winner as quickly.
const SMALL_BOARD: usize = 1 << 12;

/// The answer, if a potential or pairs decide the game. The many small questions of a strategy go without.
fn by_criterion<G: Game>(task: &Task<G>, needs_reason: bool) -> Option<Answer<G::Move>> {
    let parts = task.game.positional_parts(task.state).filter(|_| task.wish.is_none())?;
    // A graph's paths and trees are too many to list, and where sets win its own engine does better.
    let convention = parts.rules.convention();
    if parts.game.network().is_some()
        && convention.winner_on_set(Player::One) == Some(Player::One)
        && !convention.has_offers()
    {
        return None;
    }
    // The criteria would list the sets, and the race on the cuts has a potential of its own.
    if convention == Convention::MakerBreaker && parts.game.cuts(Player::MAKER).is_some() {
        return None;
    }
    let has_engine = matches!(convention, Convention::MakerBreaker | Convention::Strong)
        && parts.play.free_count() <= SMALL_BOARD;
    if has_engine && !needs_reason {
        return None;
    }
    let is_large = parts.play.free_count() >= replies::FEWEST_FREE;
    let verdict =
        positional_potential::verdict(&parts.game.borrowed(parts.play, task.budget), parts.play)
            .or_else(|| is_large.then(|| replies::verdict(&parts, task.budget))?)?;
    let winner = verdict.value().outcome().winner();
    let lacks_length =
        task.goal == Goal::Fastest && winner.is_some_and(|winner| task.game.win_is_timed(winner));
    let choice = (parts.move_of)(verdict.best_move());
    (!lacks_length)
        .then(|| Answer::exact(verdict.value(), Some(choice), Method::Theorem(verdict.theorem())))
}

impl<M> Answer<M> {
    fn exact(value: Value, best_move: Option<M>, method: Method) -> Self {
        Answer {
            value: Some(value),
            cannot_win: None,
            score_bounds: value.score().map(|score| [score; 2]),
            best_move,
            method,
            stopped: None,
        }
    }

    fn stopped(limit: Limit, method: Method) -> Self {
        Answer {
            value: None,
            cannot_win: None,
            score_bounds: None,
            best_move: None,
            method,
            stopped: Some(limit),
        }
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

struct Task<'a, G: Game> {
    game: &'a G,
    state: &'a G::State,
    mover: Player,
    goal: Goal,
    known: Option<Value>,
    /// If set, all that is wanted is a move that gets it.
    wish: Option<Wish>,
    budget: &'a Budget,
}

impl<G: Game> Task<'_, G> {
    fn steering<'a>(&'a self, guidance: &'a mut Guidance, root: &'a Play) -> Steering<'a> {
        Steering::new(guidance, self.game, root, self.wish.is_none(), self.budget)
    }

    fn run(
        &self,
        prober: &mut impl Probe<Move = G::Move>,
        horizon: Score,
        method: Method,
    ) -> Result<Answer<G::Move>, Error> {
        let scale = Scale::new(self.game, self.state, self.mover, horizon);
        let mut bracket = scale.bracket(self.known);
        let searched = match self.wish {
            Some(wish) => {
                secure(prober, wish.floor(&scale), wish.hurries, &mut bracket, self.budget)
            }
            None => narrow(prober, self.goal, &mut bracket, self.budget),
        };
        let stopped = match searched {
            Ok(()) => None,
            Err(Error::Stopped(limit)) => Some(limit),
            Err(fault) => return Err(fault),
        };
        let value = scale.value(&bracket, self.goal);
        let cannot_win = match (bracket.least, bracket.most) {
            _ if value.is_some() => None,
            (0.., _) => Some(self.mover.opponent()),
            (_, ..=0) => Some(self.mover),
            _ => None,
        };
        let best_move =
            bracket.witness.filter(|_| self.wish.is_some() || bracket.answers(self.goal));
        Ok(Answer {
            value,
            cannot_win,
            score_bounds: scale.payoff_bounds(&bracket),
            best_move,
            method,
            stopped,
        })
    }
}

/// An alpha-beta search that waits for its engine.
struct Search<'a, G: Game> {
    paths: &'a mut Paths,
    task: &'a Task<'a, G>,
}

impl<G: Game> Visit<G::Move> for Search<'_, G> {
    type Out = Result<Answer<G::Move>, Error>;

    fn visit<E: Engine<Move = G::Move>>(self, engine: E) -> Self::Out {
        let method = match engine.name() {
            general::NAME => Method::General,
            name => Method::Engine(name),
        };
        let horizon = engine.horizon();
        if !E::TAKES_A_GUIDE {
            self.paths.decline_guide(self.task.game);
        }
        self.paths.proofs = None;
        let mut team = Team::new(engine, &mut self.paths.table, self.task.budget);
        if E::TAKES_A_GUIDE
            && let Some(Parts { play, move_of, vertex_of, .. }) =
                self.task.game.positional_parts(self.task.state)
        {
            let steering = &mut self.task.steering(&mut self.paths.guidance, play);
            let mut steered = Steered { team, steering, move_of, vertex_of };
            let answer = self.task.run(&mut steered, horizon, method);
            self.paths.used_hashed_keys |= steered.used_hashed_keys();
            return answer;
        }
        let answer = self.task.run(&mut team, horizon, method);
        self.paths.used_hashed_keys |= team.used_hashed_keys();
        answer
    }

    fn declined(self, reason: &'static str) -> Self {
        self.paths.declined.push(reason.to_owned());
        self
    }

    fn visit_zoned<E: Zoned<Move = G::Move>>(self, engine: E) -> Self::Out {
        self.paths.decline_guide(self.task.game);
        let (name, lasts, task) = (engine.name(), engine.keys_outlive_root(), self.task);
        self.paths.used_hashed_keys |= engine.used_hashed_keys();
        let limits = task.budget.limits();
        // The proof table gets 7/8 of the memory. Half of the rest is for the search's kept expansions, and
        // half for the alpha-beta table, which is dropped if it needs more.
        if self.paths.table.footprint() > limits.memory() / 16 {
            self.paths.table = Table::new(limits);
        }
        let kept = self.paths.proofs.take().filter(|&(owner, _)| lasts && owner == name);
        let table = kept.map_or_else(|| ProofTable::new(limits.memory() / 8 * 7), |kept| kept.1);
        let mut search = ZonedSearch::new(engine, task.mover, &table, task.budget);
        let answer = task.run(&mut search, 0, Method::Engine(name))?;
        self.paths.proofs = (lasts && !search.met_a_fault()).then_some((name, table));
        Ok(answer)
    }
}
