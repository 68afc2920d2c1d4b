//! The statistical test on blocks.

use positional_core::file::{Certificate, Subject};
use positional_core::{Error, Limits, Player};
use positional_lattice::{Bias, BlockTest, Odds, RandomBoard, Standard, examine, known};
use serde_json::{Value, json};

fn run(m: u32, b: u32, odds: Odds, side: usize, trials: usize) -> Result<BlockTest, Error> {
    let board = RandomBoard::new(Standard::SQUARE, odds, 1)?;
    BlockTest::run(&board, Bias::new(m, b)?, side, trials, Limits::default())
}

#[test]
fn the_chance_is_the_binomial_tail() -> Result<(), Error> {
    for (p, trials) in [(1.0, 100), (0.9, 40), (0.8, 25), (0.0, 10)] {
        let test = run(2, 1, Odds::keep(p)?, 12, trials)?;
        let mut chances = vec![1.0];
        for _ in 0..trials {
            let padded = [&[0.0], &chances[..], &[0.0]].concat();
            chances = padded.windows(2).map(|pair| 0.8639 * pair[0] + 0.1361 * pair[1]).collect();
        }
        let tail: f64 = chances[test.joined()..].iter().sum();
        assert!((test.chance() / tail - 1.0).abs() < 1e-5, "{test}: {tail}");
    }
    Ok(())
}

#[test]
fn the_dual_test_speaks_for_breaker_with_the_same_count() -> Result<(), Error> {
    for (m, alpha, beta) in [(2, 0.0, 0.17), (1, 0.3, 0.22)] {
        let makers = run(m, 1, Odds::deal(alpha, beta)?, 16, 50)?;
        let breakers = run(1, m, Odds::deal(beta, alpha)?, 16, 50)?;
        assert_eq!([makers.speaks_for(), breakers.speaks_for()], Player::BOTH);
        assert!(makers.joined() == breakers.joined() && (1..50).contains(&makers.joined()));
    }
    Ok(())
}

#[test]
fn it_fails_where_the_other_player_wins() -> Result<(), Error> {
    assert!(run(1, 1, Odds::deal(0.3, 0.1)?, 24, 120)?.passes());
    assert!(!run(1, 1, Odds::deal(0.5, 0.5)?, 24, 120)?.passes());
    assert_eq!(run(1, 1, Odds::FULL, 8, 3)?.joined(), 0, "no part of a box of Z^2 is rigid");
    assert!(!run(2, 1, Odds::keep(0.52)?, 24, 120)?.passes());
    Ok(())
}

#[test]
fn a_record_is_replayed_and_names_no_winner() -> Result<(), Error> {
    let certificate = run(2, 1, Odds::keep(0.85)?, 16, 30)?.certificate()?;
    let finding = examine(&certificate, Limits::default())?;
    assert!(finding.winner().is_none() && finding.test().is_some());
    let (claim, proof): (Value, Value) = (certificate.claim()?, certificate.proof()?);
    let (mut bold, mut inflated) = (claim.clone(), proof.clone());
    bold["winner"] = json!("maker");
    inflated["joined"] = json!(30);
    for (claim, proof) in [(&bold, &proof), (&claim, &inflated)] {
        let changed = Certificate::new("blocks", Subject::Unstated, claim, proof)?;
        assert!(matches!(examine(&changed, Limits::default()), Err(Error::Rejected(_))));
    }
    Ok(())
}

#[test]
fn statistical_bounds_stand_apart() -> Result<(), Error> {
    let (ears, dual) = (Bias::new(2, 1)?, Bias::new(1, 2)?);
    assert_eq!(known::winner(Standard::SQUARE, ears, Odds::keep(0.84)?), None);
    assert_eq!(*known::statistical::p_bounds(Standard::SQUARE, ears).end(), 0.835);
    assert_eq!(*known::statistical::alpha_bounds(Standard::SQUARE, dual).start(), 0.165);
    Ok(())
}
