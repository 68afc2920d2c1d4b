//! Takes away what is no name: a heading, a line of counts, an index column and padding.
//!
//! Each of them could also be names, so it is taken away only when the reading says so. Otherwise a
//! table that seems to have one is refused.

use rustc_hash::FxHashSet;

use super::heading::{self, is_column_word, stem};
use super::table::{Form, Row};
use super::{Record, Records, Table, doubt, matrix};
use crate::Error;
use crate::file::Hint;

/// What programs write in a cell that has no value.
const MISSING: [&str; 11] =
    ["NA", "NaN", "nan", "N/A", "n/a", "#N/A", "<NA>", "None", "null", "NULL", "Null"];

pub(super) fn settle(table: &mut Table) -> Result<(), Error> {
    let is_empty = |record: Record<'_>| record.field(0).is_some_and(|f| f.form == Form::Empty);
    while !table.rows.is_empty() && table.records().all(is_empty) {
        drop_first_column(table);
    }
    if table.kind == Records::Arcs {
        let rows = std::mem::take(&mut table.rows);
        (table.settings, table.rows) =
            rows.into_iter().partition(|row| is_setting(table.view(row)));
    }
    table.has_data_columns = table.reading.has(Hint::Data);
    let is_told = |table: &Table, hint| table.reading.has(hint);
    let is_matrix = is_told(table, Hint::Matrix) || is_told(table, Hint::MatrixColumns);
    let may_doubt = !is_told(table, Hint::Plain) && table.kind != Records::Games;
    if may_doubt || is_told(table, Hint::Counts) {
        join_counts(table);
    }
    if is_told(table, Hint::Counts) {
        take_counts(table, is_matrix)?;
    } else if may_doubt && !is_matrix && !is_told(table, Hint::Heading) {
        doubt_counts(table)?;
    }
    let heading = heading::take(table)?;
    let mut index = Vec::new();
    if is_told(table, Hint::Index) {
        index = table.records().map(|record| record.text(0).to_owned()).collect();
        drop_first_column(table);
    } else if may_doubt && !is_told(table, Hint::Incidences) && !is_told(table, Hint::Adjacency) {
        doubt_index(table, heading.as_ref())?;
    }
    if is_matrix {
        return matrix::read(table, heading, index);
    }
    if is_told(table, Hint::Padding) {
        take_padding(table);
    } else if may_doubt {
        matrix::doubt_matrix(table)?;
        doubt_padding(table)?;
    }
    if table.kind == Records::Sets {
        table.trim_fields(|field| (field.form != Form::Empty).then_some(field.text.len()));
    }
    if may_doubt {
        doubt_lone_names(table)?;
    }
    if is_told(table, Hint::Incidences) {
        matrix::read_incidences(table)?;
    } else if is_told(table, Hint::Adjacency) {
        matrix::read_adjacency(table)?;
    }
    Ok(())
}

fn drop_first_column(table: &mut Table) {
    for row in &mut table.rows {
        row.spans.start = (row.spans.start + 1).min(row.spans.end);
    }
}

fn is_setting(record: Record<'_>) -> bool {
    let Some((word, rest)) = record.text(0).split_at_checked("start".len()) else { return false };
    let rest = if rest.is_empty() { record.text(1) } else { rest.trim_start() };
    word.eq_ignore_ascii_case("start") && rest.starts_with([':', '='])
}

/// If the first line could count what follows it: the number of vertices, where it gives one.
fn counts(table: &Table) -> Option<Option<usize>> {
    let first =
        table.records().next().filter(|first| first.len() <= 2 && table.format != "list")?;
    let given = first.texts().map(|text| text.parse().ok()).collect::<Option<Vec<usize>>>()?;
    let rest = || table.records().skip(1);
    let count = Some(rest().len()).filter(|&count| count > 0)?;
    let width = if table.kind == Records::Sets { usize::MAX } else { 2 };
    let names = || rest().flat_map(|record| record.texts().take(width));
    let holds_all = |vertices: usize| {
        let is_within = |name: &str| name.parse().map_or(true, |number: usize| number <= vertices);
        names().all(is_within) && names().collect::<FxHashSet<_>>().len() <= vertices
    };
    match given[..] {
        [vertices, records] if records == count && holds_all(vertices) => Some(Some(vertices)),
        // hMETIS counts the sets first.
        [records, vertices] if records == count && table.kind == Records::Sets => {
            holds_all(vertices).then_some(Some(vertices))
        }
        // Among other single names, one more is no count.
        [_] if rest().any(|record| record.len() == 1) && !table.reading.has(Hint::Counts) => None,
        [number] if number == count => Some(None),
        [vertices] => holds_all(vertices).then_some(Some(vertices)),
        _ => None,
    }
}

