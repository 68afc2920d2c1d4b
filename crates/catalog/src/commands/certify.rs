//! The command `certify`.

use std::fmt;

use positional_core::file::Certificate;
use positional_core::{Error, Limit, Limits, Player};
use positional_figures::{Figure, phase_diagram};
use positional_lattice::{Bias, BlockTest, Clump, Standard};
use serde::Serialize;

use super::reason::{Reason, Scene};
use crate::game::lattice::LatticeGame;
use crate::report::{Ending, Report, UNREFEREED, by_name, or_stopped, percolation_winner};

const USUAL_TRIALS: usize = 300;

/// The answer of `positional certify`.
#[derive(Clone, Debug, Serialize)]
pub struct CertifyReport {
    winner: &'static str,
    method: String,
    unrefereed: bool,
    origin: Vec<i32>,
    from_every_vertex: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clumps: Option<Vec<Clump>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Vec<Vec<i32>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistical: Option<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_radius: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    #[serde(skip)]
    test: Option<BlockTest>,
    #[serde(skip)]
    scene: Scene,
    #[serde(skip)]
    bias: Bias,
}

/// The figures of a statistical test.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Evidence {
    speaks_for: &'static str,
    passes: bool,
    side: usize,
    trials: usize,
    joined: usize,
    chance: f64,
    threshold: f64,
    #[serde(skip)]
    pub(super) sentence: String,
}

impl From<&BlockTest> for Evidence {
    fn from(test: &BlockTest) -> Evidence {
        Evidence {
            speaks_for: percolation_winner(Some(test.speaks_for())),
            passes: test.passes(),
            side: test.side(),
            trials: test.trials(),
            joined: test.joined(),
            chance: test.chance(),
            threshold: BlockTest::THRESHOLD,
            sentence: test.to_string(),
        }
    }
}

impl LatticeGame {
    /// Tries to prove who wins on this one board. The methods `clumps`, `ownership`, `pivots`, `potential`, `fence` and
    /// `table` are for Breaker, and `paths` is for Maker. `blocks` is [`LatticeGame::test_blocks`].
    ///
    /// `max_radius` bounds the box, the length of the walks, or the rounds of the table.
    ///
    /// # Errors
    /// If the method is unknown or a hypothesis of its fails, or the radius is past its limit.
    pub fn certify(
        &self,
        method: &str,
        max_radius: Option<usize>,
        limits: Limits,
    ) -> Result<CertifyReport, Error> {
        let method = method.trim().to_lowercase();
        if method == "blocks" {
            return match max_radius {
                None => self.test_blocks(None, None, limits),
                Some(_) => {
                    Err(Error::invalid("method", method, "it has a side, and no radius to bound"))
                }
            };
        }
        let mut report = self.blank(&method);
        report.max_radius = max_radius.or(self.usual_reach(&method));
        let (found, stopped) = or_stopped(self.reason(&method, max_radius, limits))?;
        let Some(reason) = found.flatten() else { return Ok(CertifyReport { stopped, ..report }) };
        report.winner = percolation_winner(Some(reason.winner()));
        report.unrefereed = reason.is_ours(&method);
        report.from_every_vertex =
            matches!(reason, Reason::Fence(_) | Reason::Table(_) | Reason::Pivots(_));
        report.radius = reason.radius();
        report.max_radius = report.max_radius.map(|most| most.max(reason.radius().unwrap_or(0)));
        match &reason {
            Reason::Clumps(clumps) => report.clumps = Some(clumps.clumps().to_vec()),
            Reason::Walks(walks) => report.length = Some(walks.length()),
            Reason::Paths(paths) => report.paths = Some(paths.paths().to_vec()),
            Reason::Table(table) => {
                report.positions = Some(table.position_count());
                report.rounds = Some(table.rounds());
            }
            Reason::Fence(_) | Reason::Pivots(_) => {}
        }
        report.scene.add(reason);
        report.origin = report.scene.board.centre().to_vec();
        Ok(report)
    }

