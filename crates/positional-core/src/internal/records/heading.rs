//! Whether the first line is a heading.

use rustc_hash::FxHashSet;

use super::table::{Form, Row};
use super::{Record, Records, Table, doubt};
use crate::Error;
use crate::board::names::composed;
use crate::file::Hint;

/// What tables call the two ends of an edge. These are headings without being told.
const ENDS: [[&str; 2]; 6] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["tail", "head"],
    ["node1", "node2"],
    ["fromnodeid", "tonodeid"],
];
/// Words that suggest a heading, with or without a number or an `s` after them.
const COLUMN_WORDS: [&str; 33] = [
    "set",
    "edge",
    "hyperedge",
    "arc",
    "node",
    "vertex",
    "vertice",
    "member",
    "element",
    "item",
    "cell",
    "col",
    "column",
    "var",
    "field",
    "name",
    "id",
    "index",
    "label",
    "weight",
    "colour",
    "color",
    "source",
    "target",
    "dest",
    "destination",
    "start",
    "end",
    "first",
    "second",
    "left",
    "right",
    "winning",
];
/// A title may take this many lines.
const LONGEST_TITLE: usize = 3;

/// Takes off the heading, and gives it.
pub(super) fn take(table: &mut Table) -> Result<Option<Row>, Error> {
    let mut heading = None;
    let is_plain = table.reading.has(Hint::Plain);
    // Total Conversion's edges may have a heading of their own, below the vertices.
    let is_edge = |record: Record<'_>| table.kind != Records::Games || record.len() > 2;
    let first_edge = table.records().position(is_edge);
    if table.reading.has(Hint::Heading) && !table.rows.is_empty() {
        heading = Some(table.rows.remove(0));
    } else if let Some(at) = first_edge.filter(|&at| !is_plain && is_sure(table, at)) {
        heading = Some(table.rows.remove(at));
    }
    let names_the_ends = heading.as_ref().is_some_and(|row| ends(table.view(row)).is_some());
    table.has_data_columns |= names_the_ends;
    if is_plain {
        return Ok(heading);
    }
    let stray = table.records().find(|&record| ends(record).is_some());
    let suspect = stray.or_else(|| suspect(table));
    let Some(suspect) = suspect else { return Ok(heading) };
    let plain = (
        table.kind.noun(),
        if table.reading.has(Hint::Heading) { "heading,plain" } else { "plain" },
    );
    let is_first = heading.is_none() && suspect.line == table.rows[0].line as usize;
    let mut meanings = vec![("a heading", "heading"), plain];
    if !is_first {
        meanings = vec![("a second heading, which needs a # before it, or a record", plain.1)];
    } else if suspect.text(0).is_empty() || numbers_both_ways(table) {
        meanings[0] = ("a heading, above an index column", "heading,index");
    } else if table.kind == Records::Sets && table.records().all(|record| record.len() == 2) {
        meanings.insert(1, ("one above pairs of a set and its member", "heading,incidences"));
    }
    Err(doubt(suspect.line, &suspect.shown(), &meanings))
}

/// Whether a record names an edge's ends as a heading does, and if so whether in their usual order.
fn ends(record: Record<'_>) -> Option<bool> {
    let [first, second] = [0, 1].map(|at| record.text(at));
    let are = |one, other| first.eq_ignore_ascii_case(one) && second.eq_ignore_ascii_case(other);
    ENDS.iter().find_map(|&[from, to]| (are(from, to) || are(to, from)).then(|| are(from, to)))
}

fn is_sure(table: &Table, at: usize) -> bool {
    let record = table.view(&table.rows[at]);
    let Some(is_in_order) = ends(record) else { return false };
    let fits = match table.kind {
        Records::Sets => record.len() == 2,
        Records::Arcs => is_in_order,
        Records::Edges | Records::Games => true,
    };
    let mut later = table.records().skip(at + 1).flat_map(|record| names(record, table.kind));
    fits && !later.any(|name| name == record.text(0) || name == record.text(1))
}

/// The fields of a record that name vertices.
fn names<'t>(record: Record<'t>, kind: Records) -> impl Iterator<Item = &'t str> + Clone {
    let count = if kind == Records::Sets { usize::MAX } else { 2 };
    let named = record.fields().take(count).filter(|field| field.form != Form::Empty);
    named.map(|field| field.text)
}

