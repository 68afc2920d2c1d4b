//! The command `count`.

use std::fmt;
use std::str::FromStr;

use positional_core::count::{self, BigUint};
use positional_core::internal::choose;
use positional_core::{Board, Error, Limit, Limits, Notation, Player};
use positional_lattice::{Standard, count_cycles, count_walks};
use positional_restricted::count::{plays, terminals};
use serde::Serialize;

use crate::game::board::Positional;
use crate::game::{Kind, NamedGame, each_normal_play, only_for};
use crate::report::{Ending, Report, by_name, or_stopped};

/// What to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Counted {
    /// The winning sets as listed; player 1's, if the players have their own.
    Sets,
    /// See [`plays`].
    Plays,
    /// See [`terminals`].
    Terminals,
    /// See [`count::games`].
    Games,
    /// See [`count::positions`].
    Positions,
    /// See [`count_walks`].
    Walks,
    /// See [`count_cycles`].
    Cycles,
}

impl FromStr for Counted {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let names = [
            ("sets", Counted::Sets),
            ("games", Counted::Games),
            ("positions", Counted::Positions),
            ("plays", Counted::Plays),
            ("terminals", Counted::Terminals),
            ("walks", Counted::Walks),
            ("cycles", Counted::Cycles),
        ];
        choose("thing to count", text, &names)
    }
}

/// The answer of `positional count`.
#[derive(Clone, Debug, Serialize)]
pub struct CountReport {
    counted: Counted,
    count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl CountReport {
    /// The count in decimal, unless a limit was reached.
    pub fn count(&self) -> Option<&str> {
        self.count.as_deref()
    }
}

impl NamedGame {
    /// Counts from the position after `moves`. A `ply` is counted from the start of the game.
    ///
    /// # Errors
    /// If a move is bad. A limit is no error: the report then has no count.
    pub fn count(
        &self,
        what: Counted,
        moves: &str,
        ply: Option<usize>,
        limits: Limits,
    ) -> Result<CountReport, Error> {
        let (count, stopped) = or_stopped(match (&self.kind, what) {
            (Kind::NormalPlay(any), Counted::Games) => each_normal_play!(any, |game| {
                let state = game.position(moves)?;
                count::games(game, &state, further(ply, game.split_moves(moves).len())?, limits)
            }),
            (Kind::NormalPlay(_), _) => {
                Err(only_for("positional", "a count of anything but games"))
            }
            _ => on_board(self.positional("count")?, what, moves, ply, limits),
        })?;
        Ok(CountReport { counted: what, count: count.map(|count| count.to_string()), ply, stopped })
    }
}

/// The moves from a position after `played` moves until `ply`.
fn further(ply: Option<usize>, played: usize) -> Result<Option<usize>, Error> {
    match ply {
        Some(ply) if ply < played => {
            let reason = "it counts from the start of the game, and the moves already reach ply";
            Err(Error::invalid("ply", ply, format!("{reason} {played}")))
        }
        _ => Ok(ply.map(|ply| ply - played)),
    }
}

fn on_board(
    game: &Positional,
    what: Counted,
    moves: &str,
    ply: Option<usize>,
    limits: Limits,
) -> Result<BigUint, Error> {
    let play = game.position(moves)?;
    let further = further(ply, play.ply())?;
    let refusal = |what, reason| Err(Error::invalid("thing to count", what, reason));
    match what {
        Counted::Games => count::games(game, &play, further, limits),
        Counted::Positions => count::positions(game, &play, further, limits),
        Counted::Plays => plays(game, &play, further, limits),
        Counted::Terminals => terminals(game, &play, further, limits),
        Counted::Sets => match game.board().listed(Player::One) {
            None => refusal("sets", "this game's winning sets are not listed"),
            Some(_) if play.ply() > 0 || ply.is_some() => {
                refusal("sets", "they depend on neither moves nor a ply")
            }
            Some(sets) => Ok(sets.set_count().into()),
        },
        Counted::Walks | Counted::Cycles => {
            refusal("walks or cycles", "they are counted on a lattice, not in a game")
        }
    }
}

/// Counts the walks or the cycles of `length` edges on the lattice of this name.
///
/// # Errors
/// If the lattice is unknown, or has no such things. A limit is no error: the report then has no count.
pub fn count_on_lattice(
    counted: Counted,
    lattice: &str,
    length: usize,
    limits: Limits,
) -> Result<CountReport, Error> {
    let (count, stopped) = or_stopped(match counted {
        Counted::Walks => count_walks(lattice.parse::<Standard>()?, length, limits),
        Counted::Cycles => count_cycles(lattice.parse::<Standard>()?, length, limits),
        _ => Err(Error::invalid("length", length, "only walks and cycles have one")),
    })?;
    Ok(CountReport { counted, count: count.map(|count| count.to_string()), ply: None, stopped })
}

impl Report for CountReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for CountReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stopped {
            Some(limit) => write!(f, "Unknown: stopped by {limit}."),
            None => f.write_str(self.count().unwrap_or_default()),
        }
    }
}
