//! Records of fields, in one buffer.

use std::ops::Range;

use super::Records;
use crate::error::within_limit;
use crate::file::Reading;
use crate::file::lines::{excerpt, syntax};
use crate::{Error, Hypergraph};

/// Even a short file may declare this many vertices, and each gets a name.
const MOST_DECLARED: usize = 1 << 22;

/// How a field was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A word, whose punctuation may have a meaning.
    Bare,
    /// In quotes or in brackets, so that all of it is the name.
    Quoted,
    /// An edge's attributes, as networkx writes them. The text is their colour, if they have one.
    Data,
    /// A cell with nothing in it.
    Empty,
}

/// What joins the names of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Separator,
    /// Parentheses, in which a third item can only be an edge's label.
    Tuple,
    Arrow,
    BothWays,
}

#[derive(Clone, Debug)]
pub(super) struct Span {
    text: Range<u32>,
    form: Form,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: u32,
    pub(super) spans: Range<u32>,
    joint: Joint,
}

/// The records of a file.
#[derive(Debug)]
pub struct Table {
    pub(super) kind: Records,
    pub(super) reading: Reading,
    pub(super) format: &'static str,
    text: String,
    spans: Vec<Span>,
    /// Where the spans of the next row begin.
    open: u32,
    pub(super) rows: Vec<Row>,
    /// The vertices that the file lists apart from its records.
    pub(super) declared: Option<Row>,
    pub(super) settings: Vec<Row>,
    /// Whether a heading or the reading says that the columns after an edge's ends are its data.
    pub(super) has_data_columns: bool,
}

/// One name or label.
#[derive(Clone, Copy, Debug)]
pub struct Field<'t> {
    /// Without its quotes.
    pub text: &'t str,
    pub(super) form: Form,
}

/// One set, edge or setting.
#[derive(Clone, Copy, Debug)]
pub struct Record<'t> {
    /// The line on which it starts.
    pub line: usize,
    pub(super) joint: Joint,
    text: &'t str,
    spans: &'t [Span],
}

impl Table {
    pub(super) fn new(kind: Records, reading: Reading) -> Self {
        Table {
            kind,
            reading,
            format: "text",
            text: String::new(),
            spans: Vec::new(),
            open: 0,
            rows: Vec::new(),
            declared: None,
            settings: Vec::new(),
            has_data_columns: false,
        }
    }

    /// The name of the format that was read, such as `csv`.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// The records, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.rows.iter().map(|row| self.view(row))
    }

    /// The lines such as `start: v`.
    pub fn settings(&self) -> impl Iterator<Item = Record<'_>> {
        self.settings.iter().map(|row| self.view(row))
    }

    pub(super) fn view(&self, row: &Row) -> Record<'_> {
        let spans = &self.spans[row.spans.start as usize..row.spans.end as usize];
        Record { line: row.line as usize, joint: row.joint, text: &self.text, spans }
    }

    /// Adds a field to the next row.
    pub(super) fn push(&mut self, text: &str, form: Form) -> Result<(), Error> {
        within_limit("the number of names", self.spans.len() + 1, 2 * Hypergraph::MAX_INCIDENCES)?;
        let end = self.text.len() + text.len();
        within_limit("the length of all names", end, u32::MAX as usize)?;
        self.spans.push(Span { text: self.text.len() as u32..end as u32, form });
        self.text += text;
        Ok(())
    }

    /// The row of the fields that were pushed since the last one.
    pub(super) fn close(&mut self, line: usize, joint: Joint) -> Row {
        let start = std::mem::replace(&mut self.open, self.spans.len() as u32);
        Row { line: line as u32, spans: start..self.open, joint }
    }

    pub(super) fn end_row(&mut self, line: usize, joint: Joint) {
        let row = self.close(line, joint);
        self.rows.push(row);
    }

    /// Declares `count` vertices that go by their numbers, from `least` on.
    pub(super) fn declare(&mut self, least: usize, count: usize, line: usize) -> Result<(), Error> {
        within_limit("the number of declared vertices", count, MOST_DECLARED)?;
        for vertex in least..least + count {
            self.push(&vertex.to_string(), Form::Bare)?;
        }
        self.declared = Some(self.close(line, Joint::Separator));
        Ok(())
    }

    /// Keeps the start of each field that `keep` gives a length for, and drops the others.
    pub(super) fn trim_fields(&mut self, keep: impl Fn(Field<'_>) -> Option<usize>) {
        for row in &mut self.rows {
            let mut next = row.spans.start;
            for at in row.spans.clone() {
                let span = self.spans[at as usize].clone();
                if let Some(length) = keep(span.field(&self.text)) {
                    let text = span.text.start..span.text.start + length as u32;
                    self.spans[next as usize] = Span { text, ..span };
                    next += 1;
                }
            }
            row.spans.end = next;
        }
    }
}

impl Span {
    fn field<'t>(&self, text: &'t str) -> Field<'t> {
        Field { text: &text[self.text.start as usize..self.text.end as usize], form: self.form }
    }
}

impl<'t> Record<'t> {
    /// Its fields, in order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'t>> + Clone {
        self.spans.iter().map(move |span| span.field(self.text))
    }

    pub(super) fn texts(self) -> impl ExactSizeIterator<Item = &'t str> + Clone {
        self.fields().map(|field| field.text)
    }

    pub(super) fn len(self) -> usize {
        self.spans.len()
    }

    pub(super) fn field(self, at: usize) -> Option<Field<'t>> {
        self.spans.get(at).map(|span| span.field(self.text))
    }

    /// The text of a field, or nothing if there are not so many.
    pub(super) fn text(self, at: usize) -> &'t str {
        self.field(at).map_or("", |field| field.text)
    }

    /// As much of it as a message should quote.
    pub(super) fn shown(self) -> String {
        let words = Vec::from_iter(self.texts().take(20).map(excerpt));
        excerpt(words.join(" ").trim()).to_owned()
    }

    /// The error that quotes this record, and says what is wrong with it.
    pub fn fault(self, problem: impl std::fmt::Display) -> Error {
        syntax(self.line, format!("{:?}: {problem}", self.shown()))
    }
}
