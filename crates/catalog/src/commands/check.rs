//! The command `check`.

use std::fmt;
use std::path::Path;

use positional_core::file::{Certificate, Subject};
use positional_core::{Board, Error, Game, Limit, Limits, Notation, Outcome, Player, Value};
use positional_restricted::cube;
use positional_solver::{check_against, check_game};
use serde::Serialize;

use super::certify::Evidence;
use super::colouring;
use crate::game::board::Positional;
use crate::game::{Kind, NamedGame, each_game};
use crate::grammar::lookup;
use crate::grammar::options::RuleOptions;
use crate::report::{
    Ending, Report, UNREFEREED, by_name, counted, move_list, percolation_winner, printable,
    score_of,
};
use positional_lattice::EXAMINED_KINDS;

/// The answer of `positional check`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CheckReport {
    valid: Option<bool>,
    #[serde(flatten)]
    statement: Option<Statement>,
    /// What a valid certificate proves, if that is not about a winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    /// The bound on HJ_C2T that it proves.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<String>,
    /// In the percolation game, Maker's vertex, and whether any other gives the same winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_every_vertex: Option<bool>,
    /// The test that it records.
    #[serde(skip_serializing_if = "Option::is_none")]
    statistical: Option<Evidence>,
    /// Whether the checker relies on an argument of this project's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unrefereed: bool,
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
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// The move, from the game's start, on which it is won.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    assumptions: Vec<String>,
}

impl CheckReport {
    /// Whether the certificate proves its claim, unless a limit left that unknown.
    pub fn valid(&self) -> Option<bool> {
        self.valid
    }

    /// The winner's name, or `draw`, if the certificate is valid. The record of a test has `unknown`.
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
    report(Certificate::read(path).and_then(|certificate| {
        let valid = CheckReport::default();
        Ok(match certificate.kind() {
            cube::CERTIFICATE_KIND => {
                CheckReport { claim: Some(colouring::checked(&certificate, limits)?), ..valid }
            }
            cube::BOUND_KIND => {
                let bound = cube::check_bound(&certificate, limits)?;
                let claim = Some(format!("HJ_C2T({}) ≥ {}", bound.side(), bound.value()));
                CheckReport {
                    claim,
                    lower_bound: Some(bound.value().to_string()),
                    unrefereed: bound.is_ours(),
                    ..valid
                }
            }
            kind if EXAMINED_KINDS.contains(&kind) => on_lattice(&certificate, limits)?,
            _ => CheckReport { statement: Some(proved(&certificate, limits)?), ..valid },
        })
    }))
}

impl NamedGame {
    /// As [`check`], but the certificate is valid only if it proves its claim of this game.
    ///
    /// # Errors
    /// If the file cannot be read, has an unknown version, or is about a colouring or an infinite board.
    pub fn check(&self, path: &Path, limits: Limits) -> Result<CheckReport, Error> {
        let statement = |certificate: Certificate| {
            let kind = certificate.kind();
            if [cube::CERTIFICATE_KIND, cube::BOUND_KIND].contains(&kind)
                || EXAMINED_KINDS.contains(&kind)
            {
                return Err(Error::invalid(
                    "certificate",
                    kind,
                    "its claim names its own board, so give no game",
                ));
            }
            let stated = match certificate.subject() {
                subject if needs_game(subject) => return self.statement(&certificate, limits),
                Subject::File(file) => RuleOptions::new().apply(file.game())?,
                subject => named_in(subject)?,
            };
            match stated.difference(self) {
                Some(part) => Err(Error::Rejected(format!(
                    "it is about another game, which differs in {part}"
                ))),
                None => proved(&certificate, limits),
            }
        };
        let statement = Certificate::read(path).and_then(statement);
        report(
            statement.map(|statement| CheckReport {
                statement: Some(statement),
                ..CheckReport::default()
            }),
        )
    }

    /// What `certificate` proves of this game.
    fn statement(&self, certificate: &Certificate, limits: Limits) -> Result<Statement, Error> {
        let (name, options) = match &self.subject {
            Subject::Named(name, options) => (&name[..], &options[..]),
            _ => (self.identity.as_deref().unwrap_or("a game"), &[][..]),
        };
        let Kind::Positional(game) = &self.kind else {
            let flags = options.iter().map(|(flag, value)| format!(" --{flag} {value}"));
            let summary = format!("{name}{}", flags.collect::<String>());
            return each_game!(self, |game| Statement::compact(certificate, game, summary, limits));
        };
        if certificate.kind() != "strategy" {
            return Statement::compact(certificate, &**game, summary(game, name), limits);
        }
        let proved = check_against(certificate, game, limits)?;
        Ok(Statement::released(game, name, &proved))
    }
}

fn report(checked: Result<CheckReport, Error>) -> Result<CheckReport, Error> {
    let blank = CheckReport::default();
    match checked {
        Ok(found) => Ok(CheckReport { valid: Some(true), ..found }),
        Err(Error::Rejected(reason)) => {
            Ok(CheckReport { valid: Some(false), reason: Some(reason), ..blank })
        }
        Err(Error::Stopped(limit)) => Ok(CheckReport { stopped: Some(limit), ..blank }),
        Err(error) => Err(error),
    }
}

