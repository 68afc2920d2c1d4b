//! Each tier of the engine against a plain memoised search, on seeded games of 14 to 20 vertices.

mod games;
mod kernels;
mod plain;
mod restrictions;

use positional_core::random::Words;
use positional_core::{
    After, Board, Budget, Game, Goal, Limits, Play, Player, PositionalGame, Rules, Value, Vertex,
    boards,
};

use crate::paths::Wish;
use crate::{Aim, Method, Solver};
use games::Case;
use plain::{Plain, for_goal};
use restrictions::Kind;

/// Multiplies the number of games, for a longer run.
fn rounds() -> u64 {
    std::env::var("POSITIONAL_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap())
}

/// The positions of one game that the plain search may visit.
const ALLOWANCE: usize = 12_000;

/// A position with its value, and that of each move.
struct Known {
    play: Play,
    value: Value,
    moves: Vec<(Vertex, Value)>,
}

/// The positions of a random play, from as near its start as the plain search can reach.
fn solved_play<B: Board>(
    plain: &mut Plain<PositionalGame<B>>,
    case: &Case<B>,
    dice: &mut Words,
) -> Vec<Known> {
    let mut plays = Vec::new();
    let mut play = case.truth.start();
    while !play.is_over() {
        plays.push(play.clone());
        let moves = case.truth.legal_moves(&play).unwrap();
        case.truth.play(&mut play, moves[dice.below(moves.len())]).unwrap();
    }
    let solve = |play| Some(Known { value: plain.value(&play)?, moves: plain.moves(&play)?, play });
    let mut known = Vec::from_iter(plays.into_iter().rev().map_while(solve));
    known.reverse();
    known
}

/// Compares values and moves along random plays: with a solver that keeps what it has compiled,
/// and with a new one for each position.
fn agrees<B: Board>(case: &Case<B>, dice: &mut Words, label: &str) {
    let game = &case.game;
    let limits = Limits::default().with_threads(1 + dice.below(4) / 3);
    let mut plain = Plain::new(&case.truth, ALLOWANCE * rounds().min(8) as usize);
    let mut kept = Solver::new(game, limits.clone().with_nodes(200)).without_criteria();
    // The start becomes the base, even where the plain search cannot reach it.
    kept.solve(&game.start(), Goal::Outcome).unwrap();
    kept.limits = limits.clone();
    for _ in 0..4 {
        for Known { play, value, moves } in solved_play(&mut plain, case, dice) {
            let goal = [Goal::Fastest, Goal::Outcome][dice.below(2)];
            let place = || format!("{label}: {play:?}, {goal:?}, {:?}", game.rules());
            for solver in [&mut kept, &mut Solver::new(game, limits.clone()).without_criteria()] {
                let solution = solver.solve(&play, goal).unwrap();
                assert_eq!(solution.value(), Some(for_goal(value, goal)), "{}", place());
                let best = moves.iter().find(|entry| Some(entry.0) == solution.best_move());
                let attained = best.map(|entry| for_goal(entry.1, goal));
                assert_eq!(attained, solution.value(), "the move in {}", place());
                assert!(takes(game, solution.method()), "{}", place());
            }
        }
    }
}

/// A board that only has cuts is left to the general path where those do not apply.
fn takes<B: Board>(game: &PositionalGame<B>, method: Method) -> bool {
    method == Method::Engine(super::NAME) || game.board().cuts(Player::One).is_some()
}

fn check(kind: Kind, count: u64) {
    for seed in 0..count * rounds() {
        let mut dice = Words::new(seed, &[kind as i64]);
        agrees(&games::listed(kind, &mut dice), &mut dice, &format!("{kind:?} {seed}"));
    }
}

#[test]
fn chains_agree_with_plain_search() {
    check(Kind::Chains, 160);
}

#[test]
fn forests_agree_with_plain_search() {
    check(Kind::Forest, 60);
}

#[test]
fn partial_orders_agree_with_plain_search() {
    check(Kind::Order, 60);
}

#[test]
fn orders_as_closures_agree_with_plain_search() {
    check(Kind::OrderAsClosure, 80);
}

#[test]
fn closures_that_are_almost_orders_agree_with_plain_search() {
    check(Kind::AlmostOrder, 40);
}

#[test]
fn colour_blind_closures_agree_with_plain_search() {
    check(Kind::ColourBlind, 60);
}

#[test]
fn standing_offers_agree_with_plain_search() {
    check(Kind::NextToAny, 60);
    check(Kind::NextToOwn, 60);
}

#[test]
fn closures_on_the_position_agree_with_plain_search() {
    check(Kind::Position, 40);
}

#[test]
fn closures_with_memory_agree_with_plain_search() {
    check(Kind::Memory, 40);
}

#[test]
fn closures_on_the_history_agree_with_plain_search() {
    check(Kind::History, 40);
}

#[test]
fn restrictions_on_one_player_agree_with_plain_search() {
    check(Kind::OneSided, 60);
}

#[test]
fn games_full_of_threats_agree_with_plain_search() {
    let counts =
        [(Kind::NearAny, 80), (Kind::NextToOwn, 120), (Kind::Forest, 100), (Kind::Order, 60)];
    for (kind, count) in counts {
        for seed in 0..count * rounds() {
            let mut dice = Words::new(seed, &[-3]);
            agrees(&games::sharp(kind, &mut dice), &mut dice, &format!("sharp {kind:?} {seed}"));
        }
    }
}

#[test]
fn attacks_that_lose_the_race_agree_with_plain_search() {
    let dice = &mut Words::new(0, &[]);
    // The forced block at 1 threatens 5, which is faster than the double threat at 2.
    let sequence = games::race([&[&[0, 1], &[0, 2, 3], &[0, 2, 4]], &[&[1, 5]]], true);
    agrees(&sequence, dice, "a counter-threat");
    // The opponent's threat at 3 has not yet been seen on offer.
    let fork = games::race([&[&[0, 1], &[0, 2]], &[&[3]]], false);
    agrees(&fork, dice, "a double threat");
}

#[test]
fn games_on_cuts_agree_with_plain_search() {
    for seed in 0..60 * rounds() {
        let mut dice = Words::new(seed, &[-1]);
        agrees(&games::by_cuts(&mut dice), &mut dice, &format!("cuts {seed}"));
    }
}

#[test]
fn boards_of_several_words_agree_with_plain_search() {
    for seed in 0..24 * rounds() {
        let mut dice = Words::new(seed, &[-2]);
        agrees(&games::wide(&mut dice), &mut dice, &format!("wide {seed}"));
    }
}

#[test]
fn short_searches_get_past_a_study_that_outlasts_them() {
    let gravity = After::on(30, (6..30).map(|cell| (cell, cell - 6))).unwrap();
    let game =
        PositionalGame::new(boards::mnk(6, 5, 4).unwrap(), Rules::strong()).restrict(gravity);
    let mut solver = Solver::new(&game, Limits::default().with_nodes(1_000)).without_criteria();
    let wish = Wish { aim: Aim::Win(Player::One), within: None, hurries: false };
    let mut ask = || {
        let budget = Budget::start(&solver.limits);
        solver.paths.ask(&game, &game.start(), wish, &budget).unwrap()
    };
    let answer = (0..2_000).map(|_| ask()).find(|answer| answer.stopped.is_none());
    assert_eq!(answer.map(|answer| answer.cannot_win), Some(Some(Player::One)));
}
