//! The file that a long run appends to, and resumes from if it was killed.
//!
//! It is JSON Lines: the heading `{"version":1,"KIND":SETTINGS}`, and then one record a line.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::disk::{
    decode, is_standard, read_at_most, read_to_end, write_atomically, write_to_standard_output,
};
use crate::Error;
use crate::error::within_limit;
use crate::file::lines::syntax;

/// The largest journal that is read or written: 2 GiB.
const MAX_JOURNAL_BYTES: usize = 1 << 31;

/// What a run was asked to do, by name. A file is resumed only under the same settings.
pub type Settings = BTreeMap<String, String>;

/// A kind of journal.
#[derive(Clone, Copy, Debug)]
pub struct JournalFormat {
    /// The key of the settings in the heading, and the file's name in messages.
    pub kind: &'static str,
    /// The version that is read and written.
    pub version: u64,
}

/// What a journal holds.
#[derive(Debug)]
pub struct Stored<S, R> {
    /// Those of its heading.
    pub settings: S,
    /// Each record, with the number of its line.
    pub records: Vec<(usize, R)>,
}

/// A journal that is open for appending. It is locked against other runs.
#[derive(Debug)]
pub struct Journal {
    /// Without one, it goes to standard output.
    file: Option<File>,
    path: PathBuf,
    bytes: usize,
}

