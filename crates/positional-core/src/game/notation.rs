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

    /// The names in a list of moves. By default commas or white space part them.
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
                Some(_) => self.play_named(&mut state, name),
            };
            played.map_err(|error| error.at(format!("move {number}")))?;
        }
        Ok(state)
    }
}

pub(crate) const GAME_OVER: &str = "the game is already over";

pub(crate) fn fields(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty())
}
