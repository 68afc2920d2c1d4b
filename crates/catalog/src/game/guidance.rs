//! Which guide the searches of a named game go by.

use std::path::{Path, PathBuf};

use positional_core::{Error, Game, Limits};
use positional_solver::{Guide, Solver};

use super::board::Positional;
use super::{Kind, NamedGame};

#[derive(Default)]
pub(crate) enum Guidance {
    /// A long search trains one.
    #[default]
    Own,
    None,
    File(PathBuf, Guide),
}

impl Guidance {
    pub(super) fn file(&self) -> Option<&Path> {
        if let Guidance::File(path, _) = self { Some(path) } else { None }
    }
}

impl NamedGame {
    /// The same game, whose searches go by the guide in a file of [`NamedGame::train`]'s.
    ///
    /// # Errors
    /// If no guide can learn the game, or the file is damaged or for another game.
    pub fn with_guide(self, path: &Path) -> Result<Self, Error> {
        let guide = Guide::read(path, self.for_a_guide()?)?;
        Ok(NamedGame { guidance: Guidance::File(path.to_owned(), guide), ..self })
    }

    /// The same game, whose searches never train a guide.
    #[must_use]
    pub fn without_guide(self) -> Self {
        NamedGame { guidance: Guidance::None, ..self }
    }

    pub(crate) fn for_a_guide(&self) -> Result<&Positional, Error> {
        match &self.kind {
            Kind::Swapped(_, rule) => Err(rule.refused("no guide can learn a game with it")),
            _ => self.positional("guide"),
        }
    }

    /// `game` must be this one's own.
    pub(crate) fn solver_of<'g, G: Game>(&self, game: &'g G, limits: Limits) -> Solver<'g, G> {
        let solver = Solver::new(game, limits);
        match &self.guidance {
            Guidance::Own => solver,
            Guidance::None => solver.without_guide(),
            Guidance::File(_, guide) => {
                solver.with_guide(guide).expect("it was read for this game")
            }
        }
    }

    /// The name and the options, as a guide and a checkpoint state them.
    pub(crate) fn full_name(&self) -> String {
        let words = self.settings().into_values().chain(self.identity.clone());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    }
}
