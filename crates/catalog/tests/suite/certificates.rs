//! Compact certificates of every family, and forgeries of the rules for boards on a graph.

use std::fs;
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use positional_catalog::{NamedGame, Report, check};
use positional_core::random::Words;
use positional_core::{Goal, Limits};
use serde_json::{Value, json};

use crate::proofs::named;

fn certified(game: &NamedGame, moves: &str, goal: Goal, path: &Path) -> String {
    game.solve_and_certify(moves, goal, path, Limits::default()).unwrap().winner().to_owned()
}

fn stands_alone(game: &NamedGame, goal: Goal, path: &Path) {
    let winner = certified(game, "", goal, path);
    for report in [check(path, Limits::default()), game.check(path, Limits::default())] {
        let report = report.unwrap();
        assert_eq!(report.winner(), Some(&*winner), "{report}");
    }
}

#[test]
fn every_family_gets_a_certificate_that_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let games: [(&str, &[_]); 14] = [
        ("connect:5x4", &[]),
        ("connect-tac-toe:3^3", &[]),
        ("mnk:3x3,k=3", &[("restrict", "next-to-own")]),
        ("hex:5", &[]),
        ("hex:4x3", &[]),
        ("hex:3", &[("swap", "pie")]),
        ("y:3", &[("swap", "recolour")]),
        ("y:6", &[]),
        ("connectivity:K12", &[]),
        ("connectivity:C6", &[]),
        ("crossing:7x6", &[("first", "breaker")]),
        ("triangle:K5", &[("rules", "waiter-client")]),
        ("deletion-contraction:K4", &[("first", "right")]),
        ("tumbleweeds:P5", &[]),
    ];
    for (name, options) in games {
        stands_alone(&named(name, options), Goal::Outcome, &folder.path().join("proof.json"));
    }
    for name in ["connect:4x4,k=3", "hex:3", "connectivity:K4", "deletion-contraction:C4"] {
        stands_alone(&named(name, &[]), Goal::Fastest, &folder.path().join("proof.json"));
    }
}

#[test]
fn a_game_from_a_file_needs_the_file_no_longer() {
    let folder = tempfile::tempdir().unwrap();
    let (list, proof) = (folder.path().join("list.txt"), folder.path().join("proof.json"));
    let name = list.display();
    for (name, options) in [
        (format!("geography:{name}"), &[][..]),
        (name.to_string(), &[("rules", "strong"), ("swap", "pie")]),
    ] {
        fs::write(&list, "oslo rome\nrome riga\nriga oslo\nriga bern\n").unwrap();
        let game = named(&name, options);
        fs::remove_file(&list).unwrap();
        stands_alone(&game, Goal::Outcome, &proof);
    }
}

#[test]
fn a_certificate_is_not_valid_for_another_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    certified(&named("mnk:3x3,k=3", &[]), "", Goal::Outcome, &path);
    let verdict = |name, options| named(name, options).check(&path, Limits::default()).unwrap();
    assert_eq!(verdict("mnk:3x3,k=3", &[]).valid(), Some(true));
    assert_eq!(verdict("mnk:3x3,k=3", &[("rules", "misere")]).valid(), Some(false));
    assert!(verdict("mnk:3x3,k=2", &[]).to_json().contains("another game"));
    certified(&named("hex:4x3", &[]), "", Goal::Outcome, &path);
    assert_eq!(verdict("hex:3x4", &[]).valid(), Some(false));
    certified(&named("hex:3", &[("swap", "pie")]), "", Goal::Outcome, &path);
    assert_eq!(verdict("hex:3x3", &[("swap", "pie")]).valid(), Some(true));
    assert!(verdict("hex:3", &[]).to_json().contains("swap rule"));
    // This proof would hold for the other game too.
    certified(&named("connectivity:C5", &[]), "", Goal::Outcome, &path);
    assert_eq!(verdict("connectivity:P6", &[]).valid(), Some(false));
}

/// Each proof is moved to other positions, with and without damage to its steps.
#[test]
fn links_exchanges_and_trees_prove_nothing_false() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let mut words = Words::new(17, &[]);
    let mut below = |bound: usize| words.below(bound);
    for (name, cell_count) in
        [("hex:4", 16), ("hex:5", 25), ("y:5", 15), ("connectivity:K5", 10), ("crossing:4x3", 13)]
    {
        let game = named(name, &[]);
        let mut solver = game.solver(Limits::default());
        let mut verdicts = [0, 0];
        certified(&game, "", Goal::Outcome, &path);
        for _ in 0..600 {
            let mut file: Value =
                serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
            let forged = folder.path().join("forged.json");
            let strategy = &mut file["proof"]["lemmas"][0]["strategies"][0];
            let mut bytes = BASE64_STANDARD.decode(strategy["steps"].as_str().unwrap()).unwrap();
            if below(2) == 0 {
                let place = below(bytes.len());
                bytes[place] = below(cell_count) as u8;
            }
            let moves = Vec::from_iter((0..2 * below(3)).map(|_| below(cell_count)));
            // Lehman's rule reads one label for each free edge.
            if name.starts_with('c') {
                bytes.truncate(bytes.len() - moves.len());
            }
            strategy["steps"] = json!(BASE64_STANDARD.encode(bytes));
            file["claim"]["moves"] = json!(moves);
            fs::write(&forged, file.to_string()).unwrap();
            let report = check(&forged, Limits::default()).unwrap();
            verdicts[usize::from(report.valid().unwrap())] += 1;
            if let Some(winner) = report.winner() {
                let reply: Value = serde_json::from_str(&report.to_json()).unwrap();
                let names = reply["moves"].as_array().unwrap().iter().map(Value::to_string);
                let solved = solver.solve(&Vec::from_iter(names).join(" "), Goal::Outcome).unwrap();
                assert_eq!(solved.winner(), winner, "{file}");
            }
        }
        assert!(verdicts.iter().all(|&count| count > 40), "{name}: {verdicts:?}");
    }
}

/// Release 0.1.0 allowed this, so a report may hold no board.
#[test]
fn a_report_of_a_check_can_be_used_inside_catch_unwind() {
    let report = positional_catalog::CheckReport::default();
    assert_eq!(std::panic::catch_unwind(|| report.valid()).ok(), Some(None));
}
