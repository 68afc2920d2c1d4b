//! Asks the solver for a move, at positions near each other.

use positional_core::{Budget, Error, Game, Goal, Outcome, Player};

use super::super::check::position::{Cursor, Position};
use crate::Aim;
use crate::paths::{self, Paths, Plan, Wish};

pub(crate) trait Advice {
    /// A move that gets `wish`, after the moves `path` from the root.
    fn advise(&mut self, path: &[u32], wish: Wish) -> Result<Option<u32>, Error>;

    /// Whether a search of so many nodes shows that `player` wins after the moves `path`.
    fn is_won(&mut self, path: &[u32], player: Player, nodes: u64) -> Result<bool, Error>;

    /// How a theorem meets `aim` after the moves `path`, where a set loses or vertices are offered.
    fn plan(&mut self, path: &[u32], aim: Aim) -> Result<Option<Plan>, Error>;
}

/// Keeps a state at the end of a path that changes little from one call to the next.
pub(crate) struct Follower<'a, G: Game> {
    pub(crate) game: &'a G,
    cursor: Cursor<'a, G>,
    path: Vec<u32>,
}

impl<'a, G: Game> Follower<'a, G> {
    pub(crate) fn new(game: &'a G, root: &G::State) -> Self {
        Follower { game, cursor: Cursor::new(game, root.clone()), path: Vec::new() }
    }

    pub(crate) fn go_to(&mut self, path: &[u32]) -> Result<&G::State, Error> {
        let shared = self.path.iter().zip(path).take_while(|(one, other)| one == other).count();
        self.path.drain(shared..).for_each(|_| self.cursor.undo());
        for &number in &path[shared..] {
            self.cursor.play(number)?;
            self.path.push(number);
        }
        Ok(self.cursor.state())
    }

    pub(crate) fn number_of(&self, choice: G::Move) -> Result<u32, Error> {
        self.cursor.number_of(choice)
    }
}

pub(crate) struct Advisor<'a, G: Game> {
    follower: Follower<'a, G>,
    paths: &'a mut Paths,
    budget: &'a Budget,
}

impl<'a, G: Game> Advisor<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        root: &G::State,
        paths: &'a mut Paths,
        budget: &'a Budget,
    ) -> Self {
        Advisor { follower: Follower::new(game, root), paths, budget }
    }
}

impl<G: Game> Advice for Advisor<'_, G> {
    fn advise(&mut self, path: &[u32], wish: Wish) -> Result<Option<u32>, Error> {
        let game = self.follower.game;
        let choice = self.paths.keep(game, self.follower.go_to(path)?, wish, self.budget)?;
        choice.map(|choice| self.follower.cursor.number_of(choice)).transpose()
    }

    fn is_won(&mut self, path: &[u32], player: Player, nodes: u64) -> Result<bool, Error> {
        let game = self.follower.game;
        let budget = Budget::start(&self.budget.rest().with_threads(1).with_nodes(nodes));
        let answer =
            self.paths.answer(game, self.follower.go_to(path)?, Goal::Outcome, None, &budget)?;
        Ok(answer.value.is_some_and(|value| value.outcome() == Outcome::Win(player)))
    }

    fn plan(&mut self, path: &[u32], aim: Aim) -> Result<Option<Plan>, Error> {
        let game = self.follower.game;
        let parts = game.positional_parts(self.follower.go_to(path)?);
        Ok(parts.and_then(|parts| paths::plan(&parts, aim, self.budget)))
    }
}
