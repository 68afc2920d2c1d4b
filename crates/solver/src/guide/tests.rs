//! The net's fast paths against plain ones, and a solve that trains its own guide.

use positional_core::engine::Step;
use positional_core::random::Words;
use positional_core::{After, Game, Goal, Limits, Player, PositionalGame, Rules, boards};

use super::Guide;
use super::layer::Layer;
use super::lessons::Lessons;
use super::position::{Changes, Position};
use super::shape::{FIRST, SECOND};
use crate::Solver;

fn columns(width: usize, height: usize, length: usize, rules: Rules) -> PositionalGame {
    let gravity =
        After::on(width * height, (width..width * height).map(|cell| (cell, cell - width)));
    PositionalGame::new(boards::mnk(width, height, length).unwrap(), rules)
        .restrict(gravity.unwrap())
}

#[test]
fn the_vector_layer_gives_the_plain_sums() {
    let mut words = Words::new(1, &[]);
    let mut number = |most: usize| words.below(2 * most + 1) as i16 - most as i16;
    for _ in 0..50 {
        let layer = Layer(
            [[[0; 2]; SECOND]; FIRST / 2]
                .map(|rows| rows.map(|pair| pair.map(|_: i16| number(8192)))),
        );
        let units = [0; FIRST].map(|_| number(2000));
        assert_eq!(layer.sums(&units, 1024), layer.plain_sums(&units, 1024));
    }
}

#[test]
fn the_features_of_a_set_and_a_vertex_follow_from_the_position() {
    for (seed, length) in (0..40).zip([3, 4, 5].into_iter().cycle()) {
        let game = columns(6, 5, length, Rules::strong());
        let guide = Guide::new(&game, seed).unwrap();
        let (layout, net) = (&guide.layout, &guide.net);
        let mut words = Words::new(seed, &[]);
        let mut play = game.start();
        let mut position = Position::of(layout, &play);
        let mut sums = net.sums(position.features());
        while !play.is_over() {
            let offer = game.legal_moves(&play).unwrap();
            let stones = |set: &super::layout::Set, player| {
                set.vertices.iter().filter(|&cell| play.owned(player).contains(cell.into())).count()
            };
            let mut expected = Vec::new();
            for (index, set) in layout.sets.iter().enumerate() {
                let taken =
                    set.vertices.iter().enumerate().filter(|&(_, cell)| !play.is_free(cell.into()));
                let state: usize =
                    taken.map(|(place, _)| if length <= 4 { 1 << place } else { 1 }).sum();
                match Player::BOTH.map(|player| stones(set, player)) {
                    [_, 0] => expected.push(32 * index + state),
                    [0, _] => expected.push(32 * index + 16 + state),
                    _ => {}
                }
            }
            for vertex in play.free() {
                let nearness = |player: Player| {
                    let live = layout.sets.iter().filter(|set| {
                        set.vertices.has(vertex.index()) && stones(set, player.opponent()) == 0
                    });
                    let lacking = |gap| {
                        live.clone().filter(|set| stones(set, player) + gap == length).count()
                    };
                    if lacking(1) > 0 { 3 } else { lacking(2).min(2) }
                };
                let state = usize::from(offer.contains(&vertex))
                    + 2 * nearness(Player::One)
                    + 8 * nearness(Player::Two);
                expected.push(32 * (layout.sets.len() + vertex.index()) + state);
            }
            assert_eq!(Vec::from_iter(position.features().map(usize::from)), expected);
            assert_eq!(sums, net.sums(position.features()));

            let vertex = offer[words.below(offer.len())];
            let mut changes = Changes::default();
            position.take(layout, Step::Claim(vertex), &mut changes);
            sums = net.changed(&sums, &changes);
            game.play(&mut play, vertex).unwrap();
        }
    }
}

#[test]
fn the_gradient_of_a_game_is_the_sum_of_those_of_its_positions() {
    let game = columns(6, 5, 4, Rules::strong());
    let guide = Guide::new(&game, 3).unwrap();
    let weights =
        Vec::from_iter(guide.weights.iter().map(|&weight| f32::from(weight) / super::net::SCALE));
    let [together, apart] = [false, true].map(|is_apart| {
        let mut lessons = Lessons::default();
        let mut position = Position::of(&guide.layout, &game.start());
        for cell in [2, 3, 8, 9, 1, 14, 0, 4] {
            position.take(&guide.layout, Step::Claim(cell.into()), &mut Changes::default());
            if is_apart {
                lessons.start_game();
            }
            let lesson = lessons.open(&position, &guide.shape, cell % 2);
            lessons.all[lesson].chance = 0.9;
        }
        let mut gradient = vec![0.0; weights.len()];
        lessons.differentiate(&guide.shape, &weights, &mut gradient);
        gradient
    });
    assert!(together.iter().any(|slope| slope.abs() > 0.1));
    assert!(together.iter().zip(apart).all(|(one, other)| (one - other).abs() < 1e-3));
}

#[test]
fn training_teaches_who_wins() {
    let game = columns(5, 4, 4, Rules::maker_breaker());
    let mut words = Words::new(1, &[]);
    let mut solver = Solver::new(&game, Limits::default());
    let mut samples = Vec::new();
    while samples.len() < 200 {
        let mut play = game.start();
        for _ in 0..6 {
            let offer = game.legal_moves(&play).unwrap();
            game.play(&mut play, offer[words.below(offer.len())]).unwrap();
        }
        let maker_wins =
            solver.solve(&play, Goal::Outcome).unwrap().is_win_for(Player::MAKER) == Some(true);
        // As many of each kind, so that to guess one winner throughout does not pay.
        if maker_wins == (samples.len() % 2 == 0) {
            samples.push((play, maker_wins));
        }
    }
    let mut guide = Guide::new(&game, 1).unwrap();
    guide.train(&game, &game.start(), 60_000, Limits::default()).unwrap();
    let is_right = |(play, maker_wins): &&(_, bool)| {
        (guide.scout(play).foresee(None, Player::MAKER).odds > 0.0) == *maker_wins
    };
    let right = samples.iter().filter(is_right).count();
    assert!(right > 130, "{right} of 200");
}

#[test]
fn a_long_solve_trains_a_guide_and_keeps_its_answer() {
    for game in [columns(6, 4, 4, Rules::strong()), columns(5, 4, 4, Rules::strong())] {
        let solve = |mut solver: Solver<_>, patience| {
            solver.paths.guidance.patience = patience;
            solver.solve(&game.start(), Goal::Fastest).unwrap()
        };
        let solver = || Solver::new(&game, Limits::default());
        let plain = solve(solver(), u64::MAX);
        let guided = solve(solver(), 64);
        assert_eq!(guided.value(), plain.value());
        assert_ne!(guided.nodes(), plain.nodes());
        assert_eq!(solve(solver().without_guide(), 64).nodes(), plain.nodes());
    }
}
