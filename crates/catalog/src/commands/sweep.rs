//! The command `sweep`.

use std::path::Path;

use positional_core::sweep::{Sweep, Trial};
use positional_core::{Budget, Error, Game, Limits, Outcome, Player};
use positional_solver::{Query, Solver};

use super::sweep_report::SweepReport;
use crate::game::NamedGame;
use crate::game::board::Positional;

/// The nodes that a trial gets, unless the limits say otherwise.
const TRIAL_NODES: u64 = 1_000_000;

/// The limits of a run of many trials. The node limit applies to each trial, and the time to all.
pub(super) struct Trials {
    pub(super) run: Limits,
    nodes: u64,
    budget: Budget,
}

impl Trials {
    pub(super) fn start(limits: Limits) -> Self {
        let budget = Budget::start(&limits);
        let nodes = if budget.nodes_left() == u64::MAX { TRIAL_NODES } else { budget.nodes_left() };
        Trials { run: limits.with_nodes(u64::MAX), nodes, budget }
    }

    /// `plan`, with the settings that a file of these trials of `game` records.
    pub(super) fn described(&self, plan: Sweep, game: &NamedGame) -> Sweep {
        let plan =
            plan.about_limit("nodes", self.nodes).about_limit("memory", self.run.memory() as u64);
        game.settings().iter().fold(plan, |plan, (name, value)| plan.about(name, value))
    }

    pub(super) fn outcome(&self, game: &Positional) -> Result<Option<Outcome>, Error> {
        let limits = self.budget.rest().with_threads(1).with_nodes(self.nodes);
        let solution = Solver::new(game, limits)
            .solve(&game.start(), Query::default().with_any_best_move())?;
        match (solution.outcome(), solution.stopped()) {
            (None, Some(limit)) => Err(limit.into()),
            (outcome, _) => Ok(outcome),
        }
    }
}

impl NamedGame {
    /// Solves the game on the random boards of `sweep`, and records it in `file` if there is one. The node
    /// and memory limits apply to each trial, which by default gets a million nodes.
    ///
    /// # Errors
    /// As for [`Sweep::run_to`].
    pub fn sweep(
        &self,
        sweep: Sweep,
        file: Option<&Path>,
        limits: Limits,
    ) -> Result<SweepReport, Error> {
        let game = self.positional("sweep")?;
        self.check_outputs(&[], file.as_slice())?;
        let rules = game.rules();
        let trials = Trials::start(limits);
        let mut outcomes = Player::BOTH.map(|player| rules.player_name(player)).join(" ");
        if rules.outcome_on_full_board() == Outcome::Draw {
            outcomes += " draw";
        }
        let mut sweep = trials.described(sweep, self).about("outcomes", outcomes);
        if let Some((m, b)) = rules.plain_bias() {
            sweep = sweep.about("bias", format!("{m},{b}"));
        }
        let experiment =
            |trial: &Trial| trials.outcome(&game.clone().dealt(trial.odds(), &mut trial.words()));
        Ok(SweepReport(match file {
            Some(file) => sweep.run_to(file, trials.run.clone(), experiment)?,
            None => sweep.run(trials.run.clone(), experiment)?,
        }))
    }
}
