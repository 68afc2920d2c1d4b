//! Each tactic against every play in small arenas, and against opponents on large boards.

use positional_core::file::Certificate;
use positional_core::random::Odds;
use positional_core::{Error, Game, Limits, Outcome, Player, strategy};
use positional_lattice::tactics::*;
use positional_lattice::*;
use positional_solver::{Aim, solve, verify};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::{PLANAR, any_board, odds, seeded};

fn bias(m: u32, b: u32) -> Bias {
    Bias::new(m, b).unwrap()
}

/// `None` if the arena is too large to try.
fn holds(
    board: &RandomBoard,
    radius: usize,
    bias: Bias,
    player: Player,
    tactic: impl Tactic + Clone,
    nodes: u64,
) -> Option<bool> {
    let game = escape(board, radius).unwrap().with_rules(bias.rules());
    verify(
        &game,
        &game.start(),
        Aim::Win(player),
        InArena::new(tactic),
        Limits::default().with_nodes(nodes),
    )
    .unwrap()
    .holds()
}

fn opponents(radius: usize) -> [Box<dyn Tactic>; 2] {
    [Box::new(Greedy::new(radius)), Box::new(Random::new(radius, 1))]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn clumps_are_certified_and_never_contradict_the_solver(board in any_board(), b in 1..3u32) {
        let most = if board.dimension() == 2 { 6 } else { 3 };
        let peeled = Clumps::by_peeling(&board, bias(1, b), most, Limits::default())?;
        let owned = Clumps::by_ownership(&board, bias(1, b), most, Limits::default())?;
        prop_assert!(peeled.iter().all(|peeled| owned.as_ref().is_some_and(|owned| owned.radius() <= peeled.radius())));
        for clumps in peeled.iter().chain(&owned) {
            let certificate = Certificate::from_json(&clumps.certificate()?.to_json())?;
            prop_assert_eq!(check_against(&certificate, &board, Limits::default())?.bias(), bias(1, b));
            let game = escape(&board, clumps.radius())?;
            prop_assert!(b > 1 || solve(&game, Limits::default())?.outcome() == Some(Outcome::Win(Player::BREAKER)));
            prop_assert!(clumps.radius() > 2 || holds(&board, clumps.radius(), bias(1, b), Player::BREAKER, Confine::new(clumps), 300) != Some(false));
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn ears_and_walks_hold_in_small_arenas(kind in 0..3usize, odds in odds(), seed: u64, m in 1..4u32) {
        let board = RandomBoard::new(PLANAR[kind], odds, seed)?;
        for ears in Ears::find(&board, bias(m, 1), 2, Limits::default())?.into_iter() {
            prop_assert!(holds(&board, 2, bias(m, 1), Player::MAKER, ears, 3000) != Some(false));
        }
        for walks in WalkPotential::find(&board, bias(1, m + 1), 2, Limits::default())?.into_iter() {
            prop_assert_eq!(check(&walks.certificate()?, Limits::default())?.bias(), bias(1, m + 1));
            prop_assert!(holds(&board, 2, bias(1, m + 1), Player::BREAKER, walks, 1000) != Some(false));
        }
    }
}

#[test]
fn each_tactic_survives_every_play_in_a_small_arena() -> Result<(), Error> {
    let (square, limits) = (RandomBoard::full(Standard::SQUARE)?, Limits::default);
    for (lattice, radius, t) in
        [(Standard::SQUARE, 2, 1), (Standard::Cubic(3), 1, 2), (Standard::Triangular, 1, 2)]
    {
        let board = RandomBoard::full(lattice)?;
        assert_eq!(
            holds(
                &board,
                radius,
                bias(t, t),
                Player::MAKER,
                Forward::new(&board, bias(t, t))?,
                u64::MAX
            ),
            Some(true)
        );
    }
    let (ears, ladder) = (
        Ears::find(&square, bias(2, 1), 2, limits())?,
        Ladder::find(&square, bias(2, 1), 2, None, 0, limits())?,
    );
    assert_eq!(holds(&square, 2, bias(2, 1), Player::MAKER, ears.unwrap(), u64::MAX), Some(true));
    assert_eq!(holds(&square, 2, bias(2, 1), Player::MAKER, ladder.unwrap(), u64::MAX), Some(true));
    let (clumps, walks) = (
        Clumps::by_ownership(&square, bias(1, 2), 2, limits())?,
        WalkPotential::find(&square, bias(1, 12), 2, limits())?,
    );
    assert_eq!(
        holds(&square, 2, bias(1, 2), Player::BREAKER, Confine::new(&clumps.unwrap()), u64::MAX),
        Some(true)
    );
    assert_eq!(
        holds(&square, 2, bias(1, 12), Player::BREAKER, walks.unwrap(), u64::MAX),
        Some(true)
    );
    Ok(())
}

#[test]
fn breaker_confines_the_origin_of_large_boards() -> Result<(), Error> {
    let (random, limits) =
        (RandomBoard::new(Standard::SQUARE, Odds::keep(0.88)?, 2)?, Limits::default);
    let (cubic, honeycomb) =
        (RandomBoard::full(Standard::Cubic(3))?, RandomBoard::full(Standard::Hexagonal)?);
    for opponent in 0..2 {
        let cases: [(_, _, Box<dyn Tactic>); 3] = [
            (
                &random,
                bias(1, 1),
                Box::new(Confine::new(
                    &Clumps::by_peeling(&random, bias(1, 1), 99, limits())?.unwrap(),
                )),
            ),
            (
                &cubic,
                bias(1, 3),
                Box::new(Confine::new(
                    &Clumps::by_ownership(&cubic, bias(1, 3), 9, limits())?.unwrap(),
                )),
            ),
            (
                &honeycomb,
                bias(1, 2).boost(3),
                Box::new(
                    WalkPotential::find(&honeycomb, bias(1, 2).boost(3), 20, limits())?.unwrap(),
                ),
            ),
        ];
        for (board, bias, mut breaker) in cases {
            let mut game = Percolation::new(board, bias, limits())?;
            game.play(
                &mut *opponents(if board.dimension() == 2 { 20 } else { 4 })[opponent],
                &mut *breaker,
                5000,
            )?;
            assert!(game.breaker_has_won());
        }
    }
    Ok(())
}

#[test]
fn maker_lasts_on_large_boards() -> Result<(), Error> {
    for (lattice, t) in [(Standard::SQUARE, 1), (Standard::Cubic(3), 2), (Standard::Triangular, 2)]
    {
        for mut breaker in opponents(5) {
            let board = RandomBoard::full(lattice)?;
            let mut game = Percolation::new(&board, bias(t, t), Limits::default())?;
            game.play(&mut Forward::new(&board, bias(t, t))?, &mut *breaker, 30)?;
            assert_eq!((game.breaker_has_won(), game.rounds()), (false, 30));
        }
    }
    let board = RandomBoard::new(Standard::SQUARE, Odds::keep(0.96)?, 1)?;
    let ears = Ears::find(&board, bias(2, 1), 8, Limits::default())?.unwrap();
    let ladder = Ladder::find(&board, bias(2, 1), 8, Some(8), 4, Limits::default())?.unwrap();
    fn wins(board: &RandomBoard, maker: impl Tactic + Clone) -> Result<bool, Error> {
        let game = escape(board, 8)?.with_rules(bias(2, 1).rules());
        let greedy = strategy::play_match(
            &game,
            game.start(),
            InArena::new(maker.clone()),
            InArena::new(Greedy::new(8)),
        )?;
        let random = strategy::play_match(
            &game,
            game.start(),
            InArena::new(maker),
            InArena::new(Random::new(8, 1)),
        )?;
        Ok([greedy.outcome(), random.outcome()] == [Outcome::Win(Player::MAKER); 2])
    }
    assert!(wins(&board, ears)? && wins(&ladder.board().clone(), ladder)?);
    Ok(())
}

#[test]
fn ownership_settles_three_open_games_and_not_a_false_one() -> Result<(), Error> {
    for (lattice, b) in
        [(Standard::Cubic(3), 3), (Standard::Triangular, 3), (Standard::Cubic(4), 4)]
    {
        let text =
            Clumps::by_ownership(&RandomBoard::full(lattice)?, bias(1, b), 4, Limits::default())?
                .unwrap()
                .certificate()?
                .to_json();
        check(&Certificate::from_json(&text)?, Limits::default())?;
        let first = text.find(r#"{"centre""#).unwrap();
        let fewer =
            [&text[..first], &text[first + text[first..].find("},").unwrap() + 2..]].concat();
        for forged in [
            text.replace(&format!("[1,{b}],\"boost"), &format!("[1,{}],\"boost", b - 1)),
            text.replace("\"boost\":0", "\"boost\":1"),
            text.replace("breaker", "maker"),
            fewer,
        ] {
            assert!(matches!(
                check(&Certificate::from_json(&forged)?, Limits::default()),
                Err(Error::Rejected(_))
            ));
        }
    }
    assert!(
        Clumps::by_ownership(
            &RandomBoard::full(Standard::SQUARE)?,
            bias(1, 1),
            20,
            Limits::default()
        )?
        .is_none()
    );
    Ok(())
}

#[test]
fn a_greedy_look_ahead_heeds_the_games_limits() -> Result<(), Error> {
    let mut game = Percolation::new(
        &RandomBoard::full(Standard::SQUARE)?,
        bias(1, 1),
        Limits::default().with_memory(0),
    )?;
    assert!(matches!(
        game.play(&mut Greedy::new(10_000), &mut Greedy::new(1), 1),
        Err(Error::Stopped(_))
    ));
    Ok(())
}

#[test]
fn a_tactic_names_the_hypothesis_that_fails() -> Result<(), Error> {
    let board = RandomBoard::full(Standard::SQUARE)?;
    assert!(Forward::new(&board, bias(2, 2)).unwrap_err().to_string().contains("b < 2"));
    assert!(
        Clumps::by_peeling(&board, bias(2, 4), 5, Limits::default())
            .unwrap_err()
            .to_string()
            .contains("one edge a turn")
    );
    assert!(
        Ladder::find(&board, bias(1, 1), 3, None, 0, Limits::default())
            .unwrap_err()
            .to_string()
            .contains("m ≥ 2")
    );
    Ok(())
}
