use positional_core::random::Odds;
use positional_core::{Budget, Error, Limit, Limits, Player};
use positional_potential::{Census, Criterion, Lambda};

use super::Tactic;
use crate::geometry::walk_count::{check_length, count_from};
use crate::percolation::trace::Traced;
use crate::percolation::walks::radius_for;
use crate::{Bias, Edge, Position, RandomBoard, Walks, escape};

/// Breaker's greedy play on the self-avoiding walks of one length from the origin (Theorems 1.4 and
/// 1.7). Maker never owns one of them, so he confines the origin.
///
/// Each move traces all the live walks. Maker may play it too, as a heuristic.
#[derive(Clone, Debug)]
pub struct WalkPotential {
    pub(crate) board: RandomBoard,
    pub(crate) bias: Bias,
    length: usize,
    criterion: Criterion,
    /// Built at the first move.
    walks: Option<Walks>,
}

fn walks(board: &RandomBoard, length: usize, limits: &Limits) -> Result<Walks, Error> {
    let radius = radius_for(board, length);
    if (2.0 * radius as f64 + 1.0).powi(board.dimension() as i32)
        * (40 + 80 * board.steps.len()) as f64
        > limits.memory() as f64 + 1e7
    {
        return Err(Limit::Memory.into());
    }
    Walks::new(escape(board, radius)?.board(), length)
}

impl WalkPotential {
    /// Finds the least length up to `max_length` at which Beck's criterion holds. `None` proves nothing.
    /// It takes exponential time.
    ///
    /// ```
    /// use positional_lattice::{Bias, RandomBoard, Standard, tactics::WalkPotential};
    ///
    /// let found = WalkPotential::find(&RandomBoard::full(Standard::SQUARE)?, Bias::new(1, 2)?, 30, Default::default())?;
    /// assert_eq!(found.map(|potential| potential.length()), Some(18));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the length is past 1000, and [`Error::Stopped`] at a limit.
    pub fn find(
        board: &RandomBoard,
        bias: Bias,
        max_length: usize,
        limits: Limits,
    ) -> Result<Option<WalkPotential>, Error> {
        check_length(max_length)?;
        let budget = Budget::start(&limits);
        for length in 1..=max_length {
            let census = if board.odds.cutoffs() == Odds::FULL.cutoffs() {
                let count = count_from(board.lattice(), &board.centre, length, &budget)?;
                Census::from_counts([(length as u32, u64::try_from(count).unwrap_or(u64::MAX))])?
            } else {
                let walks = walks(board, length, &limits)?;
                walks.count(&walks.costs_at(&Position::new(board.clone())), None, &budget)?
            };
            let criterion = Criterion::from_census(&census, bias.m, bias.b, bias.boost)?;
            if criterion.holds() {
                return Ok(Some(WalkPotential {
                    board: board.clone(),
                    bias,
                    length,
                    criterion,
                    walks: None,
                }));
            }
            budget.spend(1)?;
        }
        Ok(None)
    }

    /// The length of the walks.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Their danger at the start, and its threshold.
    pub fn criterion(&self) -> Criterion {
        self.criterion
    }
}

impl Tactic for WalkPotential {
    fn choose(&mut self, position: &Position, _: Player) -> Result<Option<Edge>, Error> {
        let walks = match &mut self.walks {
            Some(walks) => walks,
            none => none.insert(walks(&self.board, self.length, position.budget().limits())?),
        };
        walks.greedy(
            &walks.costs_at(position),
            &Lambda::breaker(self.bias.m, self.bias.b)?,
            position.budget(),
        )
    }

    fn is_memoryless(&self) -> bool {
        true
    }
}
