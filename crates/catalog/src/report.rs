use std::fmt::{self, Display};

use positional_core::file::Summary;
use positional_core::{Error, Limit, Outcome, Player, quoted};
use serde::{Serialize, Serializer};

/// How a request ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// It was answered in full.
    Answered,
    /// A strategy or a certificate was found wanting.
    Failed,
    /// A limit left some of it unknown.
    Stopped,
    /// Its input was bad.
    BadInput,
}

impl Ending {
    /// The exit status of the `positional` command.
    pub fn exit_status(self) -> u8 {
        match self {
            Ending::Answered => 0,
            Ending::Failed => 1,
            Ending::BadInput => 2,
            Ending::Stopped => 3,
        }
    }

    pub(crate) fn unless_stopped<T>(stopped: Option<T>) -> Self {
        stopped.map_or(Ending::Answered, |_| Ending::Stopped)
    }
}

/// An answer that prints as readable text, or as JSON.
pub trait Report: Display + Serialize {
    /// How the request ended.
    fn ending(&self) -> Ending;

    /// One JSON object, on one line.
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("replies hold only what JSON can")
    }
}

/// A reply about a game, with what was read if the game came from a file: in JSON as the field `read`, and
/// in text as a last line.
#[derive(Debug, Serialize)]
pub struct WithSummary<'r, R> {
    #[serde(flatten)]
    report: &'r R,
    #[serde(skip_serializing_if = "Option::is_none")]
    read: Option<Summary>,
}

impl<'r, R: Report> WithSummary<'r, R> {
    /// `report`, about the game with this [summary](crate::NamedGame::summary).
    pub fn new(report: &'r R, summary: Option<Summary>) -> Self {
        WithSummary { report, read: summary }
    }
}

impl<R: Report> Report for WithSummary<'_, R> {
    fn ending(&self) -> Ending {
        self.report.ending()
    }
}

impl<R: Report> Display for WithSummary<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)?;
        self.read.map_or(Ok(()), |summary| write!(f, "\nRead the file as {summary}."))
    }
}

/// The reply of a request that a limit stopped, and that has no part of an answer to show.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StoppedReport {
    #[serde(serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl From<Limit> for StoppedReport {
    fn from(limit: Limit) -> Self {
        StoppedReport { stopped: Some(limit) }
    }
}

impl Report for StoppedReport {
    fn ending(&self) -> Ending {
        Ending::Stopped
    }
}

impl Display for StoppedReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stopped.map_or(Ok(()), |limit| write!(f, "Unknown: stopped by {limit}."))
    }
}

pub(crate) fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Nodes => "nodes",
        Limit::Memory => "memory",
        Limit::Cancelled => "cancelled",
        _ => "limit",
    }
}

/// A user's name, with whatever a terminal would obey escaped.
pub(crate) fn printable(name: &str) -> String {
    let is_plain = |c: char| matches!(c, '\'' | '"' | '\\') || c.escape_debug().len() == 1;
    name.chars()
        .map(|c| if is_plain(c) { c.to_string() } else { c.escape_debug().to_string() })
        .collect()
}

/// Moves, as `--moves` takes them.
pub(crate) fn move_list(names: &[String]) -> String {
    let names = Vec::from_iter(names.iter().map(|name| quoted(name)));
    if names.is_empty() { "none".to_owned() } else { names.join(" ") }
}

/// "1 node", or "2 nodes".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn by_name<S: Serializer>(
    limit: &Option<Limit>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    limit.map(limit_name).serialize(serializer)
}

/// The answer, or else the limit that stopped it.
pub(crate) fn or_stopped<T>(result: Result<T, Error>) -> Result<(Option<T>, Option<Limit>), Error> {
    match result {
        Ok(answer) => Ok((Some(answer), None)),
        Err(Error::Stopped(limit)) => Ok((None, Some(limit))),
        Err(error) => Err(error),
    }
}

/// The winner's name, `draw` or `unknown`.
pub(crate) fn winner_name(outcome: Option<Outcome>, names: [&'static str; 2]) -> &'static str {
    match outcome {
        Some(Outcome::Win(winner)) => names[winner.index()],
        Some(Outcome::Draw) => "draw",
        None => "unknown",
    }
}

/// The payoff to `scorer` from that to player 1, or back.
pub(crate) fn score_of(scorer: Player, payoff: i32) -> i32 {
    if scorer == Player::One { payoff } else { payoff.saturating_neg() }
}

/// The line that follows an answer which rests on one of this project's arguments.
pub(crate) const UNREFEREED: &str =
    "The argument is our own. It is unrefereed, and we have not established that it is new.";

/// `maker`, `breaker` or `unknown`.
pub(crate) fn percolation_winner(winner: Option<Player>) -> &'static str {
    winner_name(winner.map(Outcome::Win), ["maker", "breaker"])
}
