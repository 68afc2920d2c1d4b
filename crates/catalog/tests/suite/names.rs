//! The grammar of games, and the replies.

use positional_catalog::{Batch, NamedGame, Report, RuleOptions, families};
use positional_core::{Error, Goal, Limits};

fn game(name: &str, options: &[(&str, &str)]) -> Result<NamedGame, Error> {
    let options =
        options.iter().try_fold(RuleOptions::new(), |all, (name, value)| all.set(name, value))?;
    NamedGame::new(name, &options)
}

fn winner(name: &str, options: &[(&str, &str)]) -> String {
    let game = game(name, options).unwrap();
    game.solver(Limits::default()).solve("", Goal::Outcome).unwrap().winner().to_owned()
}

#[test]
fn every_familys_example_builds() {
    let mut built_in = families().iter().filter(|family| !family.usage().ends_with(":FILE"));
    assert!(built_in.all(|family| game(&family.example(), &[]).is_ok()));
}

#[test]
fn names_ignore_case_and_take_either_form_of_size() {
    assert_eq!(winner("Tic-Tac-Toe:3X3x3", &[]), "first");
    assert_eq!(winner("connect:4^2, K=3", &[]), "first");
}

#[test]
fn options_change_the_rules() {
    assert_eq!(winner("tic-tac-toe:3^2", &[("rules", "misère")]), "draw");
    assert_eq!(winner("tic-tac-toe:3^2", &[("rules", "misere"), ("restrict", "gravity")]), "first");
    assert_eq!(
        winner("tic-tac-toe:3^2", &[("rules", "maker-breaker"), ("first", "Breaker")]),
        "breaker"
    );
    assert_eq!(
        winner("tic-tac-toe:3^2", &[("rules", "maker-breaker"), ("within", "3")]),
        "breaker"
    );
    assert_eq!(winner("tic-tac-toe:3^2", &[("schedule", "1222")]), "second");
    assert_eq!(winner("progressions:9,k=3", &[("schedule", "(1)"), ("within", "1")]), "maker");
}

#[test]
fn a_files_starter_stays_under_other_rules() -> std::io::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let path = file.path().to_str().unwrap();
    // Only player 2 has a set.
    let keys = r#""version": 1, "vertices": ["a"], "sets": [], "opponent_sets": [["a"]]"#;
    for starter in [r#""breaker""#, r#""2""#, "2"] {
        std::fs::write(path, format!(r#"{{{keys}, "first": {starter}}}"#))?;
        assert_eq!(winner(path, &[("rules", "strong")]), "first");
        assert_eq!(winner(path, &[("rules", "strong"), ("first", "1")]), "draw");
    }
    Ok(())
}

#[test]
fn the_least_winning_boards_of_small_polyominoes_are_the_known_ones() {
    for (shape, side) in [("domino", 2), ("el", 3), ("tic", 4), ("tippy", 3), ("elly", 4)] {
        let on = |side: usize| winner(&format!("polyomino:{side}^2,shape={shape}"), &[]);
        assert_eq!([on(side - 1), on(side)], ["breaker", "maker"], "{shape}");
    }
    assert_eq!(winner("polyomino:3x3,shape=a1+a2+a3,torus=1", &[]), "breaker");
}

#[test]
fn maker_needs_enough_boxes() {
    assert_eq!(winner("box:1,k=3", &[("bias", "2,1")]), "breaker");
    assert_eq!(winner("box:2,k=3", &[("bias", "2,1")]), "maker");
    assert_eq!(winner("box:3+4", &[("bias", "2,1")]), "breaker");
}

#[test]
fn degenerate_games_have_answers() {
    assert_eq!(winner("connect:3x3,k=9", &[]), "draw");
    assert_eq!(winner("connect:1x1,k=1", &[]), "first");
    assert_eq!(winner("progressions:0,k=3", &[]), "breaker");
    assert_eq!(winner("connect-tac-toe:3^1", &[]), "draw");
}

#[test]
fn bad_names_say_what_is_wrong() {
    for (name, expected) in [
        ("conect:7x6", r#"did you mean "connect:7x6""#),
        ("tictactoe:3^2", r#"did you mean "tic-tac-toe:3^2""#),
        ("zzz", "the families are"),
        ("connect", "connect:7x6"),
        ("connect:7", "width and a height"),
        ("connect:7x0", "at least 1"),
        ("connect:7x6,q=1", "no such parameter"),
        ("mnk:3x3", "k="),
        ("tic-tac-toe:3x4", "must be equal"),
        ("tic-tac-toe:3^0", "at least 1"),
        ("tic-tac-toe:2^99999999999", "limit"),
        ("connect:99999999999999999999x2", "too large"),
        ("polyomino:4x4", "shape="),
        ("polyomino:4x4,shape=tipy", "tippy"),
        ("polyomino:4x4,shape=el,torus=2", "0 or 1"),
        ("polyomino:4000x4000,shape=snaky", "limit"),
        ("box:3", "k="),
        ("box:2+3,k=2", "listed already"),
        ("box:99999999999,k=0", "at least 1"),
        ("box:99999999999,k=99999", "limit"),
        ("missing.json", "missing.json"),
    ] {
        let message = game(name, &[]).unwrap_err().to_string();
        assert!(message.contains(expected), "{name}: {message}");
    }
}

#[test]
fn a_batch_reads_lines_as_people_save_them() -> Result<(), Error> {
    let game = game("connect:7x6", &[])?;
    let input = "\u{feff}# openings\r\n455\t18\r\n\r\n 9\r\n4, 5, 5;18\r\n";
    let batch = Batch::new(game.solver(Limits::default()), "4", Goal::Fastest, input.as_bytes());
    let replies = batch.collect::<Result<Vec<_>, _>>()?;
    let plies: Vec<_> = replies.iter().map(|reply| reply.report().ok()?.plies()).collect();
    assert_eq!(plies, [Some(7), None, Some(7)]);
    assert!(replies[1].to_json().starts_with(r#"{"input_line":4,"moves":"9","error":"move 2: "#));
    Ok(())
}

#[test]
fn a_name_cannot_steer_the_terminal() -> Result<(), Box<dyn std::error::Error>> {
    let file = tempfile::Builder::new().suffix(".json").tempfile()?;
    std::fs::write(
        &file,
        r#"{"version": 1, "vertices": ["é\u001b[2J"], "sets": [["é\u001b[2J"]]}"#,
    )?;
    let game = game(file.path().to_str().unwrap(), &[])?;
    let text = game.solver(Limits::default()).solve("", Goal::Outcome)?.to_string();
    assert!(text.contains(r#"Best move for maker: "é\u001b[2J""#), "{text}");
    Ok(())
}

#[test]
fn any_move_that_is_printed_can_be_given_back() -> Result<(), Box<dyn std::error::Error>> {
    let names = ["red fox", "a,b", "(0, 1)", "\"", "#1", "-", "a;b", "x\ty", "[", "e\u{301}"];
    let file = tempfile::Builder::new().suffix(".json").tempfile()?;
    let json = serde_json::json!({"version": 1, "vertices": names, "sets": [names]});
    std::fs::write(&file, json.to_string())?;
    let game = game(file.path().to_str().unwrap(), &[])?;
    let list = names.map(positional_core::quoted).join(" ");
    let end = game.solver(Limits::default()).solve(&list, Goal::Outcome)?;
    assert!(end.to_json().contains(r#""method":"finished""#));
    Ok(())
}