fn on_lattice(certificate: &Certificate, limits: Limits) -> Result<CheckReport, Error> {
    let finding = positional_lattice::examine(certificate, limits)?;
    let statement = Statement {
        game: finding.to_string(),
        moves: Vec::new(),
        winner: percolation_winner(finding.winner()).to_owned(),
        outcome: finding.winner().map(Outcome::Win),
        score: None,
        plies: None,
        assumptions: Vec::new(),
    };
    Ok(CheckReport {
        statement: Some(statement),
        origin: Some(finding.board().centre().to_vec()),
        from_every_vertex: Some(finding.is_from_every_vertex()),
        statistical: finding.test().map(Evidence::from),
        unrefereed: certificate.kind() != "walks",
        ..CheckReport::default()
    })
}

fn proved(certificate: &Certificate, limits: Limits) -> Result<Statement, Error> {
    match certificate.subject() {
        subject @ Subject::Named(..) if !needs_game(subject) => {
            named_in(subject)?.statement(certificate, limits)
        }
        Subject::File(file) => {
            let game = file.game();
            let erased = game.on_board(game.board().clone().into());
            if certificate.kind() == "strategy" {
                return Ok(Statement::released(
                    &erased,
                    "a game",
                    &positional_solver::check(certificate, limits)?,
                ));
            }
            let statement =
                Statement::compact(certificate, &erased, summary(&erased, "a game"), limits)?;
            // A file's order is a part of its rules.
            Ok(Statement { assumptions: Vec::new(), ..statement })
        }
        _ if certificate.kind() == "part" => Err(Error::invalid(
            "certificate",
            "part",
            "it proves nothing by itself, so check the file that its folder is named after",
        )),
        _ => Err(Error::invalid(
            "certificate",
            certificate.kind(),
            "it does not hold its game, so give the game with --game",
        )),
    }
}

fn named_in(subject: &Subject) -> Result<NamedGame, Error> {
    let Subject::Named(name, options) = subject else {
        return Err(Error::Rejected("it names no game".to_owned()));
    };
    lookup::stated(name, options).map_err(|error| Error::Rejected(format!("in the game: {error}")))
}

/// Whether a certificate about `subject` can be checked only against a game that is given with it.
fn needs_game(subject: &Subject) -> bool {
    match subject {
        Subject::File(_) => false,
        Subject::Named(name, _) => name.starts_with(lookup::HASHED_FILE),
        _ => true,
    }
}

fn summary(game: &Positional, name: &str) -> String {
    let vertices = game.board().vertex_count();
    let noun = if vertices == 1 { "vertex" } else { "vertices" };
    let mut parts = vec![format!("{name} with {vertices} {noun}")];
    // A graph's trees or paths are costly to list.
    let sets = |player| game.board().network().is_none().then(|| game.board().listed(player))?;
    if let (Some(one), Some(two)) = (sets(Player::One), sets(Player::Two)) {
        parts.push(counted(one.set_count() as u64, "winning set"));
        if game.rules().convention().counts_sets_of(Player::Two) && !one.sets().eq(two.sets()) {
            parts.push(format!("{} of player 2's own", counted(two.set_count() as u64, "set")));
        }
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
    parts.join(", ")
}

impl Statement {
    fn compact<G: Notation>(
        certificate: &Certificate,
        game: &G,
        summary: String,
        limits: Limits,
    ) -> Result<Self, Error> {
        let checked = check_game(certificate, game, limits)?;
        let statement = Statement::new(game, summary, checked.moves(), checked.value());
        Ok(Statement { assumptions: checked.assumptions().to_vec(), ..statement })
    }

    fn released(game: &Positional, name: &str, proved: &positional_solver::Proved) -> Self {
        let value = proved.score().map_or(proved.outcome().into(), Value::scored);
        Statement::new(game, summary(game, name), &Vec::from_iter(proved.play().moves()), value)
    }

    fn new<G: Notation>(game: &G, summary: String, moves: &[G::Move], value: Value) -> Self {
        let start = game.start();
        let scorer =
            game.positional_parts(&start).map_or(Player::One, |parts| parts.rules.scorer());
        Statement {
            game: summary,
            moves: moves.iter().map(|&choice| game.move_name(choice)).collect(),
            winner: value
                .outcome()
                .winner()
                .map_or("draw", |player| game.player_name(player))
                .to_owned(),
            outcome: Some(value.outcome()),
            score: value.score().map(|payoff| score_of(scorer, payoff)),
            plies: value.distance().map(|distance| moves.len() + distance),
            assumptions: Vec::new(),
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
        self.write_finding(f)?;
        if self.unrefereed { write!(f, "\n{UNREFEREED}") } else { Ok(()) }
    }
}

impl CheckReport {
    fn write_finding(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(evidence), Some(statement)) = (&self.statistical, &self.statement) {
            return write!(
                f,
                "The record is valid: {}.\nGame: {}",
                evidence.sentence,
                printable(&statement.game)
            );
        }
        if let Some(claim) = &self.claim {
            return write!(f, "The certificate is valid: {claim}.");
        }
        match (&self.statement, self.stopped) {
            (Some(Statement { game, moves, winner, outcome, score, plies, assumptions }), _) => {
                let result = match (score, outcome) {
                    (Some(score), _) => format!("the score is {score}"),
                    (None, Some(Outcome::Draw)) => "it is a draw".to_owned(),
                    (None, _) => format!("{winner} wins"),
                };
                let length =
                    plies.map(|ply| format!(" on ply {ply}, and no sooner")).unwrap_or_default();
                write!(
                    f,
                    "The certificate is valid: {result}{length}.\nGame: {}\nMoves: {}",
                    printable(game),
                    move_list(moves)
                )?;
                assumptions
                    .iter()
                    .try_for_each(|assumption| write!(f, "\nAssumed: {}.", printable(assumption)))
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
