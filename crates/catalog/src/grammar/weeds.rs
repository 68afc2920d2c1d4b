//! The argument G of Tumbleweeds, whose edges may have colours.

use positional_core::Error;
use positional_graphs::Graph;
use positional_partizan::{Colour, Multigraph, Tumbleweeds};

use super::arguments::Arguments;
use super::graph_names::{self, multigraph};

/// The game on the graph of this name, or else in the file of this name.
pub(super) fn build(arguments: &Arguments<'_>) -> Result<Tumbleweeds, Error> {
    if let Some(graph) = graph_names::parse(arguments.size())? {
        return coloured(&graph, None);
    }
    let path = arguments.file()?;
    if !path.exists() && !arguments.size().contains(['.', '/', '\\']) {
        graph_names::built_in(arguments.size())?;
    }
    let game = parse(&positional_core::internal::read_text(path)?)
        .and_then(|(graph, colours)| coloured(&graph, colours));
    game.map_err(|error| error.at(format!("{path:?}")))
}

/// A graph without colours is all green.
fn coloured(graph: &Graph, colours: Option<Vec<Colour>>) -> Result<Tumbleweeds, Error> {
    let graph = multigraph(graph)?;
    let colours = colours.unwrap_or_else(|| vec![Colour::Green; graph.edge_count()]);
    Tumbleweeds::new(graph, colours)
}

/// Takes the colours off an edge list, and leaves the rest to [`Graph`], line for line.
fn parse(text: &str) -> Result<(Graph, Option<Vec<Colour>>), Error> {
    let (mut plain, mut colours) = (String::new(), Vec::<(usize, Option<Colour>)>::new());
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split('#').next().filter(|rest| !rest.trim().starts_with('%'));
        let words =
            content.unwrap_or_default().split(|c: char| c.is_whitespace() || ",;".contains(c));
        let words =
            words.map(|word| word.trim_matches('"')).filter(|word| !["", "{}"].contains(word));
        let words: Vec<_> = words.take(4).collect();
        let ends = words[..words.len().min(2)].join(" ");
        let is_heading =
            colours.is_empty() && ["source target", "from to"].contains(&&*ends.to_lowercase());
        let refusal = |problem: String| Error::Syntax { line, problem };
        match words[..] {
            _ if is_heading => {}
            [] | [_] => plain += &ends,
            [_, _, _, extra] => {
                return Err(refusal(format!("{:?} follows `u v colour`", format!("{extra:.40}"))));
            }
            _ if colours.len() == Multigraph::MAX_EDGES => {
                return Err(refusal(format!("the edges are past the limit of {}", colours.len())));
            }
            _ => {
                let colour = words.get(2).map(|word| word.parse()).transpose();
                colours.push((line, colour.map_err(|error: Error| refusal(error.to_string()))?));
                plain += &ends;
            }
        }
        plain.push('\n');
    }
    if colours.is_empty() {
        return match &Graph::parse_graph6(&plain)?[..] {
            [graph] => Ok((graph.clone(), None)),
            all => Err(Error::invalid("number of graphs", all.len(), "the game takes one")),
        };
    }
    let has_colours = colours.iter().any(|(_, colour)| colour.is_some());
    let colour = |(line, colour): (usize, Option<Colour>)| {
        let problem = "this edge has no colour, but others do; add blue, red or green".to_owned();
        colour.ok_or(Error::Syntax { line, problem })
    };
    let colours = has_colours.then(|| colours.into_iter().map(colour).collect()).transpose()?;
    Ok((Graph::parse_edge_list(&plain)?, colours))
}
