//! Orders the open moves by a weighted count of features. The order never changes a value.
//!
//! `cargo bench -p positional-benches --bench fit_move_order -- CONNECT_FOUR` fits the weights.

use super::expand::Branches;
use super::kernel::Geometry;
use super::lines::{
    above, cells_of, for_directions, meeting, meeting_twice, playable, safe_moves, splat, threats,
    within,
};
use super::shape::Specialisation;
use crate::simd::{Lanes, Word, for_lanes};

/// What is counted in the position after a move.
enum Feature {
    /// The opponent's open lines, but for the vertical ones.
    LinesLeft,
    /// Those of them that are begun, and that following up would leave to the opponent.
    LinesPromised,
    /// Empty cells on the mover's open lines that hold two stones.
    Reach,
    /// The mover's threats that lie above no other threat.
    ClearThreats,
    /// Those above the move.
    ThreatsAbove,
    /// Those directly above another.
    StackedThreats,
    /// Threats that the opponent must answer at once.
    Forcing,
    /// Those of them that the mover had before.
    SpentThreats,
    SafeReplies,
    /// Half-columns from the centre.
    OffCentre,
}

/// One weight for each [`Feature`].
pub(super) type Weights = [i16; Feature::OffCentre as usize + 1];

pub(super) const CONNECT_FOUR: Weights = [-5, -11, 8, 50, 11, 26, 22, -68, -15, -3];

#[inline(always)]
pub(super) fn order<L: Lanes, S: Specialisation, const N: usize>(
    geometry: &Geometry<L::Word, N>,
    weights: &Weights,
    out: &mut Branches<L::Word, N>,
) {
    let (shape, open, node) = (&S::shape(&geometry.shape), out.open, &out.node);
    if open & (open - 1) == 0 {
        return;
    }
    let moves_last = node.empty_count % 2 == 1;
    let own_rows = splat::<L>(if moves_last { shape.upper } else { shape.cells ^ shape.upper });
    let (cells, other) = (splat::<L>(shape.cells), L::splat(node.own ^ node.filled));
    let old_threats =
        L::splat(threats(shape, node.own, L::Word::truncate(shape.cells) ^ node.filled));

    let weight = |feature: Feature| i32::from(weights[feature as usize]);
    let mut merits = [L::Word::ZERO; N];
    for_lanes!(L, shape.width, open, |first| {
        let (moves, found) = (L::load(&out.moves[first..]), L::load(&out.threats[first..]));
        let own = L::splat(node.own) | moves;
        let (empty, lowest) = (cells ^ own ^ other, playable(shape, own | other));
        let promised = other | empty & !(own_rows & !lowest) & !above(found & own_rows, empty);
        let (mut lines_left, mut lines_promised, mut reach) =
            (splat::<L>(0), splat::<L>(0), splat::<L>(0));
        for_directions!(shape, |step| {
            if step > 1 {
                let begun = within(promised, step, shape.k) & meeting(other, step, shape.k);
                lines_promised = lines_promised.plus(begun.count());
                lines_left = lines_left.plus(within(other | empty, step, shape.k).count());
            }
            let growing = within(cells ^ other, step, shape.k) & meeting_twice(own, step, shape.k);
            reach = reach | cells_of(growing, step, shape.k);
        });
        let clear = found & !lowest & !above(found | L::splat(node.danger), empty);
        lines_left
            .times(weight(Feature::LinesLeft))
            .plus(lines_promised.times(weight(Feature::LinesPromised)))
            .plus((reach & empty).count().times(weight(Feature::Reach)))
            .plus(clear.count().times(weight(Feature::ClearThreats)))
            .plus((found & above(moves, empty)).count().times(weight(Feature::ThreatsAbove)))
            .plus((found & found >> 1).count().times(weight(Feature::StackedThreats)))
            .plus((found & lowest).count().times(weight(Feature::Forcing)))
            .plus((old_threats & lowest).count().times(weight(Feature::SpentThreats)))
            .plus(safe_moves(lowest, found).count().times(weight(Feature::SafeReplies)))
            .plus(L::load(&geometry.off_centre[first..]).times(weight(Feature::OffCentre)))
            .store(&mut merits[first..]);
    });
    sort(shape.width as usize, open, &merits, &mut out.lanes);
}

/// Lists the open lanes by falling merit, and the more central first among equals.
#[inline(always)]
fn sort<W: Word, const N: usize>(width: usize, open: u64, merits: &[W; N], lanes: &mut [u8; N]) {
    let width = width.next_multiple_of(8).min(N);
    let mut keys = [0; N];
    for lane in 0..width {
        let merit = if open >> lane & 1 == 1 { merits[lane].low_bits() } else { -(1 << 24) };
        keys[lane] = merit * N as i32 - lane as i32;
    }
    // Counting the better lanes needs no branch, and vectorises.
    let mut ranks = [0u32; N];
    for &rival in &keys[..width] {
        for lane in 0..width {
            ranks[lane] += u32::from(rival > keys[lane]);
        }
    }
    for lane in 0..width {
        lanes[ranks[lane] as usize % N] = lane as u8;
    }
}
