use std::collections::HashMap;

use super::{Section, without_comment};
use crate::file::lines::{check_visible, numbered, syntax};
use crate::file::{GameFile, bare_board};
use crate::{Board, Configuration, Convention, Error, Hypergraph, Player, Rules, Schedule, Vertex};

pub(in crate::file) fn read(text: &str) -> Result<GameFile, Error> {
    let sections = Sections::split(text)?;
    if let Some(section) = sections.graph_section() {
        let line = sections.lines(section).next().map_or(1, |(line, _)| line);
        let problem = "gives a graph, and no list of sets; `VertexShannon::read_pg` reads it";
        return Err(syntax(line, format!("{} {problem}", section.heading())));
    }
    sections.numbering(Section::Positions)?;
    let cells = bare_board(sections.words(Section::Positions).map(|(_, name)| name))?;
    let family = |section| {
        let sets = sections.lines(section).map(|(line, names)| {
            names.split_whitespace().map(|name| find(&cells, section, line, name)).collect()
        });
        cells.with_sets(sets.collect::<Result<Vec<Vec<Vertex>>, Error>>()?)
    };
    let (black, white) = (family(Section::BlackWins)?, family(Section::WhiteWins)?);
    let file = if white.set_count() == 0 {
        GameFile::new(black, sections.rules()?)
    } else {
        let rules = sections.rules()?.under(Convention::Strong).draws_go_to(Player::Two);
        GameFile::new(black, rules).with_opponent_sets(white)?
    };
    let file = file.with_configuration(sections.stones(&cells)?)?;
    let first_moves = sections.find_all(Section::FirstMoves, &cells)?;
    if first_moves.is_empty() { Ok(file) } else { file.with_first_moves(first_moves) }
}

pub(super) fn find(
    cells: &Hypergraph,
    section: Section,
    line: usize,
    name: &str,
) -> Result<Vertex, Error> {
    let unknown = || format!("{name:?} in {} is not in #positions", section.heading());
    cells.find_vertex(name).ok_or_else(|| syntax(line, unknown()))
}

/// The lines of each section, with their numbers.
#[derive(Default)]
pub(super) struct Sections<'a>([Vec<(usize, &'a str)>; Section::COUNT]);

impl<'a> Sections<'a> {
    pub(super) fn split(text: &'a str) -> Result<Self, Error> {
        let (mut sections, mut current) = (Sections::default(), None);
        for (line, content) in numbered(text) {
            let content = without_comment(content);
            if let Some(heading) = content.strip_prefix('#') {
                current = Some(read_heading(line, heading)?);
                continue;
            }
            let Some(first) = content.split_whitespace().next() else { continue };
            let stray = || syntax(line, format!("{first:?} stands before the first section"));
            sections.0[current.ok_or_else(stray)? as usize].push((line, content));
            for word in content.split_whitespace() {
                check_visible(line, word)?;
                if word.starts_with('#') {
                    let advice = "a section starts its own line, and a comment starts with %";
                    return Err(syntax(line, format!("{word:?} is in mid-line: {advice}")));
                }
            }
        }
        let empty = || syntax(1, "there is no section, such as #positions");
        current.map(|_| sections).ok_or_else(empty)
    }

    pub(super) fn lines(&self, section: Section) -> impl Iterator<Item = (usize, &'a str)> {
        self.0[section as usize].iter().copied()
    }

    pub(super) fn words(&self, section: Section) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = self.lines(section);
        lines.flat_map(|(line, content)| content.split_whitespace().map(move |word| (line, word)))
    }

    /// The place of each word in a section that may not repeat one.
    pub(super) fn numbering(&self, section: Section) -> Result<HashMap<&'a str, usize>, Error> {
        let mut places = HashMap::new();
        for (place, (line, word)) in self.words(section).enumerate() {
            if places.insert(word, place).is_some() {
                let problem = format!("{word:?} appears twice in {}", section.heading());
                return Err(syntax(line, problem));
            }
        }
        Ok(places)
    }

    /// The first section that holds a part of a graph.
    pub(super) fn graph_section(&self) -> Option<Section> {
        let parts = [Section::Neighbours, Section::Edges, Section::Source, Section::Target];
        parts.into_iter().find(|&section| self.lines(section).next().is_some())
    }

    pub(super) fn find_all(
        &self,
        section: Section,
        cells: &Hypergraph,
    ) -> Result<Vec<Vertex>, Error> {
        self.words(section).map(|(line, name)| find(cells, section, line, name)).collect()
    }

    pub(super) fn stones(&self, cells: &Hypergraph) -> Result<Configuration, Error> {
        let black: HashMap<_, _> =
            self.words(Section::BlackInitials).map(|(line, name)| (name, line)).collect();
        for (line, name) in self.words(Section::WhiteInitials) {
            if let Some(other) = black.get(name) {
                return Err(syntax(line, format!("{name:?} is Black's already, on line {other}")));
            }
        }
        Ok(Configuration::new()
            .give(Player::One, self.find_all(Section::BlackInitials, cells)?)
            .give(Player::Two, self.find_all(Section::WhiteInitials, cells)?))
    }

    pub(super) fn rules(&self) -> Result<Rules, Error> {
        let plies = self.numbering(Section::Times)?;
        let mut movers = vec![Player::Two; plies.len()];
        for (line, time) in self.words(Section::BlackTurns) {
            let unknown = || syntax(line, format!("{time:?} in #blackturns is not in #times"));
            movers[*plies.get(time).ok_or_else(unknown)?] = Player::One;
        }
        Ok(Rules::maker_breaker().black_and_white().schedule(Schedule::new(movers, [])))
    }
}

/// `heading` is what follows the `#`.
fn read_heading(line: usize, heading: &str) -> Result<Section, Error> {
    let mut words = heading.split_whitespace();
    let name = words.next().unwrap_or_default();
    let Some(section) = Section::named(name) else {
        let known = Section::HEADINGS.map(|(heading, _)| heading).join(", ");
        let given = format!("#{name}");
        let problem = format!(
            "unknown section {given:?}, perhaps of another dialect; this one has {known}, and \
             comments start with %"
        );
        return Err(syntax(line, problem));
    };
    match words.next().filter(|_| section != Section::Version) {
        Some(word) => {
            let heading = section.heading();
            Err(syntax(line, format!("{word:?} follows {heading}: move it to the next line")))
        }
        None => Ok(section),
    }
}
