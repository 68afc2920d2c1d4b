//! The statistical test on blocks of Z^2.

mod ears;
mod rigid;

use std::fmt;

use positional_core::internal::within_limit;
use positional_core::random::{Odds, Words};
use positional_core::{Budget, Error, Limit, Limits, Player};

use crate::{Bias, RandomBoard, Standard};

const LARGEST_SIDE: usize = 1 << 12;
const MOST_TRIALS: usize = 1 << 16;
/// What the two blocks take for each of their vertices, at most.
const VERTEX_BYTES: usize = 64;
/// The label of the words that draw the blocks' seeds. Those of edges and sites are above it.
const DRAWS: i64 = -2;

/// A count of how often two adjacent blocks of Z^2 are joined by a structure that one player can keep connected.
///
/// If they are joined with probability [`BlockTest::THRESHOLD`], that player wins almost surely. The count is
/// evidence of that, and **no proof**. Choose the odds, seed, side and trials before the run. If you make several
/// runs, multiply the chance by their number.
///
/// | bias | structure | speaks for |
/// |---|---|---|
/// | (m, 1), m ≥ 2 | ears | Maker |
/// | (1, b), b ≥ 2 | ears in the dual | Breaker |
/// | (1, 1), α ≥ β | Lehman's rigid parts | Maker |
/// | (1, 1), α < β | rigid parts of the dual | Breaker |
///
/// ```
/// use positional_lattice::{Bias, BlockTest, Odds, RandomBoard, Standard};
///
/// let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.9)?, 0)?;
/// assert!(BlockTest::run(&board, Bias::new(2, 1)?, 32, 200, Default::default())?.passes());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BlockTest {
    pub(crate) board: RandomBoard,
    pub(crate) bias: Bias,
    speaks_for: Player,
    side: usize,
    trials: usize,
    joined: usize,
}

impl BlockTest {
    /// From this probability on, every 1-independent model on Z^2 percolates, by a theorem of Balister, Bollobás
    /// and Walters.
    pub const THRESHOLD: f64 = 0.8639;

    /// A test passes if its chance is at most this.
    pub const LEVEL: f64 = 1e-6;

    /// Draws `trials` pairs of blocks of `side` by `side` vertices, from the board's odds and seed. With ears it takes
    /// linear time.
    ///
    /// # Errors
    /// Unless it is bond percolation on Z^2, m or b is 1, there is no boost, the side is from 2 to 4096, and the
    /// trials from 1 to 65,536; [`Error::Stopped`] at a limit.
    pub fn run(
        board: &RandomBoard,
        bias: Bias,
        side: usize,
        trials: usize,
        limits: Limits,
    ) -> Result<BlockTest, Error> {
        if !board.is_on(Standard::SQUARE) || board.is_on_sites {
            return Err(Error::invalid(
                "board",
                board,
                "blocks need the square lattice, with random edges",
            ));
        }
        bias.require(bias.m == 1 || bias.b == 1, "blocks need m = 1 or b = 1")?;
        bias.require(bias.boost == 0, "blocks allow no boost")?;
        within_limit("the side of a block", side, LARGEST_SIDE)?;
        within_limit("the number of trials", trials, MOST_TRIALS)?;
        if side < 2 {
            return Err(Error::invalid("side", side, "a block needs one of at least 2"));
        }
        if trials == 0 {
            return Err(Error::invalid("number of trials", trials, "the test needs at least one"));
        }
        if !limits.has_room_for(2 * side * side * VERTEX_BYTES) {
            return Err(Limit::Memory.into());
        }
        let is_even = bias.m == bias.b;
        let is_dual = if is_even { board.odds.alpha() < board.odds.beta() } else { bias.m == 1 };
        // The dual of Z^2 is Z^2, with the players' parts exchanged.
        let odds =
            if is_dual { Odds::deal(board.odds.beta(), board.odds.alpha())? } else { board.odds };
        let sampled = RandomBoard { odds, ..board.clone() };
        let budget = Budget::start(&limits);
        let mut joined = 0;
        for trial in 0..trials {
            let pair = sampled.window(&[0, (trial * side) as i32], &[2 * side, side])?;
            let is_joined = if is_even {
                rigid::are_joined(&pair, &budget)?
            } else {
                let draws =
                    [0, 1].map(|block| Words::new(board.seed, &[DRAWS, trial as i64, block]));
                ears::are_joined(&pair, draws, &budget)?
            };
            joined += usize::from(is_joined);
            budget.spend(1)?;
        }
        let speaks_for = if is_dual { Player::BREAKER } else { Player::MAKER };
        Ok(BlockTest { board: board.clone(), bias, speaks_for, side, trials, joined })
    }

    /// The player whose win it tests. A test that fails says nothing for the other.
    pub fn speaks_for(&self) -> Player {
        self.speaks_for
    }

    /// The side of a block.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The pairs that were drawn.
    pub fn trials(&self) -> usize {
        self.trials
    }

    /// Those that were joined.
    pub fn joined(&self) -> usize {
        self.joined
    }

    /// The chance of so many joins or more, if the probability of one were just the threshold. It is rounded up.
    pub fn chance(&self) -> f64 {
        let odds_against = (1.0 - BlockTest::THRESHOLD) / BlockTest::THRESHOLD;
        let mut log_term = self.trials as f64 * BlockTest::THRESHOLD.ln();
        let mut sum = 0.0;
        for failures in 0..=self.trials - self.joined {
            sum += log_term.exp();
            log_term +=
                (odds_against * (self.trials - failures) as f64 / (failures + 1) as f64).ln();
        }
        (sum * (1.0 + 1e-6)).clamp(1e-300, 1.0)
    }

    /// Whether the chance is at most [`BlockTest::LEVEL`].
    pub fn passes(&self) -> bool {
        self.chance() <= BlockTest::LEVEL
    }
}

impl fmt::Display for BlockTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlockTest { side, trials, joined, .. } = self;
        let player = ["Maker", "Breaker"][self.speaks_for.index()];
        write!(f, "The blocks of side {side} are joined in {joined} of the {trials} trials, ")?;
        match self.chance() {
            chance @ 0.01.. => write!(f, "which has a chance of {chance:.2} at the threshold. "),
            chance => write!(f, "which has a chance of {chance:.1e} at the threshold. "),
        }?;
        if self.passes() {
            write!(
                f,
                "That is statistical evidence, and no proof, that {player} wins almost surely"
            )
        } else {
            write!(f, "That is too weak to speak for {player}")
        }
    }
}
