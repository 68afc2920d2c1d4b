//! Tells which positions near a root are the same game.

use positional_core::{Error, KeyBuf};

use super::super::Task;
use super::position::Position;
use super::scene::Scene;
use crate::Aim;

/// With more than 512 free vertices, only the game's own key tells.
const WORDS: usize = 8;

/// Positions with equal ones have equal values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Key(KeyBuf),
    /// In a game whose positions are never merged.
    Path(Vec<u32>),
}

pub(crate) struct Places<'a> {
    pub(crate) scene: Scene<'a, WORDS>,
}

impl<'a> Places<'a> {
    /// No place depends on the aim.
    pub(crate) fn new(root: &'a mut dyn Position, aim: Aim) -> Self {
        Places { scene: Scene::new(root, Task { aim, within: None }) }
    }

    pub(crate) fn go_to(&mut self, path: &[u32]) -> Result<(), Error> {
        let shared =
            self.scene.path.iter().zip(path).take_while(|(one, other)| one == other).count();
        while self.scene.path.len() > shared {
            self.scene.undo();
        }
        path[shared..].iter().try_for_each(|&number| self.scene.play(number))
    }

    /// That of the present position, which must not be over.
    pub(crate) fn place(&self) -> Place {
        let keys =
            (0..self.scene.symmetries.len()).filter_map(|symmetry| self.scene.key(symmetry).ok());
        keys.min_by_key(KeyBuf::hashed)
            .map_or_else(|| Place::Path(self.scene.path.clone()), Place::Key)
    }
}