/// Makes one line of two counts that have a line each.
fn join_counts(table: &mut Table) {
    let lengths = table.records().map(Record::len);
    if !lengths.enumerate().all(|(row, length)| (length == 1) == (row < 2)) || table.rows.len() < 3
    {
        return;
    }
    let second = table.rows.remove(1);
    let end = std::mem::replace(&mut table.rows[0].spans.end, second.spans.end);
    if counts(table).is_none() {
        table.rows[0].spans.end = end;
        table.rows.insert(1, second);
    }
}

fn doubt_counts(table: &Table) -> Result<(), Error> {
    let Some(first) = counts(table).and(table.records().next()) else { return Ok(()) };
    let meanings = [("a line of counts", "counts"), (table.kind.noun(), "plain")];
    Err(doubt(first.line, &first.shown(), &meanings))
}

/// Takes off the line of counts. Where it counts vertices that no record names, they are declared.
fn take_counts(table: &mut Table, is_matrix: bool) -> Result<(), Error> {
    let Some(first) = table.records().next() else { return Ok(()) };
    let line = first.line;
    let is_checked = !is_matrix && !table.reading.has(Hint::Adjacency);
    let misfit = || first.fault("these counts do not fit the lines below them");
    let vertices = if is_checked { counts(table).ok_or_else(misfit)? } else { None };
    let names = || table.records().skip(1).flat_map(Record::texts);
    let is_numbered = names().all(|name| name.parse::<f64>().is_ok());
    let least = usize::from(!names().any(|name| name == "0"));
    table.rows.remove(0);
    if let Some(vertices) = vertices.filter(|_| is_numbered) {
        table.declare(least, vertices, line)?;
    }
    Ok(())
}

/// Refuses a first column that counts the rows, beside columns that look otherwise.
fn doubt_index(table: &Table, heading: Option<&Row>) -> Result<(), Error> {
    let Some(first) = table.records().next() else { return Ok(()) };
    let has_bullets = ["-", "*", "•"].contains(&first.text(0))
        && table.records().all(|record| record.text(0) == first.text(0));
    if has_bullets {
        return Err(doubt(
            first.line,
            first.text(0),
            &[("a bullet", "index"), ("a name", "plain")],
        ));
    }
    let is_enumerated = first.text(0).ends_with('.');
    let prefix = stem(first.text(0).trim_end_matches('.'));
    let number = |record: Record<'_>| {
        let name = record.text(0).trim_end_matches('.').strip_prefix(prefix)?;
        name.trim_start_matches(['_', ' ', '.', '-']).parse::<usize>().ok()
    };
    let Some(start @ 0..=1) = number(first) else { return Ok(()) };
    let counts_rows =
        (start..).zip(table.records()).all(|(row, record)| number(record) == Some(row));
    let is_tabular = matches!(table.format, "csv" | "tsv");
    let is_wide = table.records().any(|record| record.len() > 2);
    let is_apart = || {
        let mut others = table.records().flat_map(|record| record.texts().skip(1));
        others.all(|name| name.is_empty() || stem(name) != prefix)
    };
    let is_label = prefix.is_empty()
        || is_column_word(prefix)
        || (is_tabular && ["e", "s", "E", "S"].contains(&prefix));
    let is_headed = heading.is_some_and(|row| {
        let corner = table.view(row).text(0).to_lowercase();
        ["", "id", "index", "no", "set", "edge", "row", "name"].contains(&&*corner)
    });
    let labels_a_tuple = first.len() == 2 && first.text(1).starts_with('(');
    let is_suspect = is_headed
        || is_enumerated
        || labels_a_tuple
        || (is_label && (is_wide || is_tabular) && table.rows.len() > 1 && is_apart());
    // In a graph, the third column is refused in any case.
    if counts_rows && is_suspect && table.kind == Records::Sets {
        let meanings = [("the number of its row", "index"), ("a name", "plain")];
        return Err(doubt(first.line, first.text(0), &meanings));
    }
    Ok(())
}

