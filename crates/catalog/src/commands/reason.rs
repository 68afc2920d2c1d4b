//! What `certify` and `match` find on a lattice.

use std::collections::BTreeSet;

use positional_core::file::Certificate;
use positional_core::{Error, Limits, Player};
use positional_figures::{Figure, LatticePicture};
use positional_lattice::tactics::{Confine, Fence, Paths, Pivots, Table, Tactic, WalkPotential};
use positional_lattice::{Clumps, Edge, Odds, RandomBoard, known};

use crate::game::lattice::LatticeGame;
use crate::report::counted;

/// Past this dimension the box for ownership is too large to list.
const MOST_LISTED_AXES: usize = 5;

/// Why a player wins.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    Clumps(Clumps),
    Walks(Box<WalkPotential>),
    Fence(Fence),
    Table(Table),
    Pivots(Pivots),
    Paths(Paths),
}

/// Groups of edges, under their name in a legend.
pub(super) type Groups = (&'static str, Vec<Vec<Edge>>);

impl LatticeGame {
    /// How far a method looks unless it is told: a radius, the length of the walks, or the rounds of a table.
    pub(super) fn usual_reach(&self, method: &str) -> Option<usize> {
        match method {
            // A box of about 300,000 vertices.
            "clumps" | "ownership" => Some(
                ((3e5f64.powf(1.0 / self.board.dimension() as f64) / 2.0) as usize).clamp(1, 256),
            ),
            "potential" => Some(32),
            "table" => Some(12),
            _ => None,
        }
    }

    pub(super) fn reason(
        &self,
        method: &str,
        reach: Option<usize>,
        limits: Limits,
    ) -> Result<Option<Reason>, Error> {
        let LatticeGame { board, bias, .. } = self;
        let most = reach.or(self.usual_reach(method)).unwrap_or(usize::MAX);
        // With no edge closed, Maker's theorems hold from every vertex, so a search would be in vain.
        let on_full_board =
            self.lattice.and_then(|lattice| known::winner(lattice, *bias, Odds::FULL));
        let is_hopeless = board.odds().beta() == 0.0
            && on_full_board.is_some_and(|theorem| theorem.winner() == Player::MAKER);
        if method == "ownership"
            && board.dimension() > MOST_LISTED_AXES
            && reach.is_none_or(|reach| reach > board.dimension())
            && let Ok(pivots) = Pivots::new(board, *bias)
        {
            return Ok(Some(Reason::Pivots(pivots)));
        }
        Ok(match method {
            "clumps" => Clumps::by_peeling(board, *bias, most, limits)?.map(Reason::Clumps),
            "ownership" => Clumps::by_ownership(board, *bias, most, limits)?.map(Reason::Clumps),
            "potential" if is_hopeless => None,
            "potential" => {
                WalkPotential::find(board, *bias, most, limits)?.map(Box::new).map(Reason::Walks)
            }
            "table" => Table::find(board, *bias, if is_hopeless { 1 } else { most }, limits)?
                .map(Reason::Table),
            "fence" => Some(Fence::find(board, *bias, limits)?)
                .filter(|fence| fence.radius() <= most)
                .map(Reason::Fence),
            "pivots" => Some(Pivots::new(board, *bias)?)
                .filter(|pivots| pivots.radius() <= most)
                .map(Reason::Pivots),
            "paths" if reach.is_some() => {
                return Err(Error::invalid("method", method, "it has no radius to bound"));
            }
            "paths" => Paths::find(board, *bias, limits)?.map(Reason::Paths),
            _ => {
                let choices =
                    "choose clumps, ownership, pivots, potential, fence, table, paths or blocks";
                return Err(Error::invalid("method", method, choices));
            }
        })
    }
}

impl Reason {
    pub(super) fn winner(&self) -> Player {
        if let Reason::Paths(_) = self { Player::MAKER } else { Player::BREAKER }
    }

    /// Whether the argument is this project's own. Peeling is the paper's way to find clumps.
    pub(super) fn is_ours(&self, method: &str) -> bool {
        !matches!(self, Reason::Walks(_)) && method != "clumps"
    }

    /// The box that Breaker keeps Maker in.
    pub(super) fn radius(&self) -> Option<usize> {
        match self {
            Reason::Clumps(clumps) => Some(clumps.radius()),
            Reason::Fence(fence) => Some(fence.radius()),
            Reason::Pivots(pivots) => Some(pivots.radius()),
            Reason::Walks(_) | Reason::Table(_) | Reason::Paths(_) => None,
        }
    }

    /// The radius of a picture that shows it.
    pub(super) fn extent(&self) -> usize {
        match self {
            Reason::Walks(walks) => walks.length(),
            Reason::Table(table) => table.radius() + 1,
            Reason::Fence(fence) => fence.radius() + 1,
            _ => self.radius().unwrap_or(6),
        }
    }

    pub(super) fn certificate(&self) -> Result<Certificate, Error> {
        match self {
            Reason::Clumps(clumps) => clumps.certificate(),
            Reason::Walks(walks) => walks.certificate(),
            Reason::Fence(fence) => fence.certificate(),
            Reason::Table(table) => table.certificate(),
            Reason::Pivots(pivots) => pivots.certificate(),
            Reason::Paths(paths) => paths.certificate(),
        }
    }

    pub(super) fn tactic(&self) -> Box<dyn Tactic> {
        match self.clone() {
            Reason::Clumps(clumps) => Box::new(Confine::new(&clumps)),
            Reason::Walks(walks) => walks,
            Reason::Fence(fence) => Box::new(fence),
            Reason::Table(table) => Box::new(table),
            Reason::Pivots(pivots) => Box::new(pivots),
            Reason::Paths(paths) => Box::new(paths),
        }
    }

    /// How the winner wins, as the end of a sentence.
    pub(super) fn wording(&self) -> String {
        match self {
            Reason::Clumps(clumps) => {
                let count = counted(clumps.clumps().len() as u64, "clump");
                format!("he confines the origin to radius {}, with {count}", clumps.radius())
            }
            Reason::Walks(walks) => {
                let (length, criterion) = (walks.length(), walks.criterion());
                let (danger, threshold) = (criterion.danger(), criterion.threshold());
                format!(
                    "the walks of length {length} have danger {danger:.6}, below {threshold:.6}"
                )
            }
            Reason::Fence(fence) => {
                let sizes = Vec::from_iter(fence.sets().iter().map(|set| set.len().to_string()));
                format!(
                    "every vertex has a fence, and the origin's sets have {} vertices",
                    sizes.join(", ")
                )
            }
            Reason::Table(table) => {
                let positions = counted(table.position_count() as u64, "position");
                format!("a table of {positions} cuts off any vertex by round {}", table.rounds())
            }
            Reason::Pivots(pivots) => {
                format!("ownership by pivots confines any vertex to radius {}", pivots.radius())
            }
            Reason::Paths(paths) => {
                let count = counted(paths.paths().len() as u64, "path");
                format!(
                    "with {count} in each period of {:?}, there is always a way up in the direction {:?}",
                    paths.periods(),
                    paths.height()
                )
            }
        }
    }

    fn groups(&self, board: &RandomBoard, radius: usize) -> Result<Option<Groups>, Error> {
        let around_each_edge = |group_of: &dyn Fn(&Edge) -> Vec<Edge>| -> Result<Vec<_>, Error> {
            let sorted = |(edge, _)| Vec::from_iter(BTreeSet::from_iter(group_of(&edge)));
            let groups = BTreeSet::from_iter(board.around_origin(radius)?.edges().map(sorted));
            Ok(groups.into_iter().filter(|group| !group.is_empty()).collect())
        };
        Ok(match self {
            Reason::Clumps(_) | Reason::Walks(_) => None,
            Reason::Fence(fence) => Some(("the fence's sets", fence.rings())),
            Reason::Table(table) => Some(("exits in the table", vec![table.exits()])),
            Reason::Paths(paths) => {
                Some(("paths, in four colours", around_each_edge(&|edge| paths.through(edge))?))
            }
            Reason::Pivots(pivots) => {
                let clump = |edge: &Edge| {
                    pivots.owner(edge).map_or(Vec::new(), |owner| pivots.clump(&owner))
                };
                Some(("clumps, in four colours", around_each_edge(&clump)?))
            }
        })
    }
}

/// What a picture of a board shows.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) board: RandomBoard,
    pub(super) groups: Option<Groups>,
    pub(super) reasons: Vec<Reason>,
    pub(super) claims: Vec<(Edge, Player)>,
}

impl Scene {
    pub(super) fn new(board: &RandomBoard) -> Scene {
        Scene { board: board.clone(), groups: None, reasons: Vec::new(), claims: Vec::new() }
    }

    /// Shows a reason. Maker's may have chosen another origin.
    pub(super) fn add(&mut self, reason: Reason) {
        if let Reason::Paths(paths) = &reason {
            self.board = paths.board().clone();
        }
        self.reasons.push(reason);
    }

    pub(super) fn draw(&self, radius: usize) -> Result<Figure, Error> {
        let mut picture = LatticePicture::new(&self.board, radius).with_claims(&self.claims);
        // A board that cannot be drawn is refused before its groups are listed.
        picture.draw()?;
        let mut groups = self.groups.clone();
        for reason in &self.reasons {
            groups = reason.groups(&self.board, radius)?.or(groups);
            if let Reason::Clumps(clumps) = reason {
                picture = picture.with_clumps(clumps);
            }
        }
        groups
            .iter()
            .fold(picture, |picture, (name, groups)| picture.with_groups(name, groups))
            .draw()
    }
}
