use std::collections::{BTreeSet, HashMap};

use positional_core::random::Words;
use positional_core::{After, Limits};

use super::*;

/// Random sets and perhaps an order, which exchanging 2k and 2k + 1 keeps, but on the last few vertices.
fn mirrored_game(words: &mut Words) -> PositionalGame {
    let paired = 2 * (2 + words.below(3));
    let count = paired + words.below(4);
    let image = |vertex: usize| if vertex < paired { vertex ^ 1 } else { vertex };
    let mut sets = Vec::new();
    for _ in 0..1 + words.below(9) {
        let set = BTreeSet::from_iter((0..2 + words.below(3)).map(|_| words.below(count)));
        sets.extend([set.iter().copied().map(image).collect(), set]);
    }
    let rules =
        [Rules::misere(), Rules::misere().draws_go_to(Player::Two), Rules::avoider_enforcer()];
    let rules = rules[words.below(3)].clone().starter(Player::BOTH[words.below(2)]);
    let game = PositionalGame::new(Hypergraph::new(count, sets).unwrap(), rules);
    let mut order = Vec::new();
    for _ in 0..words.below(2) * (1 + words.below(4)) {
        let (later, earlier) = (words.below(count), words.below(count));
        order.push((later, earlier));
        order.extend((words.below(5) > 0).then_some((image(later), image(earlier))));
    }
    match After::on(count, order.clone()) {
        Ok(after) if !order.is_empty() => game.restrict(after),
        _ => game,
    }
}

#[test]
fn each_verdict_and_its_move_agree_with_plain_search() {
    let mut words = Words::new(1, &[]);
    let budget = Budget::start(&Limits::default());
    let mut counts = HashMap::<_, usize>::new();
    for _ in 0..800 {
        let game = mirrored_game(&mut words);
        let mut values = HashMap::new();
        let mut play = game.start();
        while !play.is_over() {
            let mut next = game.legal_moves(&play).unwrap();
            if let Some(found) = verdict(&game.positional_parts(&play).unwrap(), &budget) {
                let outcome = found.value().outcome();
                let mut after = play.clone();
                game.play(&mut after, found.best_move()).unwrap();
                let truth = [&play, &after].map(|play| plain(&game, play, &mut values));
                assert_eq!(truth, [outcome; 2], "{game:?} at {play:?}");
                let is_restricted = game.restriction_on(Player::One).is_some();
                *counts
                    .entry((found.theorem(), game.rules().convention(), is_restricted))
                    .or_default() += 1;
                next.extend([found.best_move(); 8]);
            }
            game.play(&mut play, next[words.below(next.len())]).unwrap();
        }
    }
    assert!(counts.len() == 8 && counts.values().all(|&count| count > 25), "{counts:?}");
}

fn plain(
    game: &PositionalGame,
    play: &Play,
    values: &mut HashMap<Vec<Option<Player>>, Outcome>,
) -> Outcome {
    let key =
        Vec::from_iter((0..play.vertex_count()).map(|vertex| play.owner(Vertex::new(vertex))));
    if let Some(outcome) = game.status(play).outcome().or(values.get(&key).copied()) {
        return outcome;
    }
    let outcomes = game.legal_moves(play).unwrap().into_iter().map(|choice| {
        let mut next = play.clone();
        game.play(&mut next, choice).unwrap();
        plain(game, &next, values)
    });
    let best = outcomes.max_by_key(|outcome| {
        outcome.winner().map_or(1, |winner| 2 * usize::from(winner == play.mover()))
    });
    *values.entry(key).or_insert(best.unwrap())
}
