//! The reason for a value, for a person to read or to play against.
//!
//! A plan is built by the rules of the compact certificate, but for few cases rather than few bytes.

mod builder;
mod explanation;
mod forcing;
mod narrator;
mod outline;
mod plan;
mod playable;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

use std::time::Duration;

use positional_core::{Budget, Error, Goal, Limit, Limits, Notation, Player};

use crate::certificate::internal::{
    Advice, Advisor, Chooser, Cursor, Follower, Position, Scene, Task, aims, by_width,
};
use crate::{Aim, Method, Solution, Solver};
use builder::Builder;
pub use explanation::{Argument, Case, Explanation, Reason};
use narrator::Narrator;
use plan::Plan;
pub use playable::Playable;
use playable::{Form, Playing, Referee};

/// The builders recurse once for each move of a play.
const DEEPEST: usize = 200;
/// With no time limit, a strategy is sought for this long, and for so many times as long as the solve took.
const PATIENCE: Duration = Duration::from_secs(10);
const SOLVES: u32 = 5;
/// The fastest win often has the fewest cases, so it is tried too, for this long.
const SECOND_TRY: Duration = Duration::from_secs(2);

/// Solves `game` from its start, and gives the simplest reason that it finds in [`Explanation::USUAL_SIZE`].
///
/// ```
/// use positional_core::{Limits, PositionalGame, Rules, boards};
/// use positional_solver::{Reason, explain};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(5, 2)?, Rules::maker_breaker());
/// let explanation = explain(&game, Limits::seconds(10))?;
/// assert_eq!(explanation.arguments()[0].reason(), Reason::Pairing);
/// println!("{explanation}");
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As for [`Solver::explain`].
pub fn explain<G: Notation>(game: &G, limits: Limits) -> Result<Explanation, Error> {
    Solver::new(game, limits).explain(&game.start(), Goal::Outcome, Explanation::USUAL_SIZE)
}

impl Explanation {
    /// About as many lines as a reader will follow.
    pub const USUAL_SIZE: usize = 200;
}

