//! The connection engine against the listed winning sets.

use positional_core::random::{Odds, Words};
use positional_core::{
    Board, Configuration, Game, Goal, Hypergraph, Limits, Player, PositionalGame, Rules, testing,
};
use positional_graphs::{Graph, VertexShannon};
use positional_solver::{Method, Query, Solver};

/// The minimal connected sets that meet every side, by trying every set.
fn listed(graph: &Graph, sides: &[Vec<usize>]) -> Hypergraph {
    let count = graph.vertex_count();
    let mask = |vertices: &mut dyn Iterator<Item = usize>| vertices.fold(0, |set, v| set | 1 << v);
    let near: Vec<usize> = (0..count).map(|v| mask(&mut graph.incident(v).map(|e| e.0))).collect();
    let members = |set: usize| (0..count).filter(move |v| set >> v & 1 == 1);
    let wins = |set: usize| {
        let grow = |part: usize| members(part).fold(part, |part, v| part | near[v] & set);
        sides.iter().all(|side| side.iter().any(|v| set >> v & 1 == 1))
            && (0..count).fold(set & set.wrapping_neg(), |part, _| grow(part)) == set
    };
    let table: Vec<bool> = (0..1 << count).map(wins).collect();
    let minimal =
        (0..1 << count).filter(|&set| table[set] && members(set).all(|v| !table[set ^ 1 << v]));
    Hypergraph::new(count, minimal.map(members)).unwrap()
}

fn random_case(seed: u64) -> (Graph, Vec<Vec<usize>>, Configuration, Rules) {
    let mut dice = Words::new(seed, &[]);
    let count = 6 + dice.below(8);
    let graph =
        Graph::random(count, (2.5 + dice.below(4) as f64 / 2.0) / count as f64, seed).unwrap();
    let (side_count, side_size) = (2 + usize::from(seed.is_multiple_of(3)), 2 + dice.below(2));
    let mut side = |at: usize| -> Vec<usize> {
        // Sides mostly lie apart, and sometimes share a vertex.
        (0..side_size).map(|k| (at * side_size + k + dice.below(12) / 11) % count).collect()
    };
    let sides = (0..side_count).map(&mut side).collect();
    let odds = if seed.is_multiple_of(5) { Odds::keep(0.9) } else { Odds::deal(0.1, 0.03) };
    let stones = odds.unwrap().configuration(count, &mut dice);
    (graph, sides, stones, Rules::maker_breaker().starter(Player::BOTH[dice.below(2)]))
}

fn winning_moves<B: Board>(game: &PositionalGame<B>) -> (String, Method) {
    let query = Query::new(Goal::Outcome).with_all_moves();
    let solution = Solver::new(game, Limits::default()).solve(&game.start(), query).unwrap();
    (format!("{:?}", (solution.outcome(), solution.moves())), solution.method())
}

#[test]
fn every_move_has_the_value_that_the_listed_paths_give_it() {
    let mut searched = 0;
    for seed in 0..600 {
        let (graph, sides, stones, rules) = random_case(seed);
        let board = VertexShannon::new(&graph, sides.clone()).unwrap();
        let game = PositionalGame::new(board, rules.clone()).with_configuration(stones.clone());
        let oracle = PositionalGame::new(listed(&graph, &sides), rules).with_configuration(stones);
        let (found, method) = winning_moves(&game.unwrap());
        assert_eq!(found, winning_moves(&oracle.unwrap()).0, "seed {seed}");
        searched += usize::from(method == Method::Engine("connection"));
    }
    assert!(searched > 500);
}

#[test]
fn idle_vertices_change_nothing_at_any_width_of_word() {
    for seed in 0..60 {
        let (graph, sides, _, rules) = random_case(seed);
        let outcome = |shift: usize| {
            let edges = graph.edges().map(|ends| ends.map(|end| end + shift));
            let graph = Graph::new(graph.vertex_count() + shift, edges).unwrap();
            let sides = sides.iter().map(|side| side.iter().map(|vertex| vertex + shift));
            let game =
                PositionalGame::new(VertexShannon::new(&graph, sides).unwrap(), rules.clone());
            let solution = positional_solver::solve(&game, Limits::default()).unwrap();
            assert_eq!(solution.method(), Method::Engine("connection"));
            solution.outcome()
        };
        assert_eq!([outcome(58), outcome(100), outcome(122), outcome(368)], [outcome(0); 4]);
    }
}

#[test]
fn other_rules_and_goals_take_another_path() {
    let board = VertexShannon::new(&Graph::cycle(6).unwrap(), [[0, 1], [3, 4]]).unwrap();
    let plain = Rules::maker_breaker();
    let others = [Rules::strong(), Rules::avoider_enforcer(), plain.clone().bias(2, 1).unwrap()];
    let cases = others.map(|rules| (rules, Goal::Outcome));
    for (rules, goal) in cases.into_iter().chain([(plain, Goal::Fastest)]) {
        let game = PositionalGame::new(board.clone(), rules);
        assert!(testing::check_game(&game).unwrap().is_exhaustive());
        let solution = Solver::new(&game, Limits::default()).solve(&game.start(), goal).unwrap();
        let mut plain = Solver::new(&game, Limits::default()).on_general_path();
        assert_ne!(solution.method(), Method::Engine("connection"));
        assert_eq!(solution.value(), plain.solve(&game.start(), goal).unwrap().value());
    }
}

#[test]
fn bad_sides_and_false_symmetries_are_named() {
    let path = Graph::path(4).unwrap();
    let refusal = |sides: &[&[usize]], images: &[usize]| {
        let board = VertexShannon::new(&path, sides.iter().map(|side| side.to_vec()));
        board.and_then(|board| board.with_symmetry(images.to_vec())).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[&[0], &[4]], &[]), r#"unknown vertex "4" in side 2"#);
    assert!(refusal(&[&[0]], &[]).contains("2 or 3"));
    assert!(refusal(&[&[0], &[3]], &[0, 0, 1, 2]).contains("no permutation"));
    assert!(refusal(&[&[0], &[3]], &[0, 2, 1, 3]).contains("edges"));
    assert!(refusal(&[&[0], &[2]], &[3, 2, 1, 0]).contains("sides"));
}
