//! The parity argument: the player who has just moved answers every move in the same column.
//!
//! In a column with an even number of empty cells, that gives her every second cell from the top.
//! In the others the lowest empty cell is spare. She pairs the spare cells off as she likes, and
//! answers one with its partner, so a line with both cells of a pair is no danger. They pair off if
//! the number of empty cells is even. If it is odd, she needs a threat on one of the other layers.
//! She then takes those layers in its column, which changes the number of spare cells by one, and
//! wins there before the column is full.

use positional_core::engine::Score;

use super::geometry::Geometry;
use super::node::{Node, each, lowest, without_lowest};
use crate::simd::Word;

/// The only moves after which the mover's plan can hold, unless they make a threat. `hopes` are the
/// opponent's open lines.
#[inline(always)]
pub(super) fn hopeful_moves<W: Word>(geometry: &Geometry<W>, node: &Node<W>, hopes: &[W]) -> W {
    let mut within_plan = geometry.upper & !node.filled() | geometry.above(node.threats[0]);
    if node.empty_count % 2 == 0 {
        let usable = node.threats[0] & !geometry.upper;
        if usable == W::ZERO {
            return W::ZERO;
        }
        let column = |threat: W| geometry.column[threat.lowest_bit_index() as usize];
        within_plan = each(usable).fold(within_plan, |all, threat| all | column(threat));
    }
    // A line that the plan cannot touch must be closed by the move itself.
    hopes
        .iter()
        .fold(geometry.cells, |moves, &line| moves & (line | !(line & within_plan).where_zero()))
}

/// What she scores at least by that plan, if it keeps the mover from every line. `lines` must hold
/// the open lines of the mover, and then hers; closed ones do no harm.
#[inline(always)]
pub(super) fn follow_up<W: Word>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    lines: [&[W]; 2],
) -> Option<Score> {
    if node.empty_count % 2 == 0 {
        return plan(geometry, node, lines, geometry.upper);
    }
    let usable = node.threats[1] & !geometry.upper & !geometry.playable(node.filled());
    each(usable).find_map(|threat| {
        let column = geometry.column[threat.lowest_bit_index() as usize];
        plan(geometry, node, lines, geometry.upper ^ column)
    })
}

/// The plan in which she takes the cells of `share`, but for the spare ones.
#[inline(always)]
fn plan<W: Word>(
    geometry: &Geometry<W>,
    node: &Node<W>,
    [hopes, own_lines]: [&[W]; 2],
    share: W,
) -> Option<Score> {
    let mut spare = geometry.playable(node.filled()) & share;
    let answers = share & !node.filled() & !spare;
    // She wins on a threat that falls to her, so nobody gets a cell above it.
    let unreached = geometry.above(node.threats[1] & answers) & !node.filled();
    let assured = node.stones[1] | answers;
    for &line in hopes {
        if line & (assured | unreached) == W::ZERO {
            let first = lowest(line & spare);
            let second = lowest(without_lowest(line & spare));
            if second == W::ZERO {
                return None;
            }
            spare = spare ^ first ^ second;
        }
    }
    let wins = own_lines.iter().any(|&line| line & !assured == W::ZERO);
    Some(if wins { unreached.count().low_bits() + 1 } else { 0 })
}
