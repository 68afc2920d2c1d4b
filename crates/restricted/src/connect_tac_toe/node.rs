//! A position, and its moves. Each pair holds the mover's part first.

use positional_core::engine::Score;

use super::geometry::{BATCH, Geometry};
use crate::simd::{Lanes, Word};

#[derive(Clone, Copy, Default)]
pub(super) struct Node<W> {
    /// After a concession some lie on top of empty cells, and one that is in both is nobody's.
    pub(super) stones: [W; 2],
    /// The empty cells that would complete a line.
    pub(super) threats: [W; 2],
    /// At least the empty cells of the open lines that lack two. It only guides the search.
    pub(super) pairs: [W; 2],
    /// Also the score of a win on this move.
    pub(super) empty_count: Score,
}

#[inline(always)]
pub(super) fn without_lowest<W: Word>(cells: W) -> W {
    cells & cells.minus(W::ONE)
}

#[inline(always)]
pub(super) fn lowest<W: Word>(cells: W) -> W {
    cells ^ without_lowest(cells)
}

/// Each of the cells, alone.
#[inline(always)]
pub(super) fn each<W: Word>(mut cells: W) -> impl Iterator<Item = W> {
    std::iter::from_fn(move || {
        let cell = lowest(cells);
        cells = cells ^ cell;
        (cell != W::ZERO).then_some(cell)
    })
}

#[inline(always)]
fn union<L: Lanes>(lanes: L) -> L::Word {
    let mut words = [Word::ZERO; BATCH];
    lanes.store(&mut words);
    words[..L::COUNT].iter().fold(Word::ZERO, |all, &word| all | word)
}

/// What the lines through a move come to.
pub(super) struct Effect<W> {
    pub(super) threats: W,
    pub(super) pairs: W,
    /// The cells of the opponent's open lines that it closes.
    pub(super) closed: W,
}

impl<W: Word> Node<W> {
    pub(super) fn new(geometry: &Geometry<W>, stones: [W; 2]) -> Self {
        let empty = geometry.cells & !(stones[0] | stones[1]);
        let lacking = |count| {
            [1, 0].map(|blocker| {
                let open = geometry.lines.iter().filter(|&&line| line & stones[blocker] == W::ZERO);
                let gaps = open.map(|&line| line & empty);
                gaps.filter(|gap| gap.count().low_bits() == count).fold(W::ZERO, |a, b| a | b)
            })
        };
        let empty_count = empty.count().low_bits();
        Node { stones, threats: lacking(1), pairs: lacking(2), empty_count }
    }

    #[inline(always)]
    pub(super) fn filled(&self) -> W {
        self.stones[0] | self.stones[1]
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub(super) fn safe_moves(&self, geometry: &Geometry<W>) -> W {
        safe_moves(geometry, self.filled(), self.threats[1])
    }

    #[inline(always)]
    pub(super) fn effect<L: Lanes<Word = W>>(&self, geometry: &Geometry<W>, cell: W) -> Effect<W> {
        let (own, other) = (L::splat(self.stones[0]), L::splat(self.stones[1]));
        let (taken, one) = (own | L::splat(cell), L::splat(W::ONE));
        let [mut threats, mut pairs, mut closed] = [L::splat(W::ZERO); 3];
        for batch in geometry.through(cell) {
            for lines in batch.chunks_exact(L::COUNT) {
                let line = L::load(lines);
                let gap = line & !taken & (line & other).where_zero();
                let rest = gap & gap.minus(one);
                threats = threats | gap & rest.where_zero();
                pairs = pairs | gap & (rest & rest.minus(one)).where_zero();
                closed = closed | line & (line & own).where_zero();
            }
        }
        Effect { threats: union(threats), pairs: union(pairs), closed: union(closed) }
    }

    /// The position after a move that completes no line.
    #[inline(always)]
    pub(super) fn after(&self, cell: W, effect: &Effect<W>) -> Self {
        Node {
            stones: [self.stones[1], self.stones[0] | cell],
            // A threat's line has no other empty cell, so only a move on the threat ends it.
            threats: [self.threats[1] & !cell, self.threats[0] | effect.threats],
            pairs: [self.pairs[1], self.pairs[0] | effect.pairs],
            empty_count: self.empty_count - 1,
        }
    }
}

/// The moves that leave none of the cells in `danger` playable.
#[inline(always)]
pub(super) fn safe_moves<W: Word>(geometry: &Geometry<W>, filled: W, danger: W) -> W {
    let legal = geometry.playable(filled);
    let forced = legal & danger;
    let moves = (forced | legal & forced.where_zero()) & without_lowest(forced).where_zero();
    moves & !(danger >> geometry.columns)
}
