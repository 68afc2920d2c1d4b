//! Games in files, in any [`Format`], and the [`Certificate`]s that prove their values.
//!
//! ```
//! use positional_core::file::GameFile;
//!
//! let text = r#"{"version": 1, "vertices": ["a", "b"], "sets": [["a"]], "after": {"a": ["b"]}}"#;
//! let file = GameFile::from_json(text)?;
//! assert_eq!(GameFile::from_json(&file.to_json())?.to_json(), file.to_json());
//! let game = file.game();
//! # Ok::<(), positional_core::Error>(())
//! ```

mod certificate;
mod compare;
mod export;
mod format;
mod hif;
mod json;
pub(crate) mod json_syntax;
pub(crate) mod lines;
pub(crate) mod pg;
mod reading;
mod text;

use std::path::Path;

use crate::error::within_limit;
use crate::internal::disk::{self, MAX_FILE_BYTES, write_atomically};
pub use certificate::{Certificate, Subject};
pub use format::Format;
pub(crate) use reading::Hint;
pub use reading::{Reading, Summary};

pub use crate::internal::outputs::check_outputs;

use crate::{
    After, Board, Configuration, Convention, Error, Game, Hypergraph, Outcome, PerPlayer, Player,
    PositionalGame, Rules, Vertex,
};

/// A game that a file can hold: listed sets, rules, an initial configuration, first moves and a
/// partial order.
#[derive(Clone, Debug)]
pub struct GameFile {
    unrestricted: PositionalGame<PerPlayer>,
    after: Option<After>,
}

impl GameFile {
    /// The game in which both players have the same sets.
    pub fn new(sets: Hypergraph, rules: Rules) -> Self {
        GameFile { unrestricted: PositionalGame::new(PerPlayer::shared(sets), rules), after: None }
    }

    /// Gives [`Player::Two`] other sets on the same vertices.
    ///
    /// # Errors
    /// If the number of vertices differs.
    pub fn with_opponent_sets(self, sets: Hypergraph) -> Result<Self, Error> {
        let board = PerPlayer::new(self.sets(Player::One).clone(), sets)?;
        let game = PositionalGame::new(board, self.unrestricted.rules().clone());
        let unrestricted = game.with_configuration(self.unrestricted.configuration().clone())?;
        let first_moves = first_moves(&self.unrestricted);
        first_moves.into_iter().try_fold(GameFile { unrestricted, ..self }, Self::with_first_moves)
    }

    /// Allows only `vertices` as the game's first claim.
    ///
    /// # Errors
    /// If a vertex is off the board.
    pub fn with_first_moves(
        self,
        vertices: impl IntoIterator<Item: Into<Vertex>>,
    ) -> Result<Self, Error> {
        Ok(GameFile { unrestricted: self.unrestricted.with_first_moves(vertices)?, ..self })
    }

    /// Sets the initial configuration.
    ///
    /// # Errors
    /// As for [`PositionalGame::with_configuration`].
    pub fn with_configuration(self, configuration: Configuration) -> Result<Self, Error> {
        Ok(GameFile { unrestricted: self.unrestricted.with_configuration(configuration)?, ..self })
    }

    /// Restricts the moves to a partial order.
    ///
    /// # Errors
    /// If the order was made for another board.
    pub fn with_after(self, after: After) -> Result<Self, Error> {
        crate::Restriction::check_size(&after, self.unrestricted.board().vertex_count())?;
        Ok(GameFile { after: Some(after), ..self })
    }

    /// The game, ready to play or solve.
    pub fn game(&self) -> PositionalGame<PerPlayer> {
        let game = self.unrestricted.clone();
        match &self.after {
            Some(after) => game.restrict(after.clone()),
            None => game,
        }
    }

    /// Reads `text` in `format`, in linear time. The game is Maker–Breaker unless the text says
    /// otherwise.
    ///
    /// ```
    /// use positional_core::file::{Format, GameFile};
    ///
    /// let file = GameFile::parse("{a, b}\n{a, c}", Format::Text)?;
    /// assert!(file.to_text(Format::Pg)?.ends_with("#blackwins\na b\na c\n"));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Names the word at fault and where it stands. Text with two readings is refused.
    pub fn parse(text: &str, format: Format) -> Result<Self, Error> {
        match format {
            Format::Json => Self::from_json(text),
            Format::Hif => hif::read(text),
            Format::Pg => pg::read(text),
            Format::Text => Ok(text::read(text, "", Reading::default())?.0),
        }
    }

    /// Reads `text` in the format that its content shows, and says what was read.
    ///
    /// # Errors
    /// As for [`GameFile::parse`], but `reading` picks among the readings of a list.
    pub fn parse_with(text: &str, reading: Reading) -> Result<(Self, Summary), Error> {
        Self::from_bytes(text.as_bytes(), Path::new(""), reading)
    }

