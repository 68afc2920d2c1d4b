//! The flags that state a game and a position.

use clap::Args;
use positional_games::catalog::{Ending, NamedGame, Report, RuleOptions};
use positional_games::{Convention, Error, Limits};

use super::limits::LimitArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Question {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

impl Question {
    /// The game, its moves so far, and the limits with Ctrl-C and progress.
    pub(crate) fn open(&self, terminal: &Terminal) -> Result<(NamedGame, String, Limits), Error> {
        let (game, moves) = self.game.open(terminal)?;
        Ok((game, moves, terminal.watch(self.limits.build())))
    }

    /// Prints what `search` finds for those three.
    pub(crate) fn ask<R: Report>(
        &self,
        terminal: &Terminal,
        search: impl FnOnce(&NamedGame, &str, Limits) -> Result<R, Error>,
    ) -> Result<Ending, Error> {
        let (game, moves, limits) = self.open(terminal)?;
        terminal.print(&terminal.searching(&self.limits, || search(&game, &moves, limits))?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Game", allow_negative_numbers = true)]
pub(crate) struct GameArgs {
    /// family:size[,key=value], or a game file; - is standard input
    pub(crate) game: String,
    /// The moves so far, apart by commas or spaces; a name that holds either goes in double quotes
    #[arg(
        long,
        value_name = "LIST",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    pub(crate) moves: String,
    #[command(flatten)]
    pub(crate) rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Game", allow_negative_numbers = true)]
pub(crate) struct RuleArgs {
    /// strong, misere, maker-breaker, avoider-enforcer, avoider-enforcer-monotone, waiter-client,
    /// client-waiter, scoring or scoring-strong
    #[arg(long)]
    rules: Option<String>,
    /// The claims in a turn of Maker, Avoider or player 1, and in one of the opponent's
    #[arg(long, value_name = "M,B", allow_hyphen_values = true)]
    bias: Option<String>,
    /// Extra claims in Maker's first turn
    #[arg(long, value_name = "C")]
    boost: Option<String>,
    /// Who starts: 1, 2, or a role in the game, such as breaker, white or right
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Count a draw as a win for this player
    #[arg(long, value_name = "PLAYER")]
    draws_go_to: Option<String>,
    /// Maker must win in her first T turns
    #[arg(long, value_name = "T")]
    within: Option<String>,
    /// Any order of claims by players 1 and 2, with the part that repeats in parentheses: 1(2211)
    #[arg(long)]
    schedule: Option<String>,
    /// connector; or gravity, next-to-any, next-to-last or next-to-own; add :PLAYER to bind only that player
    #[arg(long, value_name = "NAME")]
    restrict: Vec<String>,
    /// What follows when a restriction offers nothing: end, skip or lose
    #[arg(long, value_name = "RULE")]
    stuck: Option<String>,
    /// Let the second player answer the first turn with the move `swap`: pie or recolour
    #[arg(long, value_name = "RULE")]
    swap: Option<String>,
    /// How to read a list of sets or edges that has two readings: plain, heading, counts, index, padding,
    /// matrix, matrix-columns, incidences, adjacency, data, tuples or csv; several are apart by commas
    #[arg(long, value_name = "HOW")]
    read: Vec<String>,
}

impl GameArgs {
    /// The game, and the list of its moves so far.
    pub(crate) fn open(&self, terminal: &Terminal) -> Result<(NamedGame, String), Error> {
        Ok(self.opened(NamedGame::new(&self.game, &self.rules.options()?)?, terminal))
    }

    pub(crate) fn opened(&self, game: NamedGame, terminal: &Terminal) -> (NamedGame, String) {
        terminal.turn_to(&game);
        let moves = game.move_list(&self.moves).into_owned();
        (game, moves)
    }

    /// For a command that is about the game as a whole.
    pub(crate) fn open_at_start(&self, terminal: &Terminal) -> Result<NamedGame, Error> {
        self.refuse_moves()?;
        Ok(self.open(terminal)?.0)
    }

    pub(crate) fn refuse_moves(&self) -> Result<(), Error> {
        if !self.moves.is_empty() {
            return Err(Error::invalid(
                "moves",
                &self.moves,
                "this command takes a game with no moves",
            ));
        }
        Ok(())
    }
}

impl RuleArgs {
    pub(crate) fn is_scoring(&self) -> bool {
        self.rules.as_ref().and_then(|name| name.parse().ok()).is_some_and(Convention::is_scoring)
    }

    pub(crate) fn options(&self) -> Result<RuleOptions, Error> {
        let single = [
            ("rules", &self.rules),
            ("bias", &self.bias),
            ("boost", &self.boost),
            ("first", &self.first),
            ("draws-go-to", &self.draws_go_to),
            ("within", &self.within),
            ("schedule", &self.schedule),
            ("stuck", &self.stuck),
            ("swap", &self.swap),
        ];
        let given = single.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        given.chain(self.restrict.iter().map(|value| ("restrict", value))).try_fold(
            RuleOptions::new().set("read", &self.read.join(","))?,
            |options, (name, value)| options.set(name, value),
        )
    }
}
