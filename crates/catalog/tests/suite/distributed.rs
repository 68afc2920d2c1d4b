//! Subproblems, against one solve.

use std::fs;

use positional_catalog::{Batch, NamedGame, Report, RuleOptions};
use positional_core::{Goal, Limits};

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
        let score = |json: String| {
            serde_json::from_str::<serde_json::Value>(&json).unwrap()["score"].clone()
        };
        assert!(rules != "scoring" || score(joined.to_json()) == score(direct.to_json()));
        assert!(
            NamedGame::new(name, &RuleOptions::new()).unwrap().join(moves, 3, &[&one]).is_err()
        );
    }
}
