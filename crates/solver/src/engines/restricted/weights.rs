//! The weights that order moves. They change only the speed.

use positional_core::engine::Weight;
use positional_core::internal::Bits;

use super::fitted;

/// Sets are told apart by the vertices that they lack, from 1 to this many or more.
pub(super) const SIZES: usize = 6;
/// For each side and size: a set that holds the move, one that holds a vertex that the move opens,
/// and one that follow-up would leave to its owner.
const SET_FEATURES: usize = 2 * SIZES * 3;

/// What is counted in the position after a move.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// The mover's threats.
    Threats = SET_FEATURES as isize,
    /// Those that are on offer.
    Forcing,
    /// Those that the mover had before, and that the move opens.
    Spent,
    /// Those that are not on offer, and lie above no other threat.
    Clear,
    /// Those of them that follow-up would leave to the mover.
    Promised,
    /// Those above the move.
    Above,
    /// Those directly below another.
    Stacked,
    /// The opponent's threats above the move.
    Under,
    /// The opponent's threats that are on offer.
    Conceded,
    /// The replies that do not lose at once.
    Replies,
    /// The vertices that the move opens.
    Opened,
    /// The vertices above the move.
    Depth,
    /// Whether the move is an upper vertex of follow-up.
    Upper,
    /// How many sets there were at the base through the move and above it.
    Centrality,
}

pub(super) const FEATURES: usize = Feature::Centrality as usize + 1;

/// The weights of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Role(pub(super) [i16; FEATURES]);

impl Role {
    /// How far fitting moves a weight that is near 0. Large sets are many, so theirs moves least.
    fn least_step(feature: usize) -> f64 {
        if feature < SET_FEATURES {
            [16.0, 10.0, 6.0, 4.0, 3.0, 2.0][feature / 3 % SIZES]
        } else {
            12.0
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, feature: Feature) -> i64 {
        self.0[feature as usize].into()
    }

    /// The weight of a feature, for each of `vertices`.
    #[inline(always)]
    pub(super) fn weigh<const N: usize>(&self, feature: Feature, vertices: Bits<N>) -> i64 {
        self.of(feature) * i64::from(vertices.len() as i32)
    }

    /// The weights of the mover's sets (side 0) or the opponent's that lack `size` + 1 vertices.
    #[inline(always)]
    pub(super) fn of_sets(&self, side: usize, size: usize) -> [i64; 3] {
        std::array::from_fn(|kind| self.0[(side * SIZES + size) * 3 + kind].into())
    }
}

/// The weights of the player who only has to hold, and of the one who has to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Weights(pub(super) [Role; 2]);

impl Weights {
    /// The weights that a game starts with.
    pub(super) fn fitted(is_avoidance: bool, is_ordered: bool) -> Self {
        let roles = match (is_avoidance, is_ordered) {
            (false, true) => fitted::ACHIEVEMENT_ON_ORDERS,
            (true, true) => fitted::AVOIDANCE_ON_ORDERS,
            (false, false) => fitted::ACHIEVEMENT_ON_CLOSURES,
            (true, false) => fitted::AVOIDANCE_ON_CLOSURES,
        };
        Weights(roles.map(Role))
    }

    /// The first role's weights, and then the second's.
    pub(super) fn from_values(values: &[i16]) -> Self {
        let roles = values.as_chunks().0;
        Weights([Role(roles[0]), Role(roles[1])])
    }

    /// Each weight, in that order.
    pub(super) fn each(&mut self) -> Vec<Weight<'_>> {
        let features = self.0.iter_mut().flat_map(|role| role.0.iter_mut().enumerate());
        features
            .map(|(feature, value)| Weight { value, least_step: Role::least_step(feature) })
            .collect()
    }

    #[inline(always)]
    pub(super) fn role(&self, must_win: bool) -> &Role {
        &self.0[usize::from(must_win)]
    }
}
