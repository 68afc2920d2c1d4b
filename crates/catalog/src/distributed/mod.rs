//! Solves that outgrow one machine: subproblems, the files of their replies, and the root's value.

mod replies;
mod tree;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use positional_core::Error;
use positional_core::file::Subject;
use positional_core::internal::{AppendFile, read_text, write_atomically};
use serde::Serialize;

use crate::report::{counted, printable};
use crate::{Ending, NamedGame, Report};
use replies::{Stored, parse_lines};
use tree::Tree;

impl NamedGame {
    fn settings(&self, moves: &str) -> BTreeMap<String, String> {
        let (name, options) = self.statement();
        let opening =
            moves.split([',', ' ']).filter(|name| !name.is_empty()).collect::<Vec<_>>().join(",");
        [("game", name), ("options", options), ("moves", opening)]
            .map(|(name, value)| (name.to_owned(), value))
            .into()
    }

    /// The game's name and its options, as files record them.
    pub(crate) fn statement(&self) -> (String, String) {
        let Subject::Named(name, options) = &self.subject else { return Default::default() };
        let mut options: Vec<_> = options
            .iter()
            .map(|(option, value)| format!("{option}={}", value.trim().to_lowercase()))
            .collect();
        options.sort();
        (name.clone(), options.join(" "))
    }

    /// Writes the positions that lie `depth` moves after `moves`, or end the game sooner, as the lines of
    /// a [`Batch`](crate::Batch) with that opening. Transpositions are written once.
    ///
    /// # Errors
    /// If a move is bad, the depth is past 64, there are over 2^17 positions, or the file cannot be written.
    pub fn split(&self, moves: &str, depth: usize, output: &Path) -> Result<SplitReport, Error> {
        let tree = Tree::new(self, moves, depth)?;
        write_atomically(
            output,
            String::from_iter(tree.subproblems().flat_map(|line| [line, "\n"])).as_bytes(),
        )?;
        Ok(SplitReport { subproblems: tree.subproblems().count() })
    }

    /// The value after `moves`, from the files that [`Batch::recorded`](crate::Batch::recorded) wrote for the subproblems of
    /// [`NamedGame::split`]. It needs only those replies that decide it.
    ///
    /// # Errors
    /// If a file is damaged or about another game or opening, or two files disagree.
    pub fn join(
        &self,
        moves: &str,
        depth: usize,
        files: &[impl AsRef<Path>],
    ) -> Result<JoinReport, Error> {
        let (tree, mut replies) =
            (Tree::new(self, moves, depth)?, HashMap::<String, Stored>::new());
        for path in files.iter().map(AsRef::as_ref) {
            let here = |error: Error| error.at(format!("{path:?}"));
            let (header, stored) =
                parse_lines(AppendFile::finished_lines(&read_text(path)?)).map_err(here)?;
            header.check(&self.settings(moves)).map_err(here)?;
            for reply in stored {
                if replies.get(&reply.moves).is_some_and(|earlier| earlier.winner != reply.winner) {
                    return Err(here(Error::invalid(
                        "reply",
                        reply.moves,
                        "another file gives it another winner",
                    )));
                }
                replies.insert(reply.moves.clone(), reply);
            }
        }
        let missing = tree.subproblems().filter(|line| !replies.contains_key(*line)).count();
        let mut values: Vec<Option<(Stored, Option<&str>)>> = Vec::new();
        for (line, mover, children) in &tree.nodes {
            let known = children.iter().filter_map(|(name, child)| {
                Some((values[*child].as_ref()?.0.clone(), Some(&**name)))
            });
            let (is_whole, best) = (
                known.clone().count() == children.len(),
                known.clone().max_by_key(|child| child.0.worth(mover)),
            );
            values.push(match best {
                None => replies
                    .get(line)
                    .filter(|_| children.is_empty())
                    .map(|reply| (reply.clone(), None)),
                Some((mut best, choice)) => {
                    // A length is exact only if every move that could change it has one.
                    let is_timed = is_whole
                        && known
                            .filter(|child| child.0.winner == best.winner)
                            .all(|child| child.0.plies.is_some());
                    best.plies = best.plies.filter(|_| is_timed);
                    (is_whole || best.winner == *mover && best.score_bounds.is_none())
                        .then_some((best, choice))
                }
            });
        }
        let (root, best_move) = values.pop().flatten().unzip();
        let (plies, score) = root
            .as_ref()
            .map_or((None, None), |root| (root.plies, root.score_bounds.map(|bounds| bounds[0])));
        Ok(JoinReport {
            winner: root.map_or("unknown".to_owned(), |root| root.winner),
            plies,
            score,
            best_move: best_move.flatten().map(str::to_owned),
            missing,
        })
    }
}

impl Stored {
    fn worth(&self, mover: &str) -> (i64, i64) {
        let plies = self.plies.map_or(i64::MAX, |plies| plies as i64);
        match self.score_bounds {
            Some([score, _]) => {
                (i64::from(score) * if matches!(mover, "maker" | "first") { 1 } else { -1 }, 0)
            }
            None if self.winner == "draw" => (0, 0),
            None if self.winner == mover => (1, -plies),
            None => (-1, plies),
        }
    }
}

/// The answer of `positional split`.
#[derive(Clone, Debug, Serialize)]
pub struct SplitReport {
    subproblems: usize,
}

impl Report for SplitReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for SplitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {}.", counted(self.subproblems as u64, "subproblem"))
    }
}

/// The answer of `positional join`.
#[derive(Clone, Debug, Serialize)]
pub struct JoinReport {
    winner: String,
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    best_move: Option<String>,
    missing: usize,
}

impl JoinReport {
    /// The winner's name, `draw` or `unknown`.
    pub fn winner(&self) -> &str {
        &self.winner
    }

    /// The ply on which the fastest win ends, if the replies say.
    pub fn plies(&self) -> Option<usize> {
        self.plies
    }
}

impl Report for JoinReport {
    fn ending(&self) -> Ending {
        if self.winner == "unknown" { Ending::Stopped } else { Ending::Answered }
    }
}

impl fmt::Display for JoinReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Winner: {}.", printable(&self.winner))?;
        self.score.iter().try_for_each(|score| write!(f, " The score is {score}."))?;
        self.plies.iter().try_for_each(|plies| write!(f, " The game ends on ply {plies}."))?;
        self.best_move.iter().try_for_each(|name| write!(f, " Best move: {}.", printable(name)))?;
        write!(f, " Subproblems without a reply: {}.", self.missing)
    }
}
