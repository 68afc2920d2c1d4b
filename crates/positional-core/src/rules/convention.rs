use std::fmt;
use std::str::FromStr;

use super::player::parse_player;
#[cfg(doc)]
use crate::Vertex;
use crate::error::choose;
use crate::{Error, Outcome, Player};

/// What owning a winning set means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// The first to own a set wins. A full board is a draw.
    Strong,
    /// The first to own a set loses. A full board is a draw.
    Misere,
    /// Maker wins on owning a set. A full board is Breaker's win.
    MakerBreaker,
    /// Avoider loses on owning a set, and wins on a full board. Turns have their exact size.
    AvoiderEnforcer,
    /// The same, but a turn has at least its size: it goes on until its player plays [`Vertex::STOP`].
    AvoiderEnforcerMonotone,
    /// At bias (1, q), Waiter offers q + 1 vertices, one a move. Client keeps one, and she takes the rest.
    /// She wins once he owns a set, and he wins once fewer than q + 1 are free.
    WaiterClient,
    /// The same, but she may end an offer of at least one vertex by [`Vertex::STOP`]. He wins once he owns
    /// a set, and she wins on a full board.
    ClientWaiter,
    /// The board is filled, and the payoff is the number of listed sets that Maker owns.
    Scoring,
    /// The board is filled, and the payoff is player 1's listed sets less player 2's.
    ScoringStrong,
}

impl Convention {
    pub(crate) const NAMES: [(&str, Convention); 9] = [
        ("strong", Convention::Strong),
        ("misere", Convention::Misere),
        ("maker-breaker", Convention::MakerBreaker),
        ("avoider-enforcer", Convention::AvoiderEnforcer),
        ("avoider-enforcer-monotone", Convention::AvoiderEnforcerMonotone),
        ("waiter-client", Convention::WaiterClient),
        ("client-waiter", Convention::ClientWaiter),
        ("scoring", Convention::Scoring),
        ("scoring-strong", Convention::ScoringStrong),
    ];

    /// Whether every move claims one vertex for the mover, and the game ends with the first set.
    #[inline]
    pub fn is_classical(self) -> bool {
        matches!(
            self,
            Convention::Strong
                | Convention::Misere
                | Convention::MakerBreaker
                | Convention::AvoiderEnforcer
        )
    }

    /// Whether Waiter makes offers.
    #[inline]
    pub fn has_offers(self) -> bool {
        matches!(self, Convention::WaiterClient | Convention::ClientWaiter)
    }

    /// Whether the result is a number of sets.
    #[inline]
    pub fn is_scoring(self) -> bool {
        matches!(self, Convention::Scoring | Convention::ScoringStrong)
    }

    /// Whether the sets of `player` make any difference.
    #[inline]
    pub fn counts_sets_of(self, player: Player) -> bool {
        player == Player::One
            || matches!(self, Convention::Strong | Convention::Misere | Convention::ScoringStrong)
    }

    /// The winner once `player` owns a set, or `None` if that does not end the game.
    #[inline]
    pub fn winner_on_set(self, player: Player) -> Option<Player> {
        match self {
            Convention::Scoring | Convention::ScoringStrong => None,
            _ if !self.counts_sets_of(player) => None,
            Convention::Strong | Convention::MakerBreaker | Convention::ClientWaiter => {
                Some(player)
            }
            _ => Some(player.opponent()),
        }
    }

    /// The player whom `name` stands for: `1`, `2`, or a role of this convention such as `breaker`.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn parse_player(self, name: &str) -> Result<Player, Error> {
        parse_player(name, self.roles().as_slice())
    }

    /// The players' names, where they differ in more than the order of play.
    pub(crate) fn roles(self) -> Option<[&'static str; 2]> {
        match self {
            Convention::MakerBreaker | Convention::Scoring => Some(["maker", "breaker"]),
            Convention::WaiterClient | Convention::ClientWaiter => Some(["client", "waiter"]),
            Convention::AvoiderEnforcer | Convention::AvoiderEnforcerMonotone => {
                Some(["avoider", "enforcer"])
            }
            Convention::Strong | Convention::Misere | Convention::ScoringStrong => None,
        }
    }

    /// The outcome when the board is full and no set that counts is owned.
    pub(crate) fn outcome_on_full_board(self) -> Outcome {
        match (self.winner_on_set(Player::One), self.counts_sets_of(Player::Two)) {
            (Some(winner), false) => Outcome::Win(winner.opponent()),
            _ => Outcome::Draw,
        }
    }
}

/// What follows when a restriction offers the mover nothing although a vertex is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stuck {
    /// The game ends as on a full board.
    #[default]
    End,
    /// The player skips the rest of the turn. If both are stuck, the game ends as on a full board.
    Skip,
    /// The player loses.
    Lose,
}

impl Stuck {
    const NAMES: [(&str, Stuck); 3] =
        [("end", Stuck::End), ("skip", Stuck::Skip), ("lose", Stuck::Lose)];
}

macro_rules! named_in_text {
    ($type:ty, $what:literal) => {
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                choose($what, &text.replace(['è', 'È'], "e"), &Self::NAMES)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let found = Self::NAMES.iter().find(|(_, value)| value == self);
                f.write_str(found.ok_or(fmt::Error)?.0)
            }
        }
    };
}

named_in_text!(Convention, "convention");
named_in_text!(Stuck, "rule for a stuck player");
