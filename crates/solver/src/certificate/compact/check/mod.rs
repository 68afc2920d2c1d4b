//! Checks a compact certificate, with the game's rules and those of the format.

mod avoiding;
pub(super) mod choices;
pub(super) mod course;
mod joined;
pub(super) mod ledger;
pub(crate) mod networks;
pub(crate) mod places;
pub(crate) mod position;
mod replay;
mod responses;
pub(crate) mod scene;
mod sharing;
pub(crate) mod steps;
pub(super) mod views;

use std::fmt;

use positional_core::file::{Certificate, GameFile, Subject};
use positional_core::internal::{Inferred, Wiring};
use positional_core::{Budget, Error, Game, Goal, Limits, Oracle, Outcome, Player, Status, Value};

use super::{
    Claim, KIND, Lemma, Proof, Strategy, Task, VERSION, View, by_width, outcome_of, payoff_of,
};
use position::{Cursor, Position};
use replay::replay;

/// A step's result, or why it fails.
pub(super) type Verdict<T> = Result<T, &'static str>;

/// What a certificate was found to prove of a game with moves `M`. It prints as the winner's name, or `draw`.
#[derive(Clone, Debug)]
pub struct Checked<M> {
    value: Value,
    winner_name: String,
    moves: Vec<M>,
    assumptions: Vec<String>,
}

impl<M> Checked<M> {
    /// The outcome, with the score or the length if the certificate proves one.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The moves from the start to the position that has this value.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// What was taken on trust, beyond the game's rules.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}

impl<M> fmt::Display for Checked<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.winner_name)
    }
}

/// Checks a certificate of [`prove`](crate::prove)'s against `game`, whatever game the certificate states. It also takes one that a
/// [`Checkpoint`](crate::Checkpoint) has joined from parts, if that comes from [`Certificate::read`].
///
/// Each step is checked once, so the time is linear in the certificate.
///
/// # Errors
/// [`Error::Rejected`], with the place and the rule that fails, if it does not prove its claim.
/// [`Error::Stopped`] at a limit, and others if the game is faulty or the version is unknown.
pub fn check_game<G: Game>(
    certificate: &Certificate,
    game: &G,
    limits: Limits,
) -> Result<Checked<G::Move>, Error> {
    let is_joined = certificate.kind() == super::joined::KIND;
    if certificate.kind() != KIND && !is_joined {
        return Err(Error::Rejected(format!("its kind is {:?}, not {KIND:?}", certificate.kind())));
    }
    let Claim { moves, winner, payoff, distance } = certificate.claim()?;
    let budget = Budget::start(&limits);
    let Proof { version, lemmas } = if is_joined {
        Proof { version: VERSION, lemmas: Vec::new() }
    } else {
        proof(certificate)?
    };
    let mut checker =
        Checker { version, lemmas: lemmas.into_iter(), budget: &budget, assumptions: Vec::new() };
    let mut cursor = Cursor::new(game, game.start());
    for &number in &moves {
        budget.spend(1)?;
        cursor.play(number).map_err(|error| Error::Rejected(format!("in the claim: {error}")))?;
    }
    let goal = if distance.is_some() { Goal::Fastest } else { Goal::Outcome };
    let inferred = match (certificate.subject(), cursor.positional()) {
        (Subject::File(_), Some(at)) if !is_joined => at.game.inferred(&budget)?,
        _ => None,
    };
    let value = match inferred {
        _ if is_joined => {
            let value = claimed_value(game, cursor.state(), &winner, payoff)?;
            checker.join(certificate, &mut Cursor::new(game, cursor.state().clone()), value)?;
            game.assumptions().iter().for_each(|assumption| checker.trust(assumption));
            value
        }
        Some(Inferred { file, is_proved: true }) => {
            let value = checker.solve_file(&file, &moves, goal)?;
            checker.assumptions = game.assumptions();
            value
        }
        _ => checker.solve(game, cursor.state(), goal)?.0,
    };
    let winner_name = value.outcome().winner().map_or("draw", |player| game.player_name(player));
    let claimed = (&*winner, payoff, distance.map(|moves| moves as usize));
    if claimed != (winner_name, value.score(), value.distance()) || checker.lemmas.len() > 0 {
        return Err(Error::Rejected("the proof is of another claim".to_owned()));
    }
    Ok(Checked {
        value,
        winner_name: winner,
        moves: cursor.played,
        assumptions: checker.assumptions,
    })
}

fn proof(certificate: &Certificate) -> Result<Proof, Error> {
    check_version(certificate, "version of a compact proof", VERSION)?;
    certificate.proof()
}

fn check_version(certificate: &Certificate, what: &'static str, latest: u32) -> Result<(), Error> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: u32,
    }
    let Header { version } = certificate.proof()?;
    if (1..=latest).contains(&version) {
        return Ok(());
    }
    Err(Error::invalid(what, version, format!("this release reads versions 1 to {latest}")))
}

