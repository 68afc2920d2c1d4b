//! The game on the infinite board. Its moves cannot be listed, so it is no `Game`.

use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::Arc;

use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits, Player};

use crate::geometry::lattice::radius_of;
use crate::percolation::tactics::Tactic;
use crate::{Bias, Edge, Point, RandomBoard};

/// A way out is followed this far beyond the farthest claim.
const MARGIN: usize = 32;
/// The farthest that a claim may lie from the origin.
const FARTHEST: usize = 1 << 16;

/// A board and the claims on it, as a [`Tactic`] sees them.
#[derive(Clone, Debug)]
pub struct Position {
    board: RandomBoard,
    claims: Vec<(Edge, Player)>,
    owners: HashMap<Edge, Player>,
    budget: Arc<Budget>,
}

impl Position {
    pub(crate) fn new(board: RandomBoard) -> Position {
        Position {
            board,
            claims: Vec::new(),
            owners: HashMap::new(),
            budget: Arc::new(Budget::start(&Limits::default())),
        }
    }

    /// The game's limits, which a tactic that searches should heed.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The board as it began.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The claims so far, in order.
    pub fn claims(&self) -> &[(Edge, Player)] {
        &self.claims
    }

    /// How an edge stands now, or `None` if the lattice has no such edge.
    pub fn fate(&self, edge: &Edge) -> Option<Fate> {
        self.owners.get(edge).map(|&owner| Fate::Owned(owner)).or_else(|| self.board.fate(edge))
    }

    /// Whether an edge may be claimed.
    pub fn is_free(&self, edge: &Edge) -> bool {
        self.fate(edge) == Some(Fate::Free)
    }

    /// The edges that `player` claimed in her last turn, or so far in this one.
    pub fn last_turn(&self, player: Player) -> impl Iterator<Item = &Edge> {
        let back = self.claims.iter().rev().skip_while(move |claim| claim.1 != player);
        back.take_while(move |claim| claim.1 == player).map(|claim| &claim.0)
    }

    pub(crate) fn push(&mut self, edge: Edge, owner: Player) {
        self.owners.insert(edge.clone(), owner);
        self.claims.push((edge, owner));
    }

    /// A path of open edges from the origin to `radius`. It expands the points of greatest `merit`
    /// first, which is given a point and the free edges on the way to it.
    pub(crate) fn way_out(
        &self,
        radius: usize,
        merit: impl Fn(&Point, i64) -> i64,
    ) -> Result<Option<Vec<Edge>>, Limit> {
        // Each point that was met, with the entry that it was met from.
        let mut met = vec![(vec![0; self.board.dimension()], 0)];
        let (mut frontier, mut done) = (BinaryHeap::from([(0, 0, 0)]), HashSet::new());
        while let Some((_, at, free)) = frontier.pop() {
            let point = met[at].0.clone();
            if radius_of(&point) >= radius {
                let back =
                    std::iter::successors(Some(at), |&at| Some(met[at].1)).take_while(|&at| at > 0);
                let mut path: Vec<_> =
                    back.map(|at| Edge::new(met[at].0.clone(), met[met[at].1].0.clone())).collect();
                path.reverse();
                return Ok(Some(path));
            }
            self.budget.spend(0)?;
            if met.len() > self.budget.limits().memory() / 192 + 4096 {
                return Err(Limit::Memory);
            }
            for other in
                if done.insert(point.clone()) { self.board.neighbours(&point) } else { Vec::new() }
            {
                let edge =
                    (!done.contains(&other)).then(|| Edge::new(point.clone(), other.clone()));
                if let Some(fate) =
                    edge.and_then(|edge| self.fate(&edge)).filter(|fate| fate.is_open())
                {
                    let free = free + i64::from(fate == Fate::Free);
                    frontier.push((merit(&other, free), met.len(), free));
                    met.push((other, at));
                }
            }
        }
        Ok(None)
    }
}

