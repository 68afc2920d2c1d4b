//! Parsing JSON, with errors in the file's own terms: the line, the key and the token.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::Error;
use crate::file::lines::{excerpt, syntax};

/// Serde's words for Rust's types, and what they are in a file.
const WORDING: [(&str, &str); 9] = [
    ("expected u32", "expected an integer from 0 to 4294967295"),
    ("expected u64", "expected an integer that is not negative"),
    ("expected f64", "expected a number"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list"),
    ("expected a tuple of size 2", "expected a list of two"),
    ("expected an array of length 2", "expected a list of two"),
    ("invalid type: sequence", "invalid type: list"),
    ("invalid type: map", "invalid type: object"),
];

/// Reads JSON.
///
/// # Errors
/// With the place of the fault, in plain words.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let mut problem = WORDING
            .iter()
            .fold(cause.to_owned(), |cause, (rust, plain)| cause.replacen(rust, plain, 1));
        if let Some(key) = failing_key::<T>(text) {
            problem = format!("in `{key}`: {problem}");
        }
        // Other errors quote their value, or lie at the end of the text.
        if let Some(token) = token_at(text, &error).filter(|_| error.is_syntax()) {
            problem += &format!(" at {:?}", excerpt(token));
        }
        let problem = problem.replace(char::is_control, "\u{fffd}");
        syntax(error.line(), format!("{problem} (column {})", error.column()))
    })
}

/// Such as `sets[2][0]`. Tracking keys costs time, so it is left to a second reading.
fn failing_key<T: DeserializeOwned>(text: &str) -> Option<String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(&mut reader).err()?;
    // The path is `.` at the top, and ends in `?` between two keys.
    let path = error.path().to_string();
    Some(path.trim_end_matches(['.', '?']).to_owned()).filter(|key| !key.is_empty())
}

/// The word or the punctuation mark at which `error` arose.
fn token_at<'a>(text: &'a str, error: &serde_json::Error) -> Option<&'a str> {
    let line = text.split('\n').nth(error.line().checked_sub(1)?)?;
    let (at, mark) = line.char_indices().take_while(|&(at, _)| at < error.column()).last()?;
    let ends_word = |c: char| c.is_ascii_whitespace() || "{}[],:".contains(c);
    if ends_word(mark) {
        return Some(&line[at..=at]);
    }
    let start = line[..at].rfind(ends_word).map_or(0, |before| before + 1);
    line[start..].split(ends_word).next()
}

/// `text` with `null` for each `NaN`, which Python writes for a missing attribute and JSON does not allow.
pub(super) fn without_nan(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") {
        return text.into();
    }
    let mut mended = String::with_capacity(text.len());
    let mut is_in_string = false;
    for part in text.split_inclusive('"') {
        let backslashes = part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        mended += &if is_in_string { part.into() } else { Cow::Owned(part.replace("NaN", "null")) };
        is_in_string ^= backslashes % 2 == 0;
    }
    mended.into()
}
