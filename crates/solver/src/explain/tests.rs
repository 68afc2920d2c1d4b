//! Plans of games that no page can referee, against plain minimax. The pages' tests follow the others.

use positional_core::{
    Game, Goal, Limits, PerPlayer, Play, PositionalGame, Status, Vertex, testing,
};
use proptest::prelude::{ProptestConfig, Strategy, proptest};
use proptest::test_runner::RngSeed;

use super::plan::{Id, Node, Plan};
use super::tasks;
use crate::{Aim, Solver, minimax};

fn follow(game: &PositionalGame<PerPlayer>, play: &Play, aim: Aim, plan: &Plan, id: Id) {
    let number = |vertex: Vertex| vertex.index().min(play.vertex_count()) as u32;
    let legal = game.legal_moves(play).unwrap();
    let go_on = |vertex, next| {
        let mut play = play.clone();
        game.play(&mut play, vertex).unwrap();
        follow(game, &play, aim, plan, next);
    };
    let is_owners_turn = game.status(play).mover() == Some(aim.player());
    match &plan.nodes[id] {
        Node::End => assert!(aim.is_met_by(game.status(play))),
        &Node::Choice { choice, next } if is_owners_turn => {
            go_on(legal.into_iter().find(|&vertex| number(vertex) == choice).unwrap(), next);
        }
        Node::Answers { groups, otherwise } if !is_owners_turn && !legal.is_empty() => {
            for vertex in legal {
                let group = groups.iter().find(|group| group.moves.contains(&number(vertex)));
                go_on(vertex, group.map(|group| group.next).or(*otherwise).unwrap());
            }
        }
        Node::Spent | Node::Blocking { .. } => {
            let value = minimax(game, play, Goal::Outcome, Limits::default()).unwrap();
            assert!(aim.is_met_by(Status::over(value.outcome())));
        }
        other => panic!("{other:?} is out of place"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), ..ProptestConfig::with_cases(600) })]

    #[test]
    fn a_plan_under_a_restriction_holds_word_for_word(
        game in testing::conventions().prop_flat_map(|convention| testing::games_under(convention, 6)),
        restriction in testing::restrictions(),
    ) {
        let game = game.restrict(restriction);
        let (mut solver, start) = (Solver::new(&game, Limits::default()), game.start());
        for task in tasks(&solver.solve(&start, Goal::Outcome)?) {
            let plan = solver.plan(&start, task, 100_000, Limits::default())?;
            follow(&game, &start, task.aim, &plan, plan.root);
        }
    }
}
