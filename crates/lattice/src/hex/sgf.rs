//! The syntax of the Smart Game Format.

use positional_core::Error;
use positional_core::internal::{excerpt, syntax};

/// One value of a property, such as `B[a1]`.
pub(super) struct Entry<'a> {
    pub(super) line: usize,
    /// The number of its node in the main line, from 1.
    pub(super) node: usize,
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

impl Entry<'_> {
    /// The name in capitals. Old files spell names out, and only their capitals count: `AddBlack` is `AB`.
    pub(super) fn identifier(&self) -> String {
        match self.name.len() {
            ..=2 => self.name.to_ascii_uppercase(),
            _ => self.name.chars().filter(char::is_ascii_uppercase).collect(),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(accepts).len())
    }

    fn peek(&mut self) -> Option<char> {
        // Old editors end a file with Ctrl-Z.
        self.take_while(|c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}'));
        self.rest.chars().next()
    }

    /// The text in the brackets that come next.
    fn value(&mut self, name: &str) -> Result<&'a str, Error> {
        let (line, mut is_escaped) = (self.line, false);
        let end = self.rest.find(|c| {
            let closes = c == ']' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
        let unclosed = || syntax(line, format!("the value of {} has no closing ]", excerpt(name)));
        let bracketed = self.take(end.ok_or_else(unclosed)? + 1);
        // Little Golem does not escape a bracket at the end of a player's name.
        if matches!(name, "PB" | "PW") {
            self.take_while(|c| c == ']');
            // Nor a backslash, which then swallows the next property.
            if bracketed.split_once("\\]").is_some_and(|(_, rest)| {
                rest.trim_start()
                    .trim_start_matches(|c: char| c == ';' || c.is_ascii_uppercase())
                    .starts_with('[')
            }) {
                return Err(syntax(
                    line,
                    format!(
                        "the name in {name} may end in a backslash, or go on past it; write that as \\\\"
                    ),
                ));
            }
        }
        Ok(bracketed[1..bracketed.len() - 1].trim())
    }
}

/// Where `(;` first stands, perhaps with white space in it.
pub(super) fn start_of_record(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(at, _)| at);
    brackets.find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Hands each value on the main line of the one game in `text` to `accept`. Variations are checked
/// and skipped.
pub(super) fn read_main_line<'a>(
    text: &'a str,
    mut accept: impl FnMut(Entry<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = Reader { rest: text, line: 1 };
    // A mail or a web page may have text before the record.
    reader.take(start_of_record(text).unwrap_or(0));
    let (mut depth, mut node, mut is_main, mut is_in_node) = (0usize, 0, true, false);
    while let Some(next) = reader.peek() {
        let (line, rest) = (reader.line, reader.rest);
        let fault = |problem: &str| Err(syntax(line, format!("{:?} {problem}", excerpt(rest))));
        match next {
            '(' if depth == 0 && !is_main => return fault("starts a second game; keep one a file"),
            '(' => (depth, is_in_node) = (depth + 1, false),
            _ if depth == 0 && is_main => return fault("is not SGF, which starts with \"(;\""),
            _ if depth == 0 => return fault("follows the end of the game"),
            ')' => (depth, is_main, is_in_node) = (depth - 1, false, false),
            ';' => (node, is_in_node) = (node + 1, true),
            _ if !next.is_ascii_alphabetic() => return fault("is no property, such as B[a1]"),
            _ if !is_in_node => return fault("needs a ; before it"),
            _ => {
                let name = reader.take_while(|c| c.is_ascii_alphabetic());
                if reader.peek() != Some('[') {
                    return fault("has no value in brackets");
                }
                while reader.peek() == Some('[') {
                    let entry = Entry { line: reader.line, node, name, value: reader.value(name)? };
                    if is_main {
                        accept(entry)?;
                    }
                }
                continue;
            }
        }
        reader.take(1);
    }
    match (depth, node) {
        (0, 0) => Err(syntax(1, "there is no game; SGF starts with \"(;\"")),
        (0, _) => Ok(()),
        _ => Err(syntax(reader.line, "the game has no closing ), so the file may be cut short")),
    }
}
