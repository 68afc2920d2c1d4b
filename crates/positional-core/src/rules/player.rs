use crate::Error;

/// One of the two sides.
///
/// The sides are roles, not an order of play: [`Rules::starter`](crate::Rules::starter) lets
/// either begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Maker, Avoider, or the first player of a strong or misère game. Starts by default.
    One,
    /// Breaker, Enforcer, or the second player.
    Two,
}

impl Player {
    /// Who keeps one vertex of each offer, and whose sets count.
    pub const CLIENT: Player = Player::One;
    /// Who makes the offers.
    pub const WAITER: Player = Player::Two;
    /// The side that wins by owning a set in a Maker–Breaker game.
    pub const MAKER: Player = Player::One;
    /// Maker's opponent.
    pub const BREAKER: Player = Player::Two;
    /// The side that loses by owning a set in an Avoider–Enforcer game.
    pub const AVOIDER: Player = Player::One;
    /// Avoider's opponent.
    pub const ENFORCER: Player = Player::Two;
    /// Both sides, in the order of their indices.
    pub const BOTH: [Player; 2] = [Player::One, Player::Two];

    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Player {
        match self {
            Player::One => Player::Two,
            Player::Two => Player::One,
        }
    }

    /// 0 or 1, for arrays that hold one item for each side.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// The player whom `text` stands for, in any letter case: `1`, `2`, or a name in one of the pairs.
///
/// # Errors
/// If it is none of these. The message offers the first pair.
pub fn parse_player(text: &str, pairs: &[[&str; 2]]) -> Result<Player, Error> {
    const NUMBERS: [&str; 2] = ["1", "2"];
    for pair in pairs.iter().chain([&NUMBERS]) {
        if let Some(index) = pair.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(Player::BOTH[index]);
        }
    }
    let [one, two] = pairs.first().unwrap_or(&NUMBERS);
    Err(Error::invalid("player", text, format!("expected {one} or {two}")))
}
