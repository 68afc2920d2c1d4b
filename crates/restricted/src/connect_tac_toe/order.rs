//! Ranks the moves of a node. Nothing here changes a value.

use positional_core::engine::Score;

use super::expand::{Branches, Child};
use super::geometry::Geometry;
use super::history::History;
use super::node::{Node, without_lowest};
use super::open_lines::OpenLines;
use super::weights::Weights;
use crate::simd::Word;

/// The kinds of open line: 35 ways to lack at most four cells that are playable, on the top layer's
/// parity or on the other, and then four gaps for a line that passes above an opposing threat.
pub(super) const KINDS: usize = 39;

pub(super) const TRAITS: usize = 9;

/// The kind of line, by those three counts. A longer gap has kind 0, which no other line has.
const KIND: [[[u8; 8]; 8]; 8] = {
    let (mut kinds, mut next, mut index) = ([[[0; 8]; 8]; 8], 0, 0);
    while index < 512 {
        let (near, even, odd) = (index / 64, index / 8 % 8, index % 8);
        if near + even + odd <= 4 {
            kinds[near][even][odd] = next;
            next += 1;
        }
        index += 1;
    }
    kinds
};

/// What the order goes by, besides the position.
#[derive(Clone)]
pub(super) struct Guide {
    pub(super) weights: [Weights; 4],
    pub(super) history: History,
}

#[inline(always)]
pub(super) fn order<W: Word>(
    geometry: &Geometry<W>,
    open: &OpenLines<W>,
    Guide { weights, history }: &Guide,
    target: Score,
    out: &mut Branches<W>,
) {
    let node = &out.parent.node;
    let left = node.empty_count as usize;
    let weights = &weights[left % 2 * 2 + usize::from(target > 0)];
    let (of_lines, others) = weights.split_at(4 * KINDS);
    let (of_traits, of_history) = others.split_at(TRAITS);
    let playable = geometry.playable(node.filled());
    let later = geometry.cells & !node.filled() & !playable;
    let (even, odd) = (later & geometry.upper, later & !geometry.upper);
    let shadows = [geometry.above(node.threats[1]), geometry.above(node.threats[0])];

    // Both sums share a word, which halves the additions.
    let mut worth = [0i32; 128];
    for (side, by_kind) in of_lines.as_chunks::<2>().0.as_chunks::<KINDS>().0.iter().enumerate() {
        for &line in open.at(node)[side].lines() {
            let lacking = |cells: W| count(line & cells) as usize;
            let (near, even, odd) = (lacking(playable), lacking(even), lacking(odd));
            let kind = std::hint::select_unpredictable(
                line & shadows[side] == W::ZERO,
                KIND[near.min(7)][even.min(7)][odd.min(7)].into(),
                KINDS - (near + even + odd).clamp(1, 4),
            );
            let [on, below] = by_kind[kind].map(i32::from);
            let first = line.lowest_bit_index() as usize;
            let step = without_lowest(line).lowest_bit_index() as usize - first;
            for place in 0..geometry.side {
                worth[(first + place * step) % 128] += (below << 16) + on;
            }
        }
    }

    for (rank, child) in out.ranks.iter_mut().zip(&out.children) {
        if child.is_concession() {
            *rank += i32::MIN;
            continue;
        }
        let cell = child.cell.lowest_bit_index();
        let above = worth.get((cell + geometry.columns) as usize).copied().unwrap_or(0);
        let merit = i32::from(worth[cell as usize % 128] as i16)
            + ((above + (1 << 15)) >> 16)
            + dot(traits(geometry, node, child, later & !shadows[0]), of_traits)
            + dot(history.traits(left, cell as u8, geometry.columns as u8), of_history);
        *rank -= merit << 8;
    }
    out.ranks.sort_unstable();
}

/// What a move does besides lying on lines. A threat is of use only on a `promising` cell.
#[inline(always)]
fn traits<W: Word>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    child: &Child<W>,
    promising: W,
) -> [i32; TRAITS] {
    let (up, [threats, dangers]) = (geometry.columns, node.threats);
    let above = (child.cell << up) & geometry.cells;
    let fresh = child.node.threats[1] & !threats & promising & !above;
    [
        (child.key == 0).into(),
        count(fresh & geometry.upper),
        count(fresh & !geometry.upper),
        any(fresh & (threats << up | threats >> up)),
        any(child.cell & geometry.upper),
        any(above),
        any(child.cell >> up),
        any(above << up & threats),
        any(above << up & dangers),
    ]
}

#[inline(always)]
fn any<W: Word>(cells: W) -> i32 {
    (cells != W::ZERO).into()
}

#[inline(always)]
fn count<W: Word>(cells: W) -> i32 {
    cells.count().low_bits()
}

#[inline(always)]
fn dot<const N: usize>(values: [i32; N], weights: &[i16]) -> i32 {
    (0..N).map(|index| values[index] * i32::from(weights[index])).sum()
}
