use std::fmt::Display;

use positional_core::{Error, Limit, Outcome, Player};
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

pub(crate) fn printable_list(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { printable(&names.join(" ")) }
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
