use positional_core::{Budget, Error, Limits, Player};
use positional_potential::{Criterion, Lambda};

use super::answers::Groups;
use super::{Greedy, Tactic};
use crate::percolation::trace::{Cost, Traced};
use crate::{Bias, Cycles, Edge, Lattice, Position, RandomBoard, Standard, escape};

/// Maker's play in the (m, 1) game on Z^2, for m ≥ 2 (Theorems 1.6 and 1.8), in a finite arena.
///
/// She keeps a ladder from her vertex connected, by answering in triples, and plays greedily on the dual
/// cycles around it. With all of the arena's cycles she wins [`escape`] at that radius. With only the
/// short ones she is sure to stop just those.
#[derive(Clone, Debug)]
pub struct Ladder {
    board: RandomBoard,
    /// The first rung, and then the triples.
    ladder: Groups,
    cycles: Cycles,
    m: u32,
}

impl Ladder {
    /// Looks for her vertex: the nearest one, within `reach` of the origin, with a ladder that is open and
    /// around which the cycles' danger is below 1/(m+1). `None` proves nothing.
    ///
    /// A `slack` keeps the cycles that are at most this much longer than the shortest around the ladder.
    /// Without one it keeps all, which is feasible up to radius 3.
    ///
    /// # Errors
    /// Unless the lattice is Z^2, m ≥ 2, b = 1 and the radius is from 2 to 64; [`Error::Stopped`] at a limit.
    pub fn find(
        board: &RandomBoard,
        bias: Bias,
        radius: usize,
        slack: Option<usize>,
        reach: u16,
        limits: Limits,
    ) -> Result<Option<Ladder>, Error> {
        bias.require(bias.m >= 2 && bias.b == 1, "the ladder needs m ≥ 2 and b = 1")?;
        if board.lattice.period() != 1
            || *board.steps != Standard::SQUARE.steps()
            || !board.lattice.is_planar()
        {
            return Err(Error::invalid(
                "lattice",
                board.lattice.name(),
                "the ladder needs the square lattice",
            ));
        }
        if !(2..=64).contains(&radius) {
            return Err(Error::invalid("radius", radius, "the ladder needs one from 2 to 64"));
        }
        let budget = Budget::start(&limits);
        let ring = |r: i32| {
            (-r..=r).flat_map(move |y| {
                (-r..=r).step_by(if y.abs() == r { 1 } else { 2 * r as usize }).map(move |x| [x, y])
            })
        };
        for centre in (0..=reach.into()).flat_map(ring) {
            budget.spend(1)?;
            let board = board.centred_at(&centre)?;
            let is_open = |group: &Vec<Edge>| {
                group.iter().all(|edge| board.fate(edge).is_some_and(|fate| fate.is_open()))
            };
            let open: Vec<_> = (0..radius as i32).map(part).take_while(is_open).collect();
            let game = (!open.is_empty()).then(|| escape(&board, radius)).transpose()?;
            for (game, parts) in
                game.iter().flat_map(|game| (1..=open.len()).map(move |parts| (game, parts)))
            {
                let cycles = Cycles::new(
                    game.board(),
                    slack.map(|slack| slack.saturating_add(2 * parts + 4)),
                )?;
                let found = Ladder {
                    board: board.clone(),
                    ladder: Groups::new(open[..parts].to_vec()),
                    cycles,
                    m: bias.m,
                };
                if found.is_safe(&found.costs(&Position::new(board.clone())), &budget)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The board with her vertex as its origin. The game must be played on this one.
    pub fn board(&self) -> &RandomBoard {
        &self.board
    }

    /// The first rung, and then the triples.
    pub fn parts(&self) -> &[Vec<Edge>] {
        self.ladder.all()
    }

    fn is_safe(&self, costs: &[Cost], budget: &Budget) -> Result<bool, Error> {
        Ok(Criterion::from_census(&self.cycles.count(costs, None, budget)?, 1, self.m, 0)?.holds())
    }

    /// No cycle through the ladder is ever Breaker's.
    fn costs(&self, position: &Position) -> Vec<Cost> {
        let mut costs = self.cycles.costs_at(position);
        self.parts()
            .iter()
            .flatten()
            .filter_map(|edge| self.cycles.arena.vertex(edge))
            .for_each(|edge| costs[edge.index()] = None);
        costs
    }
}

/// The rung at `x`, with the two rails that lead to it.
fn part(x: i32) -> Vec<Edge> {
    let rails = [0, 1].into_iter().filter(|_| x > 0).map(|y| Edge::new([x - 1, y], [x, y]));
    rails.chain([Edge::new([x, 0], [x, 1])]).collect()
}

impl Tactic for Ladder {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        let rung = part(0).pop().filter(|rung| position.is_free(rung));
        if let Some(answer) = rung.or_else(|| self.ladder.reply(position, player)) {
            return Ok(Some(answer));
        }
        // While the criterion holds she has a claim to spare, for the cycles that were not kept.
        let costs = self.costs(position);
        if self.is_safe(&costs, position.budget())? {
            return Greedy::new(self.cycles.arena.escape_radius()?).choose(position, player);
        }
        self.cycles.greedy(&costs, &Lambda::breaker(1, self.m)?, position.budget())
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
