//! Every criterion against the solver, with owned and removed vertices, and after some moves.

use positional_core::random::Words;
use positional_core::*;
use positional_potential::{Avoidance, breaker_criterion, maker_criterion};
use positional_solver::{Aim, Solver, verify};

const COUNT: usize = 7;

/// A position that is not over, if the dice give one.
fn position(rules: Rules, dice: &mut Words) -> Option<(PositionalGame, Play)> {
    let set_count = 1 + dice.below(7);
    let sets = Vec::from_iter((0..set_count).map(|_| {
        let size = 1 + dice.below(COUNT);
        Vec::from_iter((0..size).map(|_| dice.below(COUNT)))
    }));
    let mut sets = Hypergraph::new(COUNT, sets).unwrap();
    if rules.convention() == Convention::ClientWaiter {
        sets = Transversals::new(sets).listed(Player::One).unwrap().clone();
    }
    let mut configuration = Configuration::new();
    for vertex in 0..COUNT {
        configuration = match dice.below(12) {
            0 => configuration.give(Player::One, [vertex]),
            1 => configuration.give(Player::Two, [vertex]),
            2 | 3 => configuration.remove([vertex]),
            _ => configuration,
        };
    }
    let game = PositionalGame::new(sets, rules).with_configuration(configuration).ok()?;
    let mut play = game.start();
    for _ in 0..dice.below(3) {
        let moves = game.legal_moves(&play).unwrap();
        let choice = *moves.get(dice.below(moves.len().max(1)))?;
        game.play(&mut play, choice).unwrap();
    }
    (!play.is_over()).then_some((game, play))
}

fn winner(game: &PositionalGame, play: &Play) -> Option<Player> {
    let mut solver = Solver::new(game, Limits::default()).on_general_path();
    solver.solve(play, Goal::Outcome).unwrap().outcome().unwrap().winner()
}

#[test]
fn becks_criteria_name_the_winner() -> Result<(), Error> {
    let dice = &mut Words::new(8, &[]);
    let mut held = [0; 2];
    for _ in 0..3000 {
        let [own, other] = [0; 2].map(|_| 1 + dice.below(2) as u32);
        let rules = Rules::maker_breaker().bias(own, other)?.starter(Player::BOTH[dice.below(2)]);
        let Some((game, play)) = position(rules, dice) else { continue };
        let holds = [maker_criterion(&game, &play)?, breaker_criterion(&game, &play)?.holds()];
        for player in Player::BOTH.into_iter().filter(|player| holds[player.index()]) {
            assert_eq!(winner(&game, &play), Some(player), "{game:?} {play:?}");
            held[player.index()] += 1;
        }
    }
    assert!(held.iter().all(|&count| count > 200), "{held:?}");
    Ok(())
}

#[test]
fn a_criterion_for_player_one_is_a_win_for_its_strategy() -> Result<(), Error> {
    let dice = &mut Words::new(9, &[]);
    for convention in [
        Convention::WaiterClient,
        Convention::ClientWaiter,
        Convention::AvoiderEnforcer,
        Convention::AvoiderEnforcerMonotone,
    ] {
        let mut held = 0;
        for _ in 0..1500 {
            let own = if convention.has_offers() { 1 } else { 1 + dice.below(2) as u32 };
            let rules = Rules::new(convention).bias(own, 1 + dice.below(2) as u32)?;
            let Some((game, play)) = position(rules, dice) else { continue };
            let Ok(strategy) = Avoidance::new(&game, &play) else { continue };
            if strategy.criterion(&play).is_ok_and(|criterion| criterion.holds()) {
                assert_eq!(winner(&game, &play), Some(Player::One), "{game:?} {play:?}");
                let aim = Aim::Win(Player::One);
                let holds = verify(&game, &play, aim, strategy, Limits::default())?.holds();
                assert_eq!(holds, Some(true), "{game:?} {play:?}");
                held += 1;
            }
        }
        assert!(held > 20, "{convention}: {held}");
    }
    Ok(())
}

#[test]
fn client_can_never_own_a_removed_vertex() -> Result<(), Error> {
    let game = PositionalGame::new(Hypergraph::new(3, [[0]])?, Rules::client_waiter())
        .with_configuration(Configuration::new().remove([0]))?;
    let start = game.start();
    assert!(!Avoidance::new(&game, &start)?.criterion(&start)?.holds());
    Ok(())
}
