//! The file of Tumbleweeds: a graph whose edges may have colours.

use positional_core::Error;
use positional_core::file::{Reading, Summary};
use positional_core::internal::syntax;
use positional_graphs::{Graph, GraphFile};
use positional_partizan::{Colour, Tumbleweeds};

use super::graph_names::multigraph;

/// A graph without colours is all green.
pub(super) fn coloured(graph: &Graph, colours: Option<Vec<Colour>>) -> Result<Tumbleweeds, Error> {
    let graph = multigraph(graph)?;
    let colours = colours.unwrap_or_else(|| vec![Colour::Green; graph.edge_count()]);
    Tumbleweeds::new(graph, colours)
}

pub(super) fn parse(
    text: &str,
    extension: &str,
    reading: Reading,
) -> Result<(Tumbleweeds, Summary), Error> {
    let mut colours = Vec::new();
    let mut first_without = None;
    let mut note = |line, label: Option<&str>| {
        match label {
            Some(word) => {
                colours.push(word.parse().map_err(|error: Error| syntax(line, error.to_string()))?)
            }
            None => _ = first_without.get_or_insert(line),
        }
        Ok(())
    };
    let files = GraphFile::labelled(text, extension, reading, Some(&mut note))?;
    let [file] = &files[..] else {
        return Err(Error::invalid("number of graphs", files.len(), "the game takes one"));
    };
    if let Some(line) = first_without.filter(|_| !colours.is_empty()) {
        return Err(syntax(line, "this edge has no colour, but others do; add blue, red or green"));
    }
    let colours = (!colours.is_empty()).then_some(colours);
    Ok((coloured(file.graph(), colours)?, file.summary()))
}
