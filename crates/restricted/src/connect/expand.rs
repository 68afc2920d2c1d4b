//! Judges all the moves of a node: which lose at once, which win by force, and their keys.
//!
//! A score is the number of cells that are empty before the winning move.

use positional_core::engine::{Expansion, Score};

use super::kernel::Geometry;
use super::lines::{
    above, any_within, cells_of, for_directions, meeting, mirrored, playable, safe_moves, splat,
    threats, within,
};
use super::shape::{Shape, Specialisation};
use crate::simd::{Lanes, Word, for_lanes};

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Node<W> {
    /// The mover's stones.
    pub(super) own: W,
    pub(super) filled: W,
    /// The empty cells that would complete a line of the opponent's.
    pub(super) danger: W,
    /// Zero keeps the node out of the table.
    pub(super) key: W,
    pub(super) empty_count: Score,
}

/// The children of a node, by lane.
#[repr(C, align(64))]
pub(super) struct Branches<W, const N: usize> {
    /// The cell that each lane's move takes, or zero.
    pub(super) moves: [W; N],
    /// The mover's threats after it.
    pub(super) threats: [W; N],
    pub(super) keys: [W; N],
    pub(super) node: Node<W>,
    /// One bit for each lane that is open.
    pub(super) open: u64,
    /// The lane of each branch.
    pub(super) lanes: [u8; N],
}

impl<W: Word, const N: usize> Default for Branches<W, N> {
    fn default() -> Self {
        let zeros = [W::ZERO; N];
        Branches {
            moves: zeros,
            threats: zeros,
            keys: zeros,
            node: Node::default(),
            open: 0,
            lanes: [0; N],
        }
    }
}

impl<W: Word, const N: usize> Branches<W, N> {
    /// The target is reached by the first of these lanes.
    #[inline(always)]
    fn reached(&mut self, lanes: u64, score: Score) -> Expansion {
        self.lanes[0] = lanes.trailing_zeros() as u8;
        Expansion::Reached { score, branch: 0 }
    }
}

#[inline(always)]
pub(super) fn expand<L: Lanes, S: Specialisation, const N: usize>(
    geometry: &Geometry<L::Word, N>,
    node: &Node<L::Word>,
    target: Score,
    out: &mut Branches<L::Word, N>,
) -> Expansion {
    let (shape, left) = (&S::shape(&geometry.shape), node.empty_count);
    let legal = playable(shape, node.filled);
    let safe = safe_moves(legal, node.danger);
    let (own, filled, cells) = (L::splat(node.own), L::splat(node.filled), splat::<L>(shape.cells));
    let other = own ^ filled;

    let is_lost = safe == Word::ZERO;
    let candidates = L::splat(if is_lost { legal } else { safe });
    let mut open = 0;
    for group in 0..(shape.width as usize).div_ceil(L::COUNT) {
        let first = group * L::COUNT;
        let moves = L::load(&geometry.columns[first..]) & candidates;
        moves.store(&mut out.moves[first..]);
        open |= (moves.zero_lanes() ^ ((1 << L::COUNT) - 1)) << first;
    }

    // A safe move puts off a loss until the fourth ply. A win comes on the third at the earliest.
    let (least, most) =
        if is_lost { (1 - left, 1 - left) } else { (-(left - 3).max(0), (left - 2).max(0)) };
    if least >= target {
        return out.reached(open, least);
    }
    if most < target {
        return Expansion::Open { count: 0, rest: most };
    }

    let mut winning = 0;
    for_lanes!(L, shape.width, open, |first| {
        let moves = L::load(&out.moves[first..]);
        let found = threats(shape, own | moves, cells ^ (filled | moves));
        found.store(&mut out.threats[first..]);
        winning |= safe_moves(playable(shape, filled | moves), found).zero_lanes() << first;
    });
    if winning & open != 0 {
        return out.reached(winning & open, most);
    }
    if (left - 4).max(0) < target {
        return Expansion::Open { count: 0, rest: (left - 4).max(0) };
    }

    // The best of all lanes, so that the search is the same at every vector width.
    let mut best = (Score::MIN, 0);
    for_lanes!(L, shape.width, open, |first| {
        let moves = L::load(&out.moves[first..]);
        let found = L::load(&out.threats[first..]);
        let plan = FollowUp::new(shape, own | moves, other, found, left % 2 == 1);
        let holding = plan.hopes.zero_lanes() << first & open;
        if holding != 0 {
            let mut scores = [L::Word::ZERO; 8];
            plan.score(shape).store(&mut scores);
            for (lane, score) in scores[..L::COUNT].iter().enumerate() {
                if holding >> (first + lane) & 1 == 1 && score.low_bits() > best.0 {
                    best = (score.low_bits(), first + lane);
                }
            }
        }
    });
    if best.0 >= target {
        return out.reached(1 << best.1, best.0);
    }

    let live = live_cells(shape, cells ^ other);
    for_lanes!(L, shape.width, open, |first| {
        let moves = L::load(&out.moves[first..]);
        let key = key(shape, other, (own | moves) & !live, filled | moves);
        // A forced reply is played without a table entry.
        let is_quiet =
            (playable(shape, filled | moves) & L::load(&out.threats[first..])).where_zero();
        (key & is_quiet).store(&mut out.keys[first..]);
    });

    (out.node, out.open) = (*node, open);
    let count = open.count_ones() as usize;
    for lane in &mut out.lanes[..shape.width as usize] {
        *lane = open.trailing_zeros() as u8;
        open &= open.wrapping_sub(1);
    }
    Expansion::Open { count, rest: 1 - left }
}

