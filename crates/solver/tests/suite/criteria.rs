//! Every criterion against the solver, with owned and removed vertices, and after some moves.

use positional_core::random::Words;
use positional_core::*;
use positional_potential::{
    Avoidance, Enforcement, Greedy, breaker_criterion, maker_criterion, score_bound, verdict,
};
use positional_solver::{Aim, Method, Solver, minimax, solve, verify};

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

/// The game with weights on its sets: whole numbers, or else of very different sizes.
fn weighted(game: &PositionalGame, are_whole: bool, dice: &mut Words) -> PositionalGame {
    let choices =
        if are_whole { [1.0, 1.0, 2.0, 5.0, 300.0] } else { [0.001, 0.1, 0.1, 1.0 / 3.0, 7.0] };
    let weights = Vec::from_iter(game.board().sets().map(|_| choices[dice.below(5)]));
    game.on_board(game.board().with_weights(weights).unwrap())
}

fn biased(convention: Convention, dice: &mut Words) -> Rules {
    let [own, other] = [0; 2].map(|_| 1 + dice.below(5) as u32 / 2);
    let rules =
        Rules::new(convention).bias(if convention.has_offers() { 1 } else { own }, other).unwrap();
    rules.starter(Player::BOTH[dice.below(2)])
}

fn achieves(
    game: &PositionalGame,
    play: &Play,
    aim: Aim,
    strategy: impl Strategy<PositionalGame>,
) -> bool {
    verify(game, play, aim, strategy, Limits::default()).unwrap().holds() == Some(true)
}

#[test]
fn weights_let_no_criterion_claim_too_much() -> Result<(), Error> {
    let dice = &mut Words::new(18, &[]);
    let mut held = [0; 3];
    for _ in 0..4000 {
        let convention =
            [Convention::MakerBreaker, Convention::WaiterClient, Convention::AvoiderEnforcer]
                [dice.below(4) % 3];
        let Some((game, play)) = position(biased(convention, dice), dice) else { continue };
        let game = weighted(&game, false, dice);
        if convention != Convention::MakerBreaker {
            let avoidance = Avoidance::new(&game, &play)?;
            let holds = avoidance.criterion(&play)?.holds();
            assert!(
                !holds || achieves(&game, &play, Aim::Win(Player::One), avoidance),
                "{game:?} {play:?}"
            );
            held[2] += usize::from(holds);
            continue;
        }
        let holds = [maker_criterion(&game, &play)?, breaker_criterion(&game, &play)?.holds()];
        for player in Player::BOTH.into_iter().filter(|player| holds[player.index()]) {
            assert!(
                achieves(&game, &play, Aim::Win(player), Greedy::new(&game, &play)?),
                "{game:?} {play:?}"
            );
            held[player.index()] += 1;
        }
    }
    assert!(held.iter().all(|&count| count > 100), "{held:?}");
    Ok(())
}

#[test]
fn greedy_play_holds_the_score_to_the_bound() -> Result<(), Error> {
    let dice = &mut Words::new(19, &[]);
    let mut sharp = 0;
    for round in 0..1500 {
        let Some((game, play)) = position(biased(Convention::Scoring, dice), dice) else {
            continue;
        };
        let game = if round % 3 == 0 { game } else { weighted(&game, true, dice) };
        let bound = score_bound(&game, &play)? as i32;
        assert!(
            achieves(
                &game,
                &play,
                Aim::Payoff(Player::BREAKER, -bound),
                Greedy::new(&game, &play)?
            ),
            "{game:?} {play:?}"
        );
        let value = minimax(&game, &play, Goal::Outcome, Limits::default())?;
        assert_eq!(
            Solver::new(&game, Limits::default()).solve(&play, Goal::Outcome)?.value(),
            Some(value)
        );
        sharp += usize::from(bound > play.score() && value.score() == Some(bound));
    }
    assert!(sharp > 100, "{sharp}");
    Ok(())
}

#[test]
fn a_symmetry_of_the_sets_does_not_hide_a_weight() -> Result<(), Error> {
    let singles = Hypergraph::new(12, (0..12usize).map(|vertex| [vertex]))?.with_weights(1..=12)?;
    let solution = solve(&PositionalGame::new(singles, Rules::scoring()), Limits::default())?;
    assert_eq!(solution.value(), Some(Value::scored(12 + 10 + 8 + 6 + 4 + 2)));
    Ok(())
}