/// Refuses a whole set in each cell, a table of ticks, and a mark at the end of a list of edges.
fn doubt_lone_names(table: &Table) -> Result<(), Error> {
    let Some(last) = table.rows.last().map(|row| table.view(row)) else { return Ok(()) };
    let name = last.text(0);
    let meaning = if table.kind != Records::Sets {
        let is_mark = last.len() == 1 && ["-1", "END", "EOF"].contains(&name);
        is_mark.then_some("a mark of the end, which needs a # before it, or a name")
    } else if table.records().all(|record| record.len() == 1) {
        let holds_sets = table.records().any(|record| record.text(0).contains([',', ' ']));
        holds_sets.then_some("a whole set, which needs a cell for each name, or one name")
    } else {
        let is_ticked = |record: Record<'_>| record.texts().all(|text| text == name);
        let has_ticks = last.len() > 1 && table.records().skip(1).all(is_ticked);
        (has_ticks && table.rows.len() > 1).then_some("a tick, for which a matrix has 1, or a name")
    };
    meaning.map_or(Ok(()), |meaning| Err(doubt(last.line, name, &[(meaning, "plain")])))
}

/// The number that fills the rows up: it ends every one of them, or is repeated at the end of one.
fn filler(table: &Table) -> Option<&'static str> {
    let is_filler = |filler: &&str| {
        let run = |record: Record<'_>| record.texts().skip_while(|name| name != filler).count();
        let only_ends = |record: Record<'_>| {
            record.text(0) != *filler
                && record.texts().filter(|name| name == filler).count() == run(record)
        };
        if !table.records().all(only_ends) {
            return false;
        }
        let ends_all = table.rows.len() > 1
            && table.records().all(|record| run(record) > 0)
            && table.records().any(|record| record.len() > 2);
        ends_all || table.records().any(|record| run(record) > usize::from(*filler == "0"))
    };
    let ends_a_row = |filler: &&str| {
        table.records().any(|record| record.text(record.len().wrapping_sub(1)) == *filler)
    };
    ["0", "-1"]
        .into_iter()
        .filter(|_| table.kind == Records::Sets)
        .filter(ends_a_row)
        .find(is_filler)
}

/// The integer that a column with gaps has turned into a decimal, as `3` into `3.0`.
fn whole(name: &str) -> Option<&str> {
    name.strip_suffix(".0").filter(|digits| digits.parse::<i64>().is_ok())
}

fn doubt_padding(table: &Table) -> Result<(), Error> {
    let Some(first) = table.records().next() else { return Ok(()) };
    let width = if table.kind == Records::Sets { usize::MAX } else { 2 };
    let names = || {
        let records = table.records();
        records
            .flat_map(move |record| record.texts().take(width).map(move |name| (record.line, name)))
    };
    let is_rectangle = table.records().all(|record| record.len() == first.len());
    let is_missing = |name: &str| MISSING.contains(&name);
    // A word that also starts a row is a name, such as NA for North America.
    let may_be_missing = (is_rectangle || table.format != "text")
        && !table.records().any(|record| is_missing(record.text(0)) && table.format == "text");
    let filler = filler(table);
    let is_padding = |name: &str| (may_be_missing && is_missing(name)) || Some(name) == filler;
    if let Some((line, name)) = names().find(|&(_, name)| is_padding(name)) {
        return Err(doubt(line, name, &[("padding", "padding"), ("a name", "plain")]));
    }
    let decimals: FxHashSet<_> = names().filter_map(|(_, name)| whole(name)).collect();
    match names().find(|(_, name)| !decimals.is_empty() && decimals.contains(name)) {
        Some((line, name)) => {
            let same = format!("the same as {name}.0");
            Err(doubt(line, name, &[(&same, "padding"), ("another name", "plain")]))
        }
        None => Ok(()),
    }
}

fn take_padding(table: &mut Table) {
    let filler = filler(table);
    table.trim_fields(|field| {
        let is_padding = MISSING.contains(&field.text) || Some(field.text) == filler;
        (!is_padding).then(|| whole(field.text).unwrap_or(field.text).len())
    });
    table.rows.retain(|row| !row.spans.is_empty());
}
