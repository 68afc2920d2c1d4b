use crate::{Error, Game, Player};

/// A state that moves down a game tree and back up, for depth-first routines. It uses
/// [`Game::undo`] where the game has it, and keeps copies otherwise.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, Vertex, boards, internal::Walk};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::strong());
/// let mut walk = Walk::new(&game, game.start());
/// walk.down(Vertex::new(4))?;
/// walk.up();
/// assert_eq!(walk.state(), &game.start());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Walk<'g, G: Game> {
    game: &'g G,
    state: G::State,
    earlier: Vec<G::State>,
    depth: usize,
}

impl<'g, G: Game> Walk<'g, G> {
    /// A walk whose root is `state`.
    pub fn new(game: &'g G, state: G::State) -> Self {
        Walk { game, state, earlier: Vec::new(), depth: 0 }
    }

    /// The current state.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The number of moves from the root.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Replaces `out` by the legal moves, and returns the mover, or `None` if the game is over.
    ///
    /// # Errors
    /// If the game is faulty, which includes giving the mover no move.
    pub fn moves(&self, out: &mut Vec<G::Move>) -> Result<Option<Player>, Error> {
        out.clear();
        let Some(mover) = self.game.status(&self.state).mover() else { return Ok(None) };
        self.game.moves(&self.state, out)?;
        if out.is_empty() {
            let name = self.game.player_name(mover);
            return Err(Error::Contract(format!("the game goes on, but {name} has no legal move")));
        }
        Ok(Some(mover))
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If it is illegal. The walk then stays where it was.
    pub fn down(&mut self, choice: G::Move) -> Result<(), Error> {
        let copy = (!self.game.can_undo()).then(|| self.state.clone());
        self.game.play(&mut self.state, choice)?;
        self.earlier.extend(copy);
        self.depth += 1;
        Ok(())
    }

    /// Takes back the last move. At the root it does nothing.
    pub fn up(&mut self) {
        if let Some(depth) = self.depth.checked_sub(1) {
            self.depth = depth;
            match self.earlier.pop() {
                Some(state) => self.state = state,
                None => _ = self.game.undo(&mut self.state),
            }
        }
    }
}

impl<G: Game> Clone for Walk<'_, G> {
    fn clone(&self) -> Self {
        Walk { state: self.state.clone(), earlier: self.earlier.clone(), ..*self }
    }
}