/// The look of a name, as one bit.
fn look(name: &str) -> u8 {
    let name = &*composed(name);
    let has_digit = name.contains(|c: char| c.is_ascii_digit());
    match (name.contains(char::is_alphabetic), has_digit) {
        (false, _) => NUMBER,
        (true, true) => 2,
        (true, false) if name.chars().filter(|c| c.is_alphabetic()).count() == 1 => 4,
        (true, false) => WORD,
    }
}

const NUMBER: u8 = 1;
const WORD: u8 = 8;

/// A name without the number at its end, such as `V` for `V12`.
pub(super) fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['_', ' ', '.', '-'])
}

pub(super) fn is_column_word(name: &str) -> bool {
    let stem = stem(name).to_lowercase();
    let last = stem.rsplit(['_', ' ', '.', '-']).next().unwrap_or_default();
    let first = stem.split(['_', ' ', '.', '-']).next().unwrap_or_default();
    [first, last].iter().any(|word| COLUMN_WORDS.contains(&word.strip_suffix('s').unwrap_or(word)))
}

/// The first record, if it stands apart from the rest: none of its names comes again, and they look
/// different, or like the names of columns.
fn suspect(table: &Table) -> Option<Record<'_>> {
    let first = table.records().next().filter(|_| table.rows.len() > 1)?;
    let is_tabular = matches!(table.format, "csv" | "tsv");
    let all = |records: std::ops::Range<usize>| {
        table.rows[records].iter().flat_map(|row| names(table.view(row), table.kind))
    };
    let looks = |records| all(records).fold(0, |looks, name| looks | look(name));
    let comes_again = |length: usize| {
        let above: FxHashSet<_> = all(0..length).map(composed).collect();
        all(length..table.rows.len()).any(|name| above.contains(&composed(name)))
    };
    let has_empty_corner = first.field(0).is_some_and(|field| field.form == Form::Empty)
        && table.records().skip(1).all(|record| !record.text(0).is_empty());
    if has_empty_corner || numbers_both_ways(table) {
        return Some(first);
    }
    // In a graph a single word above numbers, as in `Graph 1`, is enough.
    let is_title = |length: usize| {
        let (above, below) = (looks(0..length), looks(length..table.rows.len()));
        let is_wordy = above & WORD != 0 || (table.kind == Records::Edges && above != NUMBER);
        let words_come_again = below != NUMBER && comes_again(length);
        (above & below == 0 || (below == NUMBER && is_wordy && length == 1)) && !words_come_again
    };
    let most = LONGEST_TITLE.min(table.rows.len() / 2);
    let has_long_title = (2..=most).any(|length| {
        let distinct: FxHashSet<_> = all(0..length).collect();
        looks(0..1) & WORD != 0 && distinct.len() == all(0..length).count() && is_title(length)
    });
    if is_title(1) || has_long_title {
        return Some(first);
    }
    if table.format == "list" || comes_again(1) {
        return None;
    }
    let stems: FxHashSet<_> = all(1..table.rows.len()).map(stem).collect();
    let is_numbered_column = |(number, name): (usize, &str)| {
        let prefix = name.strip_suffix(&(number + 1).to_string());
        is_tabular && matches!(prefix, Some("V" | "X" | "v"))
    };
    let is_column = |(at, name): (usize, &str)| {
        (is_column_word(name) || is_numbered_column((at, name))) && !stems.contains(stem(name))
    };
    let names_columns = all(0..1).enumerate().any(is_column)
        || (is_tabular && (all(0..1).eq(["u", "v"]) || all(0..1).eq(["i", "j"])));
    // Where all other records meet, words that meet none may be a heading of any kind.
    let is_alone = is_tabular && looks(0..1) == WORD && table.rows.len() > 2 && others_meet(table);
    (names_columns || is_alone).then_some(first)
}

/// Whether the columns and the rows are numbered from 0, as pandas prints them.
fn numbers_both_ways(table: &Table) -> bool {
    let mut records = table.records();
    let Some(first) = records.next() else { return false };
    let is_row = |(row, record): (usize, Record<'_>)| {
        record.len() == first.len() + 1 && record.text(0).parse() == Ok(row)
    };
    first.texts().enumerate().all(|(column, text)| text.parse() == Ok(column))
        && records.len() > 1
        && records.enumerate().all(is_row)
}

/// Whether each record after the first shares a name with another.
fn others_meet(table: &Table) -> bool {
    let (mut seen, mut shared) = (FxHashSet::default(), FxHashSet::default());
    for name in table.records().flat_map(|record| names(record, table.kind)) {
        if !seen.insert(name) {
            shared.insert(name);
        }
    }
    let mut others = table.records().skip(1);
    others.all(|record| names(record, table.kind).any(|name| shared.contains(name)))
}
