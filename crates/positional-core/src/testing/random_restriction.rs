use std::fmt;

use crate::{Dependence, KeyBuf, Play, Player, Restriction, Vertex};

/// An arbitrary restriction that fits any board and declares its dependence truthfully. It is a list of
/// bans, so it shrinks to a few that can be read, and it prints as the Rust that rebuilds it.
///
/// ```
/// use positional_core::testing::{RandomRestriction, When};
/// use positional_core::{Game, Player, PositionalGame, Rules, Vertex, boards};
///
/// // Vertex 2 waits for vertex 0, and player 1 never gets vertex 1.
/// let bans = RandomRestriction::new([(2, vec![When::Free(0)]), (1, vec![When::Mover(Player::One)])]);
/// let game = PositionalGame::new(boards::progressions(3, 2)?, Rules::strong()).restrict(bans);
/// assert_eq!(game.legal_moves(&game.start())?, [Vertex::new(0)]);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
pub struct RandomRestriction {
    pub(super) bans: Vec<(usize, Vec<When>)>,
    pub(super) only: Option<Player>,
}

/// A condition of a ban. Vertices go by their indices, modulo the size of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum When {
    /// This vertex is free.
    Free(usize),
    /// It is not.
    Taken(usize),
    /// This player owns it.
    Owns(Player, usize),
    /// This player is to move.
    Mover(Player),
    /// It was the last claim.
    Last(usize),
    /// Both have been claimed, and in this order.
    Before(usize, usize),
}

impl When {
    fn holds(self, play: &Play) -> bool {
        let vertex = |index: usize| Vertex::new(index % play.vertex_count());
        let time = |index| play.claims().iter().position(|claim| claim.vertex() == vertex(index));
        match self {
            When::Free(index) => play.is_free(vertex(index)),
            When::Taken(index) => !play.is_free(vertex(index)),
            When::Owns(player, index) => play.owned(player).contains(vertex(index)),
            When::Mover(player) => play.mover() == player,
            When::Last(index) => play.last() == Some(vertex(index)),
            When::Before(first, second) => {
                time(first).zip(time(second)).is_some_and(|(first, second)| first < second)
            }
        }
    }
}

impl RandomRestriction {
    /// Each ban hides its vertex while all of its conditions hold.
    pub fn new(bans: impl IntoIterator<Item = (usize, Vec<When>)>) -> Self {
        RandomRestriction { bans: bans.into_iter().collect(), only: None }
    }
}

impl Restriction for RandomRestriction {
    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        let is_banned = |vertex: &Vertex| {
            let mut own =
                self.bans.iter().filter(|ban| ban.0 % play.vertex_count() == vertex.index());
            own.any(|(_, conditions)| conditions.iter().all(|condition| condition.holds(play)))
        };
        out.extend(play.free().filter(|vertex| !is_banned(vertex)));
    }

    fn binds(&self, player: Player) -> bool {
        self.only.is_none_or(|only| only == player)
    }

    fn dependence(&self) -> Dependence {
        let conditions = || self.bans.iter().flat_map(|ban| &ban.1);
        if conditions().any(|condition| matches!(condition, When::Before(..))) {
            Dependence::History
        } else if conditions().any(|condition| matches!(condition, When::Last(_))) {
            Dependence::Memory
        } else {
            Dependence::Position
        }
    }

    fn memory(&self, play: &Play, key: &mut KeyBuf) {
        if self.dependence() == Dependence::Memory {
            key.push(play.last().map_or(0, |vertex| vertex.index() as u64 + 1));
        }
    }

    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn as_rust(&self) -> Option<String> {
        Some(self.name())
    }
}

impl fmt::Debug for RandomRestriction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = |condition: &When| match condition {
            When::Owns(player, index) => format!("When::Owns(Player::{player:?}, {index})"),
            When::Mover(player) => format!("When::Mover(Player::{player:?})"),
            _ => format!("When::{condition:?}"),
        };
        let ban = |(vertex, conditions): &(usize, Vec<When>)| {
            format!("({vertex}, vec![{}])", Vec::from_iter(conditions.iter().map(spelt)).join(", "))
        };
        write!(
            f,
            "RandomRestriction::new([{}])",
            Vec::from_iter(self.bans.iter().map(ban)).join(", ")
        )?;
        self.only.map_or(Ok(()), |player| write!(f, ".only(Player::{player:?})"))
    }
}
