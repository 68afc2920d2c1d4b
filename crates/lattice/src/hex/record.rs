//! What the properties of an SGF file mean in Hex.

use std::path::Path;

use positional_core::internal::{excerpt, syntax};
use positional_core::{Error, Player, PositionalGame};

use super::Hex;
use super::replay::{Replay, letter_pair};
use super::sgf::{Entry, read_main_line};

/// The position at the end of the main line of a Hex game in SGF, as HexGui and Little Golem save it.
///
/// Black is [`Player::One`], and joins top and bottom. Little Golem writes that side's moves as `W`.
///
/// ```
/// use positional_core::Player;
/// use positional_lattice::HexRecord;
///
/// let record = HexRecord::parse("(;FF[4]GM[11]SZ[5];B[c3];W[swap-sides];W[b2])")?;
/// assert_eq!(record.game().rules().first_mover(), Player::One);
/// assert_eq!(record.person(Player::One), "second");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HexRecord {
    pub(super) game: PositionalGame<Hex>,
    pub(super) first_persons_colour: Player,
}

impl HexRecord {
    /// Reads a record from text.
    ///
    /// # Errors
    /// Names the line on which the syntax is broken, the game is not Hex, or a move is illegal.
    pub fn parse(text: &str) -> Result<HexRecord, Error> {
        // The size may follow the stones in the first node, so the heading is read beforehand.
        let mut heading = Heading::default();
        read_main_line(text, |entry| {
            heading.accept(&entry).map_err(|error| on_line(&entry, error))
        })?;
        let (width, height) = heading.size.unwrap_or((11, 11));
        let mut replay = Replay::new(Hex::new(width, height)?, &heading);
        read_main_line(text, |entry| {
            replay.accept(&entry).map_err(|error| on_line(&entry, error))
        })?;
        replay.finish()
    }

    /// Reads a record from a file.
    ///
    /// # Errors
    /// As for [`HexRecord::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<HexRecord, Error> {
        let path = path.as_ref();
        HexRecord::parse(&positional_core::internal::read_text(path)?)
            .map_err(|error| error.at(format!("{path:?}")))
    }

    /// The rest of the game. Its players are called `black` and `white`, the stones so far are its
    /// initial configuration, and its starter is the colour to move.
    pub fn game(&self) -> &PositionalGame<Hex> {
        &self.game
    }

    /// Which person holds a colour in the end: `first`, who made the first move, or `second`.
    pub fn person(&self, colour: Player) -> &'static str {
        if colour == self.first_persons_colour { "first" } else { "second" }
    }
}

fn on_line(entry: &Entry<'_>, error: Error) -> Error {
    syntax(entry.line, format!("{}: {error}", excerpt(entry.name)))
}

#[derive(Default)]
pub(super) struct Heading {
    size: Option<(usize, usize)>,
    names_hex: bool,
    pub(super) is_old_hexgui: bool,
    /// Whether the first move is `W` and two letters.
    opens_as_little_golem: Option<bool>,
}

impl Heading {
    fn accept(&mut self, entry: &Entry<'_>) -> Result<(), Error> {
        let value = entry.value;
        let refuse = |what, reason| Err(Error::invalid(what, excerpt(value), reason));
        match &*entry.identifier() {
            "AP" => self.is_old_hexgui = is_old_hexgui(value),
            "GM" if value != "11" => return refuse("game", "Hex is GM[11]"),
            "GM" => self.names_hex = true,
            "SZ" if self.size.is_some() => return refuse("size", "it is given twice"),
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
                    return refuse("size", "give a number, or columns:rows");
                };
                Hex::new(width, height)?;
                self.size = Some((width, height));
            }
            colour @ ("B" | "W") => {
                self.opens_as_little_golem
                    .get_or_insert(colour == "W" && letter_pair(value).is_some());
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_little_golem(&self) -> bool {
        !self.names_hex && self.opens_as_little_golem == Some(true)
    }
}

/// Up to version 0.9, HexGui wrote `swap-pieces` where it meant `swap-sides`.
fn is_old_hexgui(program: &str) -> bool {
    let version = program.to_ascii_lowercase();
    version
        .strip_prefix("hexgui:0.")
        .is_some_and(|minor| minor.chars().take_while(char::is_ascii_digit).count() == 1)
}
