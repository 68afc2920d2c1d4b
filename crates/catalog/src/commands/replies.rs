//! The file in which a batch records its replies.

use std::io::BufRead;
use std::path::Path;

use positional_core::internal::{JournalFormat, Settings, Stored, check_settings, split_names};
use positional_core::{Error, Goal};
use positional_solver::Query;
use serde::Deserialize;

use super::batch::{Batch, BatchReport};
use crate::game::NamedGame;
use crate::report::{Ending, Report};

pub(super) const FORMAT: JournalFormat = JournalFormat { kind: "batch", version: 1 };
/// The setting that `join` has no use for.
pub(super) const QUERY: &str = "query";
/// The setting that files of release 0.1.0 lack.
const IDENTITY: &str = "identity";

/// What is read back of a reply.
#[derive(Deserialize)]
pub(super) struct Reply {
    pub(super) moves: String,
    pub(super) winner: String,
    pub(super) plies: Option<usize>,
    pub(super) score_bounds: Option<[i32; 2]>,
}

/// The settings of a batch on `game` that begins with the moves `opening`.
pub(super) fn settings(game: &NamedGame, opening: &str) -> Settings {
    let mut settings = game.settings();
    settings.insert("moves".to_owned(), Vec::from_iter(split_names(opening)).join(","));
    settings.extend(game.identity.clone().map(|identity| (IDENTITY.to_owned(), identity)));
    settings
}

/// Refuses a file that has other settings than those `wanted`.
pub(super) fn check(stored: &Settings, wanted: &Settings) -> Result<(), Error> {
    let mut wanted = wanted.clone();
    wanted.retain(|name, _| name != IDENTITY || stored.contains_key(IDENTITY));
    check_settings(stored, &wanted)
}

/// The query, as the flags that ask it.
fn flags(query: Query) -> String {
    let flags = [
        ("fastest", query.goal() == Goal::Fastest),
        ("all-moves", query.asks_all_moves()),
        ("line", query.asks_line()),
    ];
    Vec::from_iter(flags.iter().filter(|flag| flag.1).map(|flag| flag.0)).join(" ")
}

impl<'g, R: BufRead + 'g> Batch<'g, R> {
    /// Appends each full answer to `file` as it comes, and skips the lines that the file has answered. So a
    /// batch that was killed resumes. `game` must be the solver's.
    ///
    /// # Errors
    /// If the file has other settings, is damaged, or is in use by another run.
    pub fn recorded(
        mut self,
        game: &NamedGame,
        file: &Path,
    ) -> Result<impl Iterator<Item = Result<BatchReport, Error>> + use<'g, R>, Error> {
        game.check_outputs(self.path.as_deref().as_slice(), &[file])?;
        let mut wanted = settings(game, &self.opening);
        wanted.insert(QUERY.to_owned(), flags(self.query));
        let (mut journal, answered) = FORMAT.open(file, &wanted, |stored: Stored<_, Reply>| {
            check(&stored.settings, &wanted)?;
            Ok(stored.records.into_iter().map(|(_, reply)| reply.moves).collect())
        })?;
        self.answered = answered.unwrap_or_default();
        Ok(self.map(move |reply| {
            let reply = reply?;
            if reply.ending() == Ending::Answered {
                journal.append(&reply)?;
            }
            Ok(reply)
        }))
    }
}
