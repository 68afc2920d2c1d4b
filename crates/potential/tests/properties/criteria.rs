//! The criteria against the solver, and greedy play against every opponent.

use positional_core::*;
use positional_potential::*;
use proptest::option;
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use proptest::sample::Index;

use crate::support::*;

/// The game on the first `count` of its sets, perhaps with `restriction`, and a play of it.
fn cut(
    game: &PositionalGame,
    count: usize,
    restriction: Option<impl Restriction + 'static>,
    picks: &[Index],
) -> (PositionalGame, Play) {
    let sets = game.board().with_sets(game.board().sets().take(count).map(<[_]>::to_vec)).unwrap();
    let game = PositionalGame::new(sets, game.rules().clone())
        .with_configuration(game.configuration().clone())
        .unwrap();
    let game = restriction.into_iter().fold(game, PositionalGame::restrict);
    let play = played(&game, picks);
    (game, play)
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// It takes as many of the sets as the criterion bears, so that little slack is left.
    #[test]
    fn breaker_wins_when_his_criterion_holds(
        game in games(2..=6, 12..=30), restriction in option::of(testing::restrictions()),
        limit in option::weighted(0.1, 1..=3u32), picks in picks(3),
    ) {
        let rules = limit.into_iter().fold(game.rules().clone(), Rules::within);
        let game = game.with_rules(rules);
        let cuts = (0..=game.board().set_count())
            .map(|count| cut(&game, count, restriction.clone().map(|r| r.only(Player::MAKER)), &picks));
        let (game, play) = cuts.take_while(|(game, play)| breaker_criterion(game, play).unwrap().holds()).last().unwrap();
        prop_assert_eq!(winner(&game, &play), Player::BREAKER);
        prop_assert!(always_wins(&game, &play, Player::BREAKER, Greedy::new(&game, &play)?));
    }

    /// It takes as few of the sets as the criterion needs.
    #[test]
    fn maker_wins_when_her_criterion_holds(
        game in games(2..=3, 10..=40), restriction in option::of(testing::restrictions()), picks in picks(3),
    ) {
        let restriction = restriction.filter(|_| game.rules().stuck_rule() != Stuck::End);
        let mut cuts = (0..=game.board().set_count())
            .map(|count| cut(&game, count, restriction.clone().map(|r| r.only(Player::BREAKER)), &picks));
        if let Some((game, play)) = cuts.find(|(game, play)| maker_criterion(game, play).unwrap()) {
            prop_assert_eq!(winner(&game, &play), Player::MAKER);
            prop_assert!(always_wins(&game, &play, Player::MAKER, Greedy::new(&game, &play)?));
        }
    }

    #[test]
    fn no_answer_is_wrong_under_any_rules((game, play) in testing::games_with_plays(7), first in option::weighted(0.2, 0..3usize)) {
        let rules = game.rules().clone().under(Convention::MakerBreaker);
        let (game, count) = (game.with_rules(rules), play.vertex_count());
        let game = match first {
            Some(first) => game.with_first_moves(0..first.min(count))?,
            None => game,
        };
        let mut end = game.start();
        for claim in play.claims() {
            let _ = game.play(&mut end, claim.vertex());
        }
        let value = positional_solver::minimax(&game, &end, Goal::Outcome, Limits::default())?;
        if value.outcome() == Outcome::Win(Player::MAKER) {
            prop_assert!(!breaker_criterion(&game, &end).is_ok_and(|criterion| criterion.holds()));
            prop_assert!(!find_pairing(&game, &end, Limits::default()).is_ok_and(|found| found.is_some()));
        } else {
            prop_assert!(!maker_criterion(&game, &end).is_ok_and(|holds| holds));
        }
    }

    #[test]
    fn makers_criterion_is_becks_inequality(sets in hypergraphs(9, 2..=3, 1..=40), m in 1..=3u32, b in 1..=3u32) {
        let pairs = sets.vertices().flat_map(|v| (0..v.index()).map(move |w| [v, Vertex::new(w)]));
        let shared = pairs.map(|pair| sets.sets().filter(|set| pair.iter().all(|v| set.contains(v))).count());
        let used = sets.vertices().filter(|&v| sets.sets_through(v).len() > 0).count();
        let bound = (m * b).pow(2) * (shared.max().unwrap() * used) as u32;
        let weight = |size| m.pow(size) * (m + b).pow(3 - size);
        let danger: u32 = sets.sets().map(|set| weight(set.len() as u32)).sum();
        let game = PositionalGame::new(sets, Rules::maker_breaker().bias(m, b)?);
        prop_assert_eq!(maker_criterion(&game, &game.start())?, danger > bound);
    }

    #[test]
    fn the_criterion_holds_from_the_least_bias_on(game in games(2..=7, 0..=12)) {
        let least = least_breaker_bias(&game, &game.start())?;
        let m = game.rules().plain_bias().unwrap().0;
        for b in (1..=6).chain(least).chain(least.map(|b| (b - 1).max(1))).chain([u32::MAX]) {
            let game = game.clone().with_rules(game.rules().clone().bias(m, b)?);
            prop_assert_eq!(breaker_criterion(&game, &game.start())?.holds(), least.is_some_and(|least| b >= least));
        }
    }
}

