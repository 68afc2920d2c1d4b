//! A game of any family, behind one type.

pub(crate) mod board;
mod compare;
pub(crate) mod guidance;
pub(crate) mod lattice;
pub(crate) mod strategy;
pub(crate) mod swap;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use positional_core::file::{Subject, Summary, check_outputs};
use positional_core::internal::{Settings, parse_player};
use positional_core::{Error, Game, KeyBuf, Notation, Player, Swap, quoted};
use positional_graphs::Graph;
use positional_partizan::{
    DeletionContraction, Geography, NormalPlay, Side, TotalConversion, Tumbleweeds,
};

use board::Positional;
use guidance::Guidance;
use swap::SwapRule;

/// A game of any family, whose moves are given by name.
pub struct NamedGame {
    pub(crate) kind: Kind,
    /// How a journal states the game, and a certificate if no file can hold it.
    pub(crate) subject: Subject,
    /// How a certificate states it instead, where `subject` is too little to rebuild it from.
    pub(crate) in_full: Option<Subject>,
    /// In a record of a game, the person who holds each colour.
    pub(crate) persons: Option<[&'static str; 2]>,
    /// The file that it came from, and what was read.
    pub(crate) source: Option<(PathBuf, Summary)>,
    /// What a file of replies depends on beyond the subject, such as the names of a graph's vertices.
    pub(crate) identity: Option<String>,
    /// The graph whose vertices are the board, if the board does not know it.
    pub(crate) graph: Option<Graph>,
    pub(crate) guidance: Guidance,
}

pub(crate) enum Kind {
    Positional(Box<Positional>),
    Swapped(Box<Swap<Positional>>, SwapRule),
    NormalPlay(Box<AnyNormalPlay>),
}

/// Each of these has states and moves of its own type.
pub(crate) enum AnyNormalPlay {
    DeletionContraction(NormalPlay<DeletionContraction>),
    Tumbleweeds(NormalPlay<Tumbleweeds>),
    TotalConversion(NormalPlay<TotalConversion>),
    Geography(NormalPlay<Geography>),
}

/// Evaluates an expression on whichever game a `Box<AnyNormalPlay>` holds.
macro_rules! each_normal_play {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any.as_ref() {
            $crate::game::AnyNormalPlay::DeletionContraction($game) => $body,
            $crate::game::AnyNormalPlay::Tumbleweeds($game) => $body,
            $crate::game::AnyNormalPlay::TotalConversion($game) => $body,
            $crate::game::AnyNormalPlay::Geography($game) => $body,
        }
    };
}

/// The same for a [`NamedGame`]. The expression can rely on [`Notation`](positional_core::Notation).
macro_rules! each_game {
    ($named:expr, |$game:ident| $body:expr) => {
        match &$named.kind {
            $crate::game::Kind::Positional($game) => {
                let $game = $game.as_ref();
                $body
            }
            $crate::game::Kind::Swapped($game, _) => {
                let $game = $game.as_ref();
                $body
            }
            $crate::game::Kind::NormalPlay(any) => {
                $crate::game::each_normal_play!(any, |$game| $body)
            }
        }
    };
}
pub(crate) use each_game;
pub(crate) use each_normal_play;

/// The refusal of a `request` that only games of another `kind` can answer.
pub(crate) fn only_for(kind: &str, request: &str) -> Error {
    Error::invalid("request", request, format!("it applies only to {kind} games"))
}

/// A 128-bit hash of `text`, in hexadecimal.
pub(crate) fn hash_of(text: &str) -> String {
    let mut content = KeyBuf::new();
    let (words, rest) = text.as_bytes()[..text.len().min(1 << 28)].as_chunks();
    words.iter().for_each(|&word| content.push_bits(u64::from_le_bytes(word), 64));
    rest.iter().for_each(|&byte| content.push_bits(byte.into(), 8));
    format!("{:032x}", content.hashed())
}

impl NamedGame {
    pub(crate) fn of(kind: Kind) -> Self {
        NamedGame {
            kind,
            subject: Subject::Unstated,
            in_full: None,
            persons: None,
            source: None,
            identity: None,
            graph: None,
            guidance: Guidance::default(),
        }
    }

    pub(crate) fn read_from(self, path: &Path, summary: Summary) -> Self {
        NamedGame { source: Some((path.to_owned(), summary)), ..self }
    }

    /// What was read, if the game came from a file.
    pub fn summary(&self) -> Option<Summary> {
        self.source.as_ref().map(|&(_, summary)| summary)
    }

    /// [`check_outputs`], with the game's own file and its guide's among the inputs. Each method that writes a file
    /// calls it first.
    ///
    /// # Errors
    /// As for [`check_outputs`].
    pub fn check_outputs(&self, inputs: &[&Path], outputs: &[&Path]) -> Result<(), Error> {
        let own = self.source.iter().map(|(path, _)| path.as_path()).chain(self.guidance.file());
        check_outputs(&Vec::from_iter(own.chain(inputs.iter().copied())), outputs)
    }

    /// `moves` as a list. If it is no list of legal moves, but the name of one, that is put in quotes.
    pub fn move_list<'a>(&self, moves: &'a str) -> Cow<'a, str> {
        match quoted(moves) {
            Cow::Owned(one) if !moves.is_empty() && self.allows(&one) && !self.allows(moves) => {
                one.into()
            }
            _ => moves.into(),
        }
    }

    pub(crate) fn allows(&self, moves: &str) -> bool {
        each_game!(self, |game| game.position(moves).is_ok())
    }

    /// The positional game, for a `request` that needs one with no swap rule.
    pub(crate) fn positional(&self, request: &str) -> Result<&Positional, Error> {
        match &self.kind {
            Kind::Positional(game) => Ok(game),
            Kind::Swapped(_, rule) => Err(rule.refused(
                "it is only for `solve`, `check`, `explain`, `play`, `draw`, `split`, `join`, `round` and `work`",
            )),
            Kind::NormalPlay(_) => Err(only_for("positional", request)),
        }
    }

    pub(crate) fn player_names(&self) -> [&'static str; 2] {
        each_game!(self, |game| Player::BOTH.map(|player| game.player_name(player)))
    }

    pub(crate) fn parse_player(&self, name: &str) -> Result<Player, Error> {
        match &self.kind {
            Kind::Positional(game) => game.rules().parse_player(name),
            Kind::Swapped(..) => parse_player(name, &[self.player_names()]),
            Kind::NormalPlay(_) => name.parse::<Side>().map(Player::from),
        }
    }

    /// The game's name and its options, as journals record them.
    pub(crate) fn settings(&self) -> Settings {
        let (name, given) = match &self.subject {
            Subject::Named(name, given) => (&name[..], &given[..]),
            _ => Default::default(),
        };
        let written = |(option, value): &(String, String)| {
            format!("{option}={}", value.trim().to_lowercase())
        };
        let mut options = Vec::from_iter(given.iter().map(written));
        options.sort();
        [("game".to_owned(), name.to_owned()), ("options".to_owned(), options.join(" "))].into()
    }
}

impl fmt::Debug for NamedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedGame").finish_non_exhaustive()
    }
}
