//! Records as the edges of a graph.

use super::table::{Form, Joint};
use super::{Field, Record, Table, doubt};
use crate::Error;

/// What one record says of a graph.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'t> {
    /// The record itself.
    pub record: Record<'t>,
    /// The first name.
    pub from: Field<'t>,
    /// The second, unless the record is a lone vertex.
    pub to: Option<Field<'t>>,
    /// The third field, or the colour among the edge's attributes.
    pub label: Option<&'t str>,
    /// Whether it was written with a sign such as `--`, which has no direction.
    pub goes_both_ways: bool,
    /// Whether it was written with any sign.
    pub has_sign: bool,
}

impl Table {
    /// Each record as an edge. Unless `takes_labels`, whatever follows its ends must be plainly data.
    pub fn edges(&self, takes_labels: bool) -> impl Iterator<Item = Result<Edge<'_>, Error>> {
        self.records().map(move |record| {
            let from = record.field(0).ok_or_else(|| record.fault("an edge needs two names"))?;
            let label = record.field(2);
            let is_data = |field: Field<'_>| {
                let is_fraction = field.text.contains('.') && field.text.parse::<f64>().is_ok();
                // The names of some boards look like fractions.
                let is_weight = is_fraction && !record.text(1).contains('.');
                field.form == Form::Data || record.joint == Joint::Tuple || is_weight
            };
            let is_plain = match record.len() {
                ..=2 => true,
                3 => takes_labels || label.is_some_and(is_data),
                // A multigraph's edge has a key before its attributes.
                4 => {
                    record.text(2).parse::<u64>().is_ok()
                        && record.field(3).is_some_and(|f| f.form == Form::Data)
                }
                _ => false,
            };
            if !is_plain && !self.has_data_columns {
                let meanings = [
                    ("two names and their data", "data"),
                    ("a vertex and its neighbours", "adjacency"),
                    ("an edge after its number", "index"),
                    ("names with spaces in them", "csv"),
                ];
                return Err(doubt(record.line, &record.shown(), &meanings));
            }
            let attributes = record.fields().find(|field| field.form == Form::Data);
            let label = attributes.or(label).map(|field| field.text);
            Ok(Edge {
                record,
                from,
                to: record.field(1).filter(|field| field.form != Form::Data),
                label: label.filter(|&label| !label.is_empty() && label != "None"),
                // Gephi has a column for it.
                goes_both_ways: record.joint == Joint::BothWays
                    || record.texts().skip(2).any(|text| text == "Undirected"),
                has_sign: matches!(record.joint, Joint::BothWays | Joint::Arrow),
            })
        })
    }
}
