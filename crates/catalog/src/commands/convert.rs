//! The command `convert`.

use std::fmt;
use std::path::Path;

use positional_core::file::{Format, GameFile};
use positional_core::internal::{MAX_FILE_BYTES, is_standard};
use positional_core::{Error, Limit, Limits};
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
        self.convert_within(output, format, &Limits::default())
    }

    /// As [`NamedGame::convert`], within the memory of `limits`.
    ///
    /// # Errors
    /// As for [`NamedGame::convert`], or [`Error::Stopped`] if the text would not fit.
    pub fn convert_within(
        &self,
        output: &Path,
        format: Option<Format>,
        limits: &Limits,
    ) -> Result<ConvertReport, Error> {
        self.check_outputs(&[], &[output])?;
        let format = match format {
            Some(format) => format,
            None if is_standard(output) => Format::Json,
            None => Format::of_path(output)?,
        };
        let file = self.to_file()?;
        // The text may be twice its lower bound. Past the limit on files it is refused by name instead.
        let bytes = file.least_bytes(format);
        if bytes <= MAX_FILE_BYTES && !limits.has_room_for(2 * bytes) {
            return Err(Limit::Memory.into());
        }
        let text = match is_standard(output) {
            true => Some(file.to_text(format)?),
            false => file.write_as(output, format).map(|()| None)?,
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
