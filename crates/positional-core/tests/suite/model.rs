//! Boards, rules and play.

use std::collections::BTreeSet;

use positional_core::Player::{One, Two};
use positional_core::strategy::{Random, play_match};
use positional_core::*;
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

fn setless(vertex_count: usize, rules: Rules) -> PositionalGame {
    PositionalGame::new(Hypergraph::new(vertex_count, [[0usize; 0]; 0]).unwrap(), rules)
}

fn lowest(_: &PositionalGame, play: &Play) -> Vertex {
    play.free().next().unwrap()
}

/// Who makes each claim when the game is played out, as digits.
fn movers(game: &PositionalGame) -> String {
    let played = play_match(game, game.start(), Random::new(1), Random::new(2)).unwrap();
    played.end().claims().iter().map(|claim| ["1", "2"][claim.owner().index()]).collect()
}

fn outcome(game: &PositionalGame, moves: &str) -> Option<Outcome> {
    game.status(&game.position(moves).unwrap()).outcome()
}

/// Tries every first cell and every direction.
fn naive_lines(grid: &Grid, k: usize) -> BTreeSet<Vec<Vertex>> {
    let steps = Grid::new(vec![3; grid.sides().len()]).unwrap();
    let mut lines = BTreeSet::new();
    for first in (0..grid.cell_count()).map(Vertex::new) {
        for step in (0..steps.cell_count()).map(Vertex::new) {
            let cell = |i: usize| {
                let axes = grid.coordinates(first).zip(steps.coordinates(step));
                grid.vertex(&axes.map(|(x, s)| (x + s * i).wrapping_sub(i)).collect::<Vec<_>>())
            };
            let line: Option<BTreeSet<_>> = (0..k).map(cell).collect();
            lines.extend(line.filter(|line| line.len() == k).map(Vec::from_iter));
        }
    }
    lines
}

#[test]
fn grid_boards_have_each_straight_line_once() {
    let cubes = (1..=4).flat_map(|n| (1..=4).map(move |d| (boards::tic_tac_toe(n, d), n)));
    let rectangles =
        (0..125).map(|i| (boards::mnk(i % 5 + 1, i / 5 % 5 + 1, i / 25 + 1), i / 25 + 1));
    for (board, k) in cubes.chain(rectangles) {
        let board = board.unwrap();
        let mut lines: Vec<_> = board.sets().map(<[Vertex]>::to_vec).collect();
        lines.sort();
        assert_eq!(lines, Vec::from_iter(naive_lines(board.grid().unwrap(), k)));
        assert!(board.vertices().all(|v| board.find_vertex(&board.vertex_name(v)) == Some(v)));
    }
}

#[test]
fn progressions_are_counted_by_their_first_two_terms() {
    for (n, k) in (0..14).flat_map(|n| (2..6).map(move |k| (n, k))) {
        let fits = |a: usize| (a + 1..=n).filter(|b| a + (b - a) * (k - 1) <= n).count();
        assert_eq!(
            boards::progressions(n, k).unwrap().set_count(),
            (1..=n).map(fits).sum::<usize>()
        );
    }
}

#[test]
fn columns_past_z_take_two_letters() {
    let board = boards::mnk(60, 2, 3).unwrap();
    assert_eq!(board.vertex_name(Vertex::new(60 + 27)), "ab2");
    assert_eq!(board.find_vertex("AB2"), Some(Vertex::new(87)));
}

#[test]
fn absurd_sizes_are_refused() {
    let huge = usize::MAX;
    for board in [
        boards::tic_tac_toe(1000, 1000),
        boards::tic_tac_toe(2, 24),
        boards::tic_tac_toe(1, huge),
        boards::mnk(huge, huge, 4),
        boards::mnk(4000, 4000, 2000),
        boards::progressions(1_000_000, 3),
        Hypergraph::new(huge, [[0]]),
    ] {
        assert!(matches!(board, Err(Error::TooLarge { .. })));
    }
    assert_eq!(boards::mnk(3, 3, huge).unwrap().set_count(), 0);
    assert_eq!(boards::progressions(3, huge).unwrap().set_count(), 0);
}

