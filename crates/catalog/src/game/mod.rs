//! A game of any family, behind one type.

pub(crate) mod board;
pub(crate) mod lattice;
pub(crate) mod strategy;
pub(crate) mod swap;

use std::fmt;

use positional_core::file::Subject;
use positional_core::internal::{Settings, parse_player};
use positional_core::{Error, Game, Player, Swap};
use positional_partizan::{
    DeletionContraction, Geography, NormalPlay, Side, TotalConversion, Tumbleweeds,
};

use board::Positional;
use swap::SwapRule;

/// A game of any family, whose moves are given by name.
pub struct NamedGame {
    pub(crate) kind: Kind,
    /// How a certificate states the game, if no file can hold it.
    pub(crate) subject: Subject,
    /// In a record of a game, the person who holds each colour.
    pub(crate) persons: Option<[&'static str; 2]>,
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

impl NamedGame {
    pub(crate) fn of(kind: Kind) -> Self {
        NamedGame { kind, subject: Subject::Unstated, persons: None }
    }

    /// The positional game, for a `request` that needs one with no swap rule.
    pub(crate) fn positional(&self, request: &str) -> Result<&Positional, Error> {
        match &self.kind {
            Kind::Positional(game) => Ok(game),
            Kind::Swapped(_, rule) => Err(rule.refused(
                "it is only for `play`, `draw`, `split`, `join`, and `solve` with no certificate",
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
