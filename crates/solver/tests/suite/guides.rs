//! Guides: that they change no answer, how they learn, and their files.

use std::fs;

use positional_core::*;
use positional_solver::internal::scramble;
use positional_solver::{Guide, Solver, minimax};
use proptest::prelude::{ProptestConfig, any, prop_assert_eq, prop_assume, proptest};
use proptest::test_runner::RngSeed;

use crate::compact::file_games;

pub(crate) fn columns(width: usize, height: usize) -> PositionalGame {
    let gravity =
        After::on(width * height, (width..width * height).map(|cell| (cell, cell - width)));
    PositionalGame::new(boards::mnk(width, height, 4).unwrap(), Rules::strong())
        .restrict(gravity.unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, max_global_rejects: 4000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_guide_learns_any_game_that_it_takes_and_changes_no_value(game in file_games(), seed in any::<u64>()) {
        let start = game.start();
        let guide = Guide::new(&game, seed);
        prop_assume!(guide.is_ok() && !start.is_over());
        let mut guide = guide?;
        if seed % 8 == 0 {
            guide.train(&game, &start, 1, Limits::default())?;
        } else {
            scramble(&mut guide, seed);
        }
        let mut solver = Solver::new(&game, Limits::default()).without_criteria().with_guide(&guide)?;
        for goal in [Goal::Outcome, Goal::Fastest] {
            prop_assert_eq!(solver.solve(&start, goal)?.value(), Some(minimax(&game, &start, goal, Limits::default())?));
        }
    }
}

#[test]
fn a_seed_gives_the_same_file_on_any_threads_and_training_resumes() -> Result<(), Error> {
    let game = columns(5, 4);
    let folder = tempfile::tempdir().unwrap();
    let trained = |seed, threads| {
        let path = folder.path().join(format!("{seed}-{threads}"));
        let mut guide = Guide::new(&game, seed).unwrap();
        guide
            .train_to(&path, &game, &game.start(), 3000, Limits::default().with_threads(threads))
            .unwrap();
        fs::read(path).unwrap()
    };
    assert!(trained(1, 1) == trained(1, 2) && trained(1, 1) != trained(2, 1));

    let path = folder.path().join("1-1");
    let mut guide = Guide::read(&path, &game)?;
    let before = guide.positions();
    let stopped =
        guide.train_to(&path, &game, &game.start(), u64::MAX, Limits::default().with_nodes(1));
    assert!(matches!(stopped, Err(Error::Stopped(Limit::Nodes))));
    assert!(before >= 3000 && Guide::read(&path, &game)?.positions() > before);
    Ok(())
}

#[test]
fn a_file_that_is_damaged_or_for_another_game_is_refused_by_name() -> Result<(), Error> {
    let game = columns(5, 4);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("guide.json");
    let guide = Guide::new(&game, 7)?.named("five columns");
    guide.write(&path)?;
    let free = PositionalGame::new(boards::mnk(5, 4, 4)?, Rules::strong());
    for other in [
        columns(4, 5),
        free,
        game.clone().with_rules(Rules::misere()),
        game.clone().with_rules(Rules::strong().bias(2, 1)?),
    ] {
        let refusal = Guide::read(&path, &other).unwrap_err().to_string();
        assert!(refusal.contains("guide.json") && refusal.contains("five columns"), "{refusal}");
        assert!(Solver::new(&other, Limits::default()).with_guide(&guide).is_err());
    }
    let text = fs::read_to_string(&path).unwrap();
    let middle = text.len() / 2;
    for (damaged, cause) in [
        (text[..middle].to_owned(), "damaged"),
        (format!("{}AAAA{}", &text[..middle], &text[middle + 4..]), "damaged"),
        (text.replace("\"seed\": 7", "\"seed\": 8"), "checksum"),
        (text.replace("\"version\": 1", "\"version\": 2"), "reads version 1"),
    ] {
        fs::write(&path, damaged).unwrap();
        let refusal = Guide::read(&path, &game).unwrap_err().to_string();
        assert!(refusal.contains("guide.json") && refusal.contains(cause), "{refusal}");
    }
    Ok(())
}
