//! Certificates that Breaker confines the origin of one board, and their checker.
//!
//! The checker reads the board one edge at a time, and shares no code with the searches.

use std::collections::{HashMap, HashSet};
use std::fmt;

use positional_core::file::{Certificate, Subject};
use positional_core::random::{Fate, Odds};
use positional_core::{Budget, Error, Limit, Limits};
use positional_potential::{Census, Criterion};
use serde::{Deserialize, Serialize};

use crate::geometry::lattice::radius_of;
use crate::geometry::walk_count::check_length;
use crate::percolation::tactics::WalkPotential;
use crate::{Bias, Clump, Clumps, Edge, Point, RandomBoard, Standard};

/// The kinds of certificate that [`check`] takes.
#[doc(hidden)]
pub const CERTIFICATE_KINDS: [&str; 2] = ["clumps", "walks"];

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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClumpsProof<C> {
    radius: usize,
    clumps: C,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WalksProof {
    length: usize,
}

impl Claim {
    fn new(board: &RandomBoard, bias: Bias) -> Claim {
        let RandomBoard { odds, seed, is_on_sites: sites, .. } = *board;
        let (lattice, origin, winner) =
            (board.lattice.name(), board.centre.clone(), "breaker".to_owned());
        Claim {
            lattice,
            odds,
            sites,
            seed,
            origin,
            bias: (bias.m, bias.b),
            boost: bias.boost,
            winner,
        }
    }
}

impl Clumps {
    /// The proof that Breaker wins on this board, with its origin as Maker's vertex.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        let proof = ClumpsProof { radius: self.radius, clumps: &self.clumps };
        Certificate::new(
            CERTIFICATE_KINDS[0],
            Subject::Unstated,
            &Claim::new(&self.board, self.bias),
            &proof,
        )
    }
}

impl WalkPotential {
    /// The proof that Breaker wins on this board, with its origin as Maker's vertex.
    ///
    /// # Errors
    /// Only as [`Certificate::new`] does.
    pub fn certificate(&self) -> Result<Certificate, Error> {
        Certificate::new(
            CERTIFICATE_KINDS[1],
            Subject::Unstated,
            &Claim::new(&self.board, self.bias),
            &WalksProof { length: self.length() },
        )
    }
}

/// What a certificate proves: Breaker wins the game at this bias on this board, if Maker protects
/// its origin. It prints as the game.
#[derive(Clone, Debug)]
pub struct Confinement {
    board: RandomBoard,
    bias: Bias,
}

impl Confinement {
    /// The board.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The bias.
    pub fn bias(&self) -> Bias {
        self.bias
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the percolation game at bias {} on {}", self.bias, self.board)
    }
}

fn rejected(reason: impl ToString) -> Error {
    Error::Rejected(reason.to_string())
}

/// Checks a certificate about a [`Standard`] lattice.
///
/// # Errors
/// [`Error::Rejected`], with the reason, if it does not prove its claim, and [`Error::Stopped`] at a limit.
pub fn check(certificate: &Certificate, limits: Limits) -> Result<Confinement, Error> {
    let claim: Claim = certificate.claim()?;
    let board = claim.lattice.parse::<Standard>().and_then(|lattice| {
        RandomBoard::new(lattice, claim.odds, claim.seed)?.centred_at(&claim.origin)
    });
    let is_on_sites = claim.sites && claim.odds.p().is_some();
    check_against(certificate, &RandomBoard { is_on_sites, ..board.map_err(rejected)? }, limits)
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
    let (claim, budget): (Claim, _) = (certificate.claim()?, Budget::start(&limits));
    let bias = Bias::new(claim.bias.0, claim.bias.1).map_err(rejected)?.boost(claim.boost);
    if claim != Claim::new(board, bias) {
        return Err(rejected(format!("it does not claim that breaker wins on {board}")));
    }
    match certificate.kind() {
        "clumps" => check_clumps(board, bias, certificate.proof()?, &budget)?,
        "walks" => check_walks(board, bias, certificate.proof::<WalksProof>()?.length, &budget)?,
        other => {
            return Err(rejected(format!(
                "its kind is {other:?}, which is none of {CERTIFICATE_KINDS:?}"
            )));
        }
    }
    Ok(Confinement { board: board.clone(), bias })
}

/// The neighbours by an open edge, and whether that edge is free.
fn exits(board: &RandomBoard, point: &[i32]) -> impl Iterator<Item = (Point, bool)> {
    board.neighbours(point).into_iter().filter_map(move |other| {
        let fate = board.fate(&Edge::new(point, other.clone())).filter(|fate| fate.is_open())?;
        Some((other, fate == Fate::Free))
    })
}

