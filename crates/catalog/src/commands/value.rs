//! The command `value`.

use std::fmt;

use positional_core::{Error, Limit, Limits, Notation};
use positional_partizan::GameValue;
use serde::Serialize;

use crate::game::{Kind, NamedGame, each_normal_play, only_for};
use crate::report::{Ending, Report, by_name, or_stopped};

/// A value's text can be exponentially longer than the work of finding it.
const LONGEST_VALUE: usize = 10_000;

impl NamedGame {
    /// The canonical value of a normal-play game after `moves`.
    ///
    /// ```
    /// use positional_catalog::{NamedGame, RuleOptions};
    ///
    /// let game = NamedGame::new("tumbleweeds:P4", &RuleOptions::new())?;
    /// assert_eq!(game.value("", Default::default())?.value(), Some(&"*3".parse()?));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is bad, or the game is positional. A limit is no error: the report then has no value.
    pub fn value(&self, moves: &str, limits: Limits) -> Result<ValueReport, Error> {
        let Kind::NormalPlay(any) = &self.kind else {
            return Err(only_for("normal-play", "value"));
        };
        each_normal_play!(any, |game| {
            let state = game.position(moves)?;
            let value = positional_partizan::value(game.rules(), state.position(), limits);
            ValueReport::new(value, game.picture(&state))
        })
    }
}

/// The answer of `positional value`.
#[derive(Clone, Debug, Serialize)]
pub struct ValueReport {
    #[serde(rename = "value")]
    text: Option<String>,
    is_cut_off: bool,
    outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    #[serde(skip)]
    value: Option<GameValue>,
    #[serde(skip)]
    picture: Option<String>,
}

impl ValueReport {
    fn new(value: Result<GameValue, Error>, picture: Option<String>) -> Result<Self, Error> {
        let (value, stopped) = or_stopped(value)?;
        let text = value.as_ref().map(|value| format!("{value:.LONGEST_VALUE$}"));
        let is_cut_off = text.as_ref().is_some_and(|text| text.len() > LONGEST_VALUE);
        let outcome = value.as_ref().map(|value| value.outcome_class().to_string());
        Ok(ValueReport { text, is_cut_off, outcome, stopped, value, picture })
    }

    /// The value, unless a limit was reached.
    pub fn value(&self) -> Option<&GameValue> {
        self.value.as_ref()
    }
}

impl Report for ValueReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for ValueReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture.iter().try_for_each(|picture| writeln!(f, "{picture}"))?;
        self.stopped.iter().try_for_each(|limit| write!(f, "Unknown: stopped by {limit}."))?;
        let (Some(text), Some(value)) = (&self.text, &self.value) else { return Ok(()) };
        let class = value.outcome_class();
        write!(f, "Value: {text}\nOutcome class {class}: {}.", class.meaning())
    }
}
