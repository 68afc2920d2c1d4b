//! The command `solve --batch`.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

use positional_core::internal::{decode, is_standard, read_bytes, split_names, unquoted};
use positional_core::{Error, quoted};
use positional_solver::Query;
use serde::Serialize;

use super::solve::NamedSolver;
use super::solve_report::SolveReport;
use crate::report::{Ending, Report, printable};

const LONGEST_LINE: u64 = 1 << 24;

/// The replies to a list of positions, one a line. Each line is solved when its reply is asked for.
///
/// A line's first field is its moves, and `-` stands for none. Fields are parted by white space or
/// a semicolon. Blank lines, and lines that start with `#`, get no reply. An item is an error only
/// if the input cannot be read, and is then the last.
///
/// ```
/// use positional_catalog::{Batch, Ending, NamedGame, Report, RuleOptions};
/// use positional_core::{Goal, Limits};
///
/// let game = NamedGame::new("connect:7x6", &RuleOptions::new())?;
/// let batch = Batch::new(game.solver(Limits::default()), "", Goal::Fastest, &b"4455 18\n48\n"[..]);
/// let endings = batch.map(|reply| Ok(reply?.ending())).collect::<Result<Vec<_>, positional_core::Error>>()?;
/// assert_eq!(endings, [Ending::Answered, Ending::BadInput]);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<'g, R> {
    solver: NamedSolver<'g>,
    pub(crate) opening: String,
    pub(crate) query: Query,
    /// The moves of the lines that need no reply.
    pub(crate) answered: HashSet<String>,
    /// The file that the lines come from.
    pub(crate) path: Option<PathBuf>,
    shard: (u64, u64),
    positions: u64,
    input: Option<R>,
    line: usize,
}

impl<'g> Batch<'g, Box<dyn BufRead>> {
    /// As [`Batch::new`], on the lines of a file in any of the usual encodings. `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or is past 256 MiB.
    pub fn open(
        solver: NamedSolver<'g>,
        opening: &str,
        query: impl Into<Query>,
        path: &Path,
    ) -> Result<Self, Error> {
        solver.game.check_outputs(&[path], &[])?;
        let input: Box<dyn BufRead> = match is_standard(path) {
            true => Box::new(io::stdin().lock()),
            false => Box::new(Cursor::new(decode(&read_bytes(path)?).into_owned())),
        };
        Ok(Batch { path: Some(path.to_owned()), ..Batch::new(solver, opening, query, input) })
    }
}

impl<'g, R: BufRead> Batch<'g, R> {
    /// Solves each line of `input`. The moves of `opening` are played before each line's own.
    pub fn new(solver: NamedSolver<'g>, opening: &str, query: impl Into<Query>, input: R) -> Self {
        Batch {
            solver,
            opening: opening.to_owned(),
            query: query.into(),
            input: Some(input),
            line: 0,
            answered: HashSet::new(),
            path: None,
            shard: (1, 1),
            positions: 0,
        }
    }

    /// Solves only every `count`-th position, from the one at `index` on. Both are numbered from 1.
    ///
    /// # Errors
    /// Unless `index` is from 1 to `count`.
    pub fn shard(self, index: u64, count: u64) -> Result<Self, Error> {
        if !(1..=count).contains(&index) {
            let reason = "shards are numbered from 1 to their number";
            return Err(Error::invalid("shard", format!("{index}/{count}"), reason));
        }
        Ok(Batch { shard: (index, count), ..self })
    }

    fn next_moves(&mut self, input: &mut R) -> Result<Option<String>, Error> {
        loop {
            self.line += 1;
            let mut bytes = Vec::new();
            let unreadable = |problem: String| Error::Syntax { line: self.line, problem };
            let read = input.take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            match read.map_err(|cause| unreadable(cause.to_string()))? as u64 {
                0 => return Ok(None),
                LONGEST_LINE => {
                    return Err(unreadable(format!(
                        "it is past the limit of {LONGEST_LINE} bytes"
                    )));
                }
                _ => {}
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() && !text.starts_with('#') {
                let moves = self.first_field(text);
                let is_ours = self.positions % self.shard.1 == self.shard.0 - 1;
                self.positions += 1;
                if is_ours && !self.answered.contains(&moves) {
                    return Ok(Some(moves));
                }
            }
        }
    }

    /// Quotes at the start hold the name of one move, or else the whole list.
    fn first_field(&self, line: &str) -> String {
        let list = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let Some((list, _)) = list else { return names_up_to_a_space(line) };
        let name = split_names(line).next().unwrap_or_default();
        let needs_quotes = quoted(&unquoted(name)) == name;
        let is_a_move =
            needs_quotes && self.solver.game.allows(&format!("{} {name}", self.opening));
        if is_a_move { names_up_to_a_space(line) } else { list.to_owned() }
    }
}

/// The names up to a semicolon, or up to a space that follows no comma: `4, 4, 5` is one field.
fn names_up_to_a_space(line: &str) -> String {
    let mut field = String::new();
    let mut rest = line;
    for name in split_names(line) {
        let (gap, from_name) = rest.split_at(rest.find(name).unwrap_or(0));
        if !field.is_empty() && !gap.starts_with(',') {
            break;
        }
        field.extend(gap.matches(','));
        match name.split_once(';').filter(|_| !name.starts_with('"')) {
            Some((last, _)) => return field + last,
            None => field += name,
        }
        rest = &from_name[name.len()..];
    }
    // A field that ends with a comma keeps it, as files of replies record it so.
    if rest.starts_with(',') && !rest.contains(|c: char| c != ',' && !c.is_whitespace()) {
        field.extend(rest.matches(','));
    }
    field
}

impl<R: BufRead> Iterator for Batch<'_, R> {
    type Item = Result<BatchReport, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut input = self.input.take()?;
        let moves = match self.next_moves(&mut input).transpose()? {
            Ok(moves) => moves,
            Err(error) => return Some(Err(error)),
        };
        self.input = Some(input);
        let own = if moves == "-" { "" } else { &moves };
        let answer = match self.solver.solve(&format!("{} {own}", self.opening), self.query) {
            Ok(report) => Answer::Solved(Box::new(report)),
            Err(error) => Answer::Refused { error: error.to_string() },
        };
        Some(Ok(BatchReport { input_line: self.line, moves, answer }))
    }
}

/// The reply to one line of a [`Batch`].
#[derive(Clone, Debug, Serialize)]
pub struct BatchReport {
    input_line: usize,
    moves: String,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Answer {
    Solved(Box<SolveReport>),
    Refused { error: String },
}

impl BatchReport {
    /// The line's report, or why the line is bad.
    ///
    /// # Errors
    /// The message for a bad line.
    pub fn report(&self) -> Result<&SolveReport, &str> {
        match &self.answer {
            Answer::Solved(report) => Ok(report),
            Answer::Refused { error } => Err(error),
        }
    }
}

impl Report for BatchReport {
    fn ending(&self) -> Ending {
        self.report().map_or(Ending::BadInput, Report::ending)
    }
}

impl fmt::Display for BatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t", printable(&self.moves))?;
        match self.report() {
            Ok(report) => f.write_str(&report.summary()),
            Err(error) => write!(f, "error: line {}: {error}", self.input_line),
        }
    }
}
