//! Lines on bitboards. A line is represented by its lowest bit, its start.

use super::shape::Shape;
use crate::simd::{Lanes, Word};

/// Runs `$body` for each direction in which a line fits, with `$step` between its cells.
macro_rules! for_directions {
    ($shape:expr, |$step:ident| $body:block) => {
        let [vertical, horizontal, falling, rising] = $shape.directions();
        if let ($step, true) = vertical $body
        if let ($step, true) = horizontal $body
        if let ($step, true) = falling $body
        if let ($step, true) = rising $body
    };
}
pub(super) use for_directions;

/// Joins each bit with those of the k - 1 cells beyond it, by doubling the span.
macro_rules! along_line {
    ($(#[$doc:meta])* $name:ident, $join:tt, $shift:tt) => {
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name<L: Lanes>(mut bits: L, step: u32, k: u32) -> L {
            let mut span = 1;
            while span < k {
                let more = span.min(k - span);
                bits = bits $join (bits $shift (more * step));
                span += more;
            }
            bits
        }
    };
}

along_line! {
    /// The starts of the lines that lie within `bits`.
    within, &, >>
}
along_line! {
    /// The starts of the lines that meet `bits`, and some bits that start no line.
    meeting, |, >>
}
along_line! {
    /// The cells of the lines that start at `bits`.
    cells_of, |, <<
}

/// Like [`meeting`], for the lines that meet `bits` in at least two cells.
#[inline(always)]
pub(super) fn meeting_twice<L: Lanes>(bits: L, step: u32, k: u32) -> L {
    let (mut once, mut twice) = (bits, splat::<L>(0));
    for cell in 1..k {
        let next = bits >> (cell * step);
        (once, twice) = (once | next, twice | once & next);
    }
    twice
}

#[inline(always)]
pub(super) fn splat<L: Lanes>(mask: u128) -> L {
    L::splat(Word::truncate(mask))
}

/// The starts of the lines within `bits`, of all directions together.
#[inline(always)]
pub(super) fn any_within<L: Lanes>(shape: &Shape, bits: L) -> L {
    let mut starts = splat(0);
    for_directions!(shape, |step| {
        starts = starts | within(bits, step, shape.k);
    });
    starts
}

/// The `empty` cells that would complete a line of `stones`.
#[inline(always)]
pub(super) fn threats<L: Lanes>(shape: &Shape, stones: L, empty: L) -> L {
    let mut found: L = splat(0);
    for_directions!(shape, |step| {
        found = found
            | if shape.k == 4 && step == 1 {
                // No stone lies above an empty cell.
                stones << 1 & stones << 2 & stones << 3
            } else if shape.k == 4 {
                let (before, beyond) = (stones << step, stones >> step);
                let pairs = stones & beyond;
                pairs << (2 * step) & (stones << (3 * step) | beyond)
                    | pairs >> step & (stones >> (3 * step) | before)
            } else {
                let (mut none_missing, mut one_missing) = (stones, empty);
                for cell in 1..shape.k {
                    let (stone, gap) = (stones >> (cell * step), empty >> (cell * step));
                    one_missing = one_missing & stone | none_missing & gap;
                    none_missing = none_missing & stone;
                }
                cells_of(one_missing, step, shape.k)
            };
    });
    found & empty
}

/// The lowest empty cell of each column.
#[inline(always)]
pub(super) fn playable<L: Lanes>(shape: &Shape, filled: L) -> L {
    filled.plus(splat(shape.bottom)) & splat(shape.cells)
}

/// The moves after which an opponent with these threats cannot win at once.
#[inline(always)]
pub(super) fn safe_moves<L: Lanes>(playable: L, threats: L) -> L {
    let forced = playable & threats;
    let at_most_one = (forced & forced.minus(splat(1))).where_zero();
    (forced | playable & forced.where_zero()) & at_most_one & !(threats >> 1)
}

/// The `empty` cells that lie above one of `cells` in its column.
#[inline(always)]
pub(super) fn above<L: Lanes>(cells: L, empty: L) -> L {
    let next = cells << 1 & empty;
    (empty.plus(next) ^ empty | next) & empty
}

/// `bits` reflected left to right.
#[inline(always)]
pub(super) fn mirrored<L: Lanes>(shape: &Shape, bits: L) -> L {
    let mut column: L = splat::<L>(2 << shape.height).minus(splat(1));
    let mut reflected = bits;
    for x in 0..shape.width / 2 {
        let distance = (shape.width - 1 - 2 * x) * shape.stride();
        let difference = (bits ^ bits >> distance) & column;
        reflected = reflected ^ difference ^ difference << distance;
        column = column << shape.stride();
    }
    reflected
}