/// The (m, b) Maker–Breaker percolation game, in which Maker protects the origin of a board. She
/// chooses her vertex with [`RandomBoard::centred_at`].
///
/// Breaker has won once the origin's open component is finite. That is detected while it lies within 32
/// steps beyond the farthest claim. Maker wins only by lasting for ever, so no play shows that she does.
///
/// ```
/// use positional_core::Limits;
/// use positional_lattice::tactics::{Forward, Greedy};
/// use positional_lattice::{Bias, Percolation, RandomBoard, Standard};
///
/// let (board, bias) = (RandomBoard::full(Standard::SQUARE)?, Bias::new(1, 1)?);
/// let mut game = Percolation::new(&board, bias, Limits::seconds(10))?;
/// game.play(&mut Forward::new(&board, bias)?, &mut Greedy::new(8), 50)?;
/// assert!(!game.breaker_has_won());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Percolation {
    position: Position,
    bias: Bias,
    /// A path from the origin to the horizon, or `None` once Breaker has won.
    way_out: Option<Vec<Edge>>,
    horizon: usize,
}

impl Percolation {
    /// The game before the first claim. The limits cover all of it, and a claim is a node.
    ///
    /// # Errors
    /// [`Error::Stopped`] at a limit.
    pub fn new(board: &RandomBoard, bias: Bias, limits: Limits) -> Result<Percolation, Error> {
        let mut game = Percolation {
            position: Position {
                budget: Arc::new(Budget::start(&limits)),
                ..Position::new(board.clone())
            },
            bias,
            way_out: None,
            horizon: 2 * MARGIN,
        };
        game.look_out()?;
        Ok(game)
    }

    fn look_out(&mut self) -> Result<(), Limit> {
        self.way_out = self.position.way_out(self.horizon, |point, _| radius_of(point) as i64)?;
        Ok(())
    }

    /// The board and the claims.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the origin's component has been found to be finite.
    pub fn breaker_has_won(&self) -> bool {
        self.way_out.is_none()
    }

    /// The rounds that both players have finished.
    pub fn rounds(&self) -> u64 {
        self.since_boost() / (u64::from(self.bias.m) + u64::from(self.bias.b))
    }

    fn since_boost(&self) -> u64 {
        (self.position.claims.len() as u64).saturating_sub(self.bias.boost.into())
    }

    /// Who makes the next claim.
    pub fn mover(&self) -> Player {
        let Bias { m, b, .. } = self.bias;
        Player::BOTH[usize::from(self.since_boost() % (u64::from(m) + u64::from(b)) >= m.into())]
    }

    /// Claims an edge for the mover.
    ///
    /// # Errors
    /// If the edge is not free or is over 2^16 from the origin, or the game is over; nothing then
    /// changes. [`Error::Stopped`] at a limit.
    pub fn claim(&mut self, edge: Edge) -> Result<(), Error> {
        let reach = edge.ends().iter().map(|end| radius_of(end)).max().unwrap_or(0);
        let reason = match self.position.fate(&edge) {
            _ if self.breaker_has_won() => "the game is already over",
            _ if reach > FARTHEST => "it is too far from the origin",
            None => "the lattice has no such edge",
            Some(Fate::Owned(_)) => "it is already taken",
            Some(Fate::Removed) => "it is removed from the board",
            Some(Fate::Free) => {
                self.position.budget.spend(1)?;
                let is_cut = self.mover() == Player::BREAKER
                    && self.way_out.iter().flatten().any(|other| *other == edge);
                let is_near = reach + MARGIN > self.horizon;
                self.horizon = if is_near { reach + 2 * MARGIN } else { self.horizon };
                self.position.push(edge, self.mover());
                return Ok(if is_cut || is_near { self.look_out() } else { Ok(()) }?);
            }
        };
        Err(Error::illegal_move(edge, reason))
    }

    /// Plays on until Breaker has won, `rounds` rounds are finished, or Maker owns a path to the
    /// horizon and the mover has no wish. A spare move is the first free edge on a way out.
    ///
    /// # Errors
    /// If a tactic fails or claims an illegal edge, and [`Error::Stopped`] at a limit.
    pub fn play(
        &mut self,
        maker: &mut dyn Tactic,
        breaker: &mut dyn Tactic,
        rounds: u64,
    ) -> Result<(), Error> {
        while !self.breaker_has_won() && self.rounds() < rounds {
            let mover = self.mover();
            let wish = if mover == Player::MAKER {
                maker.choose(&self.position, mover)
            } else {
                breaker.choose(&self.position, mover)
            }?;
            let spare =
                || self.way_out.iter().flatten().find(|edge| self.position.is_free(edge)).cloned();
            let Some(edge) = wish.or_else(spare) else { break };
            self.claim(edge)?;
        }
        Ok(())
    }
}