#[test]
fn bias_boost_starter_and_limit_shape_the_schedule() -> Result<(), Error> {
    let biased = || Rules::maker_breaker().bias(2, 3);
    assert_eq!(movers(&setless(9, biased()?)), "112221122");
    assert_eq!(movers(&setless(12, biased()?.boost(1).starter(Two))), "222111222112");
    assert_eq!(movers(&setless(20, biased()?.within(2))), "1122211");
    assert_eq!(movers(&setless(20, biased()?.within(0))), "");
    assert_eq!(movers(&setless(20, Rules::strong().schedule("2122".parse()?))), "2122");
    // The claims on either side of the cycle's end are one turn.
    assert_eq!(
        movers(&setless(20, Rules::strong().schedule("(1221)".parse()?).within(2))),
        "12211"
    );
    assert!(Rules::strong().bias(0, 1).is_err());
    Ok(())
}

#[test]
fn each_convention_names_its_winner() -> Result<(), Error> {
    let (one, two, draw) = (Outcome::Win(One), Outcome::Win(Two), Outcome::Draw);
    for (rules, on_ones_set, on_twos_set, on_full_board) in [
        (Rules::strong(), one, Some(two), draw),
        (Rules::misere(), two, Some(one), draw),
        (Rules::maker_breaker(), one, None, two),
        (Rules::avoider_enforcer(), two, None, one),
    ] {
        let game = PositionalGame::new(Hypergraph::new(5, [[0, 1]])?, rules);
        assert_eq!(outcome(&game, "0 2 1"), Some(on_ones_set));
        assert_eq!(outcome(&game, "2 0 3 1"), on_twos_set);
        assert_eq!(outcome(&game, "0 1 2 3 4"), Some(on_full_board));
        assert_eq!(outcome(&setless(0, game.rules().clone()), ""), Some(on_full_board));
        let empty_set =
            PositionalGame::new(Hypergraph::new(2, [[0usize; 0]])?, game.rules().clone());
        assert_eq!(outcome(&empty_set, ""), Some(on_ones_set));
    }
    Ok(())
}

#[test]
fn a_game_ends_in_mid_turn() -> Result<(), Error> {
    let game = PositionalGame::new(Hypergraph::new(4, [[0]])?, Rules::maker_breaker().bias(3, 1)?);
    assert!(
        game.position("1 0 2")
            .unwrap_err()
            .to_string()
            .contains("move 3: illegal move \"2\": the game is already over")
    );
    Ok(())
}

#[test]
fn a_removed_vertex_is_not_the_opponents() -> Result<(), Error> {
    let game = PositionalGame::new(Hypergraph::new(3, [[0, 1]])?, Rules::strong());
    let given = game.clone().with_configuration(Configuration::new().give(Two, [0]))?;
    let removed = game.clone().with_configuration(Configuration::new().remove([0]))?;
    assert_eq!(outcome(&given, "2 1"), Some(Outcome::Win(Two)));
    assert_eq!(outcome(&removed, "2 1"), Some(Outcome::Draw));
    assert!(game.with_configuration(Configuration::new().give(One, [0]).remove([0])).is_err());
    Ok(())
}

#[test]
fn a_stuck_player_ends_the_game_skips_or_loses() {
    let below_two = |play: &Play| play.free().filter(|v| v.index() < 2).collect::<Vec<_>>();
    let game = |stuck| setless(5, Rules::strong().when_stuck(stuck)).restrict(below_two.only(Two));
    assert_eq!(outcome(&game(Stuck::End), "0 1 2"), Some(Outcome::Draw));
    assert_eq!(outcome(&game(Stuck::Lose), "0 1 2"), Some(Outcome::Win(One)));
    assert_eq!(game(Stuck::Skip).position("0 1 2 3").unwrap().owned(One).len(), 3);
    assert_eq!(outcome(&game(Stuck::Skip).restrict(below_two), "0 1"), Some(Outcome::Draw));
}

