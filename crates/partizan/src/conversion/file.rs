//! Total Conversion's file: a line for each vertex's colour, and one for each edge's game.

use std::path::Path;
use std::str::FromStr;

use positional_core::Error;

use super::TotalConversion;
use super::forms::Forms;
use crate::graph::{loop_at, too_many};
use crate::records::{Record, Roster, excerpt, read_file, records, unquoted};
use crate::{Colour, Multigraph, Side};

impl TotalConversion {
    /// Reads a file in the format of [`TotalConversion::from_str`].
    ///
    /// # Errors
    /// If it cannot be read or is faulty. The error names the file and the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path.as_ref(), str::parse)
    }
}

impl FromStr for TotalConversion {
    type Err = Error;

    /// Reads lines `v blue` or `v red` for the vertices, and `u v GAME` for the edges, in any order.
    /// `#` starts a comment.
    ///
    /// ```
    /// use positional_partizan::{Partizan, Side, TotalConversion};
    ///
    /// let game: TotalConversion = "a blue\nb red\na b {1 | }".parse()?;
    /// assert!(!game.can_move(&game.start(), Side::Right));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut roster, mut forms) = (Roster::new(Multigraph::MAX_VERTICES), Forms::new());
        let (mut edges, mut labels) = (Vec::new(), Vec::new());
        // For each vertex, the line that first names it, and its owner.
        let mut owners: Vec<(Record, Option<Side>)> = Vec::new();
        for record in records(text) {
            let mut fields = record;
            let (first, second) = (fields.field(), fields.field());
            if fields.rest.is_empty() {
                let side = owner(second, &record)?;
                let name = first.strip_suffix(':').unwrap_or(first);
                let vertex = roster.number(name, &record)? as usize;
                owners.resize(roster.names.len(), (record, None));
                if owners[vertex].1.replace(side) == Some(side.opponent()) {
                    return Err(record.fault(format!("the vertex {name:?} is both blue and red")));
                }
                continue;
            }
            let form = match forms.read(unquoted(fields.rest)) {
                Err(_) if record.is_heading(edges.is_empty())? => continue,
                form => form.map_err(|error| record.fault(error))?,
            };
            if first == second {
                return Err(record.fault(loop_at(excerpt(first))));
            }
            if edges.len() == Multigraph::MAX_EDGES {
                return Err(record.fault(too_many("edges", Multigraph::MAX_EDGES)));
            }
            let (from, to) = (roster.number(first, &record)?, roster.number(second, &record)?);
            owners.resize(roster.names.len(), (record, None));
            edges.push((from as usize, to as usize));
            labels.push(form);
        }
        if owners.is_empty() {
            let problem = "there is no vertex; write lines such as `a blue` and `a b 1/2`";
            return Err(Error::Syntax { line: 1, problem: problem.to_owned() });
        }
        let owners = owners.into_iter().zip(&roster.names).map(|((record, side), name)| {
            let advice = "add a line with its name, and blue or red";
            side.ok_or_else(|| record.fault(format!("the vertex {name:?} has no colour; {advice}")))
        });
        let owners = owners.collect::<Result<_, _>>()?;
        Ok(TotalConversion::assemble(
            Multigraph::named(roster.names, edges)?,
            owners,
            labels,
            forms,
        ))
    }
}

fn owner(word: &str, record: &Record<'_>) -> Result<Side, Error> {
    // `a b` is likelier to be an edge without its game than a blue vertex.
    let colour = word.parse::<Colour>().ok().filter(|_| word.len() > 1);
    Side::BOTH.into_iter().find(|side| Some(side.colour()) == colour).ok_or_else(|| {
        let problem = "is neither a vertex, `v blue` or `v red`, nor an edge, `u v GAME`";
        record.fault(format!("{:?} {problem}", excerpt(record.rest)))
    })
}
