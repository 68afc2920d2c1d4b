use std::collections::VecDeque;

use positional_core::random::Fate;
use positional_core::{Budget, Error, Limit, Limits, Player};

use super::Tactic;
use super::answers::Groups;
use crate::{Bias, Edge, Position, RandomBoard, Window};

/// Maker's play in the (m, 1) game by ears: open paths of at most m + 1 edges, each with both ends in
/// the part that was built before it, from her first edge out to the boundary of a box.
///
/// She claims the rest of any ear that Breaker touches, so the part stays connected, and she wins
/// [`escape`](crate::escape) at that radius. That does not show that she wins on the infinite board.
#[derive(Clone, Debug)]
pub struct Ears {
    first: Edge,
    ears: Groups,
}

impl Ears {
    /// Tries each open edge at the origin as the first. `None` proves nothing. For a fixed m it takes
    /// linear time.
    ///
    /// ```
    /// use positional_core::random::Odds;
    /// use positional_lattice::{Bias, RandomBoard, Standard, tactics::Ears};
    ///
    /// let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.95)?, 1)?;
    /// assert!(Ears::find(&board, Bias::new(2, 1)?, 40, Default::default())?.is_some());
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless b = 1, or if the box is too large; [`Error::Stopped`] at a limit.
    pub fn find(
        board: &RandomBoard,
        bias: Bias,
        radius: usize,
        limits: Limits,
    ) -> Result<Option<Ears>, Error> {
        bias.require(bias.b == 1, "ears need Breaker to claim one edge a turn")?;
        let (window, budget) = (board.around_origin(radius)?, Budget::start(&limits));
        if window.vertex_count() * (64 + 16 * board.steps.len()) > limits.memory() + (8 << 20) {
            return Err(Limit::Memory.into());
        }
        let (is_boundary, mut firsts) = (window.boundary(), Vec::new());
        window.for_open(window.vertex_count() / 2, |_, slot| firsts.push(slot));
        for first in firsts {
            if let Some(ears) = grow(&window, &is_boundary, first, bias.m as usize + 1, &budget)? {
                if ears.len() * 400 > limits.memory() + (8 << 20) {
                    return Err(Limit::Memory.into());
                }
                let ears = ears
                    .into_iter()
                    .map(|ear| ear.into_iter().map(|slot| window.edge(slot)).collect());
                return Ok(Some(Ears {
                    first: window.edge(first),
                    ears: Groups::new(ears.collect()),
                }));
            }
        }
        Ok(None)
    }

    /// The edge that she claims first.
    pub fn first(&self) -> &Edge {
        &self.first
    }

    /// The ears, in the order in which they were added.
    pub fn ears(&self) -> &[Vec<Edge>] {
        self.ears.all()
    }
}

/// The ears by their slots, if they reach the boundary.
fn grow(
    window: &Window,
    is_boundary: &[bool],
    first: usize,
    longest: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vec<usize>>>, Limit> {
    let (mut is_built, mut searches) =
        (vec![false; is_boundary.len()], vec![0u32; is_boundary.len()]);
    let (mut ears, mut pending, mut search) = (Vec::new(), VecDeque::from(window.ends(first)), 0);
    pending.iter().for_each(|&end| is_built[end] = true);
    // A path from a built vertex: its end, its last slot, its length, and the entry that it extends.
    let mut paths = Vec::new();
    while let Some(start) = pending.pop_back() {
        if is_boundary[start] {
            return Ok(Some(ears));
        }
        search += 1;
        budget.spend(1)?;
        paths.clear();
        paths.push((start, 0, 0, 0));
        let (mut next, mut closed) = (0, None);
        while let Some(&(end, _, length, _)) =
            paths.get(next).filter(|path| closed.is_none() && path.2 < longest)
        {
            window.for_open(end, |other, slot| {
                // An edge that is hers from the start is an ear by itself.
                let closes = if is_built[other] {
                    next > 0 && other != start
                } else {
                    next == 0 && window.fate(slot) != Some(Fate::Free)
                };
                if closed.is_none()
                    && (closes
                        || !is_built[other]
                            && std::mem::replace(&mut searches[other], search) != search)
                {
                    closed = closes.then_some(paths.len());
                    paths.push((other, slot, length + 1, next));
                }
            });
            next += 1;
        }
        let ear = std::iter::successors(closed, |&at| Some(paths[at].3)).take_while(|&at| at > 0);
        pending.extend(closed.map(|_| start));
        pending.extend(
            ear.clone()
                .map(|at| paths[at].0)
                .filter(|&end| !std::mem::replace(&mut is_built[end], true)),
        );
        ears.extend(closed.map(|_| ear.map(|at| paths[at].1).collect()));
    }
    Ok(None)
}

impl Tactic for Ears {
    fn choose(&mut self, position: &Position, player: Player) -> Result<Option<Edge>, Error> {
        Ok(if position.is_free(&self.first) {
            Some(self.first.clone())
        } else {
            self.ears.reply(position, player)
        })
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
