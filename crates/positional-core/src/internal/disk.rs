//! Reading text as people save it, and writing it so that nothing is lost.

use std::char::REPLACEMENT_CHARACTER;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::Error;
use crate::error::within_limit;
use crate::file::lines::{excerpt, numbered, syntax};

/// The largest file that is read: 256 MiB.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 28;

/// A file's text, from UTF-8, or from UTF-16 with a byte order mark. The mark is dropped, and every
/// line ends in `\n` alone. What cannot be decoded becomes U+FFFD, and so spoils only its own line.
///
/// # Errors
/// If the file cannot be read, or is larger than 256 MiB.
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode(read_bytes(path)?).0)
}

/// As [`read_text`], but what cannot be decoded is an error: two damaged names could read as one.
pub(crate) fn read_intact_text(path: &Path) -> Result<String, Error> {
    let (text, damage) = decode(read_bytes(path)?);
    let Some(encoding) = damage else { return Ok(text) };
    let (line, word) = numbered(&text)
        .find_map(|(line, content)| {
            let mut words = content.split([' ', '\t', ',', '"']);
            Some((line, words.find(|word| word.contains(REPLACEMENT_CHARACTER))?))
        })
        .unwrap_or((1, ""));
    let problem = format!("{:?} is not {encoding} text; save the file as UTF-8", excerpt(word));
    Err(syntax(line, problem).at(format!("{path:?}")))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    read_all(&File::open(path).map_err(|cause| Error::Io { path: path.to_owned(), cause })?, path)
}

/// The bytes of `file`, which was opened from `path`.
pub(super) fn read_all(file: &File, path: &Path) -> Result<Vec<u8>, Error> {
    let failure = |cause| Error::Io { path: path.to_owned(), cause };
    let what = format!("the size in bytes of {path:?}");
    let size = usize::try_from(file.metadata().map_err(failure)?.len()).ok();
    let mut bytes = Vec::with_capacity(within_limit(&what, size, MAX_FILE_BYTES)?);
    // A pipe has no size to check beforehand.
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    within_limit(what, bytes.len(), MAX_FILE_BYTES)?;
    Ok(bytes)
}

/// The text, and the name of its encoding if some bytes do not fit it.
fn decode(bytes: Vec<u8>) -> (String, Option<&'static str>) {
    let from_utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = bytes.as_chunks();
        let mut units: Vec<_> = pairs.iter().copied().map(unit).collect();
        // Half a unit is as undecodable as half a surrogate pair.
        units.extend(odd_byte.first().map(|_| 0xD800));
        match String::from_utf16(&units) {
            Ok(text) => (text, None),
            Err(_) => (String::from_utf16_lossy(&units), Some("UTF-16")),
        }
    };
    let (mut text, damage) = match bytes[..] {
        [0xFF, 0xFE, ..] => from_utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => from_utf16(u16::from_be_bytes),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), Some("UTF-8")),
        },
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    (text, damage)
}

/// Replaces a file's contents in one step, so that a failure leaves the old file or none.
///
/// # Errors
/// If the file cannot be written.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        // A link is followed, and a device or a pipe is written to, so that neither is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = target.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return std::fs::write(path, contents);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut draft = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))?;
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
