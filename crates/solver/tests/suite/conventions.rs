//! Offers, turns that end at will, and scores.

use positional_core::file::{Certificate, GameFile};
use positional_core::*;
use positional_solver::{Query, Solver, certify, check_against, solve};
use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, Strategy as _, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

use crate::oracle::agrees;

fn games(
    max_vertices: usize,
) -> impl proptest::prelude::Strategy<Value = PositionalGame<PerPlayer>> {
    let beyond = testing::conventions()
        .prop_filter("beyond the classical", |convention| !convention.is_classical());
    beyond.prop_flat_map(move |convention| testing::games_under(convention, max_vertices))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn every_convention_conforms_and_equals_plain_minimax(game in games(5)) {
        testing::check_game(&game)?;
        agrees(&game, &game.start(), Solver::new(&game, Limits::default()))?;
    }

    #[test]
    fn files_and_certificates_keep_the_value(game in games(6)) {
        let value = solve(&game, Limits::default())?.value().unwrap();
        if let Ok(file) = GameFile::from_game(&game) {
            prop_assert_eq!(solve(&GameFile::from_json(&file.to_json())?.game(), Limits::default())?.value(), Some(value));
        }
        let text = certify(&game, Limits::default())?.to_json();
        let proved = check_against(&Certificate::from_json(&text)?, &game, Limits::default())?;
        prop_assert_eq!((proved.outcome(), proved.score()), (value.outcome(), value.score()));
        for score in value.score().into_iter() {
            let forged = text.replace(&format!("\"payoff\":{score}"), &format!("\"payoff\":{}", score + 1));
            prop_assert!(check_against(&Certificate::from_json(&forged)?, &game, Limits::default()).is_err());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::with_cases(40) })]

    #[test]
    fn reductions_change_no_value_on_symmetric_boards(convention in testing::conventions(), sets in vec(vec(0..8usize, 2..5), 1..4)) {
        let turned = sets.iter().flat_map(|set| [0, 2, 4, 6].map(|turn| Vec::from_iter(set.iter().map(|vertex| (vertex + turn) % 8))));
        let (game, query) = (PositionalGame::new(Hypergraph::new(8, turned)?, Rules::new(convention)), Query::new(Goal::Fastest).with_all_moves());
        let plain = Solver::new(&game, Limits::default()).on_general_path().solve(&game.start(), query)?;
        let reduced = Solver::new(&game, Limits::default()).solve(&game.start(), query)?;
        prop_assert_eq!(reduced.moves(), plain.moves());
    }
}

#[test]
fn bad_offers_and_choices_are_named() -> Result<(), Error> {
    let game = PositionalGame::new(boards::progressions(7, 3)?, Rules::waiter_client());
    let cases = [
        ("1+2+3", "has 2 vertices"),
        ("1 stop", "has 2 vertices"),
        ("1+2 3", "of the offer"),
        ("1+2 1 2+3", "taken"),
        ("1 1", "already"),
    ];
    for (moves, expected) in cases {
        assert!(game.position(moves).unwrap_err().to_string().contains(expected), "{moves}");
    }
    assert_eq!(game.position("1+2 2")?.owner(Vertex::new(0)), Some(Player::WAITER));
    assert!(Rules::waiter_client().bias(2, 1).unwrap_err().to_string().contains("1,Q"));
    Ok(())
}

#[test]
fn a_limit_leaves_bounds_on_the_score() -> Result<(), Error> {
    let game = PositionalGame::new(boards::progressions(12, 3)?, Rules::scoring());
    let (whole, part) =
        (solve(&game, Limits::default())?, solve(&game, Limits::default().with_nodes(200))?);
    let ([least, most], score) =
        (part.score_bounds().unwrap(), whole.value().and_then(Value::score).unwrap());
    assert!(part.value().is_none() && least < most && (least..=most).contains(&score));
    Ok(())
}

#[test]
fn a_stop_is_never_taken_for_a_vertex_or_left_out_between_turns() -> Result<(), Error> {
    let game = PositionalGame::new(
        Hypergraph::named(["stop", "b", "c"], [["stop", "b"]])?,
        Rules::avoider_enforcer_monotone(),
    );
    let play = game.position(&format!("b {} stop", game.move_name(Vertex::STOP)))?;
    assert_eq!(play.owner(Vertex::new(0)), Some(Player::ENFORCER));
    assert!(game.position("b stop+c").unwrap_err().to_string().contains("whole turn"));
    Ok(())
}
