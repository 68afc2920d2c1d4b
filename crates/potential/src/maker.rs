//! Beck's criterion for Maker's win.

use num_bigint::BigInt;
use positional_core::{Board, Error, Game, Outcome, Play, Player, PositionalGame, Stuck};

use crate::hypotheses::{bias, unlimited, unrestricted};
use crate::sum::Sum;
use crate::{BoardSets, Census, Family, Lambda};

/// Decides exactly whether Beck's criterion proves that Maker wins from `play`, by playing
/// [`Greedy`](crate::Greedy).
///
/// At bias (m, b) let λ = m/(m+b). Let X be the free vertices of the live sets, and Δ₂ the most
/// live sets that share two of them. Maker, with m claims or more in hand, wins if the danger is
/// above m²b²/(m+b)³ · Δ₂ · |X|. If a turn of Breaker's comes before her next full one, the greatest
/// potentials, one for each of his claims, are first taken off the danger. For a finished game it
/// tells whether Maker won. With weights, Δ₂ counts each set at the greatest weight.
///
/// It takes time in proportion to the total size of the sets, and if the criterion would hold with
/// Δ₂ = 1, at most to the sum of the squares of their sizes.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
/// use positional_potential::maker_criterion;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 3)?, Rules::maker_breaker());
/// assert!(maker_criterion(&game, &game.start())?);
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// Unless the game is Maker–Breaker or scoring, the board lists or [counts](BoardSets) its sets, the turns follow a bias and have no limit, and
/// no restriction binds Maker. One may bind Breaker, unless he could win by being stuck, as he does
/// under [`Stuck::End`].
pub fn maker_criterion<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<bool, Error> {
    maker_criterion_on(&mut BoardSets::of(game)?, game, play)
}

/// [`maker_criterion`] for a game whose sets `family` counts. It asks for the census through each
/// free vertex, and for [`Family::pair_degree`].
///
/// # Errors
/// As [`maker_criterion`], but the sets need not be listed; or if the family fails.
pub fn maker_criterion_on<B: Board>(
    family: &mut impl Family,
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<bool, Error> {
    let (m, b) = bias(game, play)?;
    if game.rules().convention().counts_sets_of(Player::Two) {
        let reason = "Maker's criterion proves nothing where the opponent has sets too";
        return Err(Error::invalid("convention", game.rules().convention(), reason));
    }
    unrestricted(game, play, Player::MAKER)?;
    runs_to_a_full_board(game)?;
    if let Some(outcome) = game.status(play).outcome() {
        return Ok(outcome == Outcome::Win(Player::MAKER));
    }
    let lambda = Lambda::maker(m, b)?;
    let turns = game.turns_ahead(play).take(2);
    let lead = turns
        .take_while(|turn| turn.player() == Player::BREAKER || turn.claims() < m)
        .find(|turn| turn.player() == Player::BREAKER)
        .map_or(0, |turn| turn.claims() as usize);

    // Times m + b, the inequality has integer coefficients: its bound is b²·Δ₂·|X|·λ².
    let (census, round) = (family.census(play)?, i64::from(m) + i64::from(b));
    let holds_with = |lost: &[Census], pairs: BigInt| {
        let left =
            lost.iter().fold(Sum::of(&census, round), |left, through| left.plus(through, -round));
        left.plus(&census.heaviest(2), -pairs * b * b).sign(&lambda).is_gt()
    };
    let largest = census.counts().last().map_or(0, |&(free, _)| free);
    let has_pair = largest >= 2;
    if !holds_with(&[], (u32::from(has_pair) * largest).into()) {
        return Ok(false);
    }

    // With nothing to take off, a wide margin needs no look at each vertex.
    let mut pair_degree = None;
    if lead == 0 && has_pair && holds_with(&[], play.free_count().into()) {
        let degree = pair_degree.insert(family.big_pair_degree(play)?);
        if holds_with(&[], (&*degree * play.free_count()).into()) {
            return Ok(true);
        }
    }

    let (mut vertex_count, mut heaviest) = (0, Vec::new());
    let mut next_test = 64;
    let trim = |heaviest: &mut Vec<_>| {
        if heaviest.len() > lead {
            heaviest.select_nth_unstable_by(lead, |one, other| lambda.compare(other, one));
            heaviest.truncate(lead);
        }
    };
    for (vertex, size) in family.classes(play) {
        let through = family.census_through(play, vertex)?;
        if through.set_count() > 0 {
            vertex_count += size;
            // The bound only grows, so a large board is often refused after a few vertices.
            if has_pair && vertex_count >= next_test {
                if !holds_with(&[], vertex_count.into()) {
                    return Ok(false);
                }
                next_test = 2 * vertex_count;
            }
            heaviest.extend(std::iter::repeat_n(through, size.min(lead)));
            if heaviest.len() / 2 >= lead {
                trim(&mut heaviest);
            }
        }
    }
    trim(&mut heaviest);
    if !has_pair {
        return Ok(holds_with(&heaviest, BigInt::ZERO));
    }
    if !holds_with(&heaviest, vertex_count.into()) {
        return Ok(false);
    }
    let pair_degree = pair_degree.map_or_else(|| family.big_pair_degree(play), Ok)?;
    Ok(holds_with(&heaviest, (pair_degree * vertex_count).into()))
}

/// A game that ends early goes to Breaker, whatever the danger.
fn runs_to_a_full_board<B: Board>(game: &PositionalGame<B>) -> Result<(), Error> {
    unlimited(game)?;
    let plays_on = matches!(game.rules().stuck_rule(), Stuck::Skip | Stuck::Lose);
    match game.restriction_on(Player::BREAKER) {
        Some(restriction) if !plays_on && !restriction.never_stuck() => Err(Error::invalid(
            "restriction",
            restriction.name(),
            "it may leave Breaker stuck, which ends the game in his favour; \
             Maker's criterion needs a stuck player to skip or to lose",
        )),
        _ => Ok(()),
    }
}
