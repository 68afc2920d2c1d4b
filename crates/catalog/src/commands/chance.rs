//! The command `chance`.

use std::fmt;

use num_traits::ToPrimitive;
use positional_core::{Error, Game, Limit, Limits, Notation, Player};
use positional_solver::Guesser;
use serde::Serialize;

use crate::game::{Kind, NamedGame, each_normal_play};
use crate::report::{Ending, Report, by_name, or_stopped};

/// The answer of `positional chance`.
#[derive(Clone, Debug, Serialize)]
pub struct ChanceReport {
    player: &'static str,
    chance: Option<String>,
    decimal: Option<f64>,
    assumptions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

impl ChanceReport {
    /// The chance as a reduced fraction, unless a limit was reached.
    pub fn chance(&self) -> Option<&str> {
        self.chance.as_deref()
    }
}

impl NamedGame {
    /// The chance that the named player, by default the one who starts the game, wins after `moves`
    /// by picking uniformly among all moves, against a perfect opponent.
    ///
    /// ```
    /// use positional_catalog::{NamedGame, RuleOptions};
    ///
    /// let game = NamedGame::new("progressions:5,k=3", &RuleOptions::new())?;
    /// assert_eq!(game.chance("", None, Default::default())?.chance(), Some("1/15"));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move or the player is bad. A limit is no error: the report then has no chance.
    pub fn chance(
        &self,
        moves: &str,
        player: Option<&str>,
        limits: Limits,
    ) -> Result<ChanceReport, Error> {
        let player = player.map(|name| self.parse_player(name)).transpose()?;
        if let Kind::NormalPlay(any) = &self.kind {
            return each_normal_play!(any, |game| {
                chance(game, moves, player.unwrap_or(game.start().mover().into()), limits)
            });
        }
        let game = self.positional("chance")?;
        let starter = game.status(&game.start()).mover().unwrap_or(Player::One);
        chance(game, moves, player.unwrap_or(starter), limits)
    }
}

fn chance<G: Notation>(
    game: &G,
    moves: &str,
    player: Player,
    limits: Limits,
) -> Result<ChanceReport, Error> {
    let (chance, stopped) =
        or_stopped(Guesser::new(game, player).chance(&game.position(moves)?, limits))?;
    Ok(ChanceReport {
        player: game.player_name(player),
        decimal: chance.as_ref().and_then(ToPrimitive::to_f64),
        chance: chance.map(|chance| chance.to_string()),
        assumptions: game.assumptions(),
        stopped,
    })
}

impl Report for ChanceReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for ChanceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(limit) = self.stopped {
            return write!(f, "Unknown: stopped by {limit}.");
        }
        let (player, chance) = (self.player, self.chance().unwrap_or_default());
        write!(f, "Moving at random, {player} wins with chance {chance}")?;
        match self.decimal.filter(|_| chance.contains('/')) {
            Some(decimal) if decimal >= 0.001 => write!(f, ", about {decimal:.6}."),
            Some(decimal) if decimal > 0.0 => write!(f, ", about {decimal:.3e}."),
            _ => f.write_str("."),
        }?;
        self.assumptions.iter().try_for_each(|assumption| write!(f, "\nAssumes that {assumption}."))
    }
}
