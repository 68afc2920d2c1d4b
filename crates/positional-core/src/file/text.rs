//! Plain text, with one winning set a line.
//!
//! Almost any text could pass for a list of sets, so whatever hints at another meaning is refused.

use std::collections::HashMap;

use super::{Format, GameFile, bare_board, draw_winner, first_moves, pg};
use crate::file::lines::{self, check_visible, numbered, syntax};
use crate::{Board, Convention, Error, Player, Rules};

pub(super) fn read(text: &str) -> Result<GameFile, Error> {
    let (mut names, mut places, mut sets) = (Vec::new(), HashMap::new(), Vec::new());
    let (mut lone_brace, mut has_bare_set) = (None, false);
    for (line, content) in numbered(text) {
        let content = without_comment(line, content)?.trim_matches(is_separator);
        let opened = content.trim_start_matches(|c| c == '{' || is_separator(c));
        let inside = opened.trim_end_matches(|c| c == '}' || is_separator(c));
        let braces = (opened.len() < content.len(), inside.len() < opened.len());
        let mut set = Vec::new();
        for name in inside.split(is_separator).filter(|name| !name.is_empty()) {
            check_visible(line, name)?;
            if let Some(fault) = fault_in(name) {
                return Err(syntax(line, format!("{name:?} {fault}")));
            }
            set.push(*places.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            }));
        }
        match (set.is_empty(), braces) {
            (true, (false, false)) => {}
            (true, (true, true)) => {
                let problem = "may be a blank line or the empty set; remove it, or use JSON";
                return Err(syntax(line, format!("{content:?} {problem}")));
            }
            (true, _) => lone_brace = lone_brace.or(Some((line, content))),
            (false, (open, closed)) if open != closed => return Err(spread(line, content)),
            (false, (open, _)) => {
                has_bare_set |= !open;
                sets.push(set);
            }
        }
    }
    // A brace on its own line is harmless only around sets that have braces of their own.
    if let Some((line, content)) = lone_brace.filter(|_| has_bare_set) {
        return Err(spread(line, content));
    }
    if sets.is_empty() {
        return Err(syntax(1, "there is no winning set; write a game that has none in JSON"));
    }
    Ok(GameFile::new(bare_board(names)?.with_sets(sets)?, Rules::maker_breaker()))
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn spread(line: usize, content: &str) -> Error {
    syntax(line, format!("a brace in {content:?} has no partner; write each set on one line"))
}

fn without_comment(line: usize, content: &str) -> Result<&str, Error> {
    if pg::is_heading(content) {
        let problem = "opens a section of a .pg file; name the file .pg, or reword the comment";
        return Err(syntax(line, format!("{:?} {problem}", content.trim())));
    }
    // A `#` that touches a name is left for `fault_in`.
    let starts_word =
        |before: &str| before.chars().last().is_none_or(|c| c == '}' || is_separator(c));
    Ok(content
        .split_once('#')
        .map(|(before, _)| before)
        .filter(|b| starts_word(b))
        .unwrap_or(content))
}

/// Why `name` may be more than a name.
fn fault_in(name: &str) -> Option<&'static str> {
    Some(if name.contains(['{', '}']) {
        "has a brace in mid-line; write one set a line"
    } else if name.contains('#') {
        "holds a #; put a space before a comment"
    } else if name.contains([';', '|']) {
        "may part names or sets; part names by spaces or commas, and write one set a line"
    } else if name.starts_with('%') || name.starts_with("//") {
        "may start a comment; start comments with #"
    } else if name.contains("..") || name.contains('…') {
        "may stand for a range; list every name"
    } else if name.contains(['"', '“', '”', '[', ']', '(', ')', ':', '='])
        || name.starts_with(['\'', '‘'])
    {
        "is not a plain name, which has no quotes, brackets, : or =; if this is JSON, check its start"
    } else {
        return None;
    })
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
    lines::check_names(Format::Text, sets, |name| !name.contains(',') && fault_in(name).is_none())?;
    if let Some(vertex) = sets.vertices().find(|&vertex| sets.sets_through(vertex).len() == 0) {
        return refuse(format!("the isolated vertex {:?}", sets.vertex_name(vertex)));
    }
    Ok(sets.sets().map(|set| lines::line_of(sets, set.iter().copied())).collect())
}
