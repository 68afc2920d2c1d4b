//! The command `convert`.

use std::fmt;
use std::path::Path;

use positional_core::Error;
use positional_core::file::{Format, GameFile};
use serde::Serialize;

use crate::game::NamedGame;
use crate::report::{Ending, Report};

/// The answer of `positional convert`.
#[derive(Clone, Debug, Serialize)]
pub struct ConvertReport {
    output: String,
    format: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl ConvertReport {
    /// The game's text, if it went to no file.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

impl NamedGame {
    /// The game as a file holds it.
    ///
    /// # Errors
    /// As for [`GameFile::from_game`].
    pub fn to_file(&self) -> Result<GameFile, Error> {
        GameFile::from_game(self.positional("convert")?)
    }

    /// Writes the game to `output`, in `format` or else the one that the extension stands for. For
    /// `-` it writes nothing: the report then holds the text, by default in JSON.
    ///
    /// # Errors
    /// If the format is unknown or cannot hold the game, or the file cannot be written.
    pub fn convert(&self, output: &Path, format: Option<Format>) -> Result<ConvertReport, Error> {
        let file = self.to_file()?;
        let (format, text) = if output == Path::new("-") {
            let format = format.unwrap_or(Format::Json);
            (format, Some(file.to_text(format)?))
        } else {
            let format = format.map_or_else(|| Format::of_path(output), Ok)?;
            file.write_as(output, format)?;
            (format, None)
        };
        Ok(ConvertReport { output: output.display().to_string(), format: format.to_string(), text })
    }
}

impl Report for ConvertReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for ConvertReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text() {
            Some(text) => f.write_str(text.trim_end_matches('\n')),
            None => write!(f, "Wrote {:?} as {}.", self.output, self.format),
        }
    }
}
