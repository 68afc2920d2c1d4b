use std::fmt;
use std::str::FromStr;

use positional_core::internal::parse_player;
use positional_core::{Error, Player};

/// One of the two players of a partizan game. Left is [`Player::One`], whoever starts.
///
/// ```
/// use positional_partizan::Side;
///
/// assert_eq!("Right".parse::<Side>()?.opponent(), Side::Left);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Blue, whom positive values favour.
    Left,
    /// Red, whom negative values favour.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Side {
        Side::BOTH[1 - self.index()]
    }

    /// `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["left", "right"][self.index()]
    }

    /// Blue for Left, and red for Right.
    #[inline]
    pub const fn colour(self) -> Colour {
        [Colour::Blue, Colour::Red][self.index()]
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl From<Side> for Player {
    #[inline]
    fn from(side: Side) -> Player {
        Player::BOTH[side.index()]
    }
}

impl From<Player> for Side {
    #[inline]
    fn from(player: Player) -> Side {
        Side::BOTH[player.index()]
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_player(text, &[["left", "right"], ["l", "r"], ["blue", "red"]]).map(Side::from)
    }
}

/// Whose an edge or a vertex is. As text: the name or its first letter, in any letter case.
///
/// ```
/// use positional_partizan::{Colour, Side};
///
/// assert!("Green".parse::<Colour>()?.serves(Side::Right));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Left's.
    Blue,
    /// Right's.
    Red,
    /// Either player's.
    Green,
}

impl Colour {
    /// Whether `side` may use what has this colour.
    #[inline]
    pub fn serves(self, side: Side) -> bool {
        self != side.opponent().colour()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blue", "red", "green"][*self as usize])
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.trim().to_lowercase() {
            "blue" | "b" => Ok(Colour::Blue),
            "red" | "r" => Ok(Colour::Red),
            "green" | "g" => Ok(Colour::Green),
            _ => Err(Error::invalid("colour", text, "choose blue, red or green")),
        }
    }
}
