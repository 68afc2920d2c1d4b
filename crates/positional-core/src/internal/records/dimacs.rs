//! DIMACS and PACE files, which open with a line such as `p edge 4 6` or `p cnf 3 2`.

use super::table::{Form, Joint};
use super::{Records, Table};
use crate::Error;
use crate::file::Hint;
use crate::file::lines::{excerpt, numbered, syntax};

const GRAPHS: [&str; 12] =
    ["edge", "edges", "col", "sp", "ds", "tw", "td", "tdp", "tww", "vc", "cep", "max"];

/// Reads `text` if it is such a file, and says whether it is.
pub(super) fn read(text: &str, table: &mut Table) -> Result<bool, Error> {
    let is_comment = |content: &str| {
        content.split_whitespace().next().is_none_or(|word| word == "c" || word.starts_with('#'))
    };
    let mut lines = numbered(text).filter(|(_, content)| !is_comment(content));
    let Some((line, heading)) = lines.next() else { return Ok(false) };
    let words = Vec::from_iter(heading.split_whitespace().take(6));
    let ["p", problem, vertices, records, ..] = words[..] else { return Ok(false) };
    let (Ok(vertices), Ok(promised)) = (vertices.parse::<usize>(), records.parse::<usize>()) else {
        return Ok(false);
    };
    if table.reading.has(Hint::Plain) {
        return Ok(false);
    }
    let holds_sets = matches!(problem, "cnf" | "hs");
    let fits = if holds_sets { table.kind == Records::Sets } else { GRAPHS.contains(&problem) };
    if !fits || words.len() > 4 || table.kind == Records::Games {
        let wanted = if table.kind == Records::Sets { "`p cnf`, `p hs` or " } else { "" };
        let problem = format!(
            "{:?} looks like a DIMACS problem, but not {wanted}a graph such as `p edge N M`; take \
             its words as names with --read plain",
            excerpt(heading)
        );
        return Err(syntax(line, problem));
    }
    table.declare(1, vertices, line)?;
    table.format = if problem == "cnf" { "cnf" } else { "dimacs" };
    if problem == "cnf" {
        // SATLIB's files end with a line that holds a percent sign.
        read_clauses(lines.take_while(|(_, content)| content.trim() != "%"), vertices, table)?;
    } else {
        read_lines(lines, vertices, holds_sets, table)?;
    }
    let found = table.rows.len();
    // Some files list each edge both ways, and count it once.
    if found != promised && (holds_sets || found != promised.saturating_mul(2)) {
        let problem =
            format!("{:?} promises {promised} records, but {found} follow", heading.trim());
        return Err(syntax(line, problem));
    }
    Ok(true)
}

fn push_vertex(word: &str, line: usize, count: usize, table: &mut Table) -> Result<(), Error> {
    let problem = match word.parse::<i64>() {
        Ok(number) if (1..=count as i64).contains(&number) => {
            return table.push(word.trim_start_matches(['+', '0']), Form::Bare);
        }
        Ok(..0) => "is negative; only a positive formula is a family of sets".to_owned(),
        _ => format!("is no vertex from 1 to {count}"),
    };
    Err(syntax(line, format!("{:?} {problem}", excerpt(word))))
}

/// A clause ends with 0, wherever the lines end.
fn read_clauses<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    vertices: usize,
    table: &mut Table,
) -> Result<(), Error> {
    let mut unfinished = None;
    for (line, content) in lines {
        for word in content.split_whitespace() {
            if word == "0" {
                table.end_row(unfinished.take().unwrap_or(line), Joint::Separator);
            } else {
                unfinished.get_or_insert(line);
                push_vertex(word, line, vertices, table)?;
            }
        }
    }
    match unfinished {
        Some(line) => {
            Err(syntax(line, "this clause has no closing 0, so the file may be cut short"))
        }
        None => Ok(()),
    }
}

fn read_lines<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    vertices: usize,
    holds_sets: bool,
    table: &mut Table,
) -> Result<(), Error> {
    for (line, content) in lines {
        let mut words = content.split_whitespace().peekable();
        let tag = words.next_if(|word| !holds_sets && ["e", "a", "n"].contains(word));
        // `n` gives a vertex's weight, and a tagged edge may have one after its ends.
        if tag == Some("n") {
            continue;
        }
        let mut count = 0;
        for word in words.by_ref().take(if tag.is_some() { 2 } else { usize::MAX }) {
            push_vertex(word, line, vertices, table)?;
            count += 1;
        }
        if !holds_sets && count != 2 {
            return Err(syntax(line, format!("{:?} is no edge of two vertices", excerpt(content))));
        }
        if let Some(label) = words.find(|word| word.parse::<f64>().is_err()) {
            table.push(label, Form::Data)?;
        }
        table.end_row(line, if tag == Some("a") { Joint::Arrow } else { Joint::BothWays });
    }
    Ok(())
}