/// The plan of the player who has just moved to answer every move in the same column.
///
/// In a column with an even number of empty cells that gives her every second cell from the top.
/// In the others the lowest empty cell is spare: she pairs the spare cells off, and answers one
/// with its partner. They pair off if the number of empty cells is even. If it is odd, she needs a
/// threat on one of the opponent's rows. She then takes those rows in its column, which changes the
/// number of spare cells by one, and wins there before the column is full.
///
/// The opponent never gets a cell above a threat that falls to her, since she wins there first.
struct FollowUp<L> {
    /// The starts of the lines that the opponent might complete. If there is none, the plan holds.
    hopes: L,
    /// The stones that she has or will get.
    assured: L,
    /// The cells above her threats, which stay empty.
    unreached: L,
}

impl<L: Lanes> FollowUp<L> {
    #[inline(always)]
    fn new(shape: &Shape, own: L, other: L, threats: L, is_even: bool) -> Self {
        let cells = splat::<L>(shape.cells);
        let (empty, lowest) = (cells ^ own ^ other, playable(shape, own | other));
        let later = empty ^ lowest;
        let mut answers = splat::<L>(shape.upper);
        if !is_even {
            let usable = threats & later & !answers;
            let chosen = usable & splat::<L>(0).minus(usable);
            let past_top = cells.plus(chosen) & !cells;
            let column = past_top.minus(past_top >> shape.height);
            answers = (answers ^ column) & !usable.where_zero();
        }
        let answers = answers & later;
        let unreached = above(threats & answers, empty);
        let hopes = any_within(shape, other | empty & !answers & !unreached);
        FollowUp { hopes, assured: own | answers, unreached }
    }

    /// What she scores at least, if the plan holds.
    #[inline(always)]
    fn score(&self, shape: &Shape) -> L {
        self.unreached.count().plus(splat(1)) & !any_within(shape, self.assured).where_zero()
    }
}

/// The cells on a line that lies within `room`.
#[inline(always)]
fn live_cells<L: Lanes>(shape: &Shape, room: L) -> L {
    let mut live = splat(0);
    for_directions!(shape, |step| {
        live = live | cells_of(within(room, step, shape.k), step, shape.k);
    });
    live
}

/// The key of the position in which the mover has `stones`, and the opponent's `dead` stones lie
/// on no line that he can still complete.
///
/// A dead stone takes the mover's colour unless that could open a line for her. Both players then
/// keep exactly the lines that they had, so the game is the same. So is its mirror image.
#[inline(always)]
fn key<L: Lanes>(shape: &Shape, stones: L, dead: L, filled: L) -> L {
    let empty = splat::<L>(shape.cells) ^ filled;
    let mut blocking = splat::<L>(0);
    for_directions!(shape, |step| {
        let opened = within(stones | dead | empty, step, shape.k) & meeting(empty, step, shape.k);
        blocking = blocking | cells_of(opened, step, shape.k);
    });
    let key = stones | dead & !blocking | filled.plus(splat(shape.bottom));
    key.least(mirrored(shape, key))
}
