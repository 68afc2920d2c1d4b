use positional_core::{Board, Error, KeyBuf, Play, PositionalGame, Strategy, Vertex};

use crate::hypotheses::{bias, listed, making, no_move, offer};
use crate::{Family, Lambda, Tracker};

/// Claims the legal vertex of greatest potential, for whichever side is to move. Potentials are
/// compared exactly, and ties go to the lowest vertex, so the move is a function of the position.
///
/// Breaker plays on [`Lambda::breaker`] and Maker on [`Lambda::maker`], which agree when m = 1. So
/// each wins whenever [`breaker_criterion`](crate::breaker_criterion) or
/// [`maker_criterion`](crate::maker_criterion) says so. Elsewhere it is only a heuristic. In a strong
/// game both sides weigh player 1's sets.
///
/// [`Tracker`] gives the cost of a move on listed sets. Under a restriction a move also compares
/// all the legal vertices.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, Strategy, Vertex, boards};
/// use positional_potential::Greedy;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
/// let start = game.start();
/// assert_eq!(Greedy::new(&game, &start)?.choose(&game, &start)?, Vertex::new(4));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Greedy<F = Tracker> {
    family: F,
    lambdas: [Lambda; 2],
}

impl Greedy {
    /// The strategy for `game`, ready at `play`. It reads all of the sets once.
    ///
    /// # Errors
    /// Unless the game is Maker–Breaker, strong or scoring, with listed sets, and the turns follow a bias. For
    /// sets that are only counted, give [`Greedy::on`] the [`BoardSets`](crate::BoardSets).
    pub fn new<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Greedy, Error> {
        bias(game, play)?;
        Greedy::on(Tracker::new(&listed(game, play)?, play)?, game, play)
    }
}

impl<F: Family> Greedy<F> {
    /// The strategy for a game whose sets `family` counts.
    ///
    /// # Errors
    /// Unless the game is Maker–Breaker, strong or scoring, and the turns follow a bias.
    pub fn on<B: Board>(family: F, game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        let (m, b) = bias(game, play)?;
        Ok(Greedy { family, lambdas: [Lambda::maker(m, b)?, Lambda::breaker(m, b)?] })
    }

    /// The strategy in which both sides play on `lambda`, under any order of turns.
    pub fn with_lambda(family: F, lambda: Lambda) -> Self {
        Greedy { family, lambdas: [lambda; 2] }
    }
}

impl<B: Board, F: Family + Clone> Strategy<PositionalGame<B>> for Greedy<F> {
    fn choose(&mut self, game: &PositionalGame<B>, play: &Play) -> Result<Vertex, Error> {
        making(game, play)?;
        let lambda = &self.lambdas[play.mover().index()];
        let choice = match offer(game, play)? {
            Some(legal) => self.family.heaviest_of(play, lambda, &legal)?,
            None => self.family.heaviest(play, lambda)?,
        };
        choice.ok_or_else(no_move)
    }

    fn observe(&mut self, _: &PositionalGame<B>, play: &Play, _: Vertex) {
        self.family.observe(play);
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        true
    }
}