/// The value that a claim's winner and payoff stand for.
fn claimed_value<G: Game>(
    game: &G,
    state: &G::State,
    winner: &str,
    payoff: Option<i32>,
) -> Result<Value, Error> {
    let winner = Player::BOTH.into_iter().find(|&player| game.player_name(player) == winner);
    let payoff =
        payoff.unwrap_or_else(|| payoff_of(winner.map_or(Outcome::Draw, Outcome::Win).into()));
    if payoff == i32::MIN {
        return Err(Error::Rejected("no game has this payoff".to_owned()));
    }
    Ok(final_value(game, state, payoff, Goal::Outcome))
}

/// The value of a game that is over.
pub(super) fn final_value<G: Game>(game: &G, state: &G::State, payoff: i32, goal: Goal) -> Value {
    let outcome = outcome_of(payoff);
    let is_timed =
        goal == Goal::Fastest && outcome.winner().is_some_and(|winner| game.win_is_timed(winner));
    if game.payoff_bounds(state).is_some() {
        Value::scored(payoff)
    } else {
        Value::new(outcome, is_timed.then_some(0))
    }
}

/// Answers each question that a game asks about the games within it, from the next lemma.
struct Checker<'a> {
    version: u32,
    lemmas: std::vec::IntoIter<Lemma>,
    budget: &'a Budget,
    assumptions: Vec<String>,
}

impl Oracle for Checker<'_> {
    fn solve<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
    ) -> Result<(Value, Option<G::Move>), Error> {
        if let Status::Over(payoff) = game.status(state) {
            return Ok((final_value(game, state, payoff, goal), None));
        }
        if let Some((value, choice)) = game.reduce(state, goal, self)? {
            self.trust(
                "the game's value follows from those of the games within it, as it declares",
            );
            return Ok((value, Some(choice)));
        }
        let lemma =
            self.lemmas.next().ok_or_else(|| Error::Rejected("a lemma is missing".to_owned()))?;
        let mut value = final_value(game, state, lemma.payoff, goal);
        let is_timed = value.distance().is_some();
        if payoff_of(value) != lemma.payoff
            || is_timed != lemma.distance.is_some()
            || lemma.payoff == i32::MIN
        {
            return Err(Error::Rejected(
                "a lemma states a value that this game cannot have".to_owned(),
            ));
        }
        if is_timed {
            value = Value::new(value.outcome(), lemma.distance.map(|moves| moves as usize));
        }
        let names = Player::BOTH.map(|player| game.player_name(player));
        self.prove(&mut Cursor::new(game, state.clone()), value, lemma, names)?;
        game.assumptions().iter().for_each(|assumption| self.trust(assumption));
        Ok((value, game.legal_moves(state)?.first().copied()))
    }
}

impl Checker<'_> {
    /// For a game whose restriction has been found to be the file's order.
    fn solve_file(&mut self, file: &GameFile, moves: &[u32], goal: Goal) -> Result<Value, Error> {
        let game = file.game();
        let mut cursor = Cursor::new(&game, game.start());
        moves.iter().try_for_each(|&number| cursor.play(number))?;
        Ok(self.solve(&game, cursor.state(), goal)?.0)
    }

    fn prove(
        &mut self,
        position: &mut dyn Position,
        value: Value,
        lemma: Lemma,
        names: [&str; 2],
    ) -> Result<(), Error> {
        let tasks = Task::all(value);
        if tasks.len() != lemma.strategies.len() {
            let kind = if value.outcome() == Outcome::Draw { "draw" } else { "value" };
            return Err(Error::Rejected(format!("this {kind} needs {} strategies", tasks.len())));
        }
        for (task, strategy) in tasks.into_iter().zip(lemma.strategies) {
            self.follow(position, task, strategy).map_err(|error| match error {
                Error::Rejected(reason) => Error::Rejected(format!(
                    "in the strategy of {}, {reason}",
                    names[task.aim.player().index()]
                )),
                other => other,
            })?;
        }
        self.trust_the_board(position);
        Ok(())
    }

    fn trust_the_board(&mut self, position: &dyn Position) {
        match position.positional().map(|at| at.game.network().map(|network| network.wiring())) {
            None => self.trust("states with equal keys have equal values"),
            Some(Some(Wiring::Vertices { sides: [_, [_, ..]], .. })) => {
                self.trust("exactly one player connects on every full board")
            }
            Some(_) => {}
        }
    }

    fn follow(
        &mut self,
        position: &mut dyn Position,
        task: Task,
        strategy: Strategy,
    ) -> Result<(), Error> {
        let Some(view) = &strategy.view else {
            let free_count = position.positional().map_or(0, |at| at.play.free_count());
            return by_width!(
                free_count,
                replay(position, task, strategy, self.version, self.budget)
            );
        };
        let game = view.game(position, task)?;
        if matches!(view, View::Cuts) {
            self.trust("the board's cuts are the transversals of its sets, as it declares");
        }
        let mut cursor = Cursor::new(&game, game.start());
        let free_count = cursor.state().free_count();
        by_width!(free_count, replay(&mut cursor, task, strategy, self.version, self.budget))
    }

    fn trust(&mut self, assumption: &str) {
        if !self.assumptions.iter().any(|other| other == assumption) {
            self.assumptions.push(assumption.to_owned());
        }
    }
}
