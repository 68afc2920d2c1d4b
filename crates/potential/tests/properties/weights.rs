//! Weighted sets, and the potentials that a user's strategy asks for.

use positional_core::file::{Format, GameFile};
use positional_core::random::Words;
use positional_core::*;
use positional_potential::*;

#[test]
fn kept_potentials_equal_fresh_ones() -> Result<(), Error> {
    let dice = &mut Words::new(18, &[]);
    // These reach each way of keeping the potentials.
    let palettes: [&[f64]; 4] = [&[], &[1.0, 2.0, 0.5], &[1e-9, 1.0 / 3.0, 7.0], &[0.1, 0.2, 0.3]];
    for round in 0..240 {
        let largest = if round % 3 == 0 { 200 } else { 5 };
        let sets = Vec::from_iter(
            (0..30).map(|_| Vec::from_iter((0..1 + dice.below(largest)).map(|_| dice.below(70)))),
        );
        let (mut sets, palette) = (Hypergraph::new(70, sets)?, palettes[round % 4]);
        if !palette.is_empty() {
            sets =
                sets.with_weights(Vec::from_iter(sets.sets().map(|_| palette[dice.below(3)])))?;
        }
        let rules = Rules::avoider_enforcer().bias(1 + dice.below(3) as u32, 1)?;
        let lambda = Lambda::breaker(1 + dice.below(3) as u32, 1 + dice.below(2) as u32)?;
        let game = PositionalGame::new(sets.clone(), rules);
        let mut play = game.start();
        let mut potentials = Potentials::on(&sets, &play, lambda)?;
        for _ in 0..12 {
            if play.is_over() || dice.below(4) == 0 {
                game.undo(&mut play);
            } else {
                let choice = play.free().nth(dice.below(play.free_count())).unwrap();
                game.play(&mut play, choice)?;
            }
            let now = potentials.at(&play)?;
            let is_near = |kept: f64, fresh: f64| (kept - fresh).abs() <= 1e-9 * fresh;
            assert!(is_near(now.danger(), danger(&game, &play, lambda.value())?));
            assert_eq!(now.heaviest(), sets.heaviest(&play, &lambda)?);
            for vertex in play.free() {
                assert!(is_near(
                    now.of(vertex),
                    breaker_potential(&game, &play, vertex, lambda.value())?
                ));
            }
            assert_eq!(Tracker::new(&sets, &play)?.census(&play)?, sets.census(&play)?);
        }
    }
    Ok(())
}

#[test]
fn weights_are_the_decimals_that_they_print_as() -> Result<(), Error> {
    let two = Census::from_weighted_counts([(1, 1u8, 0.1), (1, 1, 0.2)])?;
    let one = Census::from_weighted_counts([(2, 1u8, 0.6)])?;
    assert!(Lambda::breaker(1, 1)?.compare(&two, &one).is_eq());
    let huge = Census::from_weighted_counts([(2, 1u8, 1e308), (2, 1, 1.7e308)])?;
    assert!((huge.weight(0.5) / 6.75e307 - 1.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn small_weights_prove_no_win() -> Result<(), Error> {
    let fork = Hypergraph::new(3, [[0, 1], [0, 2]])?.with_weights([0.1, 0.3])?;
    let game = PositionalGame::new(fork, Rules::maker_breaker());
    let criterion = breaker_criterion(&game, &game.start())?;
    assert_eq!((criterion.holds(), criterion.danger(), criterion.threshold()), (false, 0.1, 0.05));
    assert_eq!(score_bound(&game, &game.start())?, 0.2);
    Ok(())
}

#[test]
fn a_file_keeps_its_weights_and_names_a_bad_one() -> Result<(), Error> {
    let read = |rest: &str| {
        let start = r#"{"version": 1, "vertices": ["a", "b", "c"], "rules": "scoring-strong", "sets": [["a", "b"], "#;
        GameFile::from_json(&format!("{start}{rest}}}"))
    };
    let file = read(
        r#"["c"]], "weights": [3, 2], "opponent_sets": [["a", "b"], ["c"]], "opponent_weights": [1, 20]"#,
    )?;
    for format in [Format::Json, Format::Hif] {
        assert_eq!(GameFile::parse(&file.to_text(format)?, format)?.difference(&file), None);
    }
    assert_eq!(file.difference(&read(r#"["c"]], "weights": [3, 2]"#)?), Some("the weights"));
    for (rest, cause) in [
        (r#"["c"]], "weights": [3, 0]"#, "set 2"),
        (r#"["c"]], "weights": [-1, 1]"#, "positive"),
        (r#"["c"]], "weights": [3]"#, "number of weights"),
        (r#"["c"]], "weights": [1e-20, 1e20]"#, "30 digits"),
        (r#"["b", "a"]], "weights": [3, 1]"#, "repeated"),
        (r#"["c"]], "opponent_weights": [3, 1]"#, "opponent_sets"),
    ] {
        let error = read(rest).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let halves = read(r#"["c"]], "weights": [0.5, 1]"#)?.game();
    assert!(halves.legal_moves(&halves.start()).unwrap_err().to_string().contains("whole numbers"));
    assert!(Hypergraph::new(1, [[0]])?.with_weights([f64::NAN]).is_err());
    Ok(())
}

#[test]
fn a_trace_follows_offers_and_stops() -> Result<(), Error> {
    let fork = Hypergraph::new(4, [[0, 1], [0, 2]])?;
    for (rules, moves, dangers) in [
        (Rules::waiter_client(), "0 1 0", [0.5, 0.5, 0.5, 0.5]),
        (Rules::avoider_enforcer_monotone(), "0 stop 1", [0.5, 1.0, 1.0, 0.5]),
    ] {
        let game = PositionalGame::new(fork.clone(), rules);
        assert_eq!(Trace::new(&game, &game.position(moves)?)?.dangers(), dangers);
    }
    Ok(())
}
