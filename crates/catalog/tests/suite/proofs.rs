//! Potentials, pairings, strategies and certificates by name.

use positional_catalog::{Ending, NamedGame, NamedStrategy, Report, RuleOptions, check};
use positional_core::{Goal, Limits};

pub(crate) fn named(name: &str, options: &[(&str, &str)]) -> NamedGame {
    let options =
        options.iter().try_fold(RuleOptions::new(), |all, (name, value)| all.set(name, value));
    NamedGame::new(name, &options.unwrap()).unwrap()
}

#[test]
fn a_strong_game_is_paired_and_weighed_as_maker_breaker() {
    let game = named("tic-tac-toe:5^2", &[]);
    assert_eq!(game.potential("").unwrap().danger(), 0.375);
    assert_eq!(game.pairing("", Limits::default()).unwrap().pairs().map(<[_]>::len), Some(12));
    assert!(named("connect:7x6", &[]).potential("").unwrap_err().to_string().contains("gravity"));
}

#[test]
fn a_failed_strategy_comes_with_a_play_that_maker_wins() {
    let game = named("tic-tac-toe:3^2", &[("rules", "maker-breaker")]);
    let report = game.verify("", NamedStrategy::Potential, None, Limits::default()).unwrap();
    assert_eq!((report.holds(), report.ending()), (Some(false), Ending::Failed));
    let moves = report.counterexample().unwrap().join(" ");
    assert_eq!(
        game.solver(Limits::default()).solve(&moves, Goal::Outcome).unwrap().winner(),
        "maker"
    );
    assert_eq!(
        game.verify("", NamedStrategy::Solver, Some("maker"), Limits::default()).unwrap().holds(),
        Some(true)
    );
}

#[test]
fn a_certificate_is_checked_from_its_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let by_name = named("mnk:3x3,k=3", &[("restrict", "next-to-last")]);
    for (game, moves) in [(named("connect:4x3,k=3", &[]), "2"), (by_name, "a1")] {
        let winner = game
            .solve_and_certify(moves, Goal::Outcome, &path, Limits::default())
            .unwrap()
            .winner()
            .to_owned();
        assert_eq!(check(&path, Limits::default()).unwrap().winner(), Some(&*winner));
        let other = if winner == "first" { "\"second\"" } else { "\"first\"" };
        std::fs::write(
            &path,
            std::fs::read_to_string(&path).unwrap().replace(&format!("{winner:?}"), other),
        )
        .unwrap();
        assert_eq!(check(&path, Limits::default()).unwrap().ending(), Ending::Failed);
    }
}

#[test]
fn no_certificate_is_written_at_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let report = named("tic-tac-toe:3^2", &[]).solve_and_certify(
        "",
        Goal::Outcome,
        &path,
        Limits::default().with_nodes(100),
    );
    assert_eq!((report.unwrap().ending(), path.exists()), (Ending::Stopped, false));
}

#[test]
fn what_is_said_of_a_strong_game_is_true_of_it() {
    let mut conclusions = 0;
    for name in ["mnk:3x3,k=3", "mnk:4x1,k=3", "mnk:3x2,k=2", "tic-tac-toe:2^2", "box:2+2+2"] {
        for first in ["1", "2"] {
            for draws in [None, Some("1"), Some("2")] {
                let mut options = vec![("rules", "strong"), ("first", first)];
                options.extend(draws.map(|player| ("draws-go-to", player)));
                let game = named(name, &options);
                let solved = game.solver(Limits::default()).solve("", Goal::Outcome).unwrap();
                let pairing = game.pairing("", Limits::default()).unwrap().to_json();
                for json in [game.potential("").unwrap().to_json(), pairing] {
                    let reply: serde_json::Value = serde_json::from_str(&json).unwrap();
                    assert_eq!(reply["taken_as"], "maker-breaker");
                    assert_ne!(reply["cannot_win"], solved.winner(), "{json}");
                    let winner = reply["winner"].as_str().unwrap();
                    assert!(["unknown", solved.winner()].contains(&winner), "{json}");
                    conclusions += usize::from(reply["cannot_win"].is_string());
                }
            }
        }
    }
    assert!(conclusions > 5, "{conclusions}");
}

#[test]
fn each_player_of_an_avoidance_game_has_a_potential() {
    let game = named("triangle:K14", &[("rules", "waiter-client")]);
    let reply: serde_json::Value =
        serde_json::from_str(&game.potential("").unwrap().to_json()).unwrap();
    assert_eq!([&reply["criterion"], &reply["opponent"]["criterion"]], [false, true]);
    let lines = named("mnk:4x3,k=4", &[("rules", "client-waiter")]);
    let report =
        lines.verify("", NamedStrategy::Potential, Some("waiter"), Limits::default()).unwrap();
    assert_eq!(report.holds(), Some(true));
}

#[test]
fn a_trace_names_each_move() {
    let report = named("mnk:3x3,k=3", &[]).trace("b2 a1", None).unwrap();
    assert!(report.to_string().ends_with("1\tfirst\tb2\t1.5\n2\tsecond\ta1\t1.0"), "{report}");
}
