//! The danger and the potentials as floats, for display and experiment.

use positional_core::{Board, Error, Play, PositionalGame, Vertex};

use crate::{BoardSets, Family};

/// The danger w_λ: the sum of λ^r over Maker's live sets, where r counts a set's free vertices. A set with a
/// weight counts so many times. Under any convention, Maker is player 1.
///
/// It is rounded, and takes time in proportion to the total size of the sets. To ask at each move, use
/// [`Potentials`](crate::Potentials).
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, Vertex, boards};
/// use positional_potential::{breaker_potential, danger, maker_potential};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
/// let (start, centre) = (game.start(), Vertex::new(4));
/// assert_eq!(danger(&game, &start, 0.5)?, 1.0);
/// assert_eq!(breaker_potential(&game, &start, centre, 0.25)?, 4.0 / 64.0);
/// assert_eq!(maker_potential(&game, &start, centre, 0.25)?, 12.0 / 64.0);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// Unless the board lists or [counts](BoardSets) its sets, and 0 < `lambda` < 1.
pub fn danger<B: Board>(game: &PositionalGame<B>, play: &Play, lambda: f64) -> Result<f64, Error> {
    check(lambda)?;
    Ok(BoardSets::of(game)?.census(play)?.weight(lambda))
}

/// Δ_B: how far the [`danger`] falls if Breaker claims `vertex`. It reads the sets through it.
///
/// # Errors
/// As [`danger`], or if `vertex` is not free.
pub fn breaker_potential<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    vertex: Vertex,
    lambda: f64,
) -> Result<f64, Error> {
    check(lambda)?;
    Ok(BoardSets::of(game)?.census_through(play, vertex)?.weight(lambda))
}

/// Δ_M = (1/λ − 1)·Δ_B: how far the [`danger`] rises if Maker claims `vertex`.
///
/// # Errors
/// As [`breaker_potential`].
pub fn maker_potential<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    vertex: Vertex,
    lambda: f64,
) -> Result<f64, Error> {
    check(lambda)?;
    let through = BoardSets::of(game)?.census_through(play, vertex)?;
    // 1/λ may overflow, so it goes into the exponent.
    Ok((1.0 - lambda) * through.total(lambda, |free| lambda.powf(f64::from(free) - 1.0)))
}

fn check(lambda: f64) -> Result<(), Error> {
    if 0.0 < lambda && lambda < 1.0 {
        return Ok(());
    }
    Err(Error::invalid("lambda", lambda, "it must lie strictly between 0 and 1"))
}