    /// Runs the [`BlockTest`], which proves nothing. By default it draws 300 pairs of blocks, of side 256, or 128 at
    /// the bias (1, 1).
    ///
    /// # Errors
    /// If a hypothesis of the test fails.
    pub fn test_blocks(
        &self,
        side: Option<usize>,
        trials: Option<usize>,
        limits: Limits,
    ) -> Result<CertifyReport, Error> {
        let side = side.unwrap_or(if self.bias == Bias::new(1, 1)? { 128 } else { 256 });
        let (test, stopped) = or_stopped(BlockTest::run(
            &self.board,
            self.bias,
            side,
            trials.unwrap_or(USUAL_TRIALS),
            limits,
        ))?;
        Ok(CertifyReport {
            unrefereed: test.is_some(),
            statistical: test.as_ref().map(Evidence::from),
            test,
            stopped,
            ..self.blank("blocks")
        })
    }

    fn blank(&self, method: &str) -> CertifyReport {
        CertifyReport {
            winner: "unknown",
            method: method.to_owned(),
            unrefereed: false,
            origin: self.board.centre().to_vec(),
            from_every_vertex: false,
            radius: None,
            length: None,
            clumps: None,
            paths: None,
            positions: None,
            rounds: None,
            statistical: None,
            test: None,
            max_radius: None,
            stopped: None,
            scene: Scene::new(&self.board),
            bias: self.bias,
        }
    }
}

impl CertifyReport {
    /// `maker`, `breaker` or `unknown`.
    pub fn winner(&self) -> &str {
        self.winner
    }

    /// The statistical test, if that was the method.
    pub fn test(&self) -> Option<&BlockTest> {
        self.test.as_ref()
    }

    /// The proof, if one was found, or the record of the test.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Option<Certificate>, Error> {
        let proof = self.scene.reasons.first().map(Reason::certificate);
        proof.or_else(|| self.test().map(BlockTest::certificate)).transpose()
    }

    /// The board with what was found on it. For a test it is the phase diagram, with the share of joins.
    ///
    /// # Errors
    /// As for [`LatticePicture::draw`](positional_figures::LatticePicture::draw).
    pub fn figure(&self) -> Result<Figure, Error> {
        if let Some(test) = self.test() {
            let share = test.joined() as f64 / test.trials() as f64;
            let makers = if test.speaks_for() == Player::MAKER { share } else { 1.0 - share };
            return Ok(phase_diagram(
                Standard::SQUARE,
                self.bias,
                &[(self.scene.board.odds(), makers)],
            ));
        }
        let searched = self.max_radius.unwrap_or(8).min(32);
        self.scene.draw(self.scene.reasons.first().map_or(searched, Reason::extent))
    }
}

impl Report for CertifyReport {
    fn ending(&self) -> Ending {
        let is_found = !self.scene.reasons.is_empty() || self.test().is_some_and(BlockTest::passes);
        if is_found { Ending::Answered } else { Ending::Stopped }
    }
}

impl fmt::Display for CertifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let method = &self.method;
        match (self.scene.reasons.first(), self.test(), self.stopped, self.max_radius) {
            (Some(reason), ..) => {
                let winner = ["Maker", "Breaker"][reason.winner().index()];
                let is_conditional = reason.winner() == Player::BREAKER && !self.from_every_vertex;
                let condition =
                    if is_conditional { ", if Maker's vertex is the origin" } else { "" };
                write!(f, "{winner} wins on {}{condition}: {}.", self.scene.board, reason.wording())
            }
            (_, Some(test), ..) => write!(f, "Unknown. {test}."),
            (.., Some(limit), _) => write!(f, "Unknown: stopped by {limit}."),
            (.., Some(most)) if method == "table" => {
                write!(f, "Unknown: the search found no table of up to {most} rounds.")
            }
            (.., Some(most)) => {
                write!(f, "Unknown: there is no certificate by {method} up to radius {most}.")
            }
            _ => write!(f, "Unknown: the search found no certificate by {method}."),
        }?;
        if self.unrefereed { write!(f, "\n{UNREFEREED}") } else { Ok(()) }
    }
}
