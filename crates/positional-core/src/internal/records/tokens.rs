//! Words, quotes and brackets: plain text, and what Python, Sage and Mathematica print.

use std::borrow::Cow;

use super::table::{Form, Joint};
use super::{Records, doubt};
use crate::Error;
use crate::file::lines::{excerpt, syntax};
use crate::file::{Hint, Reading};

const DEEPEST: usize = 8;
/// Longer signs come before those that they start with.
const SIGNS: [(&str, Joint); 10] = [
    ("<->", Joint::BothWays),
    ("-->", Joint::Arrow),
    ("->", Joint::Arrow),
    ("--", Joint::BothWays),
    ("→", Joint::Arrow),
    ("↔", Joint::BothWays),
    ("\\[UndirectedEdge]", Joint::BothWays),
    ("\\[DirectedEdge]", Joint::Arrow),
    ("\u{f3d4}", Joint::BothWays),
    ("\u{f3d5}", Joint::Arrow),
];
/// What is printed around a collection, or around one name, and adds nothing to it.
const WRAPPERS: [&str; 20] = [
    "set",
    "frozenset",
    "list",
    "tuple",
    "Set",
    "List",
    "Graph",
    "array",
    "dict_values",
    "EdgeView",
    "OutEdgeView",
    "MultiEdgeView",
    "EdgeDataView",
    "OutEdgeDataView",
    "MultiEdgeDataView",
    "Hypergraph",
    "Integer",
    "np.int64",
    "np.int32",
    "np.str_",
];

#[derive(Debug)]
pub(super) enum Item<'t> {
    Name(Cow<'t, str>, Form),
    Group(Group<'t>),
}

/// What stands on a line, or in a pair of brackets.
#[derive(Debug)]
pub(super) struct Group<'t> {
    pub(super) line: usize,
    pub(super) text: &'t str,
    /// The opening bracket, if there is one.
    pub(super) open: Option<char>,
    pub(super) joint: Joint,
    pub(super) items: Vec<Item<'t>>,
    /// Whether it was printed as a set, whose members come in any order.
    pub(super) is_set: bool,
    pub(super) ends_in_comma: bool,
}

/// What stands between two items.
#[derive(Default)]
struct Gap {
    commas: usize,
    has_tab: bool,
    has_line_end: bool,
    sign: Option<Joint>,
}

