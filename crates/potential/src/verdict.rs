//! All the criteria at once.

use num_traits::Zero;
use positional_core::internal::{Effort, minimal_transversals};
use positional_core::{
    Board, Convention, Game, Outcome, Play, Player, PositionalGame, Strategy, Value, Verdict,
    Vertex, VertexSet,
};

use crate::breaker::Opening;
use crate::hypotheses::{free_bias, unrestricted};
use crate::{Avoidance, BoardSets, Criterion, Enforcement, Family, Greedy, maker_criterion_on};

/// Transversals are listed only as far as this takes, as there are mostly far too many.
const LISTING_STEPS: usize = 1 << 18;

/// The value of `play` and a move that keeps it, if any criterion of this crate's decides it. The
/// value says nothing of the length. The solver asks this before it searches.
///
/// ```
/// use positional_core::{Game, Outcome, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(6, 2)?, Rules::strong());
/// let verdict = positional_potential::verdict(&game, &game.start()).unwrap();
/// assert_eq!((verdict.value().outcome(), verdict.theorem()), (Outcome::Draw, "Erdős–Selfridge"));
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn verdict<B: Board>(game: &PositionalGame<B>, play: &Play) -> Option<Verdict<Vertex>> {
    let is_free = Player::BOTH.into_iter().any(|player| unrestricted(game, play, player).is_ok());
    if play.is_over() || !is_free || game.rules().plain_bias().is_none() {
        return None;
    }
    let (theorem, value, choice) = match game.rules().convention() {
        Convention::MakerBreaker => weak(game, play),
        Convention::Strong => strong(game, play),
        Convention::Scoring => scored(game, play),
        Convention::Misere | Convention::ScoringStrong => None,
        _ => avoiding(game, play),
    }?;
    // Any move keeps a loss.
    let legal = game.legal_moves(play).ok()?;
    Some(Verdict::new(theorem, value, choice.or(legal.first().copied())?))
}

/// A theorem, the value, and the mover's move if it matters.
type Found = Option<(&'static str, Value, Option<Vertex>)>;

fn won<B: Board, S: Strategy<PositionalGame<B>>>(
    game: &PositionalGame<B>,
    play: &Play,
    theorem: &'static str,
    winner: Player,
    strategy: impl FnOnce() -> Option<S>,
) -> Found {
    let choice =
        if play.mover() == winner { Some(strategy()?.choose(game, play).ok()?) } else { None };
    Some((theorem, Outcome::Win(winner).into(), choice))
}

fn weak<B: Board>(game: &PositionalGame<B>, play: &Play) -> Found {
    let mut sets = BoardSets::of(game).ok()?;
    let blocking = Opening::of(game, play, Player::MAKER)
        .and_then(|opening| opening.judge(&sets.census(play)?));
    let (theorem, winner) = match blocking {
        Ok(criterion) if criterion.holds => (criterion.theorem, Player::BREAKER),
        _ if maker_criterion_on(&mut sets, game, play).ok()? => {
            ("Beck's criterion for Maker", Player::MAKER)
        }
        _ => return None,
    };
    match sets.listed() {
        Some(_) => won(game, play, theorem, winner, || Greedy::new(game, play).ok()),
        None => won(game, play, theorem, winner, || Greedy::on(sets, game, play).ok()),
    }
}

fn scored<B: Board>(game: &PositionalGame<B>, play: &Play) -> Found {
    let opening = Opening::of(game, play, Player::MAKER).ok()?;
    let census = game.board().listed(Player::MAKER)?.clone().census(play).ok()?;
    let [_, open] = opening.bound(&census).ok()?;
    let theorem = open.is_zero().then(|| opening.judge(&census).ok())??.theorem;
    Some((
        theorem,
        Value::scored(play.score()),
        Greedy::new(game, play).ok()?.choose(game, play).ok(),
    ))
}

/// The game ends as a full board does, if each player who would lose by a set can block them all.
fn strong<B: Board>(game: &PositionalGame<B>, play: &Play) -> Found {
    let ending = game.rules().outcome_on_full_board();
    let (mut theorem, mut choice) = (None, None);
    for maker in [play.mover(), play.mover().opponent()]
        .into_iter()
        .filter(|&maker| ending != Outcome::Win(maker))
    {
        let opening = Opening::of(game, play, maker).ok()?;
        let mut blocked = BoardSets::of_player(game, maker).ok()?;
        let criterion = opening.judge(&blocked.census(play).ok()?).ok().filter(Criterion::holds)?;
        theorem = theorem.or(Some(criterion.theorem));
        if maker != play.mover() {
            choice = blocked.heaviest(play, &opening.lambda().ok()?).ok()?;
        }
    }
    Some((theorem?, ending.into(), choice))
}

fn avoiding<B: Board>(game: &PositionalGame<B>, play: &Play) -> Found {
    free_bias(game, play).ok()?;
    let cuts = || {
        let (everything, effort) =
            (VertexSet::full(play.vertex_count()), Effort::new(LISTING_STEPS, None));
        game.board().cuts(Player::One).or_else(|| {
            minimal_transversals(game.board().listed(Player::One)?, &everything, effort)
        })
    };
    let avoided = match game.rules().convention() {
        Convention::ClientWaiter => cuts(),
        _ => game.board().listed(Player::One).cloned(),
    };
    if let Some(avoidance) = avoided.and_then(|sets| Avoidance::on(&sets, game, play).ok())
        && let Some(criterion) = avoidance.criterion(play).ok().filter(Criterion::holds)
    {
        return won(game, play, criterion.theorem, Player::One, || Some(avoidance));
    }
    let enforced = |enforcement: Option<Enforcement>| {
        let criterion = enforcement.as_ref()?.criterion(play).ok().filter(Criterion::holds)?;
        won(game, play, criterion.theorem, Player::Two, || enforcement)
    };
    enforced(Enforcement::new(game, play).ok())
        .or_else(|| enforced(Enforcement::on_cuts(game, play, cuts).ok()))
}