    /// The game in the `bytes` of the file at `path`.
    #[doc(hidden)]
    pub fn from_bytes(
        bytes: &[u8],
        path: &Path,
        reading: Reading,
    ) -> Result<(Self, Summary), Error> {
        let text = disk::decode_intact(bytes)?;
        let format = Format::detect(path, &text)?;
        if format == Format::Text {
            return text::read(&text, &disk::extension(path), reading);
        }
        let file = Self::parse(&text, format)?;
        let sets = file.sets(Player::One);
        let summary = Summary::of_sets(format.name(), sets.vertex_count(), sets.set_count());
        Ok((file, summary))
    }

    /// The game in `format`.
    ///
    /// # Errors
    /// Names a part of the game that the format cannot hold. JSON and HIF hold all, up to the 256 MiB
    /// that a file may have.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        within_limit(
            "the size in bytes of the game's file",
            self.least_bytes(format),
            MAX_FILE_BYTES,
        )?;
        match format {
            Format::Json => Ok(self.to_json()),
            Format::Hif => Ok(hif::write(self)),
            Format::Pg => pg::write(self),
            Format::Text => text::write(self),
        }
    }

    /// A lower bound on the size of the game in `format`, which is quick to find.
    #[doc(hidden)]
    pub fn least_bytes(&self, format: Format) -> usize {
        let sets = self.sets(Player::One);
        let around_each = match format {
            Format::Json => r#""","#.len(),
            Format::Hif => r#"{"edge":0,"node":""},"#.len(),
            Format::Pg | Format::Text => " ".len(),
        };
        let lengths = Vec::from_iter(sets.vertices().map(|vertex| sets.vertex_name(vertex).len()));
        sets.sets().flatten().map(|vertex| lengths[vertex.index()] + around_each).sum()
    }

    /// Reads a game file, in the format that its content and its extension show. `-` is standard input.
    ///
    /// # Errors
    /// Names the file, and what is wrong in it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::read_with(path, Reading::default())?.0)
    }

    /// As [`GameFile::read`], and says what was read. `reading` picks among the readings of a list.
    ///
    /// # Errors
    /// As for [`GameFile::read`].
    pub fn read_with(path: impl AsRef<Path>, reading: Reading) -> Result<(Self, Summary), Error> {
        let path = path.as_ref();
        let read = Self::from_bytes(&disk::read_bytes(path)?, path, reading);
        read.map_err(|error| error.at(format!("{path:?}")))
    }

    /// Writes a game file, atomically, in the format that its extension stands for.
    ///
    /// # Errors
    /// As for [`Format::of_path`] and [`GameFile::write_as`].
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write_as(&path, Format::of_path(&path)?)
    }

    /// Writes a game file in `format`, atomically.
    ///
    /// # Errors
    /// If the format cannot hold the game, or the file cannot be written. An earlier file of that
    /// name then stays as it was.
    pub fn write_as(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        let (path, text) = (path.as_ref(), self.to_text(format)?);
        let end = disk::extension(path);
        // Only a list has no mark of its own, so another format's extension would mislead.
        let is_misnamed = match format {
            _ if end.ends_with("sgf") => true,
            Format::Text if end != "txt" => {
                Self::from_bytes(text.as_bytes(), path, Reading::default()).is_err()
            }
            _ => false,
        };
        if is_misnamed {
            let reason = format!("a file of this name would not be read back as {format}");
            return Err(Error::invalid("file name", path.display(), reason));
        }
        write_atomically(path, text.as_bytes())
    }

    fn has_opponent_sets(&self) -> bool {
        !self.sets(Player::Two).has_sets_of(self.sets(Player::One))
    }

    /// Each vertex that waits, with those that it waits for.
    fn order(&self) -> impl Iterator<Item = (Vertex, &[Vertex])> {
        self.after.iter().flat_map(|after| {
            let all = self.sets(Player::One).vertices().map(|later| (later, after.earlier(later)));
            all.filter(|(_, earlier)| !earlier.is_empty())
        })
    }

    fn sets(&self, player: Player) -> &Hypergraph {
        self.unrestricted.board().family(player)
    }
}

/// Named vertices, with no winning set yet.
fn bare_board(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Hypergraph, Error> {
    Hypergraph::named(names, [[""; 0]; 0])
}

fn draw_winner(rules: &Rules) -> Option<Player> {
    // Only a convention with draws shows who gets them.
    let drawn = rules.clone().under(Convention::Strong).outcome_on_full_board();
    Player::BOTH.into_iter().find(|&player| drawn == Outcome::Win(player))
}

fn first_moves<B: Board>(game: &PositionalGame<B>) -> Option<Vec<Vertex>> {
    game.first_moves_in(&game.start()).map(<[Vertex]>::to_vec)
}