pub(super) struct Tokens<'t> {
    rest: &'t str,
    line: usize,
    kind: Records,
    reading: Reading,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str, kind: Records, reading: Reading) -> Self {
        Tokens { rest: text, line: 1, kind, reading }
    }

    /// The next line that holds anything. It goes on for as long as a bracket is open.
    pub(super) fn next_line(&mut self) -> Result<Option<Group<'t>>, Error> {
        while !self.rest.is_empty() {
            let start = self.rest.trim_start_matches([' ', '\t']);
            if start.starts_with('%') || start.starts_with("```") {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            }
            let line = self.group(None, 0)?;
            if !line.items.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn sign(&self, text: &str) -> Option<(&'static str, Joint)> {
        let found = SIGNS.into_iter().find(|(sign, _)| text.starts_with(sign));
        found.filter(|_| self.kind != Records::Games)
    }

    fn is_comma(&self, c: char) -> bool {
        c == ',' || (c == ';' && self.kind != Records::Sets)
    }

    /// Skips to the next item or closing bracket. Outside brackets it stops at the end of the line.
    fn gap(&mut self, is_nested: bool, follows_group: bool) -> Gap {
        let mut gap = Gap::default();
        while let Some(next) = self.rest.chars().next() {
            let length = match next {
                '\n' if !is_nested => break,
                '\n' => {
                    (gap.has_line_end, self.line) = (true, self.line + 1);
                    1
                }
                '#' => self.rest.find('\n').unwrap_or(self.rest.len()),
                _ if next.is_ascii_alphanumeric() => break,
                _ if self.is_comma(next) || (next == ';' && follows_group) => {
                    gap.commas += 1;
                    1
                }
                _ if next.is_whitespace() => {
                    gap.has_tab |= next == '\t';
                    next.len_utf8()
                }
                _ => match self.sign(self.rest).filter(|_| gap.sign.is_none()) {
                    Some((sign, joint)) => {
                        gap.sign = Some(joint);
                        sign.len()
                    }
                    None => break,
                },
            };
            self.take(length);
        }
        gap
    }

    /// The items up to the partner of `open`, which has been taken, or else to the end of the line.
    fn group(&mut self, open: Option<char>, depth: usize) -> Result<Group<'t>, Error> {
        let (line, start) = (self.line, self.rest);
        let fault = |problem: &str| {
            let text = format!("{}{}", String::from_iter(open), excerpt(start));
            syntax(line, format!("{:?} {problem}", text.trim()))
        };
        if depth > DEEPEST {
            return Err(fault("lies within too many brackets"));
        }
        let joint = if open == Some('(') { Joint::Tuple } else { Joint::Separator };
        let mut group = Group::new(line, open, joint);
        let mut spacing = Spacing::default();
        loop {
            let last = group.items.last();
            let gap = self.gap(open.is_some(), matches!(last, Some(Item::Group(_))));
            let next = self.rest.chars().next();
            if matches!(next, None | Some('\n' | ')' | ']' | '}')) {
                if next.filter(|&next| next != '\n') != open.map(partner) {
                    return Err(fault("has a bracket with no partner"));
                }
                if gap.sign.is_some() {
                    return Err(fault("has a sign with nothing after it"));
                }
                spacing.has_comma |= gap.commas > 0 && self.kind != Records::Sets;
                group.ends_in_comma = gap.commas > 0;
                group.text = &start[..start.len() - self.rest.len()];
                self.line += usize::from(next == Some('\n'));
                self.take(next.map_or(0, char::len_utf8));
                break;
            }
            if self.kind == Records::Games && open.is_none() && group.items.len() == 2 {
                group.items.push(self.rest_of_line());
                continue;
            }
            let item = self.item(depth)?;
            if let Some(joint) = gap.sign {
                let is_edge = |item: &Item<'_>| matches!(item, Item::Group(g) if g.open.is_none());
                let from =
                    group.items.pop().filter(|from| self.kind != Records::Sets && !is_edge(from));
                let problem = "has a sign, which must stand between the two ends of an edge";
                let items = vec![from.ok_or_else(|| fault(problem))?, item];
                group
                    .items
                    .push(Item::Group(Group { items, ..Group::new(self.line, None, joint) }));
                continue;
            }
            let is_end = group.items.len() < 2 && self.kind != Records::Sets;
            if is_end && open.is_none() && gap.commas > group.items.len() {
                return Err(fault("has an empty cell; each of the first two must be one name"));
            }
            if let (Some(Item::Name(before, form)), Item::Name(after, _)) =
                (group.items.last(), &item)
            {
                if gap.has_line_end && gap.commas == 0 {
                    return Err(fault("may be one record or several; end its lines with commas"));
                }
                if *form == Form::Bare && (self.kind == Records::Sets || is_end) {
                    spacing.note(&gap, before, after);
                } else {
                    spacing.has_comma |= gap.commas > 0;
                }
            }
            group.items.push(item);
        }
        if spacing.is_mixed() && open.is_none() && !self.reading.has(Hint::Plain) {
            let meanings = [("cells, each of them one name", "csv"), ("a list of words", "plain")];
            return Err(doubt(line, start.trim_start(), &meanings));
        }
        Ok(group)
    }

    fn rest_of_line(&mut self) -> Item<'t> {
        let text = self.take(self.rest.find(['\n', '#']).unwrap_or(self.rest.len()));
        let text = text.trim_end_matches(|c: char| c.is_whitespace() || self.is_comma(c));
        let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Item::Name(inside.unwrap_or(text).into(), Form::Quoted)
    }

    fn item(&mut self, depth: usize) -> Result<Item<'t>, Error> {
        match self.rest.chars().next() {
            Some(open @ ('(' | '[' | '{')) => {
                self.take(1);
                self.group(Some(open), depth + 1).map(Item::Group)
            }
            Some(quote @ ('"' | '\'')) => self.quoted(quote),
            _ => self.word(depth),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Item<'t>, Error> {
        let mut name = String::new();
        let mut letters = self.rest.char_indices().skip(1).peekable();
        while let Some((at, letter)) = letters.next().filter(|&(_, letter)| letter != '\n') {
            // A quote is escaped by a backslash, or in CSV by another.
            let is_escaped = |&(_, next): &(usize, char)| match letter {
                '\\' => next == quote || next == '\\',
                _ => letter == quote && next == quote,
            };
            match letters.next_if(is_escaped) {
                Some((_, escaped)) => name.push(escaped),
                None if letter == quote => {
                    self.take(at + 1);
                    return Ok(Item::Name(name.into(), Form::Quoted));
                }
                None => name.push(letter),
            }
        }
        Err(syntax(self.line, format!("{:?} has no closing quote", excerpt(self.rest))))
    }

    fn word(&mut self, depth: usize) -> Result<Item<'t>, Error> {
        let mut end = self.rest.len();
        // Brackets that touch a name, as in `v[1]`, belong to it.
        let mut inner = 0;
        for (at, letter) in self.rest.char_indices() {
            match letter {
                _ if letter.is_ascii_alphanumeric() => continue,
                '(' | '[' if inner == 0 && wraps(&self.rest[..at]).is_some() => {
                    return self.wrapped(at, depth);
                }
                '(' | '[' | '{' if !self.rest[..at].ends_with([':', '=']) => inner += 1,
                ')' | ']' | '}' if inner > 0 => inner -= 1,
                ':' if at == 0 && depth > 0 => {
                    end = 1;
                    break;
                }
                _ if at == 0 || (inner > 0 && letter != '\n') => {}
                _ if self.ends_word(&self.rest[at..], letter) => {
                    end = at;
                    break;
                }
                _ => {}
            }
        }
        let word = self.take(end);
        if inner > 0 {
            return Err(syntax(
                self.line,
                format!("{:?} has a bracket with no partner", excerpt(word)),
            ));
        }
        Ok(Item::Name(word.into(), Form::Bare))
    }

    fn ends_word(&self, rest: &str, letter: char) -> bool {
        // In a list of sets, a word such as `a->b` is the name of an arc.
        letter.is_whitespace()
            || self.is_comma(letter)
            || "()[]{}".contains(letter)
            || (letter == '#' && self.kind == Records::Edges)
            || (self.kind != Records::Sets && self.sign(rest).is_some())
    }

    /// What a wrapper, whose name has this length, holds.
    fn wrapped(&mut self, length: usize, depth: usize) -> Result<Item<'t>, Error> {
        let wrapper = self.take(length);
        let open = self.take(1).chars().next();
        let mut group = self.group(open, depth + 1)?;
        group.joint = wraps(wrapper).unwrap_or(Joint::Separator);
        let is_one_name = wrapper.starts_with("np.") || wrapper == "Integer";
        if let [Item::Group(inner)] = &mut group.items[..] {
            inner.is_set = wrapper == "frozenset";
        }
        match group.items[..] {
            [Item::Group(_)] if wrapper != "List" => Ok(group.items.remove(0)),
            [Item::Name(..)] if is_one_name => Ok(group.items.remove(0)),
            [] => Ok(Item::Group(group)),
            _ if wrapper == "List" || wrapper.ends_with("edEdge") => Ok(Item::Group(group)),
            _ => Err(syntax(group.line, format!("{wrapper} must hold one list, and nothing else"))),
        }
    }
}

