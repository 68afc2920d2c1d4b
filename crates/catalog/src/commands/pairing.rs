//! The command `pairing`.

use std::fmt;

use positional_core::{Board, Error, Limit, Limits, Notation, quoted};
use positional_potential::find_pairing;
use serde::Serialize;

use super::stand_in::StandIn;
use crate::game::NamedGame;
use crate::game::strategy::as_maker_breaker;
use crate::report::{Ending, Report, by_name, or_stopped};

/// The answer of `positional pairing`.
#[derive(Clone, Debug, Serialize)]
pub struct PairingReport {
    exists: Option<bool>,
    pairs: Option<Vec<[String; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    #[serde(flatten)]
    stand_in: Option<StandIn>,
}

impl PairingReport {
    /// Whether there is a pairing, unless a limit left that unknown.
    pub fn exists(&self) -> Option<bool> {
        self.exists
    }

    /// The names of the paired vertices.
    pub fn pairs(&self) -> Option<&[[String; 2]]> {
        self.pairs.as_deref()
    }
}

impl NamedGame {
    /// A pairing strategy for Breaker after `moves`.
    ///
    /// # Errors
    /// If a move is bad, or no pairing could win under the game's rules.
    pub fn pairing(&self, moves: &str, limits: Limits) -> Result<PairingReport, Error> {
        let asked = self.positional("pairing")?;
        let asked_play = asked.position(moves)?;
        let game = &*as_maker_breaker(asked);
        let (found, stopped) = or_stopped(find_pairing(game, &game.position(moves)?, limits))?;
        let names = |pair: &[_; 2]| pair.map(|vertex| game.board().vertex_name(vertex));
        let exists = found.as_ref().map(Option::is_some);
        Ok(PairingReport {
            exists,
            pairs: found.flatten().map(|pairing| pairing.pairs().iter().map(names).collect()),
            stopped,
            stand_in: StandIn::of(asked, &asked_play, exists == Some(true)),
        })
    }
}

impl Report for PairingReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for PairingReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.pairs, self.stopped) {
            (_, Some(limit)) => write!(f, "Unknown: stopped by {limit}."),
            (None, _) => f.write_str("There is no pairing. Breaker may still win in another way."),
            (Some(pairs), _) if pairs.is_empty() => {
                f.write_str("No set is live, so Breaker needs no pair.")
            }
            (Some(pairs), _) => {
                f.write_str("Breaker blocks every set by answering within these pairs:")?;
                pairs
                    .iter()
                    .try_for_each(|[one, other]| write!(f, "\n  {} {}", quoted(one), quoted(other)))
            }
        }?;
        f.write_str(&StandIn::line(&self.stand_in))
    }
}
