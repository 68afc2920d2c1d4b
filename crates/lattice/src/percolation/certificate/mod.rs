//! Certificates for the percolation game, and their checkers.
//!
//! The checkers of proofs read the board one edge at a time, and share no code with the searches.

mod clumps;
mod fence;
mod finding;
mod paths;
mod pivots;
mod table;
mod walks;

use positional_core::file::{Certificate, Subject};
use positional_core::random::{Fate, Odds};
use positional_core::{Budget, Error, Limits, Player};
use serde::{Deserialize, Serialize};

use crate::percolation::tactics::WalkPotential;
use crate::{Bias, BlockTest, Clumps, Edge, Point, RandomBoard};
use clumps::ClumpsProof;
pub(crate) use fence::FenceProof;
pub use finding::{Confinement, Finding};
pub(crate) use paths::PathsProof;
pub(crate) use pivots::PivotsProof;
pub(crate) use table::TableProof;
use walks::WalksProof;

/// The kinds of certificate that are about the origin of one board.
#[doc(hidden)]
pub const CERTIFICATE_KINDS: [&str; 2] = ["clumps", "walks"];

/// The kinds of certificate that [`examine`] takes.
#[doc(hidden)]
pub const EXAMINED_KINDS: &[&str] =
    &["clumps", "walks", "fence", "table", "pivots", "paths", "blocks"];

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    lattice: String,
    odds: Odds,
    sites: bool,
    seed: u64,
    origin: Point,
    bias: (u32, u32),
    boost: u32,
    winner: String,
}

impl Claim {
    fn new(board: &RandomBoard, bias: Bias, winner: Option<Player>) -> Claim {
        Claim {
            lattice: board.lattice.name(),
            odds: board.odds,
            sites: board.is_on_sites,
            seed: board.seed,
            origin: board.centre.clone(),
            bias: (bias.m, bias.b),
            boost: bias.boost,
            winner: winner
                .map_or("unknown", |winner| ["maker", "breaker"][winner.index()])
                .to_owned(),
        }
    }
}

pub(crate) fn written(
    kind: &str,
    board: &RandomBoard,
    bias: Bias,
    winner: Option<Player>,
    proof: &impl Serialize,
) -> Result<Certificate, Error> {
    Certificate::new(kind, Subject::Unstated, &Claim::new(board, bias, winner), proof)
}

impl Clumps {
    /// The proof that Breaker wins on this board, with its origin as Maker's vertex.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let proof = ClumpsProof { radius: self.radius, clumps: &self.clumps };
        written("clumps", &self.board, self.bias, Some(Player::BREAKER), &proof)
    }
}

impl WalkPotential {
    /// The proof that Breaker wins on this board, with its origin as Maker's vertex.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let proof = WalksProof { length: self.length() };
        written("walks", &self.board, self.bias, Some(Player::BREAKER), &proof)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BlocksRecord {
    side: usize,
    trials: usize,
    joined: usize,
}

impl BlockTest {
    /// The record of the test, which [`examine`] runs again. It claims no winner.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let record =
            BlocksRecord { side: self.side(), trials: self.trials(), joined: self.joined() };
        written("blocks", &self.board, self.bias, None, &record)
    }
}

fn rejected(reason: impl ToString) -> Error {
    Error::Rejected(reason.to_string())
}

/// An error of the proof's own making is a rejection, but a limit stays a limit.
fn as_rejection(error: Error) -> Error {
    if matches!(error, Error::Stopped(_)) { error } else { rejected(error) }
}

fn claimed_board(certificate: &Certificate) -> Result<RandomBoard, Error> {
    let claim: Claim = certificate.claim()?;
    let board = RandomBoard::named(&claim.lattice, claim.odds, claim.seed)
        .and_then(|board| board.centred_at(&claim.origin))
        .map_err(rejected)?;
    Ok(RandomBoard { is_on_sites: claim.sites && claim.odds.p().is_some(), ..board })
}

/// Checks a proof that Breaker wins, on a [`Standard`](crate::Standard) or [`Periodic`](crate::Periodic) lattice.
///
/// # Errors
/// [`Error::Rejected`], with the reason, if it does not prove that, and [`Error::Stopped`] at a limit.
pub fn check(certificate: &Certificate, limits: Limits) -> Result<Confinement, Error> {
    check_against(certificate, &claimed_board(certificate)?, limits)
}

/// As [`check`], for a board on any lattice.
///
/// # Errors
/// As for [`check`]. A certificate about another board is rejected.
pub fn check_against(
    certificate: &Certificate,
    board: &RandomBoard,
    limits: Limits,
) -> Result<Confinement, Error> {
    if winner_by(certificate.kind())? != Some(Player::BREAKER) {
        return Err(rejected("it is no proof that breaker wins; `examine` takes its kind"));
    }
    let Finding { board, bias, .. } = examine_against(certificate, board, limits)?;
    Ok(Confinement { board, bias })
}

