//! The replies of a series as a table, a row at a time.

use std::str::FromStr;

use positional_core::Error;
use positional_core::internal::choose;
use positional_figures::latex_text;

use super::SeriesReply;
use crate::grammar::series::Series;
use crate::report::printable;

/// The width of a column of text, but for the first of a range.
const COLUMN_WIDTH: usize = 14;

/// How a table is written. As text: `text`, `csv` or `latex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// In aligned columns.
    Text,
    /// For a spreadsheet.
    Csv,
    /// As a `tabular` environment.
    Latex,
}

impl FromStr for TableFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("table", text, &[("text", Self::Text), ("csv", Self::Csv), ("latex", Self::Latex)])
    }
}

/// Writes a row for each reply, with the game and some of its fields.
#[derive(Clone, Debug)]
pub struct SeriesTable {
    format: TableFormat,
    fields: Vec<String>,
    name_width: Option<usize>,
}

impl SeriesTable {
    /// The table of these JSON fields, for the replies of `series`.
    pub fn new(series: &Series, fields: &[&str], format: TableFormat) -> SeriesTable {
        let fields = fields.iter().map(|&field| field.to_owned()).collect();
        SeriesTable { format, fields, name_width: series.name_width }
    }

    /// What comes before the rows.
    pub fn head(&self) -> String {
        let titles = self
            .line(if self.name_width.is_some() { "game" } else { "graph6" }, self.fields.clone());
        match self.format {
            TableFormat::Latex => format!(
                "\\begin{{tabular}}{{{}}}\n{titles}\n\\hline",
                "l".repeat(self.fields.len() + 1)
            ),
            _ => titles,
        }
    }

    /// A field that is absent or null is left empty. An error stands in place of the first.
    pub fn row(&self, reply: &SeriesReply) -> String {
        let cell =
            |field: &String| reply.field(field).filter(|value| value != "null").unwrap_or_default();
        let mut cells = Vec::from_iter(self.fields.iter().map(cell));
        if let (Some(first), Some(error)) = (cells.first_mut(), reply.field("error")) {
            *first = format!("error: {error}");
        }
        self.line(reply.name(), cells)
    }

    /// What comes after the rows, if anything.
    pub fn foot(&self) -> Option<&'static str> {
        (self.format == TableFormat::Latex).then_some("\\end{tabular}")
    }

    fn line(&self, name: &str, cells: Vec<String>) -> String {
        let cells = [name].into_iter().chain(cells.iter().map(String::as_str)).map(printable);
        match self.format {
            TableFormat::Text => {
                let widths = [self.name_width.unwrap_or(COLUMN_WIDTH)]
                    .into_iter()
                    .chain(std::iter::repeat(COLUMN_WIDTH));
                String::from_iter(cells.zip(widths).map(|(cell, width)| format!("{cell:width$}  ")))
                    .trim_end()
                    .to_owned()
            }
            TableFormat::Csv => {
                // A spreadsheet would take such a cell for a formula.
                let as_text = |cell: String| {
                    if cell.starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err() {
                        format!("'{cell}")
                    } else {
                        cell
                    }
                };
                let mut writer = csv::Writer::from_writer(Vec::new());
                writer.write_record(cells.map(as_text)).expect("memory can be written to");
                String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())
                    .trim_end()
                    .to_owned()
            }
            // The braces keep a first letter such as `[` from the `\\` before it.
            TableFormat::Latex => format!(
                "{{}}{} \\\\",
                Vec::from_iter(cells.map(|cell| latex_text(&cell))).join(" & ")
            ),
        }
    }
}
