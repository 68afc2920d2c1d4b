//! The formats, and how a file's is told.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{json_syntax, lines, pg};
use crate::Error;
use crate::error::choose;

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
    /// One winning set a line, `.txt`. It holds the plain Maker–Breaker game alone.
    Text,
}

/// Formats with headers, counts or labels, which would pass for winning sets.
const FOREIGN_EXTENSIONS: [&str; 10] =
    ["cnf", "col", "dimacs", "edgelist", "edges", "g6", "hgr", "mtx", "qdimacs", "s6"];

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
        let inside = text.trim_start().strip_prefix('{');
        if inside.is_some_and(|inside| inside.trim_start().starts_with('"')) {
            let Keys { version, incidences } = json_syntax::parse(text)?;
            let is_hif = incidences.is_some() || (version.is_none() && named == Some(Format::Hif));
            return Ok(if is_hif { Format::Hif } else { Format::Json });
        }
        if lines::numbered(text).any(|(_, line)| pg::is_telltale(line)) {
            return Ok(Format::Pg);
        }
        let end = extension(path);
        if FOREIGN_EXTENSIONS.contains(&&*end) {
            let reason = "that format is not read; if the file has one set a line, end it in .txt";
            return Err(Error::invalid("extension", end, reason));
        }
        Ok(named.unwrap_or(Format::Text))
    }

    /// The refusal to write a game that has `part`.
    pub(super) fn cannot_hold(self, part: impl fmt::Display) -> Error {
        Error::invalid("format", self, format!("it cannot hold {part}; json and hif can"))
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("format", &text.to_lowercase().replace("txt", "text"), &Self::NAMES)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}
