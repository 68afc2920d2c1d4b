//! The command `check`.

use std::fmt;
use std::path::Path;

use positional_core::file::{Certificate, Subject};
use positional_core::{Board, Error, Game, Limit, Limits, Notation, Outcome, Player};
use positional_restricted::cube;
use positional_solver::{Proved, check_against};
use serde::Serialize;

use super::colouring;
use crate::game::board::Positional;
use crate::grammar::lookup;
use crate::grammar::options::RuleOptions;
use crate::report::{Ending, Report, by_name, counted, move_list, printable, score_of};

/// The answer of `positional check`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckReport {
    valid: Option<bool>,
    #[serde(flatten)]
    statement: Option<Statement>,
    /// What a valid certificate proves, if that is not about a winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
}

/// What a valid certificate proves.
#[derive(Clone, Debug, Serialize)]
struct Statement {
    game: String,
    moves: Vec<String>,
    winner: String,
    #[serde(skip)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
}

impl CheckReport {
    /// Whether the certificate proves its claim, unless a limit left that unknown.
    pub fn valid(&self) -> Option<bool> {
        self.valid
    }

    /// The winner's name, or `draw`, if the certificate is valid.
    pub fn winner(&self) -> Option<&str> {
        self.statement.as_ref().map(|statement| &*statement.winner)
    }
}

/// Checks the certificate in a file, whatever its kind.
///
/// # Errors
/// If the file cannot be read, has an unknown version, or does not state its game. A damaged or
/// false certificate is no error: the report says what is wrong with it.
pub fn check(path: impl AsRef<Path>, limits: Limits) -> Result<CheckReport, Error> {
    let blank = CheckReport::default();
    let checked = Certificate::read(path).and_then(|certificate| {
        Ok(match certificate.kind() {
            cube::CERTIFICATE_KIND => (None, Some(colouring::checked(&certificate, limits)?)),
            _ => (Some(proved(&certificate, limits)?), None),
        })
    });
    match checked {
        Ok((statement, claim)) => Ok(CheckReport { valid: Some(true), statement, claim, ..blank }),
        Err(Error::Rejected(reason)) => {
            Ok(CheckReport { valid: Some(false), reason: Some(reason), ..blank })
        }
        Err(Error::Stopped(limit)) => Ok(CheckReport { stopped: Some(limit), ..blank }),
        Err(error) => Err(error),
    }
}

fn proved(certificate: &Certificate, limits: Limits) -> Result<Statement, Error> {
    if positional_lattice::CERTIFICATE_KINDS.contains(&certificate.kind()) {
        let game = positional_lattice::check(certificate, limits)?.to_string();
        return Ok(Statement {
            game,
            moves: Vec::new(),
            winner: "breaker".to_owned(),
            outcome: Outcome::Win(Player::BREAKER),
            score: None,
        });
    }
    match certificate.subject() {
        Subject::Named(name, options) => {
            let set = |all: RuleOptions, (option, value): &(String, String)| all.set(option, value);
            let built = options
                .iter()
                .try_fold(RuleOptions::new(), set)
                .and_then(|options| lookup::one(name, &options, false));
            let named = built.map_err(|error| Error::Rejected(format!("in the game: {error}")))?;
            let game = named.positional("certificate")?;
            let name = if let Subject::Named(stated, _) = &named.subject { stated } else { name };
            Ok(Statement::of(game, name, &check_against(certificate, game, limits)?))
        }
        Subject::File(file) => {
            let proved = positional_solver::check(certificate, limits)?;
            let game = file.game();
            Ok(Statement::of(&game.on_board(game.board().clone().into()), "a game", &proved))
        }
        _ => Err(Error::invalid(
            "certificate",
            certificate.kind(),
            "it states no game, so only a program that has the game can check it",
        )),
    }
}

impl Statement {
    fn of(game: &Positional, name: &str, proved: &Proved) -> Self {
        let vertices = game.board().vertex_count();
        let noun = if vertices == 1 { "vertex" } else { "vertices" };
        let mut parts = vec![format!("{name} with {vertices} {noun}")];
        if let Some(sets) = game.board().listed(Player::One) {
            parts.push(counted(sets.set_count() as u64, "winning set"));
        }
        parts.push(game.rules().to_string());
        if Player::BOTH.iter().any(|&player| game.restriction_on(player).is_some()) {
            parts.push("restricted moves".to_owned());
        }
        if game.first_moves_in(&game.start()).is_some() {
            parts.push("limited first moves".to_owned());
        }
        if !game.configuration().is_empty() {
            parts.push("an initial configuration".to_owned());
        }
        Statement {
            game: parts.join(", "),
            moves: proved.play().moves().map(|choice| game.move_name(choice)).collect(),
            winner: proved.to_string(),
            outcome: proved.outcome(),
            score: proved.score().map(|payoff| score_of(game.rules().scorer(), payoff)),
        }
    }
}

impl Report for CheckReport {
    fn ending(&self) -> Ending {
        if self.valid == Some(false) {
            Ending::Failed
        } else {
            Ending::unless_stopped(self.stopped)
        }
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(claim) = &self.claim {
            return write!(f, "The certificate is valid: {claim}.");
        }
        match (&self.statement, self.stopped) {
            (Some(Statement { game, moves, winner, outcome, score }), _) => {
                let result = match (score, outcome) {
                    (Some(score), _) => format!("the score is {score}"),
                    (None, Outcome::Draw) => "it is a draw".to_owned(),
                    (None, Outcome::Win(_)) => format!("{winner} wins"),
                };
                write!(
                    f,
                    "The certificate is valid: {result}.\nGame: {}\nMoves: {}",
                    printable(game),
                    move_list(moves)
                )
            }
            (None, Some(limit)) => write!(f, "Unknown: stopped by {limit}."),
            _ => write!(
                f,
                "The certificate is not valid: {}",
                printable(self.reason.as_deref().unwrap_or_default())
            ),
        }
    }
}
