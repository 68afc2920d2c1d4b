use std::borrow::Cow;

use crate::file::lines::is_invisible;
use crate::{Error, Game};

/// A game whose moves and positions can be read and written as text.
///
/// ```
/// use positional_core::{Notation, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::strong());
/// assert_eq!(game.position("b2, A1")?.ply(), 2);
/// let refusal = game.position("b2 b2").unwrap_err();
/// assert_eq!(refusal.to_string(), r#"move 2: illegal move "b2": it is already taken"#);
/// # Ok::<(), positional_core::Error>(())
/// ```
pub trait Notation: Game {
    /// The name of a move.
    fn move_name(&self, choice: Self::Move) -> String;

    /// The move that `name` stands for in this state. [`Game::play`] may still refuse it.
    ///
    /// # Errors
    /// If it stands for none.
    fn parse_move(&self, state: &Self::State, name: &str) -> Result<Self::Move, Error>;

    /// Makes the move that `name` stands for.
    ///
    /// # Errors
    /// If it stands for none, or the move is illegal. The state is then unchanged.
    fn play_named(&self, state: &mut Self::State, name: &str) -> Result<(), Error> {
        self.play(state, self.parse_move(state, name)?)
    }

    /// The names in a list of moves. By default commas or white space part them, except within brackets
    /// or double quotes. A name keeps its quotes here, and [`Notation::position`] takes them off.
    fn split_moves<'a>(&self, list: &'a str) -> Vec<&'a str> {
        fields(list).collect()
    }

    /// The state drawn as text, if the game has a picture.
    fn picture(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// [`Notation::picture`], with `*` on these moves if the game can show them.
    fn marked_picture(&self, state: &Self::State, _marked: &[Self::Move]) -> Option<String> {
        self.picture(state)
    }

    /// The state after a list of moves from the start.
    ///
    /// # Errors
    /// Names the first bad move, its number, and why it is refused.
    fn position(&self, list: &str) -> Result<Self::State, Error> {
        let mut state = self.start();
        for (number, name) in (1u64..).zip(self.split_moves(list)) {
            let played = match self.status(&state).mover() {
                None => Err(Error::illegal_move(name, GAME_OVER)),
                Some(_) => self.play_named(&mut state, &unquoted(name)),
            };
            played.map_err(|error| error.at(format!("move {number}")))?;
        }
        Ok(state)
    }
}

pub(crate) const GAME_OVER: &str = "the game is already over";

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The names in a list, each with its quotes.
pub fn fields(list: &str) -> impl Iterator<Item = &str> {
    let mut rest = list;
    let mut may_nest = true;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let nested = may_nest.then(|| name_length(rest)).flatten();
        // After a quote or a bracket with no partner, none is looked for again.
        may_nest = nested.is_some();
        let length = nested.or_else(|| rest.find(is_separator)).unwrap_or(rest.len());
        let name;
        (name, rest) = rest.split_at(length);
        (!name.is_empty()).then_some(name)
    })
}

/// The length of the name at the start of `text`, unless a quote or a bracket in it has no partner.
fn name_length(text: &str) -> Option<usize> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        return strings.next()?.ok().map(|_| strings.byte_offset());
    }
    let mut depth = 0usize;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(letter) => return Some(at),
            _ => {}
        }
    }
    (depth == 0).then_some(text.len())
}

/// A name from a list, without its quotes.
pub fn unquoted(name: &str) -> Cow<'_, str> {
    let inside = name.starts_with('"').then(|| serde_json::from_str(name).ok()).flatten();
    inside.map_or(name.into(), Cow::Owned)
}

/// A move's name as a list of moves holds it. If it would not read back as one name, or a terminal would
/// not show it, it is in double quotes, with the escapes of JSON.
///
/// ```
/// assert_eq!(positional_core::quoted("b2"), "b2");
/// assert_eq!(positional_core::quoted("red fox"), r#""red fox""#);
/// ```
pub fn quoted(name: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| is_invisible(c) || (c.is_whitespace() && c != ' ');
    // A batch gives `-`, `#` and `;` meanings of their own.
    let is_plain = name_length(name) == Some(name.len())
        && !["", "-"].contains(&name)
        && !name.starts_with(['"', '#'])
        && !name.contains(|c: char| is_hidden(c) || c == ' ' || c == ';');
    if is_plain {
        return name.into();
    }
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(name.chars().map(escaped))).into()
}
