//! Any game's checked rules, with moves as numbers.

use positional_core::internal::{Erased, Walk, describe_moves};
use positional_core::{Error, Game, KeyBuf, Play, Rules, Status, Vertex};

/// A position of a positional game.
#[derive(Clone, Copy)]
pub(crate) struct Positional<'a> {
    pub(crate) game: &'a dyn Erased,
    pub(crate) rules: &'a Rules,
    pub(crate) play: &'a Play,
}

/// A state that moves along a game's tree.
pub(crate) trait Position {
    fn status(&self) -> Status;
    /// The number of each legal move.
    fn moves(&self) -> Result<Vec<u32>, Error>;
    fn play(&mut self, number: u32) -> Result<(), Error>;
    fn undo(&mut self);
    fn key(&self, key: &mut KeyBuf) -> bool;
    fn positional(&self) -> Option<Positional<'_>>;
    /// The moves so far, for a message.
    fn describe(&self) -> String;
}

/// In a positional game a move's number is its vertex, and that of `stop` is the number of vertices. In
/// any other it is its place among the legal moves.
pub(crate) struct Cursor<'g, G: Game> {
    game: &'g G,
    walk: Walk<'g, G>,
    pub(crate) played: Vec<G::Move>,
}

impl<'g, G: Game> Cursor<'g, G> {
    pub(crate) fn new(game: &'g G, state: G::State) -> Self {
        Cursor { game, walk: Walk::new(game, state), played: Vec::new() }
    }

    pub(crate) fn state(&self) -> &G::State {
        self.walk.state()
    }

    pub(crate) fn number_of(&self, choice: G::Move) -> Result<u32, Error> {
        let number = match self.game.positional_parts(self.state()) {
            Some(parts) => Some((parts.vertex_of)(choice).index().min(parts.play.vertex_count())),
            None => self.game.legal_moves(self.state())?.iter().position(|&other| other == choice),
        };
        let illegal =
            || Error::illegal_move(format!("{choice:?}"), "it is not among the legal moves");
        number.map(|number| number as u32).ok_or_else(illegal)
    }
}

impl<G: Game> Position for Cursor<'_, G> {
    fn status(&self) -> Status {
        self.game.status(self.state())
    }

    fn moves(&self) -> Result<Vec<u32>, Error> {
        let mut moves = Vec::new();
        self.walk.moves(&mut moves)?;
        let Some(parts) = self.game.positional_parts(self.state()) else {
            return Ok((0..moves.len() as u32).collect());
        };
        let number = |choice| (parts.vertex_of)(choice).index().min(parts.play.vertex_count());
        Ok(moves.into_iter().map(|choice| number(choice) as u32).collect())
    }

    fn play(&mut self, number: u32) -> Result<(), Error> {
        let index = number as usize;
        let choice = match self.game.positional_parts(self.state()) {
            Some(parts) if index == parts.play.vertex_count() => {
                Some((parts.move_of)(Vertex::STOP))
            }
            Some(parts) => {
                (index < parts.play.vertex_count()).then(|| (parts.move_of)(Vertex::new(index)))
            }
            None => self.game.legal_moves(self.state())?.get(index).copied(),
        };
        let choice =
            choice.ok_or_else(|| Error::illegal_move(number, "no move has this number"))?;
        self.walk.down(choice)?;
        self.played.push(choice);
        Ok(())
    }

    fn undo(&mut self) {
        self.walk.up();
        self.played.pop();
    }

    fn key(&self, key: &mut KeyBuf) -> bool {
        self.game.key(self.state(), key)
    }

    fn positional(&self) -> Option<Positional<'_>> {
        let parts = self.game.positional_parts(self.state())?;
        Some(Positional { game: parts.game, rules: parts.rules, play: parts.play })
    }

    fn describe(&self) -> String {
        describe_moves(self.game, self.state(), &self.played)
    }
}
