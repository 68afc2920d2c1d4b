//! The pages' script plays under Node.js, and each play is replayed by the game's own rules.

use std::process::Command;

use positional_core::*;
use positional_figures::{Layout, proof_page};
use positional_graphs::{EdgeGame, Graph};
use positional_lattice::{RandomBoard, Standard, crossing, hex, y};
use positional_partizan::{Geography, NormalPlay};
use positional_solver::Solver;
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/play_pages.js");

/// For each strategy, its owner and some plays: the moves, and the payoff that the page shows.
type Played = Vec<(usize, Vec<(Vec<String>, i32)>)>;

fn holds<G: Notation>(games: &[(G, String, Goal)], layout: impl Fn(&G) -> Option<Layout>) {
    let folder = tempfile::tempdir().unwrap();
    let mut cases = Vec::new();
    for (game, moves, goal) in games {
        let (mut solver, state) =
            (Solver::new(game, Limits::default()), game.position(moves).unwrap());
        if game.status(&state).mover().is_some() {
            let page =
                proof_page("", &solver.playable(&state, *goal).unwrap(), layout(game).as_ref());
            std::fs::write(folder.path().join(cases.len().to_string()), page.unwrap()).unwrap();
            cases.push((game, solver.solve(&state, *goal).unwrap().value().unwrap(), state));
        }
    }
    let names = (0..cases.len()).map(|number| number.to_string());
    let output =
        Command::new("node").arg(DRIVER).args(names).current_dir(&folder).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    assert_eq!(lines.lines().count(), cases.len(), "{}", String::from_utf8_lossy(&output.stderr));

    for ((game, value, start), line) in cases.into_iter().zip(lines.lines()) {
        let value_payoff =
            value.score().or(Status::over(value.outcome()).payoff(Player::One)).unwrap();
        for (owner, plays) in serde_json::from_str::<Played>(line).unwrap() {
            assert!(!plays.is_empty());
            for (moves, payoff) in plays {
                let mut state = start.clone();
                moves.iter().for_each(|name| game.play_named(&mut state, name).unwrap());
                assert_eq!(game.status(&state), Status::Over(payoff), "{moves:?}");
                assert!([1, -1][owner] * (payoff - value_payoff) >= 0, "{moves:?}");
                assert!(value.distance().is_none_or(|distance| moves.len() <= distance));
            }
        }
    }
}

fn laid_out<B: Board>(game: &PositionalGame<B>) -> Option<Layout> {
    Layout::of(game.board()).ok()
}

/// The game from its start, and after some seeded openings.
fn openings<B: Board + Clone>(
    game: PositionalGame<B>,
    count: u64,
) -> Vec<(PositionalGame<B>, String, Goal)> {
    let opening = |seed: u64| {
        let (mut play, mut words, mut names) =
            (game.start(), random::Words::new(seed, &[]), Vec::new());
        while (play.ply() as u64) < seed % 4 && !play.is_over() {
            let legal = game.legal_moves(&play).unwrap();
            let vertex = legal[words.below(legal.len())];
            game.play(&mut play, vertex).unwrap();
            names.push(game.board().vertex_name(vertex));
        }
        (game.clone(), names.join(" "), Goal::Outcome)
    };
    (0..count).map(opening).collect()
}

#[test]
#[ignore = "it needs Node.js"]
fn the_page_of_a_random_game_keeps_its_claim() {
    let mut runner = TestRunner::deterministic();
    let any_game =
        testing::conventions().prop_flat_map(|convention| testing::games_under(convention, 5));
    let ordered =
        (testing::unrestricted_games(9), vec((0..9usize, 0..9usize), 0..10), any::<bool>());
    let ordered = ordered.prop_map(|(game, mut pairs, is_plain)| {
        pairs.retain(|&(later, earlier)| earlier < later && later < game.board().vertex_count());
        let rules =
            if is_plain { Rules::new(game.rules().convention()) } else { game.rules().clone() };
        let order = After::new(game.board(), pairs).unwrap();
        game.with_rules(rules).restrict(order)
    });
    let samples =
        (proptest::prop_oneof![any_game, ordered, testing::unrestricted_games(10)], any::<bool>());
    let sample = |_| {
        let (game, is_timed) = samples.new_tree(&mut runner).unwrap().current();
        (game, String::new(), if is_timed { Goal::Fastest } else { Goal::Outcome })
    };
    holds(&Vec::from_iter((0..1200).map(sample)), laid_out);
}

#[test]
#[ignore = "it needs Node.js"]
fn the_page_of_a_game_on_a_grid_keeps_its_claim() -> Result<(), Error> {
    let biased = Rules::maker_breaker().bias(2, 2)?;
    for (width, height, length, rules) in [
        (3, 3, 3, Rules::strong()),
        (4, 4, 4, Rules::strong()),
        (5, 4, 4, Rules::maker_breaker()),
        (4, 4, 4, biased),
        (4, 3, 3, Rules::new(Convention::Misere)),
    ] {
        let game = PositionalGame::new(boards::mnk(width, height, length)?, rules);
        let gravity =
            After::new(game.board(), (width..width * height).map(|cell| (cell, cell - width)))?;
        holds(&[openings(game.clone(), 8), openings(game.restrict(gravity), 4)].concat(), laid_out);
    }
    Ok(())
}

#[test]
#[ignore = "it needs Node.js"]
fn the_page_of_a_game_on_a_graph_keeps_its_claim() -> Result<(), Error> {
    holds(
        &[openings(hex(4, 4)?, 24), openings(hex(5, 5)?, 12), openings(hex(4, 3)?, 4)].concat(),
        laid_out,
    );
    holds(&openings(y(6, 2)?, 12), laid_out);
    holds(&openings(crossing(&RandomBoard::full(Standard::SQUARE)?, 5, 4)?, 12), laid_out);
    for graph in [Graph::complete(4)?, Graph::complete(6)?, Graph::petersen()] {
        holds(
            &openings(
                PositionalGame::new(EdgeGame::connectivity(&graph), Rules::maker_breaker()),
                8,
            ),
            laid_out,
        );
    }
    Ok(())
}

#[test]
#[ignore = "it needs Node.js"]
fn the_page_of_any_other_game_keeps_its_claim() -> Result<(), Error> {
    holds(&[(Swap::pie(hex(3, 3)?), String::new(), Goal::Outcome)], |_| None);
    let towns: Geography = "a b\nb c\nc a\nc d\nd b\nd e\nb e".parse()?;
    holds(&[(NormalPlay::new(towns), String::new(), Goal::Fastest)], |_| None);
    Ok(())
}
