//! From lines of words and brackets to records.
//!
//! A record is a line, or a pair of brackets in a list. Parentheses within a record make one name, as
//! in `(0, 0) (0, 1)`.

use super::table::{Form, Joint};
use super::tokens::{Group, Item, Tokens, partner};
use super::{Records, Table, doubt};
use crate::Error;
use crate::file::Hint;
use crate::file::lines::{excerpt, syntax};

pub(super) fn read(text: &str, table: &mut Table) -> Result<(), Error> {
    let mut tokens = Tokens::new(text, table.kind, table.reading);
    let Some(mut first) = tokens.next_line()? else { return Ok(()) };
    let Some(second) = tokens.next_line()? else {
        drop_assignment(&mut first);
        return read_line(&first, true, table);
    };
    read_line(&first, false, table)?;
    read_line(&second, false, table)?;
    while let Some(line) = tokens.next_line()? {
        read_line(&line, false, table)?;
    }
    Ok(())
}

/// Drops `sets =` or `Out[3]=` from before a list.
fn drop_assignment(line: &mut Group<'_>) {
    if let [.., Item::Name(last, Form::Bare), Item::Group(_)] = &line.items[..]
        && line.items.len() <= 3
        && (last.ends_with('=') || last.starts_with("Out["))
    {
        line.items.drain(..line.items.len() - 1);
    }
}

fn read_line(line: &Group<'_>, is_all: bool, table: &mut Table) -> Result<(), Error> {
    match &line.items[..] {
        [Item::Group(only)] if only.items.is_empty() && !is_all => {
            let problem =
                "may be a blank line or the empty set; remove it, or list all the sets in brackets";
            Err(syntax(line.line, format!("{:?} {problem}", line.text.trim())))
        }
        [Item::Group(only)] if is_list(only, is_all, table) => {
            table.format = "list";
            if let [Item::Group(first), Item::Group(second)] = &only.items[..]
                && depth(first) < depth(second)
                && groups(second).count() == second.items.len()
                && !table.reading.has(Hint::Tuples)
            {
                let pair = "the vertices and then the records, of which only the records are wanted, or two records";
                return Err(doubt(only.line, line.text.trim(), &[(pair, "tuples")]));
            }
            for item in &only.items {
                match item {
                    Item::Group(record) => read_record(record, table)?,
                    Item::Name(name, _) => {
                        let problem =
                            "stands among brackets, so it may be a record or a part of one";
                        return Err(syntax(only.line, format!("{:?} {problem}", excerpt(name))));
                    }
                }
            }
            Ok(())
        }
        [Item::Group(only)] => read_record(only, table),
        // An edge with a sign, and then its label.
        [Item::Group(edge), label]
            if is_signed(edge) && !matches!(label, Item::Group(g) if is_signed(g)) =>
        {
            push_items(edge, table)?;
            push_item(label, 2, line, table)?;
            table.end_row(line.line, edge.joint);
            Ok(())
        }
        items if items.iter().all(|item| matches!(item, Item::Group(edge) if is_signed(edge))) => {
            groups(line).try_for_each(|edge| read_record(edge, table))
        }
        items => {
            let ends_in_data = matches!(items.last(), Some(Item::Group(last)) if is_data(last));
            let may_be_list = groups(line).count() == items.len() && !ends_in_data;
            if may_be_list && (is_all || line.ends_in_comma) && !table.reading.has(Hint::Tuples) {
                return Err(nested(line));
            }
            read_record(line, table)
        }
    }
}

fn groups<'a, 't>(group: &'a Group<'t>) -> impl Iterator<Item = &'a Group<'t>> {
    group.items.iter().filter_map(|item| match item {
        Item::Group(inner) => Some(inner),
        Item::Name(..) => None,
    })
}

fn is_signed(group: &Group<'_>) -> bool {
    matches!(group.joint, Joint::Arrow | Joint::BothWays)
}

/// Whether the brackets that fill a line hold records, and not the names of one.
fn is_list(group: &Group<'_>, is_all: bool, table: &Table) -> bool {
    let holds_edges = groups(group).any(is_signed);
    let holds_records = groups(group).any(|inner| !is_data(inner) || group.open != Some('('));
    let is_one_record = is_signed(group) || is_data(group);
    let are_names = !is_all || (table.reading.has(Hint::Tuples) && depth(group) == 2);
    (is_all && group.items.is_empty())
        || holds_edges
        || (holds_records && !are_names && !is_one_record)
}

