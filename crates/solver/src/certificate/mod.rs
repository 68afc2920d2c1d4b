//! Certificates of a game's value, of three kinds. No checker here uses anything of the search.

mod blocking;
mod compact;
mod strategy;

use std::fmt;

use positional_core::file::{Certificate, Subject};
use positional_core::internal::Inferred;
use positional_core::{
    Board, Budget, Error, Game, Limits, Outcome, Play, Player, PositionalGame, Value,
};

use crate::Aim;
pub use compact::{Checked, check_game, prove};
pub use strategy::certify;

/// What explanations and checkpoints share with certificates.
pub(crate) mod internal {
    pub(crate) use super::aims;
    pub(crate) use super::blocking::{Turns, live_sets};
    pub(crate) use super::compact::check::networks::Parts;
    pub(crate) use super::compact::check::places::{Place, Places};
    pub(crate) use super::compact::check::position::{Cursor, Position};
    pub(crate) use super::compact::check::scene::Scene;
    pub(crate) use super::compact::check::steps::Numbers;
    pub(crate) use super::compact::write::advisor::{Advice, Advisor, Follower};
    pub(crate) use super::compact::write::chooser::Chooser;
    pub(crate) use super::compact::write::leaves::{self, Leaf};
    pub(crate) use super::compact::write::{links, moves, parts};
    pub(crate) use super::compact::{Rule, Task, by_width, joined};
}

/// Whether [`check_game`] takes it.
fn is_compact(certificate: &Certificate) -> bool {
    [compact::KIND, compact::joined::KIND].contains(&certificate.kind())
}

/// What the strategies must achieve to prove a value.
pub(crate) fn aims(value: Value) -> Vec<Aim> {
    match (value.score(), value.outcome().winner()) {
        (Some(payoff), _) => vec![
            Aim::Payoff(Player::One, payoff),
            Aim::Payoff(Player::Two, payoff.saturating_neg()),
        ],
        (None, Some(winner)) => vec![Aim::Win(winner)],
        (None, None) => Player::BOTH.map(Aim::NotLose).to_vec(),
    }
}

/// What a certificate was found to prove. It prints as the winner's name, or `draw`.
#[derive(Clone, Debug)]
pub struct Proved {
    value: Value,
    winner_name: String,
    play: Play,
}

impl Proved {
    /// The outcome under perfect play.
    pub fn outcome(&self) -> Outcome {
        self.value.outcome()
    }

    /// The moves that remain when the winner hurries and the loser delays, if that was proved too.
    pub fn distance(&self) -> Option<usize> {
        self.value.distance()
    }

    /// In a scoring game, the payoff to player 1.
    pub fn score(&self) -> Option<i32> {
        self.value.score()
    }

    /// The position that has this outcome.
    pub fn play(&self) -> &Play {
        &self.play
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.winner_name)
    }
}

/// Checks a certificate of [`prove`]'s or [`certify`]'s against the game that it holds.
///
/// It shares no code with the search, and uses no theorem, key or declaration of the game's.
///
/// # Errors
/// [`Error::Rejected`], with the reason, if it does not prove its claim, and [`Error::Stopped`] at a
/// limit. A certificate that does not hold its game in full needs [`check_against`].
pub fn check(certificate: &Certificate, limits: Limits) -> Result<Proved, Error> {
    let Subject::File(file) = certificate.subject() else {
        let reason = "it does not hold its game, so it must be checked against the game itself";
        return Err(Error::invalid("certificate", certificate.kind(), reason));
    };
    if is_compact(certificate) {
        return check_against(certificate, &file.game(), limits);
    }
    // A file's only restriction is a partial order, which looks at the position alone.
    strategy::replay(certificate, &file.game(), true, limits)
}

/// As [`check`], but against `game`, whatever game the certificate states. [`check_game`] takes any
/// [`Game`], and lists what it trusted.
///
/// # Errors
/// As for [`check`], or if the game is faulty.
pub fn check_against<B: Board>(
    certificate: &Certificate,
    game: &PositionalGame<B>,
    limits: Limits,
) -> Result<Proved, Error> {
    if is_compact(certificate) {
        let checked = check_game(certificate, game, limits)?;
        let (value, winner_name) = (checked.value(), checked.to_string());
        return Ok(Proved {
            value,
            winner_name,
            play: game.after(checked.moves().iter().copied())?,
        });
    }
    let is_free = Player::BOTH.iter().all(|&player| game.restriction_on(player).is_none());
    strategy::replay(certificate, game, is_free, limits)
}

/// `certificate`, which was written for a restriction that is given as code. It states the game under
/// the order that the restriction seems to be, if it is a proof there too.
fn standing_alone(
    certificate: Certificate,
    inferred: Option<Inferred>,
    budget: &Budget,
) -> Certificate {
    let Some(Inferred { file, .. }) = inferred else { return certificate };
    let stated = certificate.about(Subject::File(Box::new(file)));
    if check(&stated, budget.rest()).is_ok() { stated } else { stated.about(Subject::Unstated) }
}
