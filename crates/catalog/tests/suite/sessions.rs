//! Games against a person.

use positional_catalog::{NamedGame, NamedStrategy, RuleOptions, Session, families};
use positional_core::Limits;

#[test]
fn the_example_of_every_family_can_be_played_to_its_end() {
    for family in families().iter().filter(|family| !family.usage().ends_with("FILE")) {
        let game = NamedGame::new(&family.example(), &RuleOptions::new()).unwrap();
        let mut session =
            Session::new(&game, "", None, NamedStrategy::Random(1), Limits::default()).unwrap();
        let mut text = session.open().unwrap();
        while !text.contains("undo or quit") {
            let moves = session.respond("moves").unwrap();
            text = session.respond(moves.split(' ').next().unwrap()).unwrap();
            assert!(
                text.contains("Your move") || text.contains("undo or quit"),
                "{}: {text}",
                family.example()
            );
        }
    }
}

#[test]
fn a_bad_move_changes_nothing_and_undo_takes_back_a_round() {
    let game = NamedGame::new("tic-tac-toe:5^2", &RuleOptions::new()).unwrap();
    let mut session =
        Session::new(&game, "", None, NamedStrategy::Pairing, Limits::default()).unwrap();
    let start = session.open().unwrap();
    assert!(session.respond("1.1").unwrap().contains("second plays"));
    assert!(session.respond("1.1").unwrap().contains("already taken"));
    assert!(start.ends_with(&session.respond("undo").unwrap()));
    assert!(session.respond("hint").unwrap().starts_with("draw"));
}

#[test]
fn a_cancelled_search_makes_no_move() -> Result<(), positional_core::Error> {
    let (game, token) =
        (NamedGame::new("connect:7x6", &RuleOptions::new())?, positional_core::CancelToken::new());
    token.cancel();
    let limits = positional_core::Limits::default().with_cancel(token);
    let mut session = Session::new(&game, "4", Some("first"), NamedStrategy::Solver, limits)?;
    assert!(matches!(session.open(), Err(positional_core::Error::Stopped(_))));
    assert_eq!(session.record(), "Moves: 4");
    Ok(())
}

#[test]
fn a_stopped_solver_still_blocks_a_threat() -> Result<(), positional_core::Error> {
    let game = NamedGame::new("mnk:9x9,k=5", &RuleOptions::new())?;
    let (moves, limits) = ("a1 i9 a2 i7 a3 g9 a4", Limits::default().with_nodes(1));
    let mut session = Session::new(&game, moves, Some("first"), NamedStrategy::Solver, limits)?;
    session.open()?;
    assert!(session.record().ends_with("a5"), "{}", session.record());
    Ok(())
}
