//! What holds in any unrestricted game with listed sets, whatever its convention: vertices in no live set
//! are all alike, and so are those that a symmetry of the live sets exchanges.

use super::PositionalGame;
use crate::{Board, Hypergraph, KeyBuf, Play, Player, Vertex, symmetry};

/// Each look passes over all the sets, which pays only on small boards.
const MOST_VERTICES: usize = 128;
const MOST_SETS: usize = 4096;
/// Symmetry is looked for up to this depth, and among this many moves or more.
const SYMMETRY_DEPTH: usize = 6;
const MOVES_FOR_SYMMETRY: usize = 8;
const SYMMETRY_ROUNDS: usize = 200;

fn mask(vertices: impl IntoIterator<Item = Vertex>) -> u128 {
    vertices.into_iter().fold(0, |mask, vertex| mask | 1 << vertex.index())
}

impl<B: Board> PositionalGame<B> {
    #[inline]
    pub(super) fn is_reducible(&self, play: &Play) -> bool {
        self.restriction.is_none()
            && play.vertex_count() <= MOST_VERTICES
            && self.first_moves_in(play).is_none()
            && !play.is_over()
    }

    /// Calls `visit` for each set that counts and can still be completed, or returns `None` if the game
    /// does not qualify.
    fn for_live_sets(&self, play: &Play, mut visit: impl FnMut(Player, u128)) -> Option<()> {
        self.is_reducible(play).then_some(())?;
        let free = mask(play.free());
        for player in Player::BOTH
            .into_iter()
            .filter(|&player| self.rules.convention().counts_sets_of(player))
        {
            let (sets, room) = (
                self.board.listed(player).filter(|sets| sets.set_count() <= MOST_SETS)?,
                free | mask(play.owned(player).iter()),
            );
            let live =
                sets.sets().filter(|set| set.iter().all(|vertex| room >> vertex.index() & 1 == 1));
            live.map(|set| mask(set.iter().copied()))
                .filter(|set| set & free != 0)
                .for_each(|set| visit(player, set));
        }
        Some(())
    }

    pub(super) fn write_reduced_key(&self, play: &Play, key: &mut KeyBuf) -> Option<()> {
        let mut supports = [0; 2];
        self.for_live_sets(play, |player, set| supports[player.index()] |= set)?;
        // The first bit tells it from a plain key.
        key.push_bits(1, 1);
        let free = mask(play.free()) & (supports[0] | supports[1]);
        for support in supports.map(|support| support | free) {
            key.push_bits(support as u64, play.vertex_count() as u32);
            key.push_bits((support >> 64) as u64, play.vertex_count().saturating_sub(64) as u32);
        }
        key.push(play.free_count() as u64);
        self.write_state(play, key, |vertex| free >> vertex.index() & 1 == 1);
        Some(())
    }

    pub(super) fn keep_distinct(
        &self,
        play: &Play,
        depth: usize,
        moves: &mut Vec<Vertex>,
    ) -> Option<()> {
        let (free, mut support, mut lacking) = (
            mask(play.free()),
            0,
            [Vec::new(), Vec::new(), vec![mask(play.offer().iter().copied())]],
        );
        // A symmetry of the sets need not keep their weights.
        let is_even = self.scored_sets().all(|(.., sets)| sets.weights().is_none());
        let seeks_symmetry = depth < SYMMETRY_DEPTH && moves.len() >= MOVES_FOR_SYMMETRY && is_even;
        self.for_live_sets(play, |player, set| {
            support |= set;
            lacking[player.index()].extend(seeks_symmetry.then_some(set & free));
        })?;
        let family = |sets: &Vec<u128>| {
            let family = Hypergraph::new(
                play.vertex_count(),
                sets.iter().map(|set| {
                    (0..play.vertex_count()).filter(move |vertex| set >> vertex & 1 == 1)
                }),
            )
            .ok();
            // A family forgets that two sets lack the same vertices, but a score counts both.
            family.filter(|family| {
                family.set_count() == sets.len() || !self.rules.convention().is_scoring()
            })
        };
        let families: Option<Vec<_>> =
            seeks_symmetry.then(|| lacking.iter().map(family).collect()).flatten();
        let orbits =
            families.map(|families| symmetry::orbits(&Vec::from_iter(&families), SYMMETRY_ROUNDS));
        let (mut seen, mut has_dead) = (0u128, false);
        moves.retain(|&vertex| match vertex {
            Vertex::STOP => true,
            _ if support >> vertex.index() & 1 == 0 => !std::mem::replace(&mut has_dead, true),
            _ => {
                let orbit =
                    1 << orbits.as_ref().map_or(vertex, |orbits| orbits[vertex.index()]).index();
                let is_new = seen & orbit == 0;
                seen |= orbit;
                is_new
            }
        });
        Some(())
    }
}