fn depth(group: &Group<'_>) -> usize {
    1 + groups(group).map(depth).max().unwrap_or(0)
}

/// Whether it is a dictionary, or could be an empty one.
fn is_data(group: &Group<'_>) -> bool {
    let has_colon = |item: &Item<'_>| matches!(item, Item::Name(word, Form::Bare) if word.starts_with(':') || word.ends_with(':'));
    group.open == Some('{') && (group.items.is_empty() || group.items.iter().take(2).any(has_colon))
}

fn nested(group: &Group<'_>) -> Error {
    let problem = "may be one record whose names have brackets (--read tuples), or several records, \
                   which need a line each or one pair of brackets around them all";
    syntax(group.line, format!("{:?} {problem}", excerpt(group.text.trim())))
}

fn read_record(record: &Group<'_>, table: &mut Table) -> Result<(), Error> {
    if is_data(record) && !record.items.is_empty() {
        let problem = "is a dictionary, which is not read; print a list of its sets or edges, and if \
                       this is JSON, check its start";
        return Err(syntax(record.line, format!("{:?} {problem}", excerpt(record.text))));
    }
    // On a line of its own, `[(0, 1), (1, 2)]` may well be a whole graph.
    let may_be_graph = table.kind != Records::Sets && matches!(record.open, Some('[' | '{'));
    let is_line = table.format != "list";
    if may_be_graph && is_line && depth(record) > 1 && !table.reading.has(Hint::Tuples) {
        return Err(doubt(
            record.line,
            record.text,
            &[(
                "one of several graphs, which need a file each, or an edge between tuples",
                "tuples",
            )],
        ));
    }
    push_items(record, table)?;
    table.end_row(record.line, record.joint);
    Ok(())
}

fn push_items(record: &Group<'_>, table: &mut Table) -> Result<(), Error> {
    record.items.iter().enumerate().try_for_each(|(at, item)| push_item(item, at, record, table))
}

/// Adds the item that stands at this place in `record`.
fn push_item(
    item: &Item<'_>,
    at: usize,
    record: &Group<'_>,
    table: &mut Table,
) -> Result<(), Error> {
    let group = match item {
        Item::Name(name, form) => return table.push(name, *form),
        Item::Group(group) => group,
    };
    if is_data(group) && table.kind != Records::Sets && at >= 2 {
        return table.push(colour(group).unwrap_or_default(), Form::Data);
    }
    if is_data(group) || is_signed(group) {
        let problem = "holds attributes or a sign where a name should be";
        return Err(syntax(record.line, format!("{:?} {problem}", excerpt(record.text.trim()))));
    }
    // Other brackets make a name only where no record could stand.
    let ends_in_data = matches!(record.items.last(), Some(Item::Group(last)) if is_data(last));
    let is_name =
        group.open == Some('(') || table.format == "list" || is_signed(record) || ends_in_data;
    if !is_name && !table.reading.has(Hint::Tuples) {
        return Err(nested(record));
    }
    table.push(&spelt(group), Form::Quoted)
}

/// The name that brackets make. It has no spaces or quotes, and a set's members are sorted.
fn spelt(group: &Group<'_>) -> String {
    let mut parts = Vec::from_iter(group.items.iter().map(|item| match item {
        Item::Name(name, _) => name.to_string(),
        Item::Group(inner) => spelt(inner),
    }));
    let open = group.open.unwrap_or('(');
    if group.is_set {
        parts.sort();
    }
    format!("{open}{}{}", parts.join(","), partner(open))
}

/// The colour among an edge's attributes.
fn colour<'a>(data: &'a Group<'_>) -> Option<&'a str> {
    let mut words = data.items.iter().filter_map(|item| match item {
        Item::Name(word, _) => Some(word.trim_matches(':')).filter(|word| !word.is_empty()),
        Item::Group(_) => None,
    });
    let is_among = |word: &str, all: &[&str]| all.iter().any(|one| one.eq_ignore_ascii_case(word));
    let by_value = words.clone().find(|word| is_among(word, &["blue", "red", "green"]));
    words.find(|key| is_among(key, &["color", "colour"])).and_then(|_| words.next()).or(by_value)
}
