//! Reading text as people save it, and writing it so that nothing is lost. The path `-` is standard
//! input or output.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::Error;
use crate::error::within_limit;
use crate::file::lines::{excerpt, numbered, syntax};

/// The largest file that is read or written: 256 MiB.
pub const MAX_FILE_BYTES: usize = 1 << 28;

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's bytes.
///
/// # Errors
/// If the file cannot be read, or is larger than 256 MiB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(path, MAX_FILE_BYTES)
}

pub(super) fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    if is_standard(path) {
        return read_to_end(io::stdin().lock(), 0, path, limit);
    }
    let failure = |cause| Error::Io { path: path.to_owned(), cause };
    let file = File::open(path).map_err(failure)?;
    read_to_end(&file, file.metadata().map_err(failure)?.len(), path, limit)
}

/// `size` is what the file is known to hold. A pipe has none to check beforehand.
pub(super) fn read_to_end(
    input: impl Read,
    size: u64,
    path: &Path,
    limit: usize,
) -> Result<Vec<u8>, Error> {
    let what = format!("the size in bytes of {path:?}");
    let mut bytes = Vec::with_capacity(within_limit(&what, usize::try_from(size).ok(), limit)?);
    let read = input.take(limit as u64 + 1).read_to_end(&mut bytes);
    within_limit(what, read.map_err(|cause| Error::Io { path: path.to_owned(), cause })?, limit)?;
    Ok(bytes)
}

/// The text in `bytes`, from UTF-8, or from UTF-16 with a byte order mark. Every line ends in `\n`
/// alone. What cannot be decoded becomes U+FFFD, and so spoils only its own line.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(encoding_rs::UTF_8.decode(bytes).0)
}

/// As [`decode`], but what cannot be decoded is an error: two damaged names could read as one.
pub(crate) fn decode_intact(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if !is_damaged {
        return Ok(with_plain_line_ends(text));
    }
    let mut words = numbered(&text).flat_map(|(line, content)| {
        content.split([' ', '\t', ',', '"']).map(move |word| (line, word))
    });
    let (line, word) =
        words.find(|(_, word)| word.contains(REPLACEMENT_CHARACTER)).unwrap_or((1, ""));
    let (word, encoding) = (excerpt(word), encoding.name());
    Err(syntax(line, format!("{word:?} is not {encoding} text; save the file as UTF-8")))
}

pub(super) fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Hands a file's text, as [`decode`] gives it, and its [`extension`] to `parse`.
///
/// # Errors
/// Those of [`read_bytes`], and those of `parse` with the file's name.
pub fn read_with<T>(
    path: &Path,
    parse: impl FnOnce(&str, &str) -> Result<T, Error>,
) -> Result<T, Error> {
    parse(&decode(&read_bytes(path)?), &extension(path))
        .map_err(|error| error.at(format!("{path:?}")))
}

/// Replaces a file's contents in one step, so that a failure leaves the old file or none.
///
/// # Errors
/// If the file cannot be written, or would be too large to read back.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    within_limit(format_args!("the size in bytes of {path:?}"), contents.len(), MAX_FILE_BYTES)?;
    let write = || -> io::Result<()> {
        if is_standard(path) {
            return write_to_standard_output(contents);
        }
        // A link is followed, and a device or a pipe is written to, so that neither is replaced.
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return std::fs::write(path, contents);
        }
        let target = super::outputs::destination(path)?;
        let mut draft = super::outputs::draft_beside(&target)?;
        if let Some(file) = existing {
            draft.as_file().set_permissions(file.permissions())?;
        }
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    };
    write().map_err(|cause| Error::Io { path: path.to_owned(), cause })
}

/// A reader that has gone, such as `head`, has all that it wants.
pub(super) fn write_to_standard_output(contents: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(contents).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
