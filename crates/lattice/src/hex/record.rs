//! What the properties of an SGF file mean in Hex.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use positional_core::internal::{decode, excerpt, read_bytes, syntax};
use positional_core::{Error, Player, PositionalGame};

use super::Hex;
use super::replay::{Replay, letter_pair};
use super::sgf::{Entry, read_main_line, start_of_record};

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
        if let Some(refusal) = heading.other_game.take().filter(|_| !heading.names_hex) {
            return Err(refusal);
        }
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
        HexRecord::from_bytes(&read_bytes(path)?).map_err(|error| error.at(format!("{path:?}")))
    }

    /// Reads a record in the charset that its `CA` names, or else in UTF-8.
    ///
    /// # Errors
    /// As for [`HexRecord::parse`].
    pub fn from_bytes(bytes: &[u8]) -> Result<HexRecord, Error> {
        // In Shift JIS and Big5, the second byte of a letter may be that of a backslash or a bracket.
        let rough = decode(bytes);
        let label = rough.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
        let named =
            label.and_then(|(label, _)| Encoding::for_label_no_replacement(label.as_bytes()));
        let text = named.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0;
        HexRecord::parse(&text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Whether a line of `text` starts as a record does.
    #[doc(hidden)]
    pub fn is_in(text: &str) -> bool {
        text.contains(';') && text.lines().any(|line| start_of_record(line.trim_start()) == Some(0))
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
    /// The first sign of another game, which only `GM[11]` outweighs.
    other_game: Option<Error>,
    /// The colour that swapped.
    swapper: Option<String>,
    /// Whether the colour that swapped also made the next move.
    pub(super) swapper_moves_again: Option<bool>,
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
                let is_first = self.opens_as_little_golem.is_none();
                let has_letters = letter_pair(value).is_some();
                self.opens_as_little_golem.get_or_insert(colour == "W" && has_letters);
                // With no `GM`, SGF means Go, whose moves are two letters and begin with Black's.
                if is_first && colour == "B" && has_letters {
                    self.suspect(entry);
                }
                if let Some(swapper) = &self.swapper {
                    self.swapper_moves_again.get_or_insert(swapper == colour);
                } else if value.to_ascii_lowercase().starts_with("swap") {
                    self.swapper = Some(colour.to_owned());
                }
            }
            // Komi, a handicap, territory and a rule set.
            "KM" | "HA" | "TB" | "TW" | "RU" => self.suspect(entry),
            "EV" if names_another_game(value) => self.suspect(entry),
            _ => {}
        }
        Ok(())
    }

    fn suspect(&mut self, entry: &Entry<'_>) {
        let property = format!("{}[{}]", excerpt(entry.name), excerpt(entry.value));
        let problem =
            "suggests Go or another game, and no GM says otherwise; if this is Hex, add GM[11]";
        self.other_game
            .get_or_insert_with(|| syntax(entry.line, format!("{property:?} {problem}")));
    }

    pub(super) fn is_little_golem(&self) -> bool {
        !self.names_hex && self.opens_as_little_golem == Some(true)
    }
}

/// Little Golem's events start with the game's name, as in `hex.ch.12.1.1` and `go9.cup.3.1`.
fn names_another_game(event: &str) -> bool {
    const GAMES: [&str; 9] =
        ["go", "reversi", "twixt", "havannah", "gomoku", "connect", "amazons", "four", "dots"];
    let first = event.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    event.contains('.') && GAMES.contains(&&*first.to_ascii_lowercase())
}

/// Up to version 0.9, HexGui wrote `swap-pieces` where it meant `swap-sides`.
fn is_old_hexgui(program: &str) -> bool {
    let version = program.to_ascii_lowercase();
    version
        .strip_prefix("hexgui:0.")
        .is_some_and(|minor| minor.chars().take_while(char::is_ascii_digit).count() == 1)
}
