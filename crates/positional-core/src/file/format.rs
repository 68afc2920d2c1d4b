//! The formats, and how a file's is told.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{json_syntax, pg};
use crate::Error;
use crate::error::choose;
use crate::internal::extension;

/// A format of game files. Its name in text is `json`, `hif`, `pg` or `text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The project's own JSON, `.json`. It holds every [`GameFile`](super::GameFile).
    Json,
    /// The Hypergraph Interchange Format, `.hif` or `.hif.json`. All but the sets goes in its
    /// metadata.
    Hif,
    /// The format of the QBF benchmarks, `.pg`. It asks whether Black wins within some plies.
    Pg,
    /// One winning set a line, `.txt`; CSV, printed lists and positive CNF are read as this too. It holds
    /// the plain Maker–Breaker game alone.
    Text,
}

impl Format {
    const NAMES: [(&str, Format); 4] =
        [("json", Format::Json), ("hif", Format::Hif), ("pg", Format::Pg), ("text", Format::Text)];

    /// The format that a file's extension stands for, in any letter case.
    ///
    /// # Errors
    /// If it stands for none.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match &*extension(path) {
            "json" if extension(&path.with_extension("")) == "hif" => Ok(Format::Hif),
            "json" => Ok(Format::Json),
            "hif" => Ok(Format::Hif),
            "pg" => Ok(Format::Pg),
            "txt" => Ok(Format::Text),
            _ => {
                let reason = "end it in .json, .hif, .hif.json, .pg or .txt, or name a format";
                Err(Error::invalid("file name", path.display(), reason))
            }
        }
    }

    /// Content that only one format can have outweighs the extension.
    pub(super) fn detect(path: &Path, text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Keys {
            version: Option<IgnoredAny>,
            incidences: Option<IgnoredAny>,
        }
        let named = Self::of_path(path).ok();
        if starts_as_json(text) {
            let Keys { version, incidences } = json_syntax::parse(&json_syntax::without_nan(text))?;
            let is_hif = incidences.is_some() || (version.is_none() && named == Some(Format::Hif));
            return Ok(if is_hif { Format::Hif } else { Format::Json });
        }
        if pg::has_telltale(text) {
            return Ok(Format::Pg);
        }
        // A list of lists is JSON too, but no game file.
        let is_list = named == Some(Format::Json) && text.trim_start().starts_with('[');
        Ok(named.filter(|_| !is_list).unwrap_or(Format::Text))
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The refusal to write a game that has `part`.
    pub(super) fn cannot_hold(self, part: impl fmt::Display) -> Error {
        Error::invalid("format", self, format!("it cannot hold {part}; json and hif can"))
    }
}

/// Whether `text` starts with a brace, a quoted key and a colon. Sage prints a set of strings without the colon.
fn starts_as_json(text: &str) -> bool {
    let key =
        text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    let after = key.map(|key| key.split_once('"').map_or("", |(_, after)| after.trim_start()));
    after.is_some_and(|after| !after.starts_with([',', '}']))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("format", &text.to_lowercase().replace("txt", "text"), &Self::NAMES)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