#[test]
fn known_boards_meet_or_miss_their_thresholds() {
    let judged = |side, rules| {
        let game = unbiased(boards::tic_tac_toe(side, 2)).with_rules(rules);
        let criterion = breaker_criterion(&game, &game.start()).unwrap();
        (criterion.danger(), criterion.threshold(), criterion.holds())
    };
    let rules = Rules::maker_breaker;
    assert_eq!(judged(5, rules()), (0.375, 0.5, true));
    assert_eq!(judged(5, rules().boost(1)), (0.375, 0.25, false));
    assert_eq!(judged(4, rules()), (0.625, 0.5, false));
    assert_eq!(judged(4, rules().starter(Player::BREAKER)), (0.625, 1.0, true));
    assert_eq!(judged(3, rules().starter(Player::BREAKER)), (1.0, 1.0, false));

    let pair = unbiased(Hypergraph::new(2, [[0, 1]])).with_rules(rules().bias(2, 4).unwrap());
    assert!(!breaker_criterion(&pair, &pair.start()).unwrap().holds());
    assert_eq!(least_breaker_bias(&pair, &pair.start()).unwrap(), None);
}

#[test]
fn a_restriction_on_the_winner_is_refused() {
    let lowest = |play: &Play| play.free().take(1).collect::<Vec<_>>();
    let free = unbiased(boards::tic_tac_toe(5, 2));
    let [hers, his] = Player::BOTH.map(|player| free.clone().restrict(lowest.only(player)));
    let start = free.start();

    assert!(breaker_criterion(&hers, &start).unwrap().holds());
    assert!(find_pairing(&hers, &start, Limits::default()).unwrap().is_some());
    assert_refused(maker_criterion(&hers, &start), "restriction");
    for game in [his, free.restrict(lowest)] {
        assert_refused(breaker_criterion(&game, &start), "restriction");
        assert_refused(least_breaker_bias(&game, &start), "restriction");
        assert_refused(find_pairing(&game, &start, Limits::default()), "restriction");
    }
}

#[test]
fn other_rules_are_refused() {
    let under = |rules| unbiased(boards::tic_tac_toe(5, 2)).with_rules(rules);
    let strong = under(Rules::strong());
    assert_refused(maker_criterion(&strong, &strong.start()), "convention");
    let misere = under(Rules::misere());
    assert_refused(breaker_criterion(&misere, &misere.start()), "convention");
    let uneven = under(Rules::maker_breaker().schedule("1(2211)".parse().unwrap()));
    assert_refused(breaker_criterion(&uneven, &uneven.start()), "schedule");
    let hurried = under(Rules::maker_breaker().within(5));
    assert_refused(maker_criterion(&hurried, &hurried.start()), "turn limit");
}

#[test]
fn a_criterion_cites_the_statement_that_it_rests_on() -> Result<(), Error> {
    let cited = |rules: Rules, moves: &str| {
        let game = PositionalGame::new(boards::tic_tac_toe(5, 2)?, rules);
        let criterion = breaker_criterion(&game, &game.position(moves)?)?;
        Ok::<_, Error>((criterion.theorem(), criterion.lambda()))
    };
    let (even, biased) = (Rules::maker_breaker(), Rules::maker_breaker().bias(2, 3)?);
    assert_eq!(cited(even, "")?, ("Erdős–Selfridge", 0.5));
    assert_eq!(cited(biased.clone(), "")?, ("Beck", 0.5));
    assert_eq!(cited(biased.clone(), "1.1 2.2")?.0, "Beck, from a configuration (Theorem 4.2)");
    assert_eq!(cited(biased.clone(), "1.1")?.0, "Beck, for an uneven first round");
    assert_eq!(cited(biased.boost(1), "")?.0, "Beck, boosted (Corollary 6.7)");
    Ok(())
}

#[test]
fn a_play_from_another_board_is_refused() {
    let [game, other] = [5, 3].map(|side| unbiased(boards::tic_tac_toe(side, 2)));
    let refusal = breaker_criterion(&game, &other.start()).unwrap_err().to_string();
    assert!(refusal.contains("the board has 25 vertices"), "{refusal}");
}

#[test]
fn makers_criterion_refuses_a_breaker_who_wins_by_being_stuck() -> Result<(), Error> {
    let nothing = |_: &Play| Vec::new();
    let under = |stuck| {
        unbiased(boards::tic_tac_toe(3, 3))
            .with_rules(Rules::maker_breaker().when_stuck(stuck))
            .restrict(nothing.only(Player::BREAKER))
    };
    let (ends, skips) = (under(Stuck::End), under(Stuck::Skip));
    assert_eq!(winner(&ends, &ends.start()), Player::BREAKER);
    assert!(maker_criterion(&ends, &ends.start()).is_err());
    assert!(maker_criterion(&skips, &skips.start())?);
    Ok(())
}
