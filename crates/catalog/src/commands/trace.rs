//! The command `potential --trace`.

use std::fmt;
use std::path::Path;

use positional_core::{Error, Game, Notation, Player, quoted};
use positional_figures::danger_plot;
use positional_potential::Trace;
use serde::Serialize;

use crate::game::NamedGame;
use crate::report::{Ending, Report};

/// The answer of `positional potential --trace`.
#[derive(Clone, Debug, Serialize)]
pub struct TraceReport {
    lambda: f64,
    trace: Vec<Step>,
}

#[derive(Clone, Debug, Serialize)]
struct Step {
    ply: usize,
    player: Option<&'static str>,
    #[serde(rename = "move")]
    name: Option<String>,
    danger: f64,
}

impl NamedGame {
    /// The danger of player 1's sets at the start and after each of `moves`. It is plotted to `figure`, if that is given.
    ///
    /// # Errors
    /// If a move is bad, the game has no danger, or the file cannot be written.
    pub fn trace(&self, moves: &str, figure: Option<&Path>) -> Result<TraceReport, Error> {
        self.check_outputs(&[], figure.as_slice())?;
        let game = self.positional("potential")?;
        let trace = Trace::new(game, &game.position(moves)?)?;
        if let Some(path) = figure {
            danger_plot(&trace, Player::BOTH.map(|player| game.player_name(player))).write(path)?;
        }
        let step = |(ply, &danger): (usize, &f64)| {
            let made = ply.checked_sub(1).map(|earlier| trace.moves()[earlier]);
            let (player, name) = made
                .map(|(player, choice)| (game.player_name(player), game.move_name(choice)))
                .unzip();
            Step { ply, player, name, danger }
        };
        Ok(TraceReport {
            lambda: trace.lambda(),
            trace: trace.dangers().iter().enumerate().map(step).collect(),
        })
    }
}

impl Report for TraceReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for TraceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ply\tplayer\tmove\tdanger at λ = {:?}", self.lambda)?;
        self.trace.iter().try_for_each(|Step { ply, player, name, danger }| {
            let name = name.as_deref().map(quoted).unwrap_or("-".into());
            write!(f, "\n{ply}\t{}\t{name}\t{danger:?}", player.unwrap_or("-"))
        })
    }
}
