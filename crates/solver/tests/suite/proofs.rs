//! Verification and certificates against plain minimax.

use positional_core::file::{Certificate, Subject};
use positional_core::strategy::{Random, memoryless};
use positional_core::*;
use positional_potential::{Greedy, breaker_criterion, maker_criterion};
use positional_solver::{Aim, Solver, certify, check, check_against, minimax, verify};
use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use serde_json::json;

const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Player::One), Outcome::Draw, Outcome::Win(Player::Two)];

fn value<G: Game>(game: &G, state: &G::State) -> Outcome {
    minimax(game, state, Goal::Outcome, Limits::default()).unwrap().outcome()
}

fn aims(player: Player) -> [Aim; 2] {
    [Aim::Win(player), Aim::NotLose(player)]
}

fn lowest<B: Board>(game: &PositionalGame<B>, play: &Play) -> Vertex {
    game.legal_moves(play).unwrap()[0]
}

/// The length of the shortest play in which `lowest` fails.
fn shortest_failure<B: Board>(game: &PositionalGame<B>, play: &Play, aim: Aim) -> Option<usize> {
    if let Some(outcome) = game.status(play).outcome() {
        return (!aim.is_met_by(Status::over(outcome))).then_some(0);
    }
    let moves = game.legal_moves(play).unwrap();
    let tried = moves.iter().take(if play.mover() == aim.player() { 1 } else { usize::MAX });
    let after = |&vertex: &Vertex| {
        let mut next = play.clone();
        game.play(&mut next, vertex).unwrap();
        Some(shortest_failure(game, &next, aim)? + 1)
    };
    tried.filter_map(after).min()
}

fn forged<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    outcome: Outcome,
    nodes: &serde_json::Value,
    root: u64,
) -> Certificate {
    let moves: Vec<_> = play.claims().iter().map(|claim| claim.vertex().index()).collect();
    let winner = outcome.winner().map_or("draw", |player| game.player_name(player));
    let roots = vec![root; if outcome == Outcome::Draw { 2 } else { 1 }];
    let (claim, proof) =
        (json!({"moves": moves, "winner": winner}), json!({"roots": roots, "nodes": nodes}));
    Certificate::new("strategy", Subject::Unstated, &claim, &proof).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::with_cases(700) })]

    #[test]
    fn verify_finds_a_shortest_failure((game, play) in testing::games_with_plays(7), second: bool, merges: bool) {
        for aim in aims(Player::BOTH[usize::from(second)]) {
            let result = match merges {
                true => verify(&game, &play, aim, memoryless(lowest), Limits::default())?,
                false => verify(&game, &play, aim, lowest, Limits::default())?,
            };
            let expected = shortest_failure(&game, &play, aim);
            prop_assert_eq!((result.holds(), result.counterexample().map(<[_]>::len)), (Some(expected.is_none()), expected));
        }
    }

    #[test]
    fn the_solver_achieves_just_what_can_be_achieved(game in testing::games(6), second: bool) {
        let (start, perfect) = (game.start(), Solver::new(&game, Limits::default()).into_strategy(Goal::Outcome));
        for aim in aims(Player::BOTH[usize::from(second)]) {
            let result = verify(&game, &start, aim, perfect.clone(), Limits::default())?;
            prop_assert_eq!(result.holds(), Some(aim.is_met_by(Status::over(value(&game, &start)))));
        }
    }

    #[test]
    fn greedy_play_wins_whenever_a_criterion_holds(sets in vec(vec(0..9usize, 1..8), 0..12), m in 1..4u32, b in 1..4u32, boost in 0..2u32, second: bool) {
        let rules = Rules::maker_breaker().bias(m, b)?.boost(boost).starter(Player::BOTH[usize::from(second)]);
        let game = PositionalGame::new(Hypergraph::new(9, sets)?, rules);
        let start = game.start();
        let criteria = [maker_criterion(&game, &start)?, breaker_criterion(&game, &start)?.holds()];
        for player in Player::BOTH.into_iter().filter(|player| criteria[player.index()]) {
            let result = verify(&game, &start, Aim::Win(player), Greedy::new(&game, &start)?, Limits::default())?;
            prop_assert_eq!(result.holds(), Some(true));
        }
    }

    #[test]
    fn a_certificate_proves_the_outcome_and_no_other(game in testing::games(8), moves in 0..3usize, seed: u64) {
        let (mut play, mut random) = (game.start(), Random::new(seed));
        while play.ply() < moves && !play.is_over() {
            let choice = random.choose(&game, &play)?;
            game.play(&mut play, choice)?;
        }
        let (outcome, mut solver) = (value(&game, &play), Solver::new(&game, Limits::default()));
        let certificate = Certificate::from_json(&solver.certify(&play, outcome)?.to_json())?;
        prop_assert_eq!(check_against(&certificate, &game, Limits::default())?.outcome(), outcome);
        if matches!(certificate.subject(), Subject::File(_)) {
            prop_assert_eq!(check(&certificate, Limits::default())?.outcome(), outcome);
        }
        let proof: serde_json::Value = certificate.proof()?;
        for wrong in OUTCOMES.into_iter().filter(|&other| other != outcome) {
            prop_assert!(solver.certify(&play, wrong).is_err());
            for root in 0..proof["nodes"].as_array().unwrap().len().min(12) {
                let forged = forged(&game, &play, wrong, &proof["nodes"], root as u64);
                prop_assert!(matches!(check_against(&forged, &game, Limits::default()), Err(Error::Rejected(_))));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::with_cases(4000) })]

    #[test]
    fn an_accepted_leaf_is_true(
        sets in vec(vec(0..7usize, 2..7), 1..5), rules in testing::rules(), pairs in vec([0..7u32, 0..7u32], 0..3),
        restriction in proptest::option::of(testing::restrictions()),
    ) {
        let game = PositionalGame::new(Hypergraph::new(7, sets)?, rules);
        let (mover, leaf) = (game.start().mover(), json!([{"pairing": pairs}]));
        let game = restriction.into_iter().fold(game, |game, restriction| game.restrict(restriction.only(mover)));
        let (start, claimed) = (game.start(), Outcome::Win(mover.opponent()));
        if check_against(&forged(&game, &start, claimed, &leaf, 0), &game, Limits::default()).is_ok() {
            prop_assert_eq!(value(&game, &start), claimed);
        }
    }
}

