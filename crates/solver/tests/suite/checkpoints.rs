//! Checkpoints, rounds and joined certificates, against plain minimax.

use std::fs;
use std::path::Path;

use positional_core::file::Certificate;
use positional_core::random::Words;
use positional_core::*;
use positional_solver::internal::scramble;
use positional_solver::{Checkpoint, Guide, Method, Solution, Solver, check, check_game, minimax};
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

use crate::compact::{Sample, file_games};
use crate::guides::columns;

fn cut_short(path: &Path, most_lost: usize, words: &mut Words) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len().saturating_sub(words.below(most_lost))]).unwrap();
}

/// Runs that are killed within a line, until one ends.
fn with_kills<G: Game>(game: &G, folder: &Path, slice: u64, seed: u64) -> Solution<G::Move> {
    let path = folder.join("top");
    let checkpoint =
        Checkpoint::new(&path, "a game").with_slice(slice).with_certificate(folder.join("proof"));
    let mut words = Words::new(seed, &[]);
    for nodes in (0..).map(|run| slice << run) {
        let (solution, standing) = Solver::new(game, Limits::default().with_nodes(nodes))
            .without_guide()
            .resume(&[], &checkpoint)
            .unwrap();
        if standing.open_positions() == 0 {
            return solution;
        }
        assert!((0.0..=1.0).contains(&standing.share()));
        cut_short(&path, 300, &mut words);
    }
    unreachable!()
}

/// Rounds whose replies are lost, repeated and cut short.
fn in_rounds<G: Game>(
    game: &G,
    folder: &Path,
    guide: Option<&Guide>,
    slice: u64,
    seed: u64,
) -> Solution<G::Move> {
    let file = |name: &str| {
        Checkpoint::new(folder.join(name), "a game")
            .with_slice(slice)
            .with_certificate(folder.join("proof"))
    };
    let round = folder.join("round");
    let mut words = Words::new(seed, &[]);
    let mut replies = Vec::new();
    for number in 0..500 {
        let paths = Vec::from_iter(replies.iter().map(std::path::PathBuf::as_path));
        let (solution, standing) = Solver::new(game, Limits::default())
            .next_round(&[], &file("top"), &paths, &round)
            .unwrap();
        if standing.open_positions() == 0 {
            return solution;
        }
        replies.retain(|_| words.below(2) == 0);
        for index in 1..=3 {
            let mut solver =
                Solver::new(game, Limits::default().with_nodes(slice << (number / 2).min(30)));
            if let Some(guide) = guide {
                solver = solver.with_guide(guide).unwrap();
            }
            let name = format!("replies-{index}-{}", number / 2);
            solver.work(&[], &round, (index, 3), &file(&name)).unwrap();
            match words.below(5) {
                0 => continue,
                1 => cut_short(&folder.join(&name), 400, &mut words),
                _ => {}
            }
            replies.push(folder.join(name));
        }
    }
    panic!("the rounds do not end");
}

fn confirm<G: Game>(game: &G, folder: &Path, solution: &Solution<G::Move>, expected: Value) {
    assert_eq!(solution.value(), Some(expected));
    let certificate = Certificate::read(folder.join("proof")).unwrap();
    assert_eq!(check_game(&certificate, game, Limits::default()).unwrap().value(), expected);
    if solution.mover().is_some() {
        let next = game.after(solution.best_move()).unwrap();
        assert!(solution.best_move().is_some());
        assert_eq!(
            Solver::new(game, Limits::default()).solve(&next, Goal::Outcome).unwrap().value(),
            Some(expected)
        );
    }
}

