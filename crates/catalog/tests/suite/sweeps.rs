//! Sweeps, their files, and games on graphs by name.

use std::fs;

use positional_catalog::{NamedGame, Report, RuleOptions, SweepReport, check, sweep_points};
use positional_core::sweep::Sweep;
use positional_core::{Goal, Limits, Outcome, Player};

fn game(name: &str) -> NamedGame {
    NamedGame::new(name, &RuleOptions::new()).unwrap()
}

fn plan(seed: u64) -> Sweep {
    Sweep::new(sweep_points(Some("0.7:0.9:0.1"), None, None).unwrap(), 50, seed).unwrap()
}

#[test]
fn threads_shards_and_a_kill_change_no_count() {
    let (folder, game, limits) =
        (tempfile::tempdir().unwrap(), game("triangle:K5"), Limits::default);
    let whole = game.sweep(plan(1), None, limits()).unwrap().to_csv();
    assert_eq!(game.sweep(plan(1), None, limits().with_threads(3)).unwrap().to_csv(), whole);
    let files = [1, 2, 3].map(|index| folder.path().join(format!("{index}.jsonl")));
    let run = |index: usize| {
        game.sweep(plan(1).shard(index as u64 + 1, 3).unwrap(), Some(&files[index]), limits())
    };
    (0..3).for_each(|index| _ = run(index).unwrap());
    let text = fs::read(&files[1]).unwrap();
    for length in (0..text.len()).step_by(97).chain([text.len() - 1]) {
        fs::write(&files[1], &text[..length]).unwrap();
        run(1).unwrap();
        assert_eq!(SweepReport::merge(&files).unwrap().to_csv(), whole);
    }
    let refusal = |files: &[_]| SweepReport::merge(files).unwrap_err().to_string();
    assert!(refusal(&files[..2]).contains("\"3/3\": it is missing"));
    assert!(refusal(&[files[0].clone(), files[0].clone()]).contains("twice"));
    let other_seed = game.sweep(plan(2).shard(1, 3).unwrap(), Some(&files[0]), limits());
    assert!(other_seed.unwrap_err().to_string().contains("seed"));
    fs::write(&files[1], &text[..text.len() - 50]).unwrap();
    assert!(refusal(&files).contains("unfinished"));
}

#[test]
fn a_file_that_is_no_sweep_is_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "notes").unwrap();
    assert!(game("triangle:K4").sweep(plan(1), Some(file.path()), Limits::default()).is_err());
    assert_eq!(fs::read(&file).unwrap(), b"notes");
}

#[test]
fn a_sweep_file_of_version_1_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = r#"{"version":1,"sweep":{"about":{"outcomes":"maker breaker"},"points":[{"p":0.5}],"trials":2,"seed":1,"shard":[1,1]}}"#;
    fs::write(
        &file,
        format!(
            "{header}\n{{\"block\":1,\"counts\":[1,0,0,0]}}\n{{\"block\":0,\"counts\":[0,0,0,1]}}\n"
        ),
    )
    .unwrap();
    let row = SweepReport::merge(&[file.path()]).unwrap().rows()[0].to_string();
    assert_eq!(
        row,
        "p 0.5, trials 2, maker 1, breaker 0, unknown 1, rate 0.5000, low 0.0945, high 1.0000"
    );
}

#[test]
fn half_the_trials_are_won_at_the_median_moment() {
    let game = game("triangle:K5");
    let median = game.threshold(200, 1, Limits::default()).unwrap().median().unwrap();
    let plan =
        Sweep::new(sweep_points(Some(&median.to_string()), None, None).unwrap(), 200, 1).unwrap();
    assert_eq!(
        game.sweep(plan, None, Limits::default()).unwrap().results().tallies()[0]
            .count(Some(Outcome::Win(Player::MAKER))),
        100
    );
    assert!(
        self::game("connect:4x4")
            .threshold(5, 1, Limits::default())
            .unwrap_err()
            .to_string()
            .contains("monotone")
    );
}

#[test]
fn under_a_restriction_the_winner_is_given_for_each_bias() {
    let file = tempfile::NamedTempFile::with_suffix(".json").unwrap();
    fs::write(
        &file,
        r#"{"version":1,"vertices":[1,2,3,4],"sets":[[4]],"after":{"2":[1],"3":[2],"4":[3]}}"#,
    )
    .unwrap();
    let report = game(file.path().to_str().unwrap()).analyse(Limits::default()).unwrap().to_json();
    assert!(report.contains(r#""winners_by_bias":["breaker","maker","breaker","breaker"]"#));
}

#[test]
fn a_file_of_graphs_gives_a_game_for_each() {
    let folder = tempfile::tempdir().unwrap();
    let (graphs, proof) = (folder.path().join("Two.g6"), folder.path().join("proof.json"));
    fs::write(&graphs, "C~\nD~{\n").unwrap();
    let (name, options) = (format!("triangle:{}", graphs.display()), RuleOptions::new());
    let winner = |game: NamedGame| {
        game.solver(Limits::default()).solve("", Goal::Outcome).unwrap().winner().to_owned()
    };
    assert_eq!(
        Vec::from_iter(NamedGame::all(&name, &options).unwrap().flatten().map(winner)),
        ["breaker", "maker"]
    );
    assert!(NamedGame::new(&name, &options).unwrap_err().to_string().contains("graph=N"));
    game(&format!("{name},graph=2"))
        .solve_and_certify("", Goal::Outcome, &proof, Limits::default())
        .unwrap();
    assert_eq!(check(&proof, Limits::default()).unwrap().winner(), Some("maker"));
}

#[test]
fn a_sweep_resumes_with_more_trials_and_higher_limits() {
    let game = game("triangle:K6");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.jsonl");
    let run = |trials, nodes, file| {
        let plan = Sweep::new(sweep_points(Some("0.6:0.8:0.2"), None, None).unwrap(), trials, 1);
        game.sweep(plan.unwrap(), file, Limits::default().with_nodes(nodes))
            .map(|report| report.to_csv())
    };
    assert_ne!(run(40, 1, None).unwrap(), run(40, 1 << 20, None).unwrap());
    for (trials, nodes) in [(40, 1), (90, 1), (90, 1 << 20), (1200, 1 << 20)] {
        let expected = run(trials, nodes, None).unwrap();
        assert_eq!(run(trials, nodes, Some(&file)).unwrap(), expected);
        assert_eq!(SweepReport::merge(&[&file]).unwrap().to_csv(), expected);
    }
    assert!(run(90, 1 << 20, Some(&file)).unwrap_err().to_string().contains("trials"));
    assert!(run(1200, 1, Some(&file)).unwrap_err().to_string().contains("nodes"));
}

#[test]
fn a_threshold_resumes_after_a_kill_and_with_other_trials_and_higher_limits() {
    let game = game("triangle:K6");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("threshold.jsonl");
    let run = |trials, seed, nodes, file| {
        game.threshold_to(trials, seed, file, Limits::default().with_nodes(nodes))
            .map(|report| report.to_json())
    };
    for (trials, nodes) in [(20, 1), (30, 1), (30, 1 << 20), (10, 1 << 20)] {
        assert_eq!(
            run(trials, 1, nodes, Some(&file)).unwrap(),
            run(trials, 1, nodes, None).unwrap()
        );
        let bytes = fs::read(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() - 70]).unwrap();
    }
    assert!(run(10, 2, 1 << 20, Some(&file)).unwrap_err().to_string().contains("seed"));
}
