//! CSV and TSV.

use super::table::{Form, Joint};
use super::{Records, Table};
use crate::Error;
use crate::file::Hint;
use crate::file::lines::{excerpt, numbered, syntax};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Reads `text` if its extension, its first line or the reading says that it has cells, and says whether it does.
pub(super) fn read(text: &str, extension: &str, table: &mut Table) -> Result<bool, Error> {
    // Excel's way to name the delimiter.
    let first_line = text.lines().next().unwrap_or_default().trim_matches('"');
    let stated = first_line.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let is_told = table.reading.has(Hint::Csv) || stated.is_some_and(|byte| byte.is_ascii());
    if !is_told && !["csv", "tsv", "tab"].contains(&extension) {
        return Ok(false);
    }
    let (mut lines, mut content, mut seen) = (Vec::new(), String::new(), [false; 3]);
    for (line, whole) in numbered(text).skip(usize::from(stated.is_some())) {
        let kept = without_comment(whole, &mut seen);
        let comment = whole[kept.len()..].strip_prefix('#').unwrap_or_default();
        let word = comment.split([',', ';', '\t']).next().unwrap_or_default();
        let is_error = word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
        if !kept.ends_with(' ') && !word.contains(' ') && (is_error || word.parse::<u64>().is_ok())
        {
            let meanings =
                "may be a cell, which needs quotes, or a comment, which needs a space after the #";
            return Err(syntax(line, format!("\"#{}\" {meanings}", excerpt(word).escape_debug())));
        }
        if !kept.trim().is_empty() {
            lines.push(line);
            content.extend([kept, "\n"]);
        }
    }
    let is_tabbed = seen[2] && (extension != "csv" || seen[..2] == [false; 2]);
    let delimiter = match (stated, seen) {
        _ if !is_told && content.trim_start().starts_with(['{', '[', '(']) => return Ok(false),
        (Some(delimiter), _) => delimiter,
        _ if is_tabbed => b'\t',
        // In Total Conversion a game has commas of its own.
        (_, [true, true, _]) if table.kind != Records::Games => {
            let problem = "both commas and semicolons may part the cells; quote those in names, or \
                           start the file with the line `sep=;` or `sep=,`";
            return Err(syntax(lines[0], problem));
        }
        (_, [_, true, _]) => b';',
        (_, [false, ..]) if !is_told => return Ok(false),
        _ => b',',
    };
    table.format = if delimiter == b'\t' { "tsv" } else { "csv" };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(content.as_bytes());
    let mut cells = csv::StringRecord::new();
    for line in lines {
        reader.read_record(&mut cells).map_err(|cause| syntax(line, cause.to_string()))?;
        read_row(&cells, line, table)?;
    }
    Ok(true)
}

/// The line up to a `#` that starts a word outside quotes. It notes the delimiters that it passes.
fn without_comment<'a>(line: &'a str, seen: &mut [bool; 3]) -> &'a str {
    let mut is_quoted = false;
    let mut starts_word = true;
    for (at, byte) in line.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        let opens_comment = (byte == b'#' && starts_word) || (byte == b'%' && at == 0);
        // Spreadsheets write errors such as `#N/A`, which would hide the rest of the row.
        if !is_quoted && opens_comment && !line[at..].starts_with("#N/A") {
            return &line[..at];
        }
        let delimiter = DELIMITERS.iter().position(|&other| other == byte && !is_quoted);
        if let Some(delimiter) = delimiter {
            seen[delimiter] = true;
        }
        starts_word = byte == b' ' || delimiter.is_some();
    }
    line
}

fn read_row(cells: &csv::StringRecord, line: usize, table: &mut Table) -> Result<(), Error> {
    let mut names = Vec::from_iter(cells.iter().map(str::trim));
    while names.pop_if(|name| name.is_empty()).is_some() {}
    if let Some(cell) = cells.iter().find(|cell| cell.contains('\n')) {
        let problem = "runs past the end of its line; a quote may lack its partner";
        return Err(syntax(line, format!("the cell {:?} {problem}", excerpt(cell))));
    }
    let game = (table.kind == Records::Games && names.len() > 3).then(|| names.split_off(2));
    for (column, &cell) in names.iter().enumerate() {
        let in_quotes = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
        let is_label = table.kind != Records::Sets && column >= 2;
        let is_list = cell.starts_with(['{', '[']) || (cell.starts_with('(') && names.len() == 1);
        let (text, form) = match in_quotes('"').or_else(|| in_quotes('\'')) {
            Some(inside) => (inside, Form::Quoted),
            None if cell.is_empty() => (cell, Form::Empty),
            None if is_label && cell == "{}" && table.kind != Records::Games => ("", Form::Data),
            None if is_list && !is_label && !table.reading.has(Hint::Tuples) => {
                let meanings =
                    "may be one name (--read tuples), or a list, which needs a cell for each name";
                return Err(syntax(line, format!("the cell {:?} {meanings}", excerpt(cell))));
            }
            // A stray quote, or a sign of a range, is judged as it is in a word.
            None if cell.starts_with(['"', '“', '‘']) || ["...", "…"].contains(&cell) => {
                (cell, Form::Bare)
            }
            None => (cell, Form::Quoted),
        };
        table.push(text, form)?;
    }
    if let Some(game) = game {
        table.push(&game.join(","), Form::Quoted)?;
    }
    if !names.is_empty() {
        table.end_row(line, Joint::Separator);
    }
    Ok(())
}
