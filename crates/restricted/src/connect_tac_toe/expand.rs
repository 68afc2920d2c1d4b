//! Judges the moves of a node. A score is the number of cells that are empty before the winning move.

use positional_core::engine::{Expansion, Score};

use super::concession::concede;
use super::follow_up::{follow_up, hopeful_moves};
use super::geometry::Geometry;
use super::node::{Node, each, lowest, without_lowest};
use super::open_lines::OpenLines;
use super::threats::Attack;
use crate::simd::{Lanes, Word};

#[derive(Clone, Copy, Default)]
pub(super) struct Child<W> {
    pub(super) node: Node<W>,
    /// The move, or zero for a concession.
    pub(super) cell: W,
    /// Zero keeps the node out of the table.
    pub(super) key: u128,
}

impl<W: Word> Child<W> {
    #[inline(always)]
    pub(super) fn is_concession(&self) -> bool {
        self.cell == W::ZERO
    }
}

#[derive(Default)]
pub(super) struct Branches<W> {
    pub(super) parent: Child<W>,
    /// Whether to try a concession. It pays only where the mover is likely to reach the target.
    pub(super) may_concede: bool,
    /// Whether a guide will judge the concession.
    pub(super) is_guided: bool,
    pub(super) children: Vec<Child<W>>,
    /// One number for each branch, with its child's index in the lowest byte.
    pub(super) ranks: Vec<i32>,
}

impl<W: Word> Branches<W> {
    #[inline(always)]
    pub(super) fn child(&self, branch: usize) -> &Child<W> {
        &self.children[usize::from(self.ranks[branch] as u8)]
    }

    #[inline(always)]
    fn push(&mut self, child: Child<W>) {
        self.ranks.push(self.children.len() as i32);
        self.children.push(child);
    }

    /// The lowest of `moves` attains `score`.
    #[inline(always)]
    pub(super) fn reached(&mut self, moves: W, score: Score) -> Expansion {
        self.push(Child { cell: lowest(moves), ..Child::default() });
        Expansion::Reached { score, branch: self.children.len() - 1 }
    }
}

/// The mover must have no win at once, and `out` no child.
#[inline(always)]
pub(super) fn expand<W: Word, L: Lanes<Word = W>>(
    geometry: &Geometry<W>,
    open: &mut OpenLines<W>,
    target: Score,
    out: &mut Branches<W>,
) -> Expansion {
    let mut node = out.parent.node;
    let (left, mut moves) = (node.empty_count, node.safe_moves(geometry));
    // A safe move puts off a loss until the fourth ply. A win comes on the third at the earliest.
    let (mut least, mut most) = (-(left - 3).max(0), (left - 2).max(0));
    if moves == W::ZERO {
        (moves, least, most) = (geometry.playable(node.filled()), 1 - left, 1 - left);
    }
    if least >= target {
        return out.reached(moves, least);
    }
    if most < target {
        return Expansion::Open { count: 0, rest: most };
    }
    if let Some((cell, score)) = Attack::new(geometry, target).find::<L>(&node, geometry.cells) {
        return out.reached(cell, score);
    }

    open.enter(&mut node);
    let [own_open, other_open] = open.at(&node);
    let (own_reach, other_reach) = (own_open.once, other_open.once);
    if own_reach == W::ZERO && target > 0 {
        return Expansion::Open { count: 0, rest: 0 };
    }
    if other_reach == W::ZERO && target <= 0 {
        return out.reached(moves, 0);
    }
    // A top cell on no open line is only a way to wait, and one such is as good as another.
    let waits = moves & !(own_reach | other_reach) & geometry.tops(node.filled());
    // A stone on no open line of its owner's only blocks, so its colour is left out of the key.
    let [own, other] = node.stones;
    let dead = own & !own_reach | other & !other_reach;
    let lines = [other_open.lines(), own_open.lines()];
    let hopeful = hopeful_moves(geometry, &node, lines[0]);
    for cell in each(moves ^ without_lowest(waits)) {
        let effect = node.effect::<L>(geometry, cell);
        let child = node.after(cell, &effect);
        if (cell & hopeful | effect.threats) != W::ZERO
            && let Some(score) = follow_up(geometry, &child, lines)
            && score >= target
        {
            return out.reached(cell, score);
        }
        // Two lines share at most one cell, so the move closes at most one line of each stone's.
        let dead = dead | cell & !own_reach | other & effect.closed & !other_open.twice;
        let key = geometry.key([other | dead, own | cell | dead], child.empty_count);
        // A forced reply is played without a table entry.
        let is_quiet = geometry.playable(child.filled()) & child.threats[1] == W::ZERO;
        out.push(Child { node: child, cell, key: if is_quiet { key } else { 0 } });
    }
    if out.may_concede
        && out.children.len() > 1
        && let Some(child) = concede(geometry, &node, [own_open, other_open], target, out.is_guided)
    {
        out.push(child);
    }
    Expansion::Open { count: out.children.len(), rest: 1 - left }
}
