//! The file in which a batch records its replies.

use crate::{Batch, BatchReport, Ending, NamedGame, Report};
use positional_core::Error;
use positional_core::internal::AppendFile;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;

use positional_core::Goal;
use positional_solver::Query;

const VERSION: u64 = 1;

/// The first line of a file of replies.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    version: u64,
    pub(super) batch: BTreeMap<String, String>,
}

impl Header {
    /// Names the first of `settings` that the file was not made with.
    pub(super) fn check(&self, settings: &BTreeMap<String, String>) -> Result<(), Error> {
        let stored = |name| self.batch.get(name).map_or("", String::as_str);
        settings.iter().find(|&(name, value)| stored(name) != value).map_or(
            Ok(()),
            |(name, value)| {
                let reason = format!("the file was made with {:?}, not {value:?}", stored(name));
                Err(Error::invalid("batch setting", name, reason))
            },
        )
    }
}

/// What is read back of a reply.
#[derive(Clone, Deserialize)]
pub(super) struct Stored {
    pub(super) moves: String,
    pub(super) winner: String,
    pub(super) plies: Option<usize>,
    pub(super) score_bounds: Option<[i32; 2]>,
}

pub(super) fn parse_lines(text: &str) -> Result<(Header, Vec<Stored>), Error> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, content)| !content.trim().is_empty());
    let damaged = |line, what: &str| Error::Syntax {
        line,
        problem: format!("it is not {what} that `solve --batch --out` writes"),
    };
    let header: Header = serde_json::from_str(lines.next().unwrap_or_default().1)
        .map_err(|_| damaged(1, "the heading"))?;
    if header.version != VERSION {
        return Err(Error::invalid(
            "batch file version",
            header.version,
            format!("this release reads version {VERSION}"),
        ));
    }
    let replies = lines
        .map(|(line, content)| serde_json::from_str(content).map_err(|_| damaged(line, "a reply")));
    Ok((header, replies.collect::<Result<_, _>>()?))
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
        let mut batch = game.settings(&self.opening);
        batch.insert("query".to_owned(), flags(self.query));
        let header = Header { version: VERSION, batch };
        let heading = serde_json::to_string(&header).unwrap_or_default();
        let (mut file, stored) = AppendFile::open(file, &heading, |text| {
            let (stored, replies) = parse_lines(text)?;
            stored.check(&header.batch).map(|()| replies)
        })?;
        self.answered = stored.into_iter().flatten().map(|reply| reply.moves).collect();
        Ok(self.map(move |reply| {
            reply.and_then(|reply| {
                if reply.ending() == Ending::Answered {
                    file.append(&reply.to_json()).map(|()| reply)
                } else {
                    Ok(reply)
                }
            })
        }))
    }
}
