//! Checks a run's outputs before it starts.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use tempfile::NamedTempFile;

use super::disk::is_standard;
use crate::Error;

/// More links than this in a row are a loop.
const MOST_LINKS: usize = 40;

/// Refuses, before a run, the files that it could not write, or not without a loss. `-` is standard
/// input or output.
///
/// ```
/// use positional_core::file::check_outputs;
/// use std::path::Path;
///
/// assert!(check_outputs(&[Path::new("Cargo.toml")], &[Path::new("src/../Cargo.toml")]).is_err());
/// ```
///
/// # Errors
/// If an output is also an input or another output, by any path or link; if it cannot be written; or if
/// two inputs are both standard input.
pub fn check_outputs(inputs: &[&Path], outputs: &[&Path]) -> Result<(), Error> {
    if inputs.iter().filter(|input| is_standard(input)).count() > 1 {
        return Err(Error::invalid("file", "-", "standard input can be read only once"));
    }
    for (at, &output) in outputs.iter().enumerate() {
        let refusal = |reason: String| Err(Error::invalid("output", output.display(), reason));
        if outputs[..at].iter().any(|&other| other == output || would_replace(output, other)) {
            return refusal("it is given for two outputs".to_owned());
        }
        if let Some(input) = inputs.iter().find(|input| would_replace(output, input)) {
            return refusal(format!("it would replace the input {input:?}"));
        }
        try_writing(output).map_err(|cause| Error::Io { path: output.to_owned(), cause })?;
    }
    Ok(())
}

/// Writing to a device or a pipe replaces nothing.
fn would_replace(output: &Path, other: &Path) -> bool {
    match output.metadata() {
        _ if is_standard(output) => false,
        Ok(file) if !file.is_file() => false,
        Ok(_) if is_standard(other) => Handle::stdin()
            .is_ok_and(|input| Handle::from_path(output).is_ok_and(|file| file == input)),
        Ok(_) => other.is_file() && is_same_file(output, other).unwrap_or(false),
        Err(_) => {
            !is_standard(other)
                && destination(output)
                    .is_ok_and(|one| destination(other).is_ok_and(|other| one == other))
        }
    }
}

fn try_writing(output: &Path) -> io::Result<()> {
    if is_standard(output) {
        return Ok(());
    }
    match output.metadata() {
        Ok(file) if file.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(file) if !file.is_file() => return Ok(()),
        Ok(_) => drop(File::options().write(true).open(output)?),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        Err(cause) => return Err(cause),
    }
    draft_beside(&destination(output)?).map(drop)
}

/// The file that `path` leads to, whether it exists or not.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name(target);
    }
    let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !names_a_folder => Ok(folder.canonicalize()?.join(name)),
        _ => Err(io::ErrorKind::IsADirectory.into()),
    }
}

/// A new file in the same folder, which is deleted unless it is kept.
pub(super) fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(target), |name| File::create_new(name))
}
