use positional_catalog::{Ending, NamedGame, Report, RuleOptions, check};
use positional_core::{Goal, Limits};

fn under(rule: &str) -> RuleOptions {
    RuleOptions::new().set("swap", rule).unwrap()
}

#[test]
fn under_a_swap_rule_the_winner_is_a_person() {
    for (name, rule, moves, winner) in [
        ("hex:3", "recolour", "", "first"),
        ("hex:13", "pie", "", "second"),
        ("hex:3,white=a1+b1+c1,turn=white", "pie", "", "first"),
        ("hex:3,white=a1+b1+c1,turn=white", "recolour", "", "first"),
        ("hex:3x1", "pie", "", "first"),
        ("hex:2", "pie", "b1 swap a1 a2", "second"),
        ("tic-tac-toe:3^2", "pie", "", "draw"),
        ("progressions:5,k=3", "pie", "3 swap", "second"),
    ] {
        let game = NamedGame::new(name, &under(rule)).unwrap();
        let report = game.solver(Limits::default()).solve(moves, Goal::Outcome).unwrap();
        assert_eq!(report.winner(), winner, "{name}");
        assert!(game.to_file().unwrap_err().to_string().contains("only for `solve`"));
    }
}

#[test]
fn a_record_names_colour_and_person_and_its_certificate_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (record, proof) = (folder.path().join("game.SGF"), folder.path().join("proof.json"));
    std::fs::write(&record, "(;GM[11]SZ[3];B[b2];W[swap-sides];W[a1])").unwrap();
    let game = NamedGame::new(record.to_str().unwrap(), &RuleOptions::new()).unwrap();
    let report = game.solve_and_certify("", Goal::Outcome, &proof, Limits::default()).unwrap();
    assert!(report.to_json().contains(r#""winner":"black","person":"second""#));
    std::fs::remove_file(record).unwrap();
    assert_eq!(check(&proof, Limits::default()).unwrap().ending(), Ending::Answered);
}

#[test]
fn pictures_mark_the_winning_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let draw = |name| {
        let game = NamedGame::new(name, &RuleOptions::new())?;
        game.solve_and_draw("", Goal::Outcome, &path, Limits::default())
    };
    for (name, winning) in [("hex:3", 5), ("y:3", 3)] {
        assert_eq!(draw(name).unwrap().to_string().matches('*').count(), winning);
        let figure = std::fs::read_to_string(&path).unwrap();
        assert_eq!(figure.matches(r##"fill="#009E73""##).count(), winning);
    }
}
