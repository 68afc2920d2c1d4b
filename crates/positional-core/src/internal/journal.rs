use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::disk::MAX_FILE_BYTES;
use crate::Error;

/// A file of JSON lines under a heading, which a long run appends to, and resumes from if it was killed.
/// It is locked while it is open.
#[derive(Debug)]
pub struct AppendFile {
    file: File,
    path: PathBuf,
}

impl AppendFile {
    /// Opens the file, or starts it with the line `heading`. If it has begun already, `read` gets its
    /// [finished lines](AppendFile::finished_lines), and only once that succeeds is the rest cut off.
    ///
    /// # Errors
    /// If `read` fails, or the file cannot be used, is past 256 MiB, or is open in another run.
    pub fn open<T>(
        path: &Path,
        heading: &str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<(AppendFile, Option<T>), Error> {
        let failure = |cause| Error::Io { path: path.to_owned(), cause };
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(failure)?;
        // A file system without locks does without.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(failure(io::Error::other("another run is writing it")));
        }
        let size = file.metadata().map_err(failure)?.len();
        if size > MAX_FILE_BYTES {
            return Err(Error::TooLarge {
                what: format!("the size in bytes of {path:?}"),
                limit: MAX_FILE_BYTES,
            });
        }
        let mut bytes = Vec::new();
        (&file).take(size).read_to_end(&mut bytes).map_err(failure)?;
        // A run may have been killed within a character.
        let (text, is_new) = (
            bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
            heading.as_bytes().starts_with(&bytes),
        );
        if bytes[text.len()..].contains(&b'\n') {
            return Err(failure(io::Error::other("it is not UTF-8 text")));
        }
        let kept = if is_new { "" } else { Self::finished_lines(text) };
        let stored = (!is_new)
            .then(|| read(kept.trim_start_matches('\u{feff}')))
            .transpose()
            .map_err(|error| error.at(format!("{path:?}")))?;
        if kept.len() < bytes.len() {
            file.set_len(kept.len() as u64).map_err(failure)?;
        }
        let mut opened = AppendFile { file, path: path.to_owned() };
        if !kept.ends_with('\n') {
            opened.append(if is_new { heading } else { "" })?;
        }
        Ok((opened, stored))
    }

    /// The text without a last line that was only half written.
    pub fn finished_lines(text: &str) -> &str {
        let (before, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        if before.is_empty() || serde_json::from_str::<serde::de::IgnoredAny>(last).is_ok() {
            text
        } else {
            before
        }
    }

    /// Appends one line.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn append(&mut self, line: &str) -> Result<(), Error> {
        self.file
            .write_all(format!("{line}\n").as_bytes())
            .map_err(|cause| Error::Io { path: self.path.clone(), cause })
    }
}