fn tic_tac_toe() -> PositionalGame {
    PositionalGame::new(boards::tic_tac_toe(3, 2).unwrap(), Rules::strong())
}

#[test]
fn a_truncated_certificate_is_rejected() {
    let text = certify(&tic_tac_toe(), Limits::default()).unwrap().to_json();
    for length in (0..text.trim_end().len()).step_by(7) {
        assert!(matches!(Certificate::from_json(&text[..length]), Err(Error::Rejected(_))));
    }
}

#[test]
fn a_leaf_at_the_threshold_is_rejected() {
    let game = PositionalGame::new(
        Hypergraph::new(2, [[0, 1]]).unwrap(),
        Rules::maker_breaker().bias(2, 4).unwrap(),
    );
    let certificate =
        forged(&game, &game.start(), Outcome::Win(Player::BREAKER), &json!(["potential"]), 0);
    assert!(matches!(
        check_against(&certificate, &game, Limits::default()),
        Err(Error::Rejected(_))
    ));
}

#[test]
fn a_certificate_of_version_1_is_read() {
    let text = r#"{"version":1,"kind":"strategy","game":{"file":{"version":1,"vertices":["a","b","c"],"sets":[["a","b"],["a","c"]]}},
        "claim":{"moves":[],"winner":"maker"},
        "proof":{"roots":[4],"nodes":["end",{"claim":[2,0]},{"claim":[1,0]},{"answer":{"to":[[1,1]],"otherwise":2}},{"claim":[0,3]}]}}"#;
    assert_eq!(
        check(&Certificate::from_json(text).unwrap(), Limits::default()).unwrap().to_string(),
        "maker"
    );
}

#[test]
fn an_illegal_move_is_reported_with_its_play() {
    let (game, stubborn) = (tic_tac_toe(), |_: &PositionalGame, _: &Play| Vertex::new(4));
    let error =
        verify(&game, &game.start(), Aim::NotLose(Player::Two), stubborn, Limits::default())
            .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the strategy of second after ["2.2"]: illegal move "2.2": it is already taken"#
    );
}

#[test]
fn a_limit_leaves_a_strategy_and_a_certificate_unknown() {
    let (game, limits) = (tic_tac_toe(), Limits::default().with_nodes(5));
    let result =
        verify(&game, &game.start(), Aim::NotLose(Player::Two), lowest, limits.clone()).unwrap();
    assert_eq!((result.holds(), result.stopped()), (None, Some(Limit::Nodes)));
    let certificate = certify(&game, Limits::default()).unwrap();
    assert!(matches!(check(&certificate, limits), Err(Error::Stopped(Limit::Nodes))));
}
