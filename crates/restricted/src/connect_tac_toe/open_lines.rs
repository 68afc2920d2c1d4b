//! The lines that each player can still complete, along the path of the search.

use super::geometry::Geometry;
use super::node::{Node, without_lowest};
use crate::simd::Word;

/// One player's open lines.
#[derive(Clone)]
pub(super) struct Open<W> {
    slots: Vec<W>,
    count: usize,
    /// The cells on at least one, and on at least two.
    pub(super) once: W,
    pub(super) twice: W,
}

impl<W: Word> Open<W> {
    #[inline(always)]
    pub(super) fn lines(&self) -> &[W] {
        &self.slots[..self.count]
    }

    /// Keeps those of `lines` that miss `blockers`, and returns the gaps of those that lack two.
    #[inline(always)]
    fn select(&mut self, lines: &[W], stones: W, blockers: W) -> W {
        if self.slots.len() < lines.len() {
            self.slots.resize(lines.len(), W::ZERO);
        }
        let (slots, mut count) = (&mut self.slots[..], 0);
        for &line in lines {
            slots[count] = line;
            count += usize::from(line & blockers == W::ZERO);
        }
        let (mut once, mut twice, mut pairs) = (W::ZERO, W::ZERO, W::ZERO);
        for &line in &slots[..count] {
            let gap = line & !stones;
            pairs = pairs | gap & without_lowest(without_lowest(gap)).where_zero();
            (once, twice) = (once | line, twice | once & line);
        }
        (self.count, self.once, self.twice) = (count, once, twice);
        pairs
    }
}

/// For each number of empty cells, the open lines of the mover in that node of the path. A move
/// closes none of its maker's lines, so the opponent's are those of the node before.
#[derive(Clone)]
pub(super) struct OpenLines<W>(Vec<Open<W>>);

impl<W: Word> OpenLines<W> {
    pub(super) fn new(geometry: &Geometry<W>, root: &Node<W>) -> Self {
        let none = Open { slots: Vec::new(), count: 0, once: W::ZERO, twice: W::ZERO };
        let (left, [own, other]) = (root.empty_count as usize, root.stones);
        let mut levels = vec![none; left + 3];
        levels[left + 1].select(&geometry.lines, other, own);
        levels[left + 2].select(&geometry.lines, own, other);
        OpenLines(levels)
    }

    /// Records the next node of the path, as must be done for each node that is descended from.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &mut Node<W>) {
        if let [level, _, before, ..] = &mut self.0[node.empty_count as usize..] {
            node.pairs[0] = level.select(before.lines(), node.stones[0], node.stones[1]);
        }
    }

    /// Records the opponent's lines in a node that a concession led to, since no move of his did.
    #[inline(always)]
    pub(super) fn skip_to(&mut self, node: &mut Node<W>) {
        if let [_, level, _, before, ..] = &mut self.0[node.empty_count as usize..] {
            node.pairs[1] = level.select(before.lines(), node.stones[1], node.stones[0]);
        }
    }

    /// The mover's and the opponent's, in a node of the path.
    #[inline(always)]
    pub(super) fn at(&self, node: &Node<W>) -> [&Open<W>; 2] {
        let left = node.empty_count as usize;
        [&self.0[left], &self.0[left + 1]]
    }
}
