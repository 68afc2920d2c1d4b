//! Lists of winning sets: plain text with one a line, and whatever else the reader of records takes.

use super::lines::{self, numbered, syntax};
use super::reading::STATED;
use super::{Format, GameFile, Reading, Summary, draw_winner, first_moves, pg};
use crate::board::lists::Lists;
use crate::internal::records::{Records, Table};
use crate::{Board, Convention, Error, Hypergraph, Player, Rules, Vertex};

pub(super) fn read(
    text: &str,
    extension: &str,
    reading: Reading,
) -> Result<(GameFile, Summary), Error> {
    if let Some((line, content)) = numbered(text).find(|(_, content)| pg::is_heading(content)) {
        let problem = "opens a section of a .pg file; name the file .pg, or reword the comment";
        return Err(syntax(line, format!("{:?} {problem}", content.trim())));
    }
    let table = Table::read(text, extension, Records::Sets, reading)?;
    if table.records().len() == 0 {
        return Err(syntax(1, "there is no winning set; write a game that has none in JSON"));
    }
    let mut roster = table.roster(Hypergraph::MAX_VERTICES)?;
    let mut sets = Lists::with_capacity(0, 0);
    let mut members = Vec::new();
    for record in table.records() {
        for name in record.fields() {
            members.push(Vertex::new(roster.number(name, record.line)?));
        }
        sets.push(members.drain(..));
    }
    let sets =
        Hypergraph::bare(roster.names).with_sets(sets.iter().map(|set| set.iter().copied()))?;
    let summary = Summary::of_sets(table.format(), sets.vertex_count(), sets.set_count());
    Ok((GameFile::new(sets, Rules::maker_breaker()), summary))
}

/// Whether `name` reads as itself without quotes.
fn is_plain(name: &str) -> bool {
    let is_special = |c: char| ",{}[]()#;|:=\"“”…\\".contains(c);
    let starts = ["%", "//", "'", "‘", "```", "--", "->", "<->", "→", "↔"];
    !name.contains(is_special)
        && !name.contains("..")
        && !starts.iter().any(|start| name.starts_with(start))
}

pub(super) fn write(file: &GameFile) -> Result<String, Error> {
    let (game, sets) = (&file.unrestricted, file.sets(Player::One));
    let rules = game.rules();
    let refuse = |part: String| Err(Format::Text.cannot_hold(part));
    if rules.convention() != Convention::MakerBreaker {
        return refuse(format!("{} rules, only maker-breaker", rules.convention()));
    }
    let parts = [
        (!rules.alternates(), "a bias, boost, schedule or limit on turns"),
        (rules.first_mover() != Player::MAKER, "Breaker as the starter"),
        (draw_winner(rules).is_some(), "a winner of draws"),
        (*rules != Rules::maker_breaker(), "a rule for a stuck player, or players' colours"),
        (!game.configuration().is_empty(), "owned or removed vertices"),
        (first_moves(game).is_some(), "first moves"),
        (file.has_opponent_sets(), "the opponent's own sets"),
        (sets.set_count() == 0, "a game with no winning set"),
    ];
    lines::check_parts(Format::Text, file, parts)?;
    lines::check_names(Format::Text, sets, is_plain)?;
    if let Some(vertex) = sets.vertices().find(|&vertex| sets.sets_through(vertex).len() == 0) {
        return refuse(format!("the isolated vertex {:?}", sets.vertex_name(vertex)));
    }
    let text: String = sets.sets().map(|set| lines::line_of(sets, set.iter().copied())).collect();
    // The first set may pass for a heading or for counts, and two names for one.
    let sizes = (sets.vertex_count(), Some(sets.set_count()));
    let reads_back = |text: &str| {
        read(text, "", Reading::default())
            .is_ok_and(|(_, read)| (read.vertices(), read.sets()) == sizes)
    };
    if reads_back(&text) {
        return Ok(text);
    }
    let stated = format!("{STATED} plain\n{text}");
    if reads_back(&stated) { Ok(stated) } else { refuse("these names".to_owned()) }
}
