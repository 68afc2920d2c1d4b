//! From the names in a file to numbers.

use super::table::Form;
use super::{Field, Records, Table};
use crate::Error;
use crate::board::names::NameIndex;
use crate::error::within_limit;
use crate::file::lines::{excerpt, is_invisible, syntax};

/// Numbers the vertices in the order in which a file names them.
#[derive(Debug)]
pub struct Roster {
    /// Each name, as it was first spelt.
    pub names: NameIndex,
    kind: Records,
    limit: usize,
}

impl Table {
    /// A roster of at most `limit` vertices, with those that the file declares.
    ///
    /// # Errors
    /// As for [`Roster::number`].
    pub fn roster(&self, limit: usize) -> Result<Roster, Error> {
        let mut roster = Roster { names: NameIndex::default(), kind: self.kind, limit };
        if let Some(declared) = self.declared.as_ref().map(|row| self.view(row)) {
            for (place, name) in declared.fields().enumerate() {
                if roster.number(name, declared.line)? != place {
                    return Err(declared.fault(format!("{:?} is named twice", name.text)));
                }
            }
        }
        Ok(roster)
    }
}

impl Roster {
    /// The number of the vertex that `name`, on this line, stands for.
    ///
    /// # Errors
    /// If it may be more than a name, or the vertices are too many.
    pub fn number(&mut self, name: Field<'_>, line: usize) -> Result<usize, Error> {
        if let Some(number) = self.names.find(name.text) {
            return Ok(number);
        }
        if let Some(fault) = fault_in(name, self.kind) {
            return Err(syntax(line, format!("{:?} {fault}", excerpt(name.text))));
        }
        within_limit("the number of vertices", self.names.len() + 1, self.limit)
            .map_err(|error| syntax(line, error.to_string()))?;
        Ok(self.names.push(name.text.to_owned()))
    }
}

/// Why `field` may not be the name that it seems.
fn fault_in(field: Field<'_>, kind: Records) -> Option<&'static str> {
    let name = field.text;
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !name.is_empty() {
        return None;
    }
    // Mathematica's indexed variables, such as `x[1]`.
    let indexed = name.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let is_index = |c: char| c.is_ascii_digit() || c == ',' || c == ' ';
    if indexed.is_some_and(|(head, index)| {
        head.chars().all(char::is_alphanumeric) && index.chars().all(is_index)
    }) {
        return None;
    }
    // Edge lists from other programs have names such as `v[1]`, `chr1:5` and `a|b`.
    let is_strict = kind != Records::Edges;
    Some(if name.is_empty() {
        "is no name: a cell is empty"
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        "is damaged; save the file as UTF-8"
    } else if name.contains(is_invisible) {
        "holds an invisible character"
    } else if field.form == Form::Quoted {
        return None;
    } else if name.contains('#') {
        "holds a #; put a space before a comment"
    } else if name.starts_with('%') || name.starts_with("//") {
        "may start a comment; start comments with #"
    } else if name.ends_with(':') {
        "may be a label; skip it with --read index, or use --read adjacency for a vertex's neighbours"
    } else if name.contains('…') || name == "..." || (is_strict && name.contains("..")) {
        "may stand for a range; list every name"
    } else if name.contains(';') || name == "|" || (is_strict && name.contains('|')) {
        "may part names or sets; part names by spaces or commas, and write one record a line"
    } else if name.contains(['"', '“', '”'])
        || name.starts_with('‘')
        || name == "\\"
        || (is_strict && name.contains(['[', ']', '(', ')', '{', '}', ':', '=']))
    {
        "is not a plain name, which has no quotes, brackets, : or =; put it in straight double quotes"
    } else {
        return None;
    })
}
