use positional_core::engine::Score;

const AT_LEAST: u32 = 1;
const AT_MOST: u32 = 2;
const WORK_SHIFT: u32 = 2;
const WORK_MASK: u32 = 31 << WORK_SHIFT;
/// The bits below the score.
pub(super) const SCORE_SHIFT: u32 = 7;

/// What is known of a node: a score, whether it bounds the node from below, above or both, and the
/// logarithm of the nodes that it cost. The score is in the high bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry(pub(super) u32);

impl Entry {
    pub(super) const EMPTY: Entry = Entry(0);

    /// The result of a search against `target`.
    #[inline(always)]
    pub(crate) fn new(score: Score, target: Score, nodes: u64) -> Self {
        let bound = if score >= target { AT_LEAST } else { AT_MOST };
        let work = (u64::BITS - nodes.leading_zeros()).min(31);
        // A score too large to hold would wrap, so nothing is claimed of it.
        let fits = (score << SCORE_SHIFT) >> SCORE_SHIFT == score;
        Entry((score as u32) << SCORE_SHIFT | work << WORK_SHIFT | if fits { bound } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn score(self) -> Score {
        self.0 as Score >> SCORE_SHIFT
    }

    /// Whether the node scores at least `target`, by this entry.
    #[inline(always)]
    pub(crate) fn reaches(self, target: Score) -> bool {
        (self.0 & AT_LEAST != 0) & (self.score() >= target)
    }

    /// Whether the node scores less than `target`, by this entry.
    #[inline(always)]
    pub(crate) fn misses(self, target: Score) -> bool {
        (self.0 & AT_MOST != 0) & (self.score() < target)
    }

    #[inline(always)]
    pub(crate) fn settles(self, target: Score) -> bool {
        self.reaches(target) | self.misses(target)
    }

    #[inline(always)]
    pub(crate) fn is_lower_bound(self) -> bool {
        self.0 & AT_LEAST != 0
    }

    /// The entry for the other player.
    #[inline(always)]
    pub(crate) fn negated(self) -> Self {
        let bounds = (self.0 & AT_LEAST) << 1 | (self.0 & AT_MOST) >> 1;
        Entry((-self.score() as u32) << SCORE_SHIFT | self.work() | bounds)
    }

    /// Orders entries by how much it would cost to lose them.
    #[inline(always)]
    pub(super) fn work(self) -> u32 {
        self.0 & WORK_MASK
    }

    /// This entry, in place of an older one for the same node.
    #[inline(always)]
    pub(super) fn replacing(self, old: Entry) -> Self {
        let kept = if old.score() == self.score() { old.0 & (AT_LEAST | AT_MOST) } else { 0 };
        Entry(self.0 & !WORK_MASK | self.work().max(old.work()) | kept)
    }

    /// The entry as if it had cost an eighth of the work.
    pub(super) fn aged(self) -> Self {
        Entry(self.0 & !WORK_MASK | self.work().saturating_sub(3 << WORK_SHIFT))
    }
}
