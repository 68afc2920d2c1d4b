//! The flags that deal a random board.

use clap::Args;
use positional_games::Error;
use positional_games::catalog::RuleOptions;
use positional_games::random::Odds;

#[derive(Args)]
#[command(next_help_heading = "Board", allow_negative_numbers = true)]
pub(crate) struct BoardArgs {
    /// Keep each element with this probability, and remove the others
    #[arg(long, conflicts_with_all = ["alpha", "beta"])]
    p: Option<f64>,
    /// The probability that an element starts as Maker's
    #[arg(long)]
    alpha: Option<f64>,
    /// The probability that an element starts as Breaker's
    #[arg(long)]
    beta: Option<f64>,
    /// The seed of the random board
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
}

impl BoardArgs {
    pub(crate) fn added_to(&self, options: RuleOptions) -> Result<RuleOptions, Error> {
        let chances = [("p", self.p), ("alpha", self.alpha), ("beta", self.beta)];
        let given =
            chances.into_iter().filter_map(|(name, chance)| Some((name, chance?.to_string())));
        given
            .chain((self.seed != 0).then(|| ("seed", self.seed.to_string())))
            .try_fold(options, |options, (name, value)| options.set(name, &value))
    }

    pub(crate) fn odds(&self) -> Result<Odds, Error> {
        match (self.alpha, self.beta) {
            (None, None) => Odds::keep(self.p.unwrap_or(1.0)),
            (alpha, beta) => Odds::deal(alpha.unwrap_or(0.0), beta.unwrap_or(0.0)),
        }
    }
}
