//! Tables that must be turned into records: matrices, incidences, and lists of neighbours.

use rustc_hash::FxHashMap;

use super::table::{Form, Joint, Row};
use super::{Record, Records, Table, doubt};
use crate::Error;
use crate::board::names::composed;
use crate::file::Hint;

/// The truth that an entry of a matrix stands for.
fn entry(text: &str) -> Option<bool> {
    match text {
        "0" | "" | "False" | "FALSE" | "false" => Some(false),
        "1" | "True" | "TRUE" | "true" => Some(true),
        _ if !text.contains('.') => None,
        _ => [false, true].into_iter().find(|&truth| text.parse() == Ok(f64::from(truth))),
    }
}

/// The entries of a row, which may run together, as in `0110`.
fn entries(record: Record<'_>) -> Option<Vec<bool>> {
    let word = record.text(0);
    if record.len() == 1 && word.bytes().all(|digit| b"01".contains(&digit)) {
        return Some(word.bytes().map(|digit| digit == b'1').collect());
    }
    record.texts().map(entry).collect()
}

pub(super) fn doubt_matrix(table: &Table) -> Result<(), Error> {
    let Some(first) = table.records().next() else { return Ok(()) };
    let Some(top) = entries(first).filter(|top| top.len() > 1) else { return Ok(()) };
    let fits = |record| entries(record).is_some_and(|row| row.len() == top.len());
    // The lines `0 1` and `0 1` are a pair that is listed twice.
    let is_one_pair = first.len() <= 2
        && top.iter().any(|&entry| entry != top[0])
        && table.records().all(|record| record.texts().eq(first.texts()));
    let is_one_name = table.rows.len() == 1 && first.len() == 1;
    if is_one_pair || is_one_name || !table.records().all(fits) {
        return Ok(());
    }
    let rows = match table.kind {
        Records::Sets => "a row of a matrix with a row for each set",
        _ => "a row of an adjacency matrix",
    };
    let columns = format!("of one with {} in each column", table.kind.noun());
    let meanings = [(rows, "matrix"), (&*columns, "matrix-columns"), ("a list of names", "plain")];
    Err(doubt(first.line, &first.shown(), &meanings))
}

/// Replaces the rows of a matrix by its records. A heading names its columns, and an index its rows.
pub(super) fn read(
    table: &mut Table,
    heading: Option<Row>,
    index: Vec<String>,
) -> Result<(), Error> {
    let mut rows = Vec::new();
    for record in table.records() {
        let row = entries(record).ok_or_else(|| record.fault("a matrix holds only 0 and 1"))?;
        rows.push((record.line, row));
    }
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    // Only cells can be left empty.
    let is_ragged = |record: &Record<'_>| {
        table.format == "text" && entries(*record).is_some_and(|row| row.len() != width)
    };
    if let Some(short) = table.records().find(is_ragged) {
        return Err(short.fault(format!("other rows of the matrix have {width} entries")));
    }
    let titles =
        Vec::from_iter(heading.iter().flat_map(|row| table.view(row).texts()).map(str::to_owned));
    let by_columns = table.reading.has(Hint::MatrixColumns);
    let (count, given) = if by_columns { (rows.len(), index) } else { (width, titles) };
    // The heading may have a cell above the index.
    let names = match given.len().checked_sub(count) {
        Some(extra @ 0..=1) => given[extra..].to_vec(),
        _ if given.is_empty() => (1..=count).map(|number| number.to_string()).collect(),
        _ => {
            return Err(Error::invalid(
                "heading",
                given.join(" "),
                format!("the matrix has {count} columns"),
            ));
        }
    };
    let line = rows.first().map_or(1, |(line, _)| *line);
    let is_set = |row: usize, column: usize| rows[row].1.get(column) == Some(&true);
    table.rows.clear();
    table.format = "matrix";
    names.iter().try_for_each(|name| table.push(name, Form::Quoted))?;
    table.declared = Some(table.close(line, Joint::Separator));
    let add = |line, members: &mut dyn Iterator<Item = usize>, table: &mut Table| {
        members.map(|vertex| &names[vertex]).try_for_each(|name| table.push(name, Form::Quoted))?;
        table.end_row(line, Joint::Separator);
        Ok(())
    };
    if by_columns {
        return (0..width).try_for_each(|column| {
            add(line, &mut (0..count).filter(|&row| is_set(row, column)), table)
        });
    }
    if table.kind == Records::Sets {
        return (0..rows.len()).try_for_each(|row| {
            add(rows[row].0, &mut (0..count).filter(|&column| is_set(row, column)), table)
        });
    }
    if rows.len() != width {
        let size = format!("{} by {width}", rows.len());
        return Err(Error::invalid("size of an adjacency matrix", size, "it must be square"));
    }
    for (row, column) in (0..width).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let is_listed = table.kind == Records::Edges && column < row && is_set(column, row);
        if is_set(row, column) && !is_listed {
            add(rows[row].0, &mut [row, column].into_iter(), table)?;
        }
    }
    Ok(())
}

/// Replaces lines of a set and one of its members by the sets.
pub(super) fn read_incidences(table: &mut Table) -> Result<(), Error> {
    let mut places = FxHashMap::default();
    let mut sets: Vec<(usize, Vec<(String, Form)>)> = Vec::new();
    for record in table.records() {
        let member = record.field(1).filter(|_| record.len() == 2 || table.has_data_columns);
        let member = member.ok_or_else(|| record.fault("an incidence is a set and one member"))?;
        let place = *places.entry(composed(record.text(0))).or_insert(sets.len());
        if place == sets.len() {
            sets.push((record.line, Vec::new()));
        }
        sets[place].1.push((member.text.to_owned(), member.form));
    }
    replace(table, sets)
}

/// Replaces lines of a vertex and its neighbours by the edges. One that both its ends list counts once.
pub(super) fn read_adjacency(table: &mut Table) -> Result<(), Error> {
    if table.kind == Records::Sets {
        return Err(Error::invalid("reading", "adjacency", "it is for graphs, and these are sets"));
    }
    let mut unmatched = FxHashMap::<_, usize>::default();
    let mut records = Vec::new();
    for record in table.records() {
        let mut fields = record.fields().filter(|field| field.text != ":");
        let Some(first) = fields.next() else { continue };
        let from = first.text.strip_suffix(':').unwrap_or(first.text);
        let named = (from.to_owned(), first.form);
        if table.kind == Records::Edges {
            records.push((record.line, vec![named.clone()]));
        }
        for to in fields {
            let back = unmatched.get_mut(&(to.text, from)).filter(|count| **count > 0);
            match back.filter(|_| table.kind == Records::Edges) {
                Some(count) => *count -= 1,
                None => {
                    *unmatched.entry((from, to.text)).or_default() += 1;
                    records.push((record.line, vec![named.clone(), (to.text.to_owned(), to.form)]));
                }
            }
        }
    }
    replace(table, records)
}

fn replace(table: &mut Table, records: Vec<(usize, Vec<(String, Form)>)>) -> Result<(), Error> {
    table.rows.clear();
    for (line, fields) in records {
        fields.iter().try_for_each(|(text, form)| table.push(text, *form))?;
        table.end_row(line, Joint::Separator);
    }
    Ok(())
}
