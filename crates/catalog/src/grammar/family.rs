//! One family of games, as the list of them describes it.

use std::fmt;

use positional_core::Error;
use serde::{Serialize, Serializer};

use super::arguments::Arguments;
use super::options::RuleOptions;
use crate::game::NamedGame;
use crate::report::{Ending, Report};

/// A family of games that [`NamedGame::new`] knows. As a [`Report`], it is a line of `positional games`.
#[derive(Debug)]
pub struct GameFamily {
    pub(crate) name: &'static str,
    pub(crate) size: &'static str,
    pub(crate) example: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) keys: &'static [&'static str],
    pub(crate) build: fn(&Arguments<'_>, &RuleOptions) -> Result<NamedGame, Error>,
}

impl GameFamily {
    /// How a game of the family is written, such as `connect:WxH[,k=4]`.
    pub fn usage(&self) -> String {
        format!("{}:{}", self.name, self.size)
    }

    /// The name of one of its games.
    pub fn example(&self) -> String {
        format!("{}:{}", self.name, self.example)
    }

    /// What the family is, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether its one argument may be a file in a format of its own.
    pub(crate) fn reads_its_own_file(&self) -> bool {
        self.keys.is_empty() && matches!(self.size, "G" | "FILE")
    }
}

impl Serialize for GameFamily {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([
            ("family", self.name),
            ("usage", &self.usage()),
            ("example", &self.example()),
            ("summary", self.summary),
        ])
    }
}

impl fmt::Display for GameFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n    {}\n    positional solve {}", self.usage(), self.summary, self.example())
    }
}

impl Report for &GameFamily {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}