fn both_ways(game: &Sample, seed: u64) {
    let expected = minimax(game, &game.start(), Goal::Outcome, Limits::default()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let solution = match seed % 2 {
        0 => with_kills(game, folder.path(), 1, seed),
        _ => in_rounds(game, folder.path(), None, 1, seed),
    };
    confirm(game, folder.path(), &solution, expected);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_game_of_a_file_keeps_its_value_through_kills_and_rounds(game in file_games(), seed in any::<u64>()) {
        both_ways(&game, seed);
    }

    #[test]
    fn so_does_a_game_under_any_restriction(game in testing::games(6), seed in any::<u64>()) {
        both_ways(&game, seed);
    }
}

#[test]
fn a_deep_tree_with_symmetries_and_guides_keeps_its_value() -> Result<(), Error> {
    for (seed, game) in (0..).zip([columns(5, 4), columns(5, 4).with_rules(Rules::maker_breaker())])
    {
        let expected = Solver::new(&game, Limits::default())
            .solve(&game.start(), Goal::Outcome)?
            .value()
            .unwrap();
        let mut guide = Guide::new(&game, seed)?;
        scramble(&mut guide, seed);
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let [one, two, three] = folders.each_ref().map(|folder| folder.path());
        confirm(&game, one, &with_kills(&game, one, 500, seed), expected);
        confirm(&game, two, &in_rounds(&game, two, Some(&guide), 5000, seed), expected);

        let checkpoint = Checkpoint::new(three.join("top"), "a game")
            .with_slice(200)
            .with_certificate(three.join("proof"));
        let (solution, _) = Solver::new(&game, Limits::default()).resume(&[], &checkpoint)?;
        confirm(&game, three, &solution, expected);
        assert!(Guide::read(&three.join("top.guide"), &game)?.positions() > 0);
    }
    Ok(())
}

#[test]
fn the_same_short_run_gets_further_each_time() -> Result<(), Error> {
    let game = columns(5, 4);
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("top"), "a game");
    let mut nodes = 0;
    loop {
        let mut solver = Solver::new(&game, Limits::default().with_nodes(2000));
        let (solution, standing) = solver.resume(&[], &checkpoint)?;
        assert!(standing.nodes() >= nodes + solution.nodes() / 2, "a run's work was dropped");
        if standing.open_positions() == 0 {
            assert!(nodes > 4000);
            assert_eq!(solution.outcome(), Some(Outcome::Draw));
            return Ok(());
        }
        nodes = standing.nodes();
    }
}

#[test]
fn one_run_writes_all_the_parts_and_the_next_needs_no_other() -> Result<(), Error> {
    let game = PositionalGame::new(boards::mnk(5, 3, 3)?, Rules::new("scoring-strong".parse()?))
        .restrict(After::on(15, (5..15).map(|cell| (cell, cell - 5)))?);
    for opening in [[3, 1], [2, 0], [1, 2], [0, 4]] {
        let moves = opening.map(Vertex::new);
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = Checkpoint::new(folder.path().join("top"), "a game")
            .with_slice(1)
            .with_certificate(folder.path().join("proof"));
        let mut solver = Solver::new(&game, Limits::default()).without_guide();
        assert_eq!(solver.resume(&moves, &checkpoint)?.1.open_positions(), 0);
        let round = folder.path().join("round");
        assert_eq!(solver.next_round(&moves, &checkpoint, &[], &round)?.1.open_positions(), 0);

        let part = fs::read_dir(folder.path().join("proof.parts")).unwrap().next().unwrap();
        fs::write(part.unwrap().path(), "").unwrap();
        assert_eq!(solver.next_round(&moves, &checkpoint, &[], &round)?.1.open_positions(), 1);
    }
    Ok(())
}

#[test]
fn a_checkpoint_that_is_damaged_or_about_something_else_is_refused_and_kept() -> Result<(), Error> {
    let game = columns(5, 4);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("top");
    let resume = |game: &PositionalGame, name, moves: &[Vertex]| {
        Solver::new(game, Limits::default().with_nodes(500))
            .without_guide()
            .resume(moves, &Checkpoint::new(&path, name).with_slice(50))
    };
    resume(&game, "five", &[])?;
    let text = fs::read_to_string(&path).unwrap();
    let refusal = |game, name, moves| resume(game, name, moves).unwrap_err().to_string();
    let (misere, opening) = (game.clone().with_rules(Rules::misere()), [Vertex::new(2)]);
    assert!(refusal(&game, "six", &[]).contains("made with \"five\", not \"six\""));
    assert!(refusal(&misere, "five", &[]).contains("sample"));
    assert!(refusal(&game, "five", &opening).contains("move numbers"));
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    fs::write(&path, text.replacen("[-1,1]", "[1,1]", 1)).unwrap();
    assert!(refusal(&game, "five", &[]).contains("line 2: invalid checksum"));
    fs::write(&path, text.repeat(2)).unwrap();
    assert!(refusal(&game, "five", &[]).contains("a second heading"));
    Ok(())
}