impl<G: Notation> Solver<'_, G> {
    /// Solves `state`, and tells each strategy that proves its value in about `size` lines at most. With
    /// [`Goal::Fastest`] the winner's is a fastest one.
    ///
    /// A strategy that needs more, or that takes far longer than the solve, is left out with a remark.
    ///
    /// # Errors
    /// If the game is faulty. A limit is no error: see [`Explanation::stopped`].
    pub fn explain(
        &mut self,
        state: &G::State,
        goal: Goal,
        size: usize,
    ) -> Result<Explanation, Error> {
        let whole = Budget::start(&self.limits);
        let solution = self.solve_within(state, goal.into(), &whole)?;
        let mut explanation = Explanation {
            result: solution.to_string(),
            value: solution.value(),
            arguments: Vec::new(),
            remarks: Vec::new(),
            stopped: solution.stopped(),
        };
        if solution.stopped().is_some() || solution.mover().is_none() {
            return Ok(explanation);
        }
        let is_positional = self.game.positional_parts(state).is_some();
        for task in tasks(&solution) {
            let claim = claim(&solution, task);
            let limits = self.patiently(&whole, &solution);
            let mut plan = self.plan(state, task, size, limits);
            if task.within.is_none()
                && matches!(task.aim, Aim::Win(winner) if self.game.win_is_timed(winner))
            {
                let bar = plan.as_ref().map_or(size, |plan| plan.size.saturating_sub(1));
                plan = self.hurried_plan(state, task, bar, &whole).map_or(plan, Ok);
            }
            let shortfall = match plan {
                Ok(plan) => {
                    let wins = matches!(task.aim, Aim::Win(_));
                    explanation.arguments.push(outline::argument(
                        &plan,
                        claim,
                        wins,
                        is_positional,
                    ));
                    continue;
                }
                Err(Error::TooLarge { .. }) => {
                    format!("no strategy was found that fits in {size} lines")
                }
                Err(Error::Stopped(Limit::Time)) if self.limits.time().is_none() => {
                    "no short strategy was found soon; a time limit lets the search go on"
                        .to_owned()
                }
                Err(Error::Stopped(limit)) => {
                    explanation.stopped = Some(limit);
                    format!("the search for a strategy was stopped by {limit}")
                }
                Err(error) => return Err(error),
            };
            explanation.remarks.push(format!("{claim}, but {shortfall}."));
        }
        explanation.remarks.extend(self.remarks(&solution, !explanation.remarks.is_empty()));
        Ok(explanation)
    }

    /// Solves `state`, and gives the strategies that prove its value in the form that a page can play.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if one has more than [`Playable::MOST_CASES`], [`Error::Stopped`] at a limit, and
    /// others if the game is over or faulty.
    pub fn playable(&mut self, state: &G::State, goal: Goal) -> Result<Playable, Error> {
        let budget = Budget::start(&self.limits);
        let solution = self.solve_within(state, goal.into(), &budget)?;
        if let Some(limit) = solution.stopped() {
            return Err(limit.into());
        }
        if solution.mover().is_none() {
            return Err(Error::invalid(
                "request",
                "page",
                "the game is over, so nothing is left to play",
            ));
        }
        let mut strategies = Vec::new();
        for task in tasks(&solution) {
            let limits = self.patiently(&budget, &solution);
            let form = match self.form(state, task, Playable::MOST_CASES, true, limits) {
                Err(Error::Stopped(Limit::Time)) if self.limits.time().is_none() => {
                    let reason =
                        "no strategy that fits was found soon; a time limit lets the search go on";
                    return Err(Error::invalid("request", "page", reason));
                }
                form => form?,
            };
            let (owner, aim) = (task.aim.player().index(), task.aim.least_payoff());
            strategies.push(Playing { claim: claim(&solution, task), owner, aim, form });
        }
        Ok(Playable {
            result: solution.to_string(),
            players: Player::BOTH.map(|player| solution.subject(player)),
            scorer: solution.score_bounds().map(|_| solution.scorer().index()),
            board: self.game.positional_parts(state).map(|parts| playable::marks(parts.play)),
            strategies,
        })
    }

    fn patiently(&self, whole: &Budget, solution: &Solution<G::Move>) -> Limits {
        match self.limits.time() {
            Some(_) => whole.rest(),
            None => whole.rest().with_time(PATIENCE + SOLVES * solution.elapsed()),
        }
    }

    /// A plan for the fastest win, if one of this size is found soon.
    fn hurried_plan(
        &mut self,
        state: &G::State,
        task: Task,
        size: usize,
        whole: &Budget,
    ) -> Option<Plan> {
        let rest = whole.rest();
        let time = rest.time().map_or(SECOND_TRY, |time| time.min(SECOND_TRY));
        let budget = Budget::start(&rest.with_time(time));
        // A handful of lines cannot be bettered by much.
        if size < 4 {
            return None;
        }
        let within =
            self.solve_within(state, Goal::Fastest.into(), &budget).ok()?.value()?.distance()?;
        self.plan(state, Task { within: Some(within), ..task }, size, budget.rest()).ok()
    }

    fn plan(
        &mut self,
        state: &G::State,
        task: Task,
        size: usize,
        limits: Limits,
    ) -> Result<Plan, Error> {
        match self.form(state, task, size, false, limits)? {
            Form::Planned { plan, .. } => Ok(plan),
            Form::Tabled { .. } => Err(Error::Contract("only a page needs a table".to_owned())),
        }
    }

    fn form(
        &mut self,
        state: &G::State,
        task: Task,
        size: usize,
        is_for_page: bool,
        limits: Limits,
    ) -> Result<Form, Error> {
        let budget = Budget::start(&limits);
        let mut cursor = Cursor::new(self.game, state.clone());
        let mut advisor = Advisor::new(self.game, state, &mut self.paths, &budget);
        let mut narrator = Follower::new(self.game, state);
        let free_count = cursor.positional().map_or(0, |at| at.play.free_count());
        by_width!(
            free_count,
            form(&mut cursor, task, &mut advisor, &mut narrator, (size, is_for_page), &budget)
        )
    }

    fn remarks(&self, solution: &Solution<G::Move>, is_partial: bool) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Method::Theorem(theorem) = solution.method() {
            remarks.push(format!("The result follows from a theorem: {theorem}."));
        } else if is_partial {
            remarks.push(
                "The result comes from a search, which a certificate can confirm.".to_owned(),
            );
        }
        if let Some(choice) = solution.best_move().filter(|_| is_partial) {
            remarks.push(format!(
                "A best move is {}.",
                positional_core::quoted(&self.game.move_name(choice))
            ));
        }
        remarks.extend(
            solution.assumptions().iter().map(|assumption| format!("Assumes that {assumption}.")),
        );
        remarks
    }
}

fn form<const N: usize>(
    position: &mut dyn Position,
    task: Task,
    advisor: &mut dyn Advice,
    narrator: &mut dyn Narrator,
    (size, is_for_page): (usize, bool),
    budget: &Budget,
) -> Result<Form, Error> {
    let mut scene = Scene::<N>::new(position, task);
    let chooser = Chooser::new(&mut scene, advisor, budget)?;
    let referee =
        if is_for_page { Referee::new(&scene, &chooser) } else { Some(Referee::default()) };
    Ok(match referee {
        Some(referee) => Form::Planned {
            referee: Box::new(referee),
            plan: Builder::plan(&mut scene, chooser, narrator, size, budget)?,
        },
        None => {
            Form::Tabled { table: playable::table(&mut scene, chooser.advisor, narrator, budget)? }
        }
    })
}

/// That the loser can hold out for so long is left to certificates.
fn tasks<M: Copy>(solution: &Solution<M>) -> Vec<Task> {
    let within = solution.value().and_then(|value| value.distance());
    solution.value().into_iter().flat_map(aims).map(|aim| Task { aim, within }).collect()
}

fn claim<M: Copy>(solution: &Solution<M>, Task { aim, within }: Task) -> String {
    let subject = solution.subject(aim.player());
    match (aim, within) {
        (Aim::Win(_), Some(1)) => format!("{subject} wins in 1 move"),
        (Aim::Win(_), Some(moves)) => format!("{subject} wins within {moves} moves"),
        (Aim::Win(_), None) => format!("{subject} wins"),
        (Aim::NotLose(_), _) => format!("{subject} does not lose"),
        (Aim::Payoff(player, least), _) if player == solution.scorer() => {
            format!("{subject} makes the score at least {least}")
        }
        (Aim::Payoff(_, least), _) => format!("{subject} holds the score to at most {}", -least),
    }
}