fn check_clumps(
    board: &RandomBoard,
    bias: Bias,
    ClumpsProof { radius, clumps }: ClumpsProof<Vec<Clump>>,
    budget: &Budget,
) -> Result<(), Error> {
    if bias.m != 1 || bias.boost > 0 || radius >= 1 << 28 {
        return Err(rejected("clumps need m = 1, no boost, and a radius below 2^28"));
    }
    let is_inner = |point: &[i32]| {
        radius_of(point) <= radius
            && board.neighbours(point).iter().all(|other| radius_of(other) <= radius)
    };
    let (mut centres, mut owned) = (HashSet::new(), HashSet::new());
    for clump in &clumps {
        budget.spend(1)?;
        let centre = &clump.centre;
        let is_answerable = |edge: Edge| match board.fate(&edge) {
            Some(Fate::Free) => owned.insert(edge),
            fate => fate.is_some_and(Fate::is_open) && clump.ends.len() == 1 && owned.insert(edge),
        };
        let is_placed = centre.len() == board.dimension()
            && radius_of(centre) > 0
            && is_inner(centre)
            && centres.insert(centre);
        if !is_placed || clump.ends.len() > bias.b as usize + 1 || !clump.edges().all(is_answerable)
        {
            return Err(rejected(format!(
                "the clump at {centre:?} needs an inner vertex of its own, and at most b + 1 free edges of its own"
            )));
        }
    }
    for clump in &clumps {
        budget.spend(1)?;
        if let Some((other, _)) = exits(board, &clump.centre)
            .find(|exit| !owned.contains(&Edge::new(clump.centre.clone(), exit.0.clone())))
        {
            return Err(rejected(format!(
                "the edge from {:?} to {other:?} is in no clump",
                clump.centre
            )));
        }
    }
    let mut pending = vec![vec![0; board.dimension()]];
    let mut seen: HashSet<Point> = pending.iter().cloned().collect();
    while let Some(point) = pending.pop() {
        budget.spend(1)?;
        if !is_inner(&point) {
            return Err(rejected(format!("edges in no clump join the origin to {point:?}")));
        }
        if seen.len() > budget.limits().memory() / 128 + 4096 {
            return Err(Limit::Memory.into());
        }
        let unowned = exits(board, &point)
            .map(|exit| exit.0)
            .filter(|other| !owned.contains(&Edge::new(point.clone(), other.clone())));
        pending.extend(unowned.filter(|other| seen.insert(other.clone())));
    }
    Ok(())
}

type Exits = Vec<(usize, bool)>;

/// Counts the open walks by their free edges, one by one.
struct Walker<'a> {
    board: &'a RandomBoard,
    numbers: HashMap<Point, usize>,
    /// Each point that has been met, whether it is on the walk, and its exits once it has been left.
    sites: Vec<(Point, bool, Option<Exits>)>,
    counts: Vec<u64>,
    budget: &'a Budget,
}

impl Walker<'_> {
    fn walk(&mut self, site: usize, left: usize, free: usize) -> Result<(), Limit> {
        if left == 0 {
            self.counts[free] += 1;
            return Ok(());
        }
        if left.is_multiple_of(5) {
            self.budget.spend(1)?;
        }
        let known = self.sites[site].2.take();
        let exits = known.unwrap_or_else(|| {
            let point = self.sites[site].0.clone();
            exits(self.board, &point)
                .map(|(other, is_free)| (self.number(other), is_free))
                .collect()
        });
        self.sites[site].1 = true;
        for &(other, is_free) in &exits {
            if !self.sites[other].1 {
                self.walk(other, left - 1, free + usize::from(is_free))?;
            }
        }
        (self.sites[site].1, self.sites[site].2) = (false, Some(exits));
        Ok(())
    }

    fn number(&mut self, point: Point) -> usize {
        *self.numbers.entry(point).or_insert_with_key(|point| {
            self.sites.push((point.clone(), false, None));
            self.sites.len() - 1
        })
    }
}

fn check_walks(
    board: &RandomBoard,
    bias: Bias,
    length: usize,
    budget: &Budget,
) -> Result<(), Error> {
    check_length(length).map_err(rejected)?;
    let mut walker = Walker {
        board,
        numbers: HashMap::new(),
        sites: Vec::new(),
        counts: vec![0; length + 1],
        budget,
    };
    let origin = walker.number(vec![0; board.dimension()]);
    walker.walk(origin, length, 0)?;
    let criterion = Criterion::from_census(
        &Census::from_counts((0..).zip(walker.counts))?,
        bias.m,
        bias.b,
        bias.boost,
    )
    .map_err(rejected)?;
    let reason = || {
        format!(
            "the walks of length {length} have a danger of {}, not below {}",
            criterion.danger(),
            criterion.threshold()
        )
    };
    if criterion.holds() { Ok(()) } else { Err(rejected(reason())) }
}