impl JournalFormat {
    /// Hands what the file holds to `check`, and gives its result.
    ///
    /// # Errors
    /// If `check` fails, or the file is damaged or cannot be read. The error names the file.
    pub fn read<S: DeserializeOwned, R: DeserializeOwned, T>(
        self,
        path: &Path,
        check: impl FnOnce(Stored<S, R>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let stored = self.parse(finished_lines(&decode(&read_at_most(path, MAX_JOURNAL_BYTES)?)));
        stored.and_then(check).map_err(|error| error.at(format!("{path:?}")))
    }

    fn heading(self, settings: &impl Serialize) -> String {
        let JournalFormat { kind, version } = self;
        format!(r#"{{"version":{version},"{kind}":{}}}"#, to_line(settings))
    }

    /// Whether the file holds no more than a part of the heading for `settings`.
    pub fn is_unbegun(self, path: &Path, settings: &impl Serialize) -> bool {
        let heading = self.heading(settings);
        path.is_file()
            && read_at_most(path, heading.len())
                .is_ok_and(|bytes| heading.as_bytes().starts_with(&bytes))
    }

    /// Replaces the file by one with these records, in one step.
    ///
    /// # Errors
    /// If it cannot be written, or would replace a file of another kind.
    pub fn write(
        self,
        path: &Path,
        settings: &impl Serialize,
        records: &[impl Serialize],
    ) -> Result<(), Error> {
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_standard(path)
        {
            self.read(path, |_: Stored<IgnoredAny, IgnoredAny>| Ok(())).map_err(|_| {
                Error::invalid(
                    "output",
                    path.display(),
                    format!("it is there already, and is no {} file", self.kind),
                )
            })?;
        }
        let lines = [self.heading(settings)].into_iter().chain(records.iter().map(to_line));
        write_atomically(path, lines.map(|line| line + "\n").collect::<String>().as_bytes())
    }

    /// Opens the file, or starts it with `settings`. If it has begun already, `resume` gets what it
    /// holds, and only once that succeeds is a half-written last line cut off.
    ///
    /// # Errors
    /// If `resume` fails, or the file is damaged, is past 2 GiB, or is open in another run.
    pub fn open<S: Serialize + DeserializeOwned, R: DeserializeOwned, T>(
        self,
        path: &Path,
        settings: &S,
        resume: impl FnOnce(Stored<S, R>) -> Result<T, Error>,
    ) -> Result<(Journal, Option<T>), Error> {
        let heading = self.heading(settings);
        let (mut journal, bytes) = Journal::lock(path)?;
        if heading.as_bytes().starts_with(&bytes) {
            journal.write(&heading.as_bytes()[bytes.len()..])?;
            journal.write(b"\n")?;
            return Ok((journal, None));
        }
        // A run may have been killed within a character.
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if bytes[text.len()..].contains(&b'\n') {
            return Err(journal.failure(io::Error::other("it is not UTF-8 text")));
        }
        let kept = finished_lines(text);
        let resumed = self.parse(kept.trim_start_matches('\u{feff}')).and_then(resume);
        let resumed = resumed.map_err(|error| error.at(format!("{path:?}")))?;
        if kept.len() < bytes.len() {
            journal.shorten(kept.len()).map_err(|cause| journal.failure(cause))?;
        }
        if !kept.ends_with('\n') {
            journal.write(b"\n")?;
        }
        Ok((journal, Some(resumed)))
    }

    fn parse<S: DeserializeOwned, R: DeserializeOwned>(
        self,
        text: &str,
    ) -> Result<Stored<S, R>, Error> {
        let kind = self.kind;
        let mut lines = (1..).zip(text.lines()).filter(|(_, content)| !content.trim().is_empty());
        let (first, heading) = lines.next().unwrap_or((1, ""));
        let no_heading = format!("it is not the heading of a {kind} file");
        let heading: Value = serde_json::from_str(heading).unwrap_or_default();
        let version = heading["version"].as_u64().ok_or_else(|| syntax(first, &no_heading))?;
        if version != self.version {
            let reason = format!("this release reads version {} of the {kind} file", self.version);
            return Err(Error::invalid("version", version, reason));
        }
        let settings = heading.get(kind).ok_or_else(|| syntax(first, &no_heading))?;
        let settings = S::deserialize(settings)
            .map_err(|cause| syntax(first, format!("{no_heading}: {cause}")))?;
        let is_heading = |content| {
            serde_json::from_str::<Value>(content).is_ok_and(|line| line.get(kind).is_some())
        };
        let record = |(line, content)| match serde_json::from_str(content) {
            Ok(record) => Ok((line, record)),
            Err(_) if is_heading(content) => Err(syntax(
                line,
                "it is a second heading: give each file by itself, and do not join them",
            )),
            Err(_) => Err(syntax(line, format!("it is not a record of a {kind} file"))),
        };
        Ok(Stored { settings, records: lines.map(record).collect::<Result<_, _>>()? })
    }
}

impl Journal {
    /// The open file, and all its bytes.
    fn lock(path: &Path) -> Result<(Journal, Vec<u8>), Error> {
        let failure = |cause| Error::Io { path: path.to_owned(), cause };
        if is_standard(path) {
            return Ok((Journal { file: None, path: path.to_owned(), bytes: 0 }, Vec::new()));
        }
        // Windows cannot shorten a file that is opened to append. Reading leaves it at its end anyway.
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(path).map_err(failure)?;
        // A file system without locks does without.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(failure(io::Error::other("another run is writing it")));
        }
        // A device or a pipe holds no earlier run, and reading it could wait for ever.
        let about = file.metadata().map_err(failure)?;
        let bytes = match about.is_file() {
            true => read_to_end(&file, about.len(), path, MAX_JOURNAL_BYTES)?,
            false => Vec::new(),
        };
        Ok((Journal { file: Some(file), path: path.to_owned(), bytes: bytes.len() }, bytes))
    }

    fn shorten(&mut self, bytes: usize) -> io::Result<()> {
        self.bytes = bytes;
        let Some(file) = &mut self.file else { return Ok(()) };
        file.set_len(bytes as u64)?;
        file.seek(io::SeekFrom::End(0)).map(drop)
    }

    /// Appends one record.
    ///
    /// # Errors
    /// If it cannot be written, or the file would be too large to read back.
    pub fn append(&mut self, record: &impl Serialize) -> Result<(), Error> {
        self.write((to_line(record) + "\n").as_bytes())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Some(file) = &mut self.file else {
            return write_to_standard_output(bytes).map_err(|cause| self.failure(cause));
        };
        let what = format_args!("the size in bytes of {:?}", self.path);
        self.bytes = within_limit(what, self.bytes.checked_add(bytes.len()), MAX_JOURNAL_BYTES)?;
        file.write_all(bytes).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::Io { path: self.path.clone(), cause }
    }
}

/// Compares the settings of a file with those that are wanted.
///
/// # Errors
/// Names the first that differs. One that is absent counts as empty.
pub fn check_settings(stored: &Settings, wanted: &Settings) -> Result<(), Error> {
    for name in stored.keys().chain(wanted.keys()) {
        let [was, is] = [stored, wanted].map(|all| all.get(name).map_or("", String::as_str));
        if was != is {
            let [was, is] = [was, is].map(|value| format!("{value:.100}"));
            let reason = format!("the file was made with {was:?}, not {is:?}: different settings");
            return Err(Error::invalid("setting", name, reason));
        }
    }
    Ok(())
}

fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("settings and records hold only what JSON can")
}

/// The text without a last line that was only half written.
fn finished_lines(text: &str) -> &str {
    let (before, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
    if before.is_empty() || serde_json::from_str::<IgnoredAny>(last).is_ok() {
        text
    } else {
        before
    }
}
