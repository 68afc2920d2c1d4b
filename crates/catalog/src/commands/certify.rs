//! The command `certify`.

use std::fmt;

use positional_core::file::Certificate;
use positional_core::random::Odds;
use positional_core::{Error, Limit, Limits, Player};
use positional_figures::{Figure, LatticePicture};
use positional_lattice::tactics::WalkPotential;
use positional_lattice::{Clump, Clumps, RandomBoard, known};
use serde::Serialize;

use crate::game::lattice::LatticeGame;
use crate::report::{Ending, Report, by_name, counted, or_stopped};

/// The walks that are tried unless another bound is given.
const USUAL_LENGTH: usize = 32;

/// Why Breaker wins.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    Clumps(Clumps),
    Walks(Box<WalkPotential>),
}

/// The answer of `positional certify`.
#[derive(Clone, Debug, Serialize)]
pub struct CertifyReport {
    winner: &'static str,
    method: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clumps: Option<Vec<Clump>>,
    max_radius: usize,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    pub(super) stopped: Option<Limit>,
    #[serde(skip)]
    pub(super) reason: Option<Reason>,
    #[serde(skip)]
    board: RandomBoard,
}

impl LatticeGame {
    /// Tries to prove that Breaker wins on this one board, with the origin as Maker's vertex, by the
    /// method `clumps`, `ownership` or `potential`. For the last, `max_radius` bounds the walks' length.
    ///
    /// # Errors
    /// If the method is unknown or does not suit the bias, or the radius is past its limit.
    pub fn certify(
        &self,
        method: &str,
        max_radius: Option<usize>,
        limits: Limits,
    ) -> Result<CertifyReport, Error> {
        let method = method.trim().to_lowercase();
        let LatticeGame { board, bias, .. } = self;
        let usual = if method == "potential" { USUAL_LENGTH } else { self.usual_radius() };
        let max_radius = max_radius.unwrap_or(usual);
        // With no edge closed, Maker's theorems hold from every vertex, so a search would be in vain.
        let is_hopeless = board.odds().beta() == 0.0
            && known::winner(self.lattice, *bias, Odds::FULL)
                .is_some_and(|theorem| theorem.winner() == Player::MAKER);
        let (found, stopped) = or_stopped(match &*method {
            "clumps" => Clumps::by_peeling(board, *bias, max_radius, limits)
                .map(|found| found.map(Reason::Clumps)),
            "ownership" => Clumps::by_ownership(board, *bias, max_radius, limits)
                .map(|found| found.map(Reason::Clumps)),
            "potential" if is_hopeless => Ok(None),
            "potential" => WalkPotential::find(board, *bias, max_radius, limits)
                .map(|found| found.map(|walks| Reason::Walks(Box::new(walks)))),
            _ => Err(Error::invalid("method", &method, "choose clumps, ownership or potential")),
        })?;
        let reason = found.flatten();
        let (clumps, length) = match &reason {
            Some(Reason::Clumps(clumps)) => (Some(clumps), None),
            Some(Reason::Walks(walks)) => (None, Some(walks.length())),
            None => (None, None),
        };
        Ok(CertifyReport {
            winner: if reason.is_some() { "breaker" } else { "unknown" },
            method,
            radius: clumps.map(Clumps::radius),
            length,
            clumps: clumps.map(|clumps| clumps.clumps().to_vec()),
            max_radius,
            stopped,
            reason,
            board: board.clone(),
        })
    }

    /// The radius of a box of about 300,000 vertices, and at most 256.
    fn usual_radius(&self) -> usize {
        ((3e5f64.powf(1.0 / self.board.dimension() as f64) / 2.0) as usize).clamp(1, 256)
    }
}

impl CertifyReport {
    /// `breaker` or `unknown`.
    pub fn winner(&self) -> &str {
        self.winner
    }

    /// The proof, if one was found.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Option<Certificate>, Error> {
        let written = self.reason.as_ref().map(|reason| match reason {
            Reason::Clumps(clumps) => clumps.certificate(),
            Reason::Walks(walks) => walks.certificate(),
        });
        written.transpose()
    }

    /// The board, with its clumps if there are any.
    ///
    /// # Errors
    /// As for [`LatticePicture::draw`].
    pub fn figure(&self) -> Result<Figure, Error> {
        let radius = self.radius.or(self.length).unwrap_or(self.max_radius.min(32));
        let picture = LatticePicture::new(&self.board, radius);
        match &self.reason {
            Some(Reason::Clumps(clumps)) => picture.with_clumps(clumps).draw(),
            _ => picture.draw(),
        }
    }
}

impl Report for CertifyReport {
    fn ending(&self) -> Ending {
        if self.reason.is_some() { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for CertifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.reason, self.stopped) {
            (Some(Reason::Clumps(clumps)), _) => {
                let count = counted(clumps.clumps().len() as u64, "clump");
                write!(
                    f,
                    "Breaker wins on {}: he confines the origin to radius {}, with {count}.",
                    self.board,
                    clumps.radius()
                )
            }
            (Some(Reason::Walks(walks)), _) => {
                let (length, criterion) = (walks.length(), walks.criterion());
                write!(
                    f,
                    "Breaker wins on {}: the walks of length {length} have danger {:.6}, below {:.6}.",
                    self.board,
                    criterion.danger(),
                    criterion.threshold()
                )
            }
            (None, Some(limit)) => write!(f, "Unknown: stopped by {limit}."),
            (None, None) => write!(
                f,
                "Unknown: there is no certificate by {} up to radius {}.",
                self.method, self.max_radius
            ),
        }
    }
}
