//! Facts that hold of many games, to try on one of your own. Each solves the game and some variants of it.
//!
//! ```
//! use positional_core::{Limits, Play, PositionalGame, Rules, boards};
//! use positional_solver::invariants::{Breach, extra_move_never_hurts};
//!
//! let game = PositionalGame::new(boards::progressions(6, 3)?, Rules::maker_breaker());
//! extra_move_never_hurts(&game, Limits::default())?;
//!
//! let in_order = |play: &Play| play.free().take(1).collect::<Vec<_>>();
//! let breach = extra_move_never_hurts(&game.restrict(in_order), Limits::default());
//! assert!(matches!(breach, Err(Breach::Broken(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A *race* below is a strong, Maker–Breaker or scoring game with no restriction, no limit on the first move,
//! and no limit on turns. Results are compared by the payoff: a win, a draw, a loss, or the score.

use std::fmt;

use positional_core::random::Words;
use positional_core::{
    Board, Budget, Configuration, Convention, Error, Game, Goal, Hypergraph, Limit, Limits, Player,
    PositionalGame, Status, Vertex, VertexSet, quoted,
};

use crate::Solver;

const RELABELLINGS: u64 = 4;

/// Why an invariant was not confirmed. `Debug` shows the same sentence as `Display`, so that `unwrap` prints it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// It is false of this game. The text names the two variants, and their results.
    #[error("{0}")]
    Broken(String),
    /// A limit was reached, or the invariant means nothing for this game.
    #[error("the invariant is undecided: {0}")]
    Undecided(#[from] Error),
}

impl fmt::Debug for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The payoff to player 1, and the same in words.
struct Solved(i32, String);

fn solved<B: Board>(game: &PositionalGame<B>, budget: &Budget) -> Result<Solved, Error> {
    let solution = Solver::new(game, budget.rest()).solve_within(
        &game.start(),
        Goal::Outcome.into(),
        budget,
    )?;
    let value = solution.value().ok_or(solution.stopped().unwrap_or(Limit::Cancelled))?;
    let payoff = value.score().or(Status::over(value.outcome()).payoff(Player::One)).unwrap_or(0);
    let words = match (value.score(), value.outcome().winner()) {
        (Some(_), _) => format!("the payoff to player 1 is {payoff}"),
        (_, Some(winner)) => format!("player {} wins", winner.index() + 1),
        _ => "it is a draw".to_owned(),
    };
    Ok(Solved(payoff, words))
}

/// Fails if `player` does worse `after` the `change`.
fn no_worse(
    player: Player,
    before: &Solved,
    after: &Solved,
    change: impl FnOnce() -> String,
) -> Result<(), Breach> {
    if Status::Over(after.0).payoff(player) >= Status::Over(before.0).payoff(player) {
        return Ok(());
    }
    Err(Breach::Broken(format!("{}, but {} {}", before.1, change(), after.1)))
}

/// Moving the winning sets, the initial configuration and the first moves by a permutation keeps the value. It
/// tries the reversal, and four seeded permutations.
///
/// It holds of every game with no restriction. A restriction stays where it is, so the invariant tells whether that
/// looks at the vertices' places: gravity breaks it.
///
/// # Errors
/// If it is false of `game`, or cannot be decided.
pub fn relabelling<B: Board>(game: &PositionalGame<B>, limits: Limits) -> Result<(), Breach> {
    let (budget, count) = (Budget::start(&limits), game.board().vertex_count());
    let before = solved(game, &budget)?;
    for seed in 0..=RELABELLINGS {
        let mut images = Vec::from_iter((0..count).rev().map(Vertex::new));
        let mut dice = Words::new(seed, &[]);
        (1..count).filter(|_| seed > 0).for_each(|place| images.swap(place, dice.below(place + 1)));
        let after = solved(&relabelled(game, &images)?, &budget)?;
        let names = || Vec::from_iter(images.iter().map(|&vertex| name_of(game, vertex))).join(" ");
        let change = || format!("with the vertices, in their order, moved to [{}]", names());
        Player::BOTH
            .into_iter()
            .try_for_each(|player| no_worse(player, &before, &after, change))?;
    }
    Ok(())
}