impl Group<'_> {
    fn new(line: usize, open: Option<char>, joint: Joint) -> Self {
        let items = Vec::new();
        Group { line, text: "", open, joint, items, is_set: false, ends_in_comma: false }
    }
}

/// What joins the items within `word`'s brackets, if it is a wrapper.
fn wraps(word: &str) -> Option<Joint> {
    match word {
        "UndirectedEdge" => Some(Joint::BothWays),
        "DirectedEdge" => Some(Joint::Arrow),
        _ => WRAPPERS.contains(&word).then_some(Joint::Separator),
    }
}

pub(super) fn partner(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// What parts the words of a line. Beside commas or tabs, a space may lie within a name.
#[derive(Default)]
struct Spacing {
    has_comma: bool,
    has_tab: bool,
    has_space: bool,
    has_space_in_prose: bool,
}

impl Spacing {
    fn note(&mut self, gap: &Gap, before: &str, after: &str) {
        let is_prose =
            |word: &str| word.chars().count() > 1 && word.chars().all(char::is_alphabetic);
        let is_space = gap.commas == 0 && !gap.has_tab && !before.ends_with([':', '=']);
        self.has_comma |= gap.commas > 0;
        self.has_tab |= gap.has_tab;
        self.has_space |= is_space;
        self.has_space_in_prose |= is_space && (is_prose(before) || is_prose(after));
    }

    fn is_mixed(&self) -> bool {
        (self.has_comma && self.has_space) || (self.has_tab && self.has_space_in_prose)
    }
}