/// Player 2's criteria hold only on boards with many small sets, or with few.
#[test]
fn waiter_and_enforcer_win_when_their_criteria_hold() -> Result<(), Error> {
    let dice = &mut Words::new(20, &[]);
    for (convention, by_cuts) in [
        (Convention::WaiterClient, false),
        (Convention::ClientWaiter, false),
        (Convention::AvoiderEnforcer, false),
        (Convention::AvoiderEnforcerMonotone, false),
        (Convention::AvoiderEnforcer, true),
        (Convention::AvoiderEnforcerMonotone, true),
    ] {
        let mut held = 0;
        for round in 0..1500 {
            // Waiter's strategy leaves few plays, so a larger board can be verified.
            let count = 5 + dice.below(if convention.has_offers() { 12 } else { 6 });
            let is_sparse = convention == Convention::ClientWaiter;
            let sets = Vec::from_iter(
                (0..1 + dice.below(if is_sparse { 6 } else { 2 * count * count })).map(|_| {
                    let size = if is_sparse {
                        2 + dice.below(6)
                    } else {
                        2 + usize::from(round % 4 == 1 && dice.below(12) == 0)
                    };
                    Vec::from_iter((0..size).map(|_| dice.below(count)))
                }),
            );
            let sets = Hypergraph::new(
                count,
                sets.into_iter().filter(|set| round % 2 == 0 || set[0] != set[1]),
            )?;
            let removed = Configuration::new().remove((0..count).filter(|_| dice.below(12) == 0));
            let game =
                PositionalGame::new(sets, biased(convention, dice)).with_configuration(removed)?;
            let game = if round % 8 == 0 { weighted(&game, true, dice) } else { game };
            let mut play = game.start();
            if let Some(&choice) = game.legal_moves(&play)?.first().filter(|_| round % 3 == 0) {
                game.play(&mut play, choice)?;
            }
            let strategy = if by_cuts {
                Enforcement::by_cuts(&game, &play)?
            } else {
                Enforcement::new(&game, &play)?
            };
            if !play.is_over() && strategy.criterion(&play)?.holds() {
                assert!(
                    achieves(&game, &play, Aim::Win(Player::Two), strategy),
                    "{game:?} {play:?}"
                );
                held += 1;
            }
        }
        assert!(held > 60, "{convention}: {held}");
    }
    Ok(())
}

#[test]
fn a_verdict_has_the_value_and_a_move_that_keeps_it() -> Result<(), Error> {
    let dice = &mut Words::new(21, &[]);
    use Convention::*;
    let conventions = [
        Strong,
        MakerBreaker,
        AvoiderEnforcer,
        AvoiderEnforcerMonotone,
        WaiterClient,
        ClientWaiter,
        Scoring,
    ];
    let mut theorems = std::collections::BTreeSet::new();
    for round in 0..9000 {
        let convention = conventions[round % conventions.len()];
        let mut rules = biased(convention, dice);
        rules = match dice.below(8) {
            0 => rules.draws_go_to(Player::BOTH[dice.below(2)]),
            1 => rules.within(dice.below(3) as u32),
            2 if !convention.has_offers() => rules.boost(1),
            _ => rules,
        };
        let Some((game, play)) = position(rules, dice) else { continue };
        let lowest_two = |play: &Play| Vec::from_iter(play.free().take(2));
        let game = match dice.below(6) {
            side @ 0..2 => game.restrict(lowest_two.position_only().only(Player::BOTH[side])),
            _ => game,
        };
        let Some(verdict) = verdict(&game, &play) else { continue };
        let mut after = play.clone();
        game.play(&mut after, verdict.best_move())?;
        for position in [&play, &after] {
            let searched = Solver::new(&game, Limits::default())
                .on_general_path()
                .solve(position, Goal::Outcome)?;
            assert_eq!(searched.value(), Some(verdict.value()), "{game:?} {position:?}");
        }
        theorems.insert(verdict.theorem());
    }
    assert!(theorems.len() >= 11, "{theorems:?}");
    Ok(())
}

#[test]
fn solve_names_the_criterion_and_searches_nothing() -> Result<(), Error> {
    let game = PositionalGame::new(boards::tic_tac_toe(6, 2)?, Rules::avoider_enforcer());
    let solution = solve(&game, Limits::default().with_nodes(1))?;
    assert_eq!(
        (solution.to_string(), solution.method()),
        ("Avoider wins".to_owned(), Method::Theorem("Avoider avoids"))
    );
    Ok(())
}
