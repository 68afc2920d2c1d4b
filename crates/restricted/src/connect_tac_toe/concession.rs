//! Concessions: the mover writes off two cells, and must reach her target on the rest.
//!
//! She concedes the top two empty cells of a column, or the last cells of two columns, by resolving
//! to answer a move on the one with the other. The smaller game gives her opponent at once each of
//! them that he might get, and makes the other nobody's. If she wins that game, she wins this one with
//! as many cells left empty, and every way to interleave the pair with the other moves is spared.
//!
//! A draw carries over only if she makes the last move of the smaller game, as otherwise she would
//! have to open the pair herself. The length of a loss does not.

use positional_core::engine::Score;

use super::expand::Child;
use super::geometry::Geometry;
use super::node::{Node, each, without_lowest};
use super::open_lines::Open;
use crate::simd::Word;

/// What it costs to lose a line of hers, and to add a stone to one of his, by the cells that it lacks.
const COSTS: [[u16; 5]; 2] = [[0, 0, 0, 15, 3], [0, 0, 25, 10, 3]];
/// A dearer concession fails too often to be worth its search.
const MOST_COST: u16 = 28;
const LEAST_EMPTY: Score = 6;

/// The smaller game after the cheapest concession, if there is a cheap one. A guide judges better than the costs do, and
/// gets one at any cost. The same player is still to move.
#[inline(always)]
pub(super) fn concede<W: Word>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    open: [&Open<W>; 2],
    target: Score,
    is_guided: bool,
) -> Option<Child<W>> {
    let moves_last = node.empty_count % 2 == 1;
    // On a square they cost more nodes than they spare.
    let is_square = geometry.columns as usize == geometry.side;
    if is_square || node.empty_count < LEAST_EMPTY || target < Score::from(!moves_last) {
        return None;
    }
    let (cost, [given, void]) = cheapest(geometry, node, open)?;
    if cost > MOST_COST && !is_guided {
        return None;
    }
    let stones = [node.stones[0] | void, node.stones[1] | void | given];
    let (mut threats, mut reach) =
        (node.threats.map(|cells| cells & !(given | void)), [W::ZERO; 2]);
    for &line in open[0].lines() {
        reach[0] = reach[0] | line & (line & stones[1]).where_zero();
    }
    for &line in open[1].lines().iter().filter(|&&line| line & void == W::ZERO) {
        let gap = line & !stones[1];
        if gap == W::ZERO {
            return None;
        }
        reach[1] = reach[1] | line;
        threats[1] = threats[1] | gap & without_lowest(gap).where_zero();
    }
    let node = Node { stones, threats, pairs: node.pairs, empty_count: node.empty_count - 2 };
    let dead = stones[0] & !reach[0] | stones[1] & !reach[1];
    let key = geometry.key(stones.map(|cells| cells | dead), node.empty_count);
    Some(Child { node, cell: W::ZERO, key })
}

/// Its cost, the cells that go to the opponent, and the one that goes to nobody.
#[inline(always)]
fn cheapest<W: Word>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    open: [&Open<W>; 2],
) -> Option<(u16, [W; 2])> {
    let (up, empty) = (geometry.columns, geometry.cells & !node.filled());
    let spare = geometry.tops(node.filled()) & !node.pairs[0];
    let uppers = spare & (empty & !node.pairs[0] & !node.threats[1]) << up;
    let lasts = spare & geometry.playable(node.filled()) & !node.threats[1];
    if uppers | without_lowest(lasts) == W::ZERO {
        return None;
    }
    let givable = uppers >> up | lasts;
    let mut costs = [0u16; 128];
    let index = |cell: W| cell.lowest_bit_index() as usize % 128;
    for (side, at_stake) in [givable | uppers, givable].into_iter().enumerate() {
        for &line in open[side].lines() {
            let cost = COSTS[side][((line & empty).count().low_bits() as usize).min(4)];
            each(line & at_stake).for_each(|cell| costs[index(cell)] += cost);
        }
    }
    let cost = |cell| costs[index(cell)];
    let stacked = each(uppers).map(|top| (cost(top) + cost(top >> up), [top >> up, top]));
    let least = |cells| each(cells).min_by_key(|&cell| cost(cell));
    // He gets only one of these two, so the smaller game overstates the cost.
    let apart = least(lasts).and_then(|one| {
        let other = least(lasts ^ one)?;
        Some(((cost(one) + cost(other)) / 2, [one | other, W::ZERO]))
    });
    stacked.chain(apart).min_by_key(|choice| choice.0)
}
