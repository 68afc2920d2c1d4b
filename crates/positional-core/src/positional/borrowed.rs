//! A game's board, as the potential's criteria need it at one position.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::parts::Erased;
use crate::board::counter::SetCounter;
use crate::{Board, Budget, Hypergraph, Play, Player, VertexSet};

/// It lists only the sets that can still be completed in `play`, and only when it is asked.
pub struct Borrowed<'a> {
    pub(super) game: &'a dyn Erased,
    pub(super) play: &'a Play,
    pub(super) budget: &'a Budget,
    /// Weights only weaken a criterion, unless they make the score.
    pub(super) keeps_weights: bool,
    pub(super) sets: [OnceLock<Option<Hypergraph>>; 2],
}

impl Board for Borrowed<'_> {
    fn vertex_count(&self) -> usize {
        self.play.vertex_count()
    }

    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        self.game.holds_set(player, owned)
    }

    fn listed(&self, player: Player) -> Option<&Hypergraph> {
        if self.keeps_weights {
            return self.game.listed(player);
        }
        let list = || {
            Some(self.game.sets_near(player, self.play, usize::MAX, self.budget)?.without_weights())
        };
        self.sets[player.index()].get_or_init(list).as_ref()
    }

    fn counter(&self) -> Option<Arc<dyn SetCounter>> {
        self.game.counter()
    }

    fn cuts(&self, player: Player) -> Option<Hypergraph> {
        self.game.cuts(player)
    }
}

impl fmt::Debug for Borrowed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Borrowed").finish_non_exhaustive()
    }
}
