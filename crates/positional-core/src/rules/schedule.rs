use std::fmt;
use std::str::FromStr;

use crate::{Error, Player};

/// A run of claims by one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(crate) player: Player,
    pub(crate) claims: u32,
}

impl Turn {
    /// More claims than any board has vertices.
    const ENDLESS: u32 = u32::MAX;

    /// Whose turn it is.
    pub fn player(self) -> Player {
        self.player
    }

    /// How many vertices it claims, if that many are available. An endless turn has `u32::MAX`.
    pub fn claims(self) -> u32 {
        self.claims
    }

    /// Whether the turn goes on for as long as its player can claim, as in the schedule `12(1)`.
    #[inline]
    pub fn is_endless(self) -> bool {
        self.claims == Self::ENDLESS
    }
}

/// Any order of single claims: an opening, then a cycle that repeats for ever. With an empty cycle
/// the game ends after the opening, as on a full board. A cycle that holds one player alone is one
/// [endless](Turn::is_endless) turn.
///
/// As text, each claim is the digit of its player and the cycle stands in parentheses. The schedule
/// with no claim is `none`.
///
/// ```
/// use positional_core::{Player::{One, Two}, Schedule};
///
/// let connect6 = Schedule::new([One], [Two, Two, One, One]);
/// assert_eq!(connect6, "1(2211)".parse()?);
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Schedule {
    /// The players alternate throughout. An endless turn is the opening's last, with no cycle.
    pub(crate) opening: Vec<Turn>,
    pub(crate) cycle: Vec<Turn>,
}

impl Schedule {
    /// The schedule with these claims. Consecutive claims of one player form one turn.
    pub fn new(
        opening: impl IntoIterator<Item = Player>,
        cycle: impl IntoIterator<Item = Player>,
    ) -> Self {
        let (mut opening, mut cycle) = (turns_of(opening), turns_of(cycle));
        if let &[only] = cycle.as_slice() {
            append(&mut opening, Turn { claims: Turn::ENDLESS, ..only });
            cycle.clear();
        } else if let &[first, .., last] = cycle.as_slice() {
            if first.player == last.player {
                // One turn straddles the end of the cycle, so the cycle starts after it instead.
                append(&mut opening, cycle.remove(0));
                append(&mut cycle, first);
            } else if opening.last().is_some_and(|turn| turn.player == first.player) {
                append(&mut opening, first);
                cycle.rotate_left(1);
            }
        }
        Schedule { opening, cycle }
    }

    pub(crate) fn alternating(starter: Player, bias: [u32; 2]) -> Self {
        let turn = |player: Player| Turn { player, claims: bias[player.index()] };
        Schedule { opening: Vec::new(), cycle: vec![turn(starter), turn(starter.opponent())] }
    }

    #[inline]
    pub(crate) fn turn(&self, index: u64) -> Option<Turn> {
        match index.checked_sub(self.opening.len() as u64) {
            None => Some(self.opening[index as usize]),
            Some(past) => Some(self.cycle[past.checked_rem(self.cycle.len() as u64)? as usize]),
        }
    }

    /// The turns that are written out, and those that repeat. An endless turn is among the latter.
    pub(crate) fn written_and_repeated(&self) -> (&[Turn], &[Turn]) {
        match self.opening.split_last() {
            Some((last, before)) if last.is_endless() => (before, std::slice::from_ref(last)),
            _ => (&self.opening, &self.cycle),
        }
    }

    /// The index of `player`'s turn number `nth`, counted from 0.
    pub(crate) fn nth_turn_of(&self, player: Player, nth: u64) -> Option<u64> {
        let own = |turns: &[Turn]| -> Vec<u64> {
            (0..).zip(turns).filter(|(_, turn)| turn.player == player).map(|(at, _)| at).collect()
        };
        let (early, late) = (own(&self.opening), own(&self.cycle));
        let Some(past) = nth.checked_sub(early.len() as u64) else {
            return Some(early[nth as usize]);
        };
        let laps = past.checked_div(late.len() as u64)?;
        let offset = late[(past % late.len() as u64) as usize];
        Some(self.opening.len() as u64 + laps * self.cycle.len() as u64 + offset)
    }

    /// Drops the turns before `player`'s first.
    pub(crate) fn start_with(&mut self, player: Player) {
        let Some(first) = self.nth_turn_of(player, 0) else { return };
        let from_opening = (first as usize).min(self.opening.len());
        self.opening.drain(..from_opening);
        self.cycle.rotate_left(first as usize - from_opening);
    }
}

fn append(turns: &mut Vec<Turn>, next: Turn) {
    match turns.last_mut() {
        Some(last) if last.player == next.player => {
            last.claims = last.claims.saturating_add(next.claims);
        }
        _ => turns.push(next),
    }
}

fn turns_of(claims: impl IntoIterator<Item = Player>) -> Vec<Turn> {
    let mut turns = Vec::new();
    claims.into_iter().for_each(|player| append(&mut turns, Turn { player, claims: 1 }));
    turns
}

/// The text of the empty schedule. Empty text is more likely a slip, such as an unset variable.
const NO_CLAIMS: &str = "none";

impl FromStr for Schedule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case(NO_CLAIMS) {
            return Ok(Schedule::new([], []));
        }
        let refusal = || {
            let form = "write 1 or 2 for each claim, and what repeats in parentheses: 1(2211)";
            Error::invalid("schedule", text, form)
        };
        let (opening, cycle) = match text.split_once('(') {
            Some((opening, rest)) => (opening, rest.trim().strip_suffix(')').ok_or_else(refusal)?),
            None => (text, ""),
        };
        let claims = |part: &str| -> Result<Vec<Player>, Error> {
            let digits = part.chars().filter(|&c| !c.is_whitespace() && c != ',');
            let player = |digit| match digit {
                '1' => Ok(Player::One),
                '2' => Ok(Player::Two),
                _ => Err(refusal()),
            };
            digits.map(player).collect()
        };
        let (opening, cycle) = (claims(opening)?, claims(cycle)?);
        if opening.is_empty() && cycle.is_empty() {
            let reason = format!("it has no claim; if nobody is to move, write {NO_CLAIMS}");
            return Err(Error::invalid("schedule", text, reason));
        }
        if cycle.is_empty() && text.contains('(') {
            let reason = "its parentheses are empty; if nothing repeats, leave them out";
            return Err(Error::invalid("schedule", text, reason));
        }
        Ok(Schedule::new(opening, cycle))
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |turns: &[Turn]| -> String {
            let length = |turn: &Turn| if turn.is_endless() { 1 } else { turn.claims as usize };
            let run = |turn: &Turn| ["1", "2"][turn.player.index()].repeat(length(turn));
            turns.iter().map(run).collect()
        };
        match self.written_and_repeated() {
            ([], []) => f.write_str(NO_CLAIMS),
            (written, []) => f.write_str(&digits(written)),
            (written, repeated) => write!(f, "{}({})", digits(written), digits(repeated)),
        }
    }
}

/// The Rust that rebuilds it.
impl std::fmt::Debug for Schedule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{self}\".parse()?")
    }
}