#[test]
fn offering_a_taken_or_unknown_vertex_is_an_error() {
    let game = setless(3, Rules::strong()).restrict(|_: &Play| [Vertex::new(0)]);
    let message = game.legal_moves(&game.position("0").unwrap()).unwrap_err().to_string();
    assert_eq!(message, r#"the restriction offered the taken vertex "0" after the claims ["0"]"#);
    let game = setless(3, Rules::strong()).restrict(|_: &Play| [0, 7].map(Vertex::new));
    assert!(
        matches!(game.position("0"), Err(Error::At { cause, .. }) if matches!(*cause, Error::BadOffer { .. }))
    );
}

#[test]
fn a_vertex_past_the_board_is_told_from_a_removed_one() -> Result<(), Error> {
    let game = setless(3, Rules::strong()).with_configuration(Configuration::new().remove([2]))?;
    let refusal = |index| game.play(&mut game.start(), Vertex::new(index)).unwrap_err().to_string();
    assert!(refusal(2).ends_with("it is removed from the board"));
    assert!(refusal(3).ends_with("it is not on the board"));
    let game = game.restrict(|_: &Play| [Vertex::new(3)]);
    assert!(game.legal_moves(&game.start()).unwrap_err().to_string().contains("unknown vertex"));
    Ok(())
}

#[test]
fn a_player_is_stuck_only_if_no_allowed_first_move_is_on_offer() -> Result<(), Error> {
    for (allowed, expected) in [(0, None), (1, Some(Outcome::Win(Two)))] {
        let game = setless(2, Rules::strong().when_stuck(Stuck::Lose))
            .restrict(|play: &Play| play.free().next())
            .with_first_moves([allowed])?;
        assert_eq!(outcome(&game, ""), expected);
    }
    Ok(())
}

#[test]
fn players_are_named_by_number_or_by_their_role() {
    let parsed = |convention: Convention, name| convention.parse_player(name).ok();
    assert_eq!(parsed(Convention::Strong, "2"), Some(Two));
    assert_eq!(parsed(Convention::MakerBreaker, " Breaker"), Some(Two));
    assert_eq!(parsed(Convention::WaiterClient, "client"), Some(One));
    assert_eq!(parsed(Convention::AvoiderEnforcer, "maker"), None);
}

#[test]
fn combinators_join_offers() {
    let evens = |play: &Play| play.free().filter(|v| v.index() % 2 == 0).collect::<Vec<_>>();
    let low = |play: &Play| play.free().filter(|v| v.index() < 2).collect::<Vec<_>>();
    let offer = |game: PositionalGame, moves| {
        let legal = game.legal_moves(&game.position(moves).unwrap()).unwrap();
        legal.into_iter().map(Vertex::index).collect::<Vec<_>>()
    };
    let game = || setless(5, Rules::strong());
    assert_eq!(offer(game().restrict(evens.and(low)), ""), [0]);
    assert_eq!(offer(game().restrict(evens.or(low)), ""), [0, 1, 2, 4]);
    assert_eq!(offer(game().restrict(low.or_else(evens)), "0"), [1]);
    assert_eq!(offer(game().restrict(low.or_else(evens)), "0 1"), [2, 4]);
    assert_eq!(offer(game().restrict(evens.only(One).and(low.only(Two))), "4"), [0, 1]);
}

#[test]
fn a_cycle_in_after_is_named() {
    let board = Hypergraph::named(["a", "b", "c", "d"], [["a"]]).unwrap();
    let error = After::new(&board, [(0, 1), (1, 2), (2, 3), (3, 1)]).unwrap_err();
    assert_eq!(error.to_string(), r#"`after` has a cycle: "b" after "c" after "d" after "b""#);
    let long = Hypergraph::new(300_000, [[0]]).unwrap();
    assert!(After::new(&long, (1..300_000).map(|v| (v - 1, v))).is_ok());
}

#[test]
fn an_illegal_choice_is_reported_with_the_play() {
    let game = setless(3, Rules::strong());
    let error =
        play_match(&game, game.start(), lowest, |_: &PositionalGame, _: &Play| Vertex::new(0));
    assert!(
        error
            .unwrap_err()
            .to_string()
            .starts_with("the strategy of second after [\"0\"]: illegal move")
    );
}

/// Finished plays, and each reachable colouring with its ply.
fn enumerate<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    seen: &mut Vec<(usize, [Vec<Vertex>; 2])>,
) -> usize {
    seen.push((play.ply(), Player::BOTH.map(|player| play.owned(player).iter().collect())));
    let below = game.legal_moves(play).unwrap().into_iter().map(|vertex| {
        let mut next = play.clone();
        game.play(&mut next, vertex).unwrap();
        enumerate(game, &next, seen)
    });
    below.sum::<usize>() + usize::from(play.is_over())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn undo_restores_every_earlier_play((game, mut play) in testing::games_with_plays(8)) {
        while game.undo(&mut play).is_some() {
            prop_assert_eq!(&play, &game.after(play.claims().iter().map(|claim| claim.vertex()))?);
        }
    }

    #[test]
    fn the_running_result_equals_a_fresh_look((game, play) in testing::games_with_plays(8)) {
        let winners: Vec<_> = Player::BOTH
            .into_iter()
            .filter(|&player| game.board().holds_set(player, play.owned(player)))
            .filter_map(|player| game.rules().convention().winner_on_set(player))
            .map(|winner| Some(Outcome::Win(winner)))
            .collect();
        prop_assert!(winners.is_empty() || winners.contains(&game.status(&play).outcome()));
        prop_assert_eq!(play.free_count(), play.free().count());
    }

    #[test]
    fn a_schedule_plays_its_claims_in_order(opening in "[12]{0,6}", cycle in "[12]{1,5}") {
        let schedule: Schedule = format!("{opening}({cycle})").parse()?;
        prop_assert_eq!(&schedule, &schedule.to_string().parse()?);
        prop_assert_eq!(movers(&setless(20, Rules::strong().schedule(schedule))), &(opening + &cycle.repeat(20))[..20]);
    }

    #[test]
    fn counts_equal_plain_enumeration(game in testing::games(6), ply in 0..5usize, memory in 0..4000usize) {
        let (start, mut seen) = (game.start(), Vec::new());
        let games = enumerate(&game, &start, &mut seen);
        let tight = || Limits::default().with_memory(memory);
        prop_assert_eq!(count::games(&game, &start, None, tight())?, games.into());
        let at_ply: Vec<_> = seen.iter().filter(|position| position.0 == ply).collect();
        prop_assert_eq!(count::games(&game, &start, Some(ply), tight())?, at_ply.len().into());
        let positions = |ply| count::positions(&game, &start, ply, Limits::default());
        prop_assert_eq!(positions(Some(ply))?, BTreeSet::from_iter(at_ply).len().into());
        prop_assert_eq!(positions(None)?, BTreeSet::from_iter(&seen).len().into());
    }

    #[test]
    fn different_numbers_give_different_keys(one: Vec<u64>, other: Vec<u64>, shift in 0..64u32) {
        let [one, other] = [one, other].map(|list| list.iter().take(3).map(|n| n >> shift).collect::<Vec<_>>());
        let [first, second] = [&one, &other].map(|list| {
            let mut key = KeyBuf::new();
            list.iter().for_each(|&number| key.push(number));
            key.exact().unwrap_or_else(|| key.hashed())
        });
        prop_assert_eq!(first == second, one == other);
    }
}