#[test]
fn a_joined_certificate_needs_each_entry_and_each_part() -> Result<(), Error> {
    let game = columns(4, 4);
    let folder = tempfile::tempdir().unwrap();
    with_kills(&game, folder.path(), 20, 1);
    let path = folder.path().join("proof");
    let whole: Json = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let verdict = |change: &dyn Fn(&mut Json)| {
        let mut forged = whole.clone();
        change(&mut forged);
        fs::write(&path, forged.to_string()).unwrap();
        check(&Certificate::read(&path).unwrap(), Limits::default()).map(|proved| proved.outcome())
    };
    let is_rejected =
        |change: &dyn Fn(&mut Json)| matches!(verdict(change), Err(Error::Rejected(_)));
    assert_eq!(verdict(&|_| {})?, Outcome::Draw);
    let lists = whole["proof"]["strategies"].as_array().unwrap();
    assert!(lists.iter().any(|list| list.as_array().unwrap().len() > 10));
    for (side, list) in lists.iter().enumerate() {
        for (place, entry) in list.as_array().unwrap().iter().enumerate().take(12) {
            assert!(is_rejected(&|forged| drop(
                forged["proof"]["strategies"][side].as_array_mut().unwrap().remove(place)
            )));
            let other = if entry["part"].is_null() { Json::from(5) } else { Json::Null };
            assert!(is_rejected(
                &|forged| forged["proof"]["strategies"][side][place]["part"] = other.clone()
            ));
        }
    }
    assert!(is_rejected(&|forged| forged["proof"]["symmetries"][0]
        .as_array_mut()
        .unwrap()
        .swap(0, 1)));
    assert!(is_rejected(&|forged| forged["claim"]["distance"] = 3.into()));
    assert!(is_rejected(&|forged| forged["claim"]["winner"] = "nobody".into()));
    assert!(is_rejected(&|forged| {
        forged["claim"]["winner"] = "first".into();
        forged["proof"]["strategies"].as_array_mut().unwrap().pop();
    }));
    Ok(())
}

#[test]
fn a_round_replaces_no_other_file_and_a_refused_worker_leaves_none() -> Result<(), Error> {
    let game = columns(4, 4);
    let folder = tempfile::tempdir().unwrap();
    let [top, other, round, replies] =
        ["top", "other", "round", "replies"].map(|name| folder.path().join(name));
    let file = |path| Checkpoint::new(path, "a game");
    let mut solver = Solver::new(&game, Limits::default());
    solver.next_round(&[], &file(&top), &[], &round)?;
    let kept = fs::read(&top).unwrap();
    let refusal = solver.next_round(&[], &file(&other), &[], &top).unwrap_err();
    assert!(refusal.to_string().contains("is no round file") && fs::read(&top).unwrap() == kept);
    assert!(solver.work(&[Vertex::new(0)], &round, (1, 1), &file(&replies)).is_err());
    assert_eq!(solver.work(&[], &round, (1, 1), &file(&replies))?.finished(), 1);
    Ok(())
}

#[test]
fn a_worker_must_name_the_certificate_that_the_round_lacks() -> Result<(), Error> {
    let game = columns(4, 4);
    let folder = tempfile::tempdir().unwrap();
    let [top, round, replies, proof, other] =
        ["top", "round", "replies", "proof", "other"].map(|name| folder.path().join(name));
    let mut solver = Solver::new(&game, Limits::default());
    let top = Checkpoint::new(top, "a game");
    solver.resume(&[], &top)?;
    let top = top.with_certificate(&proof);
    solver.next_round(&[], &top, &[], &round)?;
    let replies = Checkpoint::new(replies, "a game");
    for mistaken in [replies.clone(), replies.clone().with_certificate(other)] {
        let refusal = solver.work(&[], &round, (1, 1), &mistaken).unwrap_err();
        assert!(refusal.to_string().contains("parts of \"proof\""), "{refusal}");
    }
    solver.work(&[], &round, (1, 1), &replies.with_certificate(&proof))?;
    assert_eq!(solver.next_round(&[], &top, &[], &round)?.1.open_positions(), 0);
    Ok(())
}

#[test]
fn a_little_work_pays_for_no_guide_and_no_parts() -> Result<(), Error> {
    let game = columns(4, 4);
    let folder = tempfile::tempdir().unwrap();
    let begun = Checkpoint::new(folder.path().join("top"), "a game");
    Solver::new(&game, Limits::default().with_nodes(100))
        .without_guide()
        .resume(&[], &begun.clone().with_slice(20))?;
    let (solution, _) = Solver::new(&game, Limits::default()).resume(&[], &begun)?;
    assert_eq!((solution.outcome(), solution.method()), (Some(Outcome::Draw), Method::Checkpoint));
    assert!(!folder.path().join("top.guide").exists());

    let proof = folder.path().join("proof");
    let whole = Checkpoint::new(folder.path().join("whole"), "a game").with_certificate(&proof);
    Solver::new(&game, Limits::default()).resume(&[], &whole)?;
    assert_eq!(Certificate::read(proof)?.kind(), "compact");
    Ok(())
}