/// As [`check`], for a certificate of any kind: a proof for either player, or a statistical test.
///
/// ```
/// use positional_core::{Limits, Player};
/// use positional_lattice::{Bias, RandomBoard, Standard, examine, tactics::Paths};
///
/// let paths = Paths::find(&RandomBoard::full(Standard::Hexagonal)?, Bias::new(2, 1)?, Limits::default())?.unwrap();
/// assert_eq!(examine(&paths.certificate()?, Limits::default())?.winner(), Some(Player::MAKER));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Rejected`], with the reason, if it does not bear out its claim, and [`Error::Stopped`] at a limit.
pub fn examine(certificate: &Certificate, limits: Limits) -> Result<Finding, Error> {
    examine_against(certificate, &claimed_board(certificate)?, limits)
}

/// As [`examine`], for a board on any lattice.
///
/// # Errors
/// As for [`examine`]. A certificate about another board is rejected.
pub fn examine_against(
    certificate: &Certificate,
    board: &RandomBoard,
    limits: Limits,
) -> Result<Finding, Error> {
    let claim: Claim = certificate.claim()?;
    let bias = Bias::new(claim.bias.0, claim.bias.1).map_err(rejected)?.boost(claim.boost);
    let winner = winner_by(certificate.kind())?;
    let expected = Claim::new(board, bias, winner);
    if claim != expected {
        return Err(rejected(format!(
            "it does not claim that the winner is {} on {board}",
            expected.winner
        )));
    }
    let budget = Budget::start(&limits);
    let mut test = None;
    match certificate.kind() {
        "clumps" => clumps::check(board, bias, certificate.proof()?, &budget)?,
        "walks" => walks::check(board, bias, certificate.proof()?, &budget)?,
        "fence" => fence::check(board, bias, certificate.proof()?, &budget)?,
        "table" => table::check(board, bias, certificate.proof()?, &budget)?,
        "pivots" => pivots::check(board, bias, certificate.proof()?)?,
        "paths" => paths::check(board, bias, certificate.proof()?, &budget)?,
        _ => test = Some(replayed(board, bias, certificate.proof()?, limits)?),
    }
    let is_from_every_vertex = matches!(certificate.kind(), "fence" | "table" | "pivots");
    Ok(Finding { board: board.clone(), bias, winner, is_from_every_vertex, test })
}

/// Whose win a kind of certificate proves.
fn winner_by(kind: &str) -> Result<Option<Player>, Error> {
    match kind {
        "paths" => Ok(Some(Player::MAKER)),
        "blocks" => Ok(None),
        _ if EXAMINED_KINDS.contains(&kind) => Ok(Some(Player::BREAKER)),
        _ => Err(rejected(format!("its kind is {kind:?}, which is none of {EXAMINED_KINDS:?}"))),
    }
}

fn replayed(
    board: &RandomBoard,
    bias: Bias,
    record: BlocksRecord,
    limits: Limits,
) -> Result<BlockTest, Error> {
    let test =
        BlockTest::run(board, bias, record.side, record.trials, limits).map_err(as_rejection)?;
    if test.joined() != record.joined {
        return Err(rejected(format!(
            "{} pairs of blocks are joined, not {}",
            test.joined(),
            record.joined
        )));
    }
    Ok(test)
}

/// Rejects a game in which Maker has edges or claims beyond her turns.
fn no_head_start(board: &RandomBoard, bias: Bias) -> Result<(), Error> {
    if bias.boost > 0 || board.odds.alpha() > 0.0 {
        return Err(rejected(
            "this kind allows no boost, and no edge that is Maker's from the start",
        ));
    }
    Ok(())
}

/// Rejects a point of another dimension, or one so far out that a step from it could overflow.
fn well_formed(board: &RandomBoard, point: &[i32]) -> Result<(), Error> {
    if point.len() == board.dimension() && point.iter().all(|x| x.unsigned_abs() < 1 << 20) {
        return Ok(());
    }
    Err(rejected(format!(
        "the point {point:?} needs {} coordinates, each below 2^20",
        board.dimension()
    )))
}

/// The neighbours by an open edge, and whether that edge is free.
fn exits(board: &RandomBoard, point: &[i32]) -> impl Iterator<Item = (Point, bool)> {
    board.neighbours(point).into_iter().filter_map(move |other| {
        let fate = board.fate(&Edge::new(point, other.clone())).filter(|fate| fate.is_open())?;
        Some((other, fate == Fate::Free))
    })
}
