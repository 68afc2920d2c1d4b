//! Threat sequences: wins in which every reply is forced.

use positional_core::engine::Score;

use super::geometry::Geometry;
use super::node::{Node, each, safe_moves, without_lowest};
use crate::simd::{Lanes, Word};

/// A search gives up after this many forcing moves. Most nodes have no such win, and all pay for the search.
const MOST_FORCING_MOVES: u32 = 24;

/// A search for such a win. Whatever it misses, the main search finds.
pub(super) struct Attack<'g, W> {
    geometry: &'g Geometry<W>,
    target: Score,
    /// The forcing moves that it may still follow.
    effort: u32,
}

impl<'g, W: Word> Attack<'g, W> {
    #[inline(always)]
    pub(super) fn new(geometry: &'g Geometry<W>, target: Score) -> Self {
        Attack { geometry, target: target.max(1), effort: MOST_FORCING_MOVES }
    }

    /// A move that wins with a score of at least the target, and that score. It lies in `focus`,
    /// unless the mover has no choice. The mover must have no win at once.
    #[inline(always)]
    pub(super) fn find<L: Lanes<Word = W>>(
        &mut self,
        node: &Node<W>,
        focus: W,
    ) -> Option<(W, Score)> {
        // The search is recursive, so it cannot inherit its instructions by being inlined.
        L::enabled(
            #[inline(always)]
            move || self.search::<L>(node, focus),
        )
    }

    #[inline(always)]
    fn search<L: Lanes<Word = W>>(&mut self, node: &Node<W>, focus: W) -> Option<(W, Score)> {
        let (geometry, score) = (self.geometry, node.empty_count - 2);
        if score < self.target {
            return None;
        }
        let mut moves = node.safe_moves(geometry);
        if without_lowest(moves) != W::ZERO {
            moves = moves & focus & (node.pairs[0] | node.threats[0] >> geometry.columns);
        }
        let mut forcing = W::ZERO;
        for cell in each(moves) {
            let danger = node.threats[0] | node.effect::<L>(geometry, cell).threats;
            let replies = safe_moves(geometry, node.filled() | cell, danger);
            if replies == W::ZERO {
                return Some((cell, score));
            }
            forcing = forcing | cell & without_lowest(replies).where_zero();
        }
        for cell in each(forcing) {
            self.effort = self.effort.checked_sub(1)?;
            let effect = node.effect::<L>(geometry, cell);
            let child = node.after(cell, &effect);
            let reply = child.safe_moves(geometry);
            let next = child.after(reply, &child.effect::<L>(geometry, reply));
            // Moves that this exchange has not touched were as good before it.
            let focus = effect.pairs | (cell | reply) << geometry.columns;
            if let Some((_, score)) = self.find::<L>(&next, focus) {
                return Some((cell, score));
            }
        }
        None
    }
}