/// One more claim a turn, or one fewer, never moves the result the wrong way. More claims should help a player who
/// wants a set, or wants to block one. They should hurt under misère, Avoider–Enforcer and Waiter–Client rules. In a game
/// of offers only Waiter's bias changes.
///
/// It holds in a race, and in monotone Avoider–Enforcer and Client–Waiter games with no restriction and no limit on
/// turns. It is known to fail under misère and strict Avoider–Enforcer rules, and under an order.
///
/// # Errors
/// If it is false of `game`, or cannot be decided, as when the turns follow no bias.
pub fn bias_monotonicity<B: Board + Clone>(
    game: &PositionalGame<B>,
    limits: Limits,
) -> Result<(), Breach> {
    let (budget, rules) = (Budget::start(&limits), game.rules());
    let irregular = || Error::invalid("schedule", "irregular", "the turns must follow a bias");
    let bias: [u32; 2] = rules.plain_bias().ok_or_else(irregular)?.into();
    let claims_hurt = matches!(
        rules.convention(),
        Convention::Misere
            | Convention::AvoiderEnforcer
            | Convention::AvoiderEnforcerMonotone
            | Convention::WaiterClient
    );
    let before = solved(game, &budget)?;
    for player in Player::BOTH
        .into_iter()
        .filter(|&player| player == Player::WAITER || !rules.convention().has_offers())
    {
        let own = bias[player.index()];
        for claims in [own.saturating_add(1), own - 1].into_iter().filter(|&claims| claims > 0) {
            let mut changed = bias;
            changed[player.index()] = claims;
            let after = solved(
                &game.clone().with_rules(rules.clone().bias(changed[0], changed[1])?),
                &budget,
            )?;
            let favoured = if (claims > own) == claims_hurt { player.opponent() } else { player };
            no_worse(favoured, &before, &after, || {
                format!("with the bias {changed:?} for {bias:?}")
            })?;
        }
    }
    Ok(())
}

/// A player who is given one more vertex at the start does no worse. It tries each free vertex, for each player.
///
/// It holds in a race. Where a set loses it fails, and an order breaks it by changing who gets which vertex.
///
/// # Errors
/// If it is false of `game`, or cannot be decided.
pub fn extra_move_never_hurts<B: Board + Clone>(
    game: &PositionalGame<B>,
    limits: Limits,
) -> Result<(), Breach> {
    let (budget, start) = (Budget::start(&limits), game.start());
    let before = solved(game, &budget)?;
    // In a game that is over, a second completed set would only compete with the first.
    for vertex in start.free().filter(|_| !start.is_over()) {
        for player in Player::BOTH {
            let given = game
                .clone()
                .with_configuration(game.configuration().clone().give(player, [vertex]))?;
            let change =
                || format!("with {} given to player {}", name_of(game, vertex), player.index() + 1);
            no_worse(player, &before, &solved(&given, &budget)?, change)?;
        }
    }
    Ok(())
}

/// To start is no worse than to go second. So where the players have the same sets and bias, the second does not win.
///
/// It holds in a race, by strategy stealing. Gravity breaks it: the second player wins Connect Four on 6x4.
///
/// # Errors
/// If it is false of `game`, or cannot be decided, as when the turns follow no bias.
pub fn strategy_stealing<B: Board + Clone>(
    game: &PositionalGame<B>,
    limits: Limits,
) -> Result<(), Breach> {
    let (budget, rules) = (Budget::start(&limits), game.rules());
    if rules.plain_bias().is_none() || rules.convention().has_offers() {
        return Err(Error::invalid(
            "rules",
            rules,
            "either player must be able to start, at a bias",
        )
        .into());
    }
    let [first, second] = Player::BOTH
        .map(|starter| solved(&game.clone().with_rules(rules.clone().starter(starter)), &budget));
    let Solved(payoff, words) = second?;
    no_worse(Player::One, &Solved(payoff, format!("if player 2 starts {words}")), &first?, || {
        "if player 1 starts".to_owned()
    })
}

fn name_of<B: Board>(game: &PositionalGame<B>, vertex: Vertex) -> String {
    quoted(&game.board().vertex_name(vertex)).into_owned()
}

/// A board with its sets moved.
struct Moved<'a, B> {
    board: &'a B,
    images: &'a [Vertex],
    listed: [Option<Hypergraph>; 2],
}

impl<B: Board> Board for Moved<'_, B> {
    fn vertex_count(&self) -> usize {
        self.images.len()
    }

    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        let mut original = VertexSet::empty(self.images.len());
        (0..self.images.len())
            .filter(|&index| owned.contains(self.images[index]))
            .for_each(|index| original.insert(Vertex::new(index)));
        self.board.holds_set(player, &original)
    }

    fn listed(&self, player: Player) -> Option<&Hypergraph> {
        self.listed[player.index()].as_ref()
    }
}

fn relabelled<'a, B: Board>(
    game: &'a PositionalGame<B>,
    images: &'a [Vertex],
) -> Result<PositionalGame<Moved<'a, B>>, Error> {
    let moved =
        |vertices: &[Vertex]| Vec::from_iter(vertices.iter().map(|vertex| images[vertex.index()]));
    let moved_sets = |sets: &Hypergraph| {
        let plain = sets.with_sets(sets.sets().map(moved))?;
        sets.weights()
            .map_or(Ok(plain.clone()), |weights| plain.with_weights(weights.iter().copied()))
    };
    let [one, two] =
        Player::BOTH.map(|player| game.board().listed(player).map(moved_sets).transpose());
    let given = game.configuration();
    let owned = Player::BOTH
        .into_iter()
        .fold(Configuration::new(), |all, player| all.give(player, moved(given.owned(player))));
    let board = Moved { board: game.board(), images, listed: [one?, two?] };
    let relabelled =
        game.on_board(board).with_configuration(owned.remove(moved(given.removed())))?;
    match game.first_moves_in(&game.start()) {
        Some(first_moves) => relabelled.with_first_moves(moved(first_moves)),
        None => Ok(relabelled),
    }
}
