//! What explanations say.

use positional_core::*;
use positional_solver::{Explanation, Reason, Solver, explain};

use crate::restricted::gravity;

fn in_a_row(width: usize, height: usize, length: usize, rules: Rules) -> PositionalGame {
    PositionalGame::new(boards::mnk(width, height, length).unwrap(), rules)
}

fn reasons(explanation: &Explanation) -> Vec<Reason> {
    explanation.arguments().iter().map(|argument| argument.reason()).collect()
}

#[test]
fn the_simplest_reason_is_given() -> Result<(), Error> {
    let columns = in_a_row(2, 6, 4, Rules::strong());
    let order = After::new(columns.board(), (2..12usize).map(|cell| (cell, cell - 2)))?;
    let fork = Hypergraph::new(5, [vec![0usize, 1], vec![0, 2, 3], vec![0, 2, 4]])?;
    for (game, place, reason) in [
        // The potential would do as well.
        (in_a_row(5, 5, 5, Rules::maker_breaker()), 0, Reason::Pairing),
        // Ten lines need twenty cells for a pairing.
        (in_a_row(4, 4, 4, Rules::maker_breaker()), 0, Reason::Potential),
        (in_a_row(3, 3, 3, Rules::new(Convention::Misere)), 0, Reason::Mirror),
        (columns.restrict(order), 1, Reason::FollowUp),
        (PositionalGame::new(fork, Rules::maker_breaker()), 0, Reason::Forcing),
        (in_a_row(3, 3, 3, Rules::maker_breaker()), 0, Reason::Tree),
    ] {
        let explanation = explain(&game, Limits::default())?;
        assert_eq!(reasons(&explanation)[place], reason, "{explanation}");
    }
    Ok(())
}

#[test]
fn a_potential_comes_with_its_numbers() -> Result<(), Error> {
    let text = explain(&in_a_row(4, 4, 4, Rules::maker_breaker()), Limits::default())?.to_string();
    assert!(text.contains("10·λ^4 = 0.625") && text.contains("0.8125 < 1"), "{text}");
    Ok(())
}

#[test]
fn moves_with_one_answer_are_grouped() -> Result<(), Error> {
    let explanation = explain(&in_a_row(4, 3, 3, Rules::strong()), Limits::default())?;
    let cases = explanation.arguments()[0].root().cases();
    assert_eq!((cases.len(), cases[1].moves()), (2, "anything else"), "{explanation}");
    Ok(())
}

#[test]
fn a_strategy_that_is_too_long_is_left_out_and_the_value_kept() -> Result<(), Error> {
    let game = in_a_row(4, 4, 4, Rules::strong()).restrict(gravity(4));
    let explanation =
        Solver::new(&game, Limits::default()).explain(&game.start(), Goal::Outcome, 3)?;
    assert_eq!((explanation.value(), explanation.stopped()), (Some(Outcome::Draw.into()), None));
    assert!(
        reasons(&explanation).is_empty() && explanation.to_string().contains("fits in 3 lines")
    );

    let stopped = explain(&game, Limits::default().with_nodes(5))?;
    assert_eq!((stopped.value(), stopped.stopped()), (None, Some(Limit::Nodes)));
    Ok(())
}

#[test]
fn a_potential_says_when_it_counts_sets_as_one() -> Result<(), Error> {
    let sets = [vec![0usize, 1, 2], vec![7, 3, 4, 5, 6], vec![8, 3, 4, 5, 6], vec![9, 3, 4, 5, 6]];
    let game = PositionalGame::new(Hypergraph::new(10, sets)?, Rules::maker_breaker().bias(2, 1)?)
        .with_configuration(Configuration::new().give(Player::MAKER, [7usize, 8, 9]))?;
    let text = explain(&game, Limits::default())?.to_string();
    assert!(text.contains("1·λ^3 + 1·λ^4") && text.contains("count as one"), "{text}");
    Ok(())
}
