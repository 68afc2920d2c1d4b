//! Subproblems, against one solve.

use std::error::Error;
use std::fs;

use positional_catalog::{Batch, NamedGame, Report, RuleOptions};
use positional_core::{Goal, Limits};
use serde_json::Value;

#[test]
fn the_joined_value_is_that_of_one_solve_even_after_a_kill() {
    let cases = [
        ("connect:4x3,k=3", "strong", "2"),
        ("mnk:3x3,k=3", "misere", "a1"),
        ("progressions:7,k=3", "scoring", ""),
        ("progressions:6,k=3", "waiter-client", ""),
    ];
    for (name, rules, moves) in cases {
        let (folder, game) = (
            tempfile::tempdir().unwrap(),
            NamedGame::new(name, &RuleOptions::new().set("rules", rules).unwrap()).unwrap(),
        );
        let [lines, one, two] = ["lines", "1", "2"].map(|name| folder.path().join(name));
        game.split(moves, 3, &lines).unwrap();
        let text = fs::read(&lines).unwrap();
        let run = |index, file| {
            let batch = Batch::new(game.solver(Limits::default()), moves, Goal::Fastest, &text[..])
                .shard(index, 2)
                .unwrap();
            batch.recorded(&game, file).unwrap().map(Result::unwrap).count()
        };
        assert!(run(1, &one) > 1 && run(2, &two) > 1);
        let other = Batch::new(game.solver(Limits::default()), moves, Goal::Outcome, &text[..]);
        let refusal = other.recorded(&game, &one).err().unwrap().to_string();
        assert!(refusal.contains(r#""query": the file was made with "fastest""#), "{refusal}");
        let whole = fs::read(&two).unwrap();
        fs::write(&two, &whole[..whole.len() - 9]).unwrap();
        assert!(game.join(moves, 3, &[&one, &two]).unwrap().to_json().contains(r#""missing":1"#));
        assert_eq!(run(2, &two), 1);
        let (joined, direct) = (
            game.join(moves, 3, &[&one, &two]).unwrap(),
            game.solver(Limits::default()).solve(moves, Goal::Fastest).unwrap(),
        );
        assert_eq!((joined.winner(), joined.plies()), (direct.winner(), direct.plies()));
        let score = |json: String| serde_json::from_str::<Value>(&json).unwrap()["score"].clone();
        assert!(rules != "scoring" || score(joined.to_json()) == score(direct.to_json()));
        assert!(
            NamedGame::new(name, &RuleOptions::new()).unwrap().join(moves, 3, &[&one]).is_err()
        );
    }
}

#[test]
fn a_joined_score_is_the_scorers_whatever_the_players_are_called() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [file, lines, replies] =
        ["game.pg", "lines", "replies"].map(|name| folder.path().join(name));
    let maker_breaker = RuleOptions::new().set("rules", "maker-breaker")?;
    NamedGame::new("mnk:3x2,k=2", &maker_breaker)?.convert(&file, None)?;
    for first in ["black", "white"] {
        let options = RuleOptions::new().set("rules", "scoring")?.set("first", first)?;
        let game = NamedGame::new(&file.to_string_lossy(), &options.set("bias", "2,1")?)?;
        game.split("", 1, &lines)?;
        let text = fs::read(&lines)?;
        let batch = Batch::new(game.solver(Limits::default()), "", Goal::Outcome, &text[..]);
        assert_eq!(batch.recorded(&game, &replies)?.count(), 6);
        let joined: Value = serde_json::from_str(&game.join("", 1, &[&replies])?.to_json())?;
        let direct = game.solver(Limits::default()).solve("", Goal::Outcome)?.to_json();
        assert_eq!(joined["score"], serde_json::from_str::<Value>(&direct)?["score"]);
        assert_ne!(joined["score"], 0);
        fs::remove_file(&replies)?;
    }
    Ok(())
}

#[test]
fn a_reply_without_a_length_erases_none() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [lines, timed, untimed] =
        ["lines", "timed", "untimed"].map(|name| folder.path().join(name));
    let game = NamedGame::new("mnk:3x3,k=3", &RuleOptions::new().set("rules", "maker-breaker")?)?;
    game.split("", 1, &lines)?;
    let text = fs::read(&lines)?;
    for (goal, file) in [(Goal::Fastest, &timed), (Goal::Outcome, &untimed)] {
        let batch = Batch::new(game.solver(Limits::default()), "", goal, &text[..]);
        assert_eq!(batch.recorded(&game, file)?.count(), 9);
    }
    assert_eq!(game.join("", 1, &[&timed, &untimed])?.plies(), Some(7));
    fs::write(&untimed, fs::read_to_string(&timed)?.replace(r#""plies":7"#, r#""plies":5"#))?;
    assert!(game.join("", 1, &[&timed, &untimed]).is_err());
    Ok(())
}

#[test]
fn replies_about_another_file_of_the_same_name_are_refused() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [arcs, replies] = ["arcs.txt", "replies"].map(|name| folder.path().join(name));
    let open = |text| {
        fs::write(&arcs, text).unwrap();
        NamedGame::new(&format!("geography:{}", arcs.display()), &RuleOptions::new())
    };
    let game = open("a b\nb c")?;
    let batch = Batch::new(game.solver(Limits::default()), "", Goal::Outcome, &b"b"[..]);
    assert_eq!(batch.recorded(&game, &replies)?.count(), 1);
    assert_eq!(game.join("", 1, &[&replies])?.winner(), "right");
    assert!(open("a b\nb c\nc d")?.join("", 1, &[&replies]).is_err());
    Ok(())
}
