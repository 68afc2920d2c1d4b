//! Fits the weights of the engines' move orders, and prints each set under its name in the source.
//! Those of the restricted engine are fitted on seeded random games of many kinds.
//!
//! It starts from the weights in the source. An argument keeps only the sets whose names contain it.

mod orders;

use orders::{Stack, random_order};
use positional_games::prelude::*;
use positional_games::random::Words;
use positional_games::restricted::{Gravity, NextTo, NextToAny, connect, connect_tac_toe};
use positional_games::solver::internal::{Fitted, fit_move_order, fit_own_move_order};
use positional_games::{Convention, Grid};

const GAMES: usize = 120;
const NODES: u64 = 600_000_000;

fn on_an_order(rules: Rules, dice: &mut Words) -> Result<PositionalGame, Error> {
    let mut between =
        |least: i32, most: i32| least + dice.below((most - least + 1) as usize) as i32;
    let width = between(5, 8);
    let height = between(4, 6);
    let k = 4 + between(0, 7) / 7;
    let stack = match between(0, 8) {
        0 => Stack::rectangle(width, height, k),
        1 => Stack::cylinder(width, height, k),
        2 => Stack::skyline(&Vec::from_iter((0..width).map(|_| between(3, 7))), k),
        3 => Stack::wall(width + 1, height + 1, k),
        4 => Stack::corner(between(7, 8), between(6, 8), k),
        5 => Stack::rectangle(width, height, k).with_random_shapes(3, dice),
        kind => {
            let vertex_count = between(28, 40) as usize;
            let set_count = between(25, 70) as usize;
            let most_supports = 1 + usize::from(kind == 8);
            return random_order(
                vertex_count,
                width as usize,
                most_supports,
                set_count,
                rules,
                dice,
            );
        }
    };
    stack.game(rules, dice)
}

/// A restriction that declares no more than its dependence.
fn hidden(restriction: impl Restriction) -> impl Restriction {
    let closure = move |play: &Play| {
        let mut offer = Vec::new();
        restriction.available(play, &mut offer);
        offer
    };
    closure.position_only()
}

fn on_a_closure(rules: Rules, dice: &mut Words) -> Result<PositionalGame, Error> {
    let width = 5 + dice.below(3);
    let height = 4 + dice.below(2);
    let lines = if dice.below(3) == 0 { boards::mnk_on_cylinder } else { boards::mnk };
    let game = PositionalGame::new(lines(width, height, 4)?, rules.when_stuck(Stuck::Skip));
    let grid = Grid::new([width, height])?;
    Ok(match dice.below(6) {
        0 => game.restrict(NextToAny::new(grid)),
        1 => game.restrict(NextToAny::new(grid).only(Player::One)),
        2 => game.restrict(NextTo::last_claim(grid)),
        3 => game.restrict(NextTo::own_last_claim(grid)),
        _ => game.restrict(hidden(Gravity::new(grid))),
    })
}

fn main() -> Result<(), Error> {
    let wanted = std::env::args().skip(1).find(|text| !text.starts_with("--")).unwrap_or_default();
    let aims = [
        ("ACHIEVEMENT", [Convention::Strong, Convention::Strong, Convention::MakerBreaker]),
        ("AVOIDANCE", [Convention::Misere, Convention::Misere, Convention::AvoiderEnforcer]),
    ];
    for (kind, is_ordered) in [("ORDERS", true), ("CLOSURES", false)] {
        for (aim, conventions) in aims {
            let name = format!("{aim}_ON_{kind}");
            if !name.contains(&wanted) {
                continue;
            }
            let dice = &mut Words::new(1, &[]);
            let build = if is_ordered { on_an_order } else { on_a_closure };
            let games = (0..GAMES).map(|index| build(Rules::new(conventions[index % 3]), dice));
            print(&name, 2, fit_move_order(&games.collect::<Result<Vec<_>, _>>()?, NODES)?);
        }
    }
    if "CONNECT_FOUR".contains(&wanted) {
        print("CONNECT_FOUR", 1, fit_own_move_order(&connect(7, 6, 4)?, NODES)?);
    }
    if "SCORE_FOUR".contains(&wanted) {
        print("SCORE_FOUR", 4, fit_own_move_order(&connect_tac_toe(4, 3)?, NODES)?);
    }
    Ok(())
}

fn print(name: &str, rows: usize, (weights, ratio): Fitted) {
    println!("// {name} takes {ratio:.3} of the nodes that the old weights do.");
    for row in weights.chunks(weights.len() / rows) {
        println!("{row:?},");
    }
}
