//! The commands that run many random boards.

use std::path::PathBuf;

use clap::Args;
use positional_games::catalog::{Ending, SweepReport, sweep_points};
use positional_games::{Error, sweep};

use crate::flags::{GameArgs, LimitArgs, parse_shard};
use crate::terminal::Terminal;

#[derive(Args)]
#[command(mut_arg("moves", |moves| moves.hide(true)))]
pub(crate) struct Trials {
    /// The number of random boards, at each point
    #[arg(long, value_name = "T")]
    trials: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Append the results to FILE as they come, and resume from it, also with more trials or higher limits
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Trials {
    pub(crate) fn threshold(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let limits = terminal.watch_trials(self.limits.build(), self.trials);
        let game = self.game.open_at_start(terminal)?;
        terminal.will_write(Some(&game), &[], &self.out)?;
        terminal.print(&game.threshold_to(self.trials, self.seed, self.out.as_deref(), limits)?)
    }
}

#[derive(Args)]
pub(crate) struct Output {
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the rates as SVG, or as TikZ for .tex
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
}

impl Output {
    fn show(&self, report: &SweepReport, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.note_summary();
        let ending = match self.csv {
            true => terminal
                .write(report.to_csv().trim_end())
                .map(|()| report.results().stopped().map_or(Ending::Answered, |_| Ending::Stopped)),
            false => report.rows().iter().try_fold(Ending::Answered, |_, row| terminal.print(row)),
        };
        self.figure.iter().try_for_each(|path| report.figure().write(path)).and(ending)
    }
}

#[derive(Args)]
pub(crate) struct Sweep {
    /// Keep each element with this probability: a list 0.1,0.3 or a range FROM:TO:STEP
    #[arg(long, value_name = "LIST")]
    p: Option<String>,
    /// The probabilities that an element starts as Maker's
    #[arg(long, value_name = "LIST")]
    alpha: Option<String>,
    /// The probabilities that an element starts as Breaker's
    #[arg(long, value_name = "LIST")]
    beta: Option<String>,
    /// Run only part I of N, for `merge`
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    trials: Trials,
}

impl Sweep {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let Trials { trials, seed, out, game, limits } = &self.trials;
        let (index, count) = self.shard.unwrap_or((1, 1));
        let points = sweep_points(self.p.as_deref(), self.alpha.as_deref(), self.beta.as_deref())?;
        let game = game.open_at_start(terminal)?;
        terminal.will_write(Some(&game), &[], out.iter().chain(&self.output.figure))?;
        let plan = sweep::Sweep::new(points, *trials, *seed)?.shard(index, count)?;
        let limits = terminal.watch_trials(limits.build(), plan.trial_count());
        self.output.show(&game.sweep(plan, out.as_deref(), limits)?, terminal)
    }
}

#[derive(Args)]
pub(crate) struct Merge {
    /// The file of each shard
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        terminal.will_write(None, &self.files, &self.output.figure)?;
        self.output.show(&SweepReport::merge(&self.files)?, terminal)
    }
}
