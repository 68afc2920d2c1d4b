//! Asks a game what it calls things, at positions near each other.

use positional_core::{Error, Notation, quoted};

use crate::certificate::internal::Follower;

pub(super) trait Narrator {
    /// The names of the legal moves after the moves `path` from the root.
    fn names(&mut self, path: &[u32]) -> Result<Vec<String>, Error>;

    fn picture(&mut self, path: &[u32]) -> Result<Option<String>, Error>;
}

impl<G: Notation> Narrator for Follower<'_, G> {
    fn names(&mut self, path: &[u32]) -> Result<Vec<String>, Error> {
        let game = self.game;
        let moves = game.legal_moves(self.go_to(path)?)?;
        Ok(moves.into_iter().map(|choice| quoted(&game.move_name(choice)).into_owned()).collect())
    }

    fn picture(&mut self, path: &[u32]) -> Result<Option<String>, Error> {
        let game = self.game;
        Ok(game.picture(self.go_to(path)?))
    }
}
