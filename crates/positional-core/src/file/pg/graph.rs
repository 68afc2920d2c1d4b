//! The dialects of `.pg` that give Hex as a graph with terminals.

use super::read::{Sections, find};
use super::{Section, has_telltale};
use crate::file::bare_board;
use crate::file::lines::{excerpt, syntax};
use crate::{Configuration, Error, Hypergraph, Player, Rules, Vertex};

/// The question whether Black can join two sides of a graph within some plies.
#[derive(Debug)]
pub struct PgGraph {
    /// The vertices, with their names.
    pub cells: Hypergraph,
    /// Each edge, once.
    pub edges: Vec<[usize; 2]>,
    /// The vertices of each side.
    pub sides: [Vec<usize>; 2],
    /// Maker–Breaker rules with the file's plies.
    pub rules: Rules,
    /// The stones. A terminal that is no position is Black's.
    pub stones: Configuration,
    /// The cells allowed on the first ply. If there are none, all are.
    pub first_moves: Vec<Vertex>,
}

/// Reads `text` if it is a `.pg` file that gives a graph.
///
/// # Errors
/// Names the line and the word at fault.
pub fn read_pg_graph(text: &str) -> Result<Option<PgGraph>, Error> {
    if !has_telltale(text) {
        return Ok(None);
    }
    let sections = Sections::split(text)?;
    if sections.graph_section().is_none() {
        return Ok(None);
    }
    for section in [Section::BlackWins, Section::WhiteWins] {
        if let Some((line, _)) = sections.lines(section).next() {
            let problem = "lists sets beside a graph, so either may be the game; keep one";
            return Err(syntax(line, format!("{} {problem}", section.heading())));
        }
    }
    let mut places = sections.numbering(Section::Positions)?;
    let mut names = Vec::from_iter(sections.words(Section::Positions).map(|(_, name)| name));
    let position_count = names.len();
    // With `#neighbours`, the sides are cells. With `#edges`, they may be terminals off the board.
    let has_terminals = sections.lines(Section::Neighbours).next().is_none();
    for (_, name) in
        [Section::Source, Section::Target].into_iter().flat_map(|side| sections.words(side))
    {
        if has_terminals && *places.entry(name).or_insert(names.len()) == names.len() {
            names.push(name);
        }
    }
    let cells = bare_board(names)?;
    let side = |section: Section| match sections.find_all(section, &cells)? {
        side if side.is_empty() => {
            Err(syntax(1, format!("the graph has no {}", section.heading())))
        }
        side => Ok(side.into_iter().map(Vertex::index).collect()),
    };
    let terminals = (position_count..cells.vertex_count()).map(Vertex::new);
    Ok(Some(PgGraph {
        edges: edges(&sections, &cells)?,
        sides: [side(Section::Source)?, side(Section::Target)?],
        rules: sections.rules()?,
        stones: sections.stones(&cells)?.give(Player::One, terminals),
        first_moves: sections.find_all(Section::FirstMoves, &cells)?,
        cells,
    }))
}

fn edges(sections: &Sections<'_>, cells: &Hypergraph) -> Result<Vec<[usize; 2]>, Error> {
    let mut edges = Vec::new();
    for section in [Section::Neighbours, Section::Edges] {
        for (line, content) in sections.lines(section) {
            let ends = content.split_whitespace().map(|name| find(cells, section, line, name));
            let ends = ends.map(|end| end.map(Vertex::index)).collect::<Result<Vec<_>, _>>()?;
            if section == Section::Edges && ends.len() != 2 {
                return Err(syntax(
                    line,
                    format!("{:?} in #edges is not two names", excerpt(content)),
                ));
            }
            let others = ends[1..].iter().filter(|&&other| other != ends[0]);
            edges.extend(others.map(|&other| [other.min(ends[0]), other.max(ends[0])]));
        }
    }
    edges.sort_unstable();
    edges.dedup();
    Ok(edges)
}
