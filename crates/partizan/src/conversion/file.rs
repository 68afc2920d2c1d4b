//! Total Conversion's file: a line for each vertex's colour, and one for each edge's game.

use std::path::Path;
use std::str::FromStr;

use positional_core::Error;
use positional_core::file::{Reading, Summary};
use positional_core::internal::records::{Record, Records, Table};
use positional_core::internal::{read_with, syntax};

use super::TotalConversion;
use super::forms::Forms;
use crate::graph::too_many;
use crate::{Colour, Multigraph, Side};

impl TotalConversion {
    /// Reads a file in the format of [`TotalConversion::from_str`], or the same as CSV.
    ///
    /// # Errors
    /// If it cannot be read or is faulty. The error names the file and the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::read_with(path, Reading::default())?.0)
    }

    /// As [`TotalConversion::read`], and says what was read. `reading` picks among the readings of a file.
    ///
    /// # Errors
    /// As for [`TotalConversion::read`].
    pub fn read_with(path: impl AsRef<Path>, reading: Reading) -> Result<(Self, Summary), Error> {
        read_with(path.as_ref(), |text, extension| Self::parse(text, extension, reading))
    }

    /// The game in the text of a file with this extension.
    #[doc(hidden)]
    pub fn parse(text: &str, extension: &str, reading: Reading) -> Result<(Self, Summary), Error> {
        let table = Table::read(text, extension, Records::Games, reading)?;
        let mut roster = table.roster(Multigraph::MAX_VERTICES)?;
        let mut forms = Forms::new();
        let (mut edges, mut labels) = (Vec::new(), Vec::new());
        // For each vertex, the line that first names it, and its owner.
        let mut owners: Vec<(usize, Option<Side>)> = Vec::new();
        for record in table.records() {
            let mut fields = record.fields();
            let (Some(mut first), Some(second)) = (fields.next(), fields.next()) else {
                return Err(neither(record));
            };
            let Some(game) = fields.next() else {
                let side = owner(second.text).ok_or_else(|| neither(record))?;
                first.text = first.text.strip_suffix(':').unwrap_or(first.text);
                let vertex = roster.number(first, record.line)?;
                owners.resize(roster.names.names().len(), (record.line, None));
                if owners[vertex].1.replace(side) == Some(side.opponent()) {
                    return Err(
                        record.fault(format!("the vertex {:?} is both blue and red", first.text))
                    );
                }
                continue;
            };
            labels.push(
                forms.read(game.text).map_err(|error| syntax(record.line, error.to_string()))?,
            );
            let ends = (roster.number(first, record.line)?, roster.number(second, record.line)?);
            if ends.0 == ends.1 {
                return Err(record.fault("it is a loop, and the game allows none"));
            }
            if edges.len() == Multigraph::MAX_EDGES {
                return Err(record.fault(too_many("edges", Multigraph::MAX_EDGES)));
            }
            owners.resize(roster.names.names().len(), (record.line, None));
            edges.push(ends);
        }
        if owners.is_empty() {
            return Err(syntax(
                1,
                "there is no vertex; write lines such as `a blue` and `a b 1/2`",
            ));
        }
        let names = roster.names.names();
        let owners = owners.into_iter().zip(names).map(|((line, side), name)| {
            let advice = "add a line with its name, and blue or red";
            side.ok_or_else(|| syntax(line, format!("the vertex {name:?} has no colour; {advice}")))
        });
        let owners = owners.collect::<Result<_, _>>()?;
        let summary = Summary::of_graph(table.format(), names.len(), edges.len());
        Ok((
            TotalConversion::assemble(Multigraph::named(names, edges)?, owners, labels, forms),
            summary,
        ))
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
        Ok(Self::parse(text, "", Reading::default())?.0)
    }
}

fn owner(word: &str) -> Option<Side> {
    // `a b` is likelier to be an edge without its game than a blue vertex.
    let colour = word.parse::<Colour>().ok().filter(|_| word.len() > 1);
    Side::BOTH.into_iter().find(|side| Some(side.colour()) == colour)
}

fn neither(record: Record<'_>) -> Error {
    record.fault("it is neither a vertex, `v blue` or `v red`, nor an edge, `u v GAME`")
}
