use std::path::PathBuf;

use crate::Limit;

/// Why a game could not be built, read, played or counted.
///
/// Messages quote names with their control characters escaped, so they are safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is past a stated size limit.
    #[error("too large: {what} is past the limit of {limit}")]
    TooLarge {
        /// The quantity that is too large.
        what: String,
        /// The most that is accepted.
        limit: u64,
    },
    /// A value is outside its range.
    #[error("invalid {what} {value:?}: {reason}")]
    Invalid {
        /// The kind of value, such as "bias".
        what: &'static str,
        /// The value as it was given.
        value: String,
        /// What is required of it.
        reason: String,
    },
    /// A name or an index is no vertex of the board.
    #[error("unknown vertex {name:?} in {place}")]
    UnknownVertex {
        /// The name or index as it was given.
        name: String,
        /// Where it stands.
        place: String,
    },
    /// A vertex is listed twice where it may stand only once.
    #[error("vertex {name:?} appears twice in {place}")]
    RepeatedVertex {
        /// The vertex's name.
        name: String,
        /// Where it stands.
        place: String,
    },
    /// The vertices of an [`After`](crate::After) restriction wait for one another.
    #[error("`after` has a cycle: {}", describe_cycle(.vertices))]
    Cycle {
        /// Each waits for the next, and the last for the first.
        vertices: Vec<String>,
    },
    /// The rules refuse a move.
    #[error("illegal move {name:?}: {reason}")]
    IllegalMove {
        /// The move's name.
        name: String,
        /// Why it is refused.
        reason: String,
    },
    /// A restriction offered a vertex that is not free.
    #[error("the restriction offered the {problem} vertex {name:?} after the claims {claims:?}")]
    BadOffer {
        /// The vertex's name.
        name: String,
        /// "taken" or "unknown".
        problem: &'static str,
        /// The claims that led there.
        claims: Vec<String>,
    },
    /// An implementation of one of the traits broke its contract.
    #[error("{0}")]
    Contract(String),
    /// Text could not be read.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A file could not be read or written.
    #[error("{path:?}: {cause}")]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: std::io::Error,
    },
    /// The system refused memory that the limits allow.
    #[error("cannot get {bytes} bytes of memory: set a lower memory limit")]
    OutOfMemory {
        /// The size of the request.
        bytes: usize,
    },
    /// A certificate is damaged, or does not prove its claim.
    #[error("the certificate is not valid: {0}")]
    Rejected(String),
    /// A routine with no partial answer reached a limit.
    #[error("stopped by {0}")]
    Stopped(Limit),
    /// Another error, with the place where it arose.
    #[error("{place}: {cause}")]
    At {
        /// Such as "move 7", or a file's name.
        place: String,
        /// The error itself.
        cause: Box<Error>,
    },
}

impl Error {
    /// An [`Error::IllegalMove`].
    pub fn illegal_move(name: impl ToString, reason: impl Into<String>) -> Self {
        Error::IllegalMove { name: name.to_string(), reason: reason.into() }
    }

    /// An [`Error::Invalid`].
    pub fn invalid(what: &'static str, value: impl ToString, reason: impl Into<String>) -> Self {
        Error::Invalid { what, value: value.to_string(), reason: reason.into() }
    }

    /// This error, with the place where it arose.
    pub fn at(self, place: impl Into<String>) -> Self {
        Error::At { place: place.into(), cause: Box::new(self) }
    }

    pub(crate) fn unknown_vertex(name: impl ToString, place: impl Into<String>) -> Self {
        Error::UnknownVertex { name: name.to_string(), place: place.into() }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Error::Stopped(limit)
    }
}

/// Refuses a size past `limit`. `None` stands for a size whose computation overflowed.
///
/// # Errors
/// [`Error::TooLarge`], which names `what`.
pub fn within_limit(
    what: impl ToString,
    size: impl Into<Option<usize>>,
    limit: usize,
) -> Result<usize, Error> {
    let too_large = || Error::TooLarge { what: what.to_string(), limit: limit as u64 };
    size.into().filter(|&size| size <= limit).ok_or_else(too_large)
}

/// The value that `text` names, in any letter case.
///
/// # Errors
/// If it names none. The message offers the first name of each value.
pub fn choose<T: Copy + PartialEq>(
    what: &'static str,
    text: &str,
    names: &[(&str, T)],
) -> Result<T, Error> {
    let wanted = text.trim().to_lowercase().replace(['_', '–'], "-");
    if let Some(&(_, value)) = names.iter().find(|(name, _)| *name == wanted) {
        return Ok(value);
    }
    let mut offered = names.to_vec();
    offered.dedup_by_key(|(_, value)| *value);
    let mut offered = Vec::from_iter(offered.iter().map(|(name, _)| *name));
    let last = offered.pop().unwrap_or_default();
    Err(Error::invalid(what, text, format!("choose {} or {last}", offered.join(", "))))
}

fn describe_cycle(vertices: &[String]) -> String {
    const SHOWN: usize = 12;
    let mut steps: Vec<_> = vertices.iter().take(SHOWN).map(|name| format!("{name:?}")).collect();
    if vertices.len() > SHOWN {
        steps.push("...".to_owned());
    }
    steps.extend(steps.first().cloned());
    steps.join(" after ")
}
