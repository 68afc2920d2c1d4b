//! One call's hold on a checkpoint: its file, its game and its solver.

use std::path::Path;

use positional_core::internal::{Journal, Settings};
use positional_core::{Budget, Error, Game, Limit, Limits, Outcome, Player, Status, Value};

use super::identity::identity;
use super::ledger::Ledger;
use super::record::{CHECKPOINT, Record};
use super::tree::{ROOT, Tree};
use super::{Checkpoint, Standing};
use crate::certificate::internal::{Cursor, Follower, Position, parts};
use crate::paths::Answer;
use crate::solver::HASHED_KEYS;
use crate::{Aim, Method, Solution, Solver};

pub(super) struct Campaign<'a, 'g, G: Game> {
    pub(super) solver: &'a mut Solver<'g, G>,
    pub(super) checkpoint: &'a Checkpoint,
    pub(super) budget: &'a Budget,
    /// The moves from the start to the root.
    pub(super) opening: Vec<u32>,
    pub(super) follower: Follower<'g, G>,
    pub(super) is_scoring: bool,
    pub(super) identity: u64,
    pub(super) settings: Settings,
    journal: Journal,
    pub(super) ledger: Ledger<'a>,
    /// The path of the search that settled the root by itself, if one did in this call.
    pub(super) method: Option<Method>,
    pub(super) used_hashed_keys: bool,
    /// The parts of the certificate that are still to be written.
    pub(super) parts_left: Option<usize>,
}

pub(super) fn with_campaign<'g, G: Game, T>(
    solver: &mut Solver<'g, G>,
    moves: &[G::Move],
    checkpoint: &Checkpoint,
    job: impl FnOnce(&mut Campaign<'_, 'g, G>) -> Result<T, Error>,
) -> Result<T, Error> {
    let game = solver.game;
    let budget = Budget::start(&solver.limits);
    let mut cursor = Cursor::new(game, game.start());
    let mut opening = Vec::new();
    for &choice in moves {
        opening.push(cursor.number_of(choice)?);
        cursor.play(opening[opening.len() - 1])?;
    }
    let identity = identity(&mut cursor)?;
    let settings = Settings::from([
        ("game".to_owned(), checkpoint.name.clone()),
        ("move numbers".to_owned(), Vec::from_iter(opening.iter().map(u32::to_string)).join(",")),
        ("sample".to_owned(), format!("{identity:016x}")),
    ]);
    let follower = Follower::new(game, cursor.state());
    let scores = game.payoff_bounds(cursor.state());
    // Every call must find the same places, whatever its limits.
    let places = parts::places_below(&mut cursor, &Budget::start(&Limits::default()))?;
    let mut ledger = Ledger::new(Tree::new(places, scores));
    let is_new = !checkpoint.path.exists();
    let (journal, _) = CHECKPOINT.open(&checkpoint.path, &settings, |stored| {
        ledger.read(stored, &settings, identity).map(drop)
    })?;
    let guidance = solver.paths.guidance.anew();
    let mut campaign = Campaign {
        solver,
        checkpoint,
        budget: &budget,
        opening,
        follower,
        is_scoring: scores.is_some(),
        identity,
        settings,
        journal,
        ledger,
        method: None,
        used_hashed_keys: false,
        parts_left: None,
    };
    let result = job(&mut campaign);
    campaign.solver.paths.guidance = guidance;
    // A heading with the settings of a mistaken call would bar the corrected one.
    if is_new && result.is_err() && campaign.ledger.is_empty() {
        drop(campaign);
        _ = std::fs::remove_file(&checkpoint.path);
    }
    result
}

/// The limit that ended a run, if that is all that went wrong.
pub(super) fn limit_of(run: Result<(), Error>) -> Result<Option<Limit>, Error> {
    match run {
        Ok(()) => Ok(None),
        Err(Error::Stopped(limit)) => Ok(Some(limit)),
        Err(fault) => Err(fault),
    }
}

impl<G: Game> Campaign<'_, '_, G> {
    pub(super) fn keep(&mut self, mut record: Record) -> Result<(), Error> {
        record.sum = record.checksum(self.identity);
        self.ledger.add(&record)?;
        self.journal.append(&record)
    }

    /// Adds a worker's replies. The file of a worker that was killed as it began holds nothing.
    pub(super) fn absorb(&mut self, path: &Path) -> Result<(), Error> {
        if CHECKPOINT.is_unbegun(path, &self.settings) {
            return Ok(());
        }
        let added = CHECKPOINT
            .read(path, |stored| self.ledger.read(stored, &self.settings, self.identity))?;
        added.iter().try_for_each(|record| self.journal.append(record))
    }

    /// What `player` needs for the question to end well.
    pub(super) fn aim(&self, player: Player, asked: i32) -> Aim {
        match if player == Player::One { asked } else { 1i32.saturating_sub(asked) } {
            least if self.is_scoring => Aim::Payoff(player, least),
            1.. => Aim::Win(player),
            _ => Aim::NotLose(player),
        }
    }

    pub(super) fn value(&self) -> Option<Value> {
        let [least, most] = self.ledger.tree.nodes[ROOT].bounds;
        let outcome = Status::Over(least).outcome().unwrap_or(Outcome::Draw);
        (least == most).then(|| if self.is_scoring { Value::scored(least) } else { outcome.into() })
    }

    pub(super) fn standing(&self) -> Standing {
        let Ledger { tree, nodes, .. } = &self.ledger;
        let Some(asked) = self.ledger.question() else {
            return Standing {
                aim: None,
                share: 1.0,
                nodes: *nodes,
                open_positions: self.parts_left.unwrap_or(0),
            };
        };
        let prover = self.ledger.prover(ROOT, asked);
        Standing {
            aim: Some(self.aim(prover, asked)),
            share: f64::from(tree.plan(ROOT, asked).shares[prover.index()]),
            nodes: *nodes,
            open_positions: tree.frontier(asked, prover, usize::MAX).len(),
        }
    }

    /// What is known after a `run`.
    pub(super) fn conclude(
        &mut self,
        run: Result<(), Error>,
    ) -> Result<(Solution<G::Move>, Standing), Error> {
        let stopped = limit_of(run)?;
        if let Some(asked) = self.ledger.question() {
            self.ledger.tree.refresh_all(asked)?;
        }
        let best = self.ledger.tree.best_move()?;
        let root = &self.ledger.tree.nodes[ROOT];
        let cannot_win = match root.bounds {
            [0, 1] => Some(Player::Two),
            [-1, 0] => Some(Player::One),
            _ => None,
        };
        let method = if root.mover.is_none() {
            Method::Finished
        } else {
            self.method.unwrap_or(Method::Checkpoint)
        };
        let state = self.follower.go_to(&[])?.clone();
        let mut cursor = Cursor::new(self.solver.game, state.clone());
        best.map(|number| cursor.play(number)).transpose()?;
        let score_bounds = self.is_scoring.then_some(root.bounds);
        let answer = Answer {
            value: self.value(),
            cannot_win,
            score_bounds,
            best_move: cursor.played.pop(),
            method,
            stopped,
        };
        let mut solution = self.solver.solution_of(&state, answer);
        if method == Method::Checkpoint || self.used_hashed_keys {
            solution.assumptions.push(HASHED_KEYS.to_owned());
        }
        solution.nodes = self.budget.nodes();
        solution.elapsed = self.budget.elapsed();
        Ok((solution, self.standing()))
    }
}
