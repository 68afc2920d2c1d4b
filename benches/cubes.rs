//! Counts, reachability and witnesses on cubes. With the argument `winners`, the table of who wins
//! the small ones instead.

use std::time::Instant;

use positional_games::Convention;
use positional_games::prelude::*;
use positional_games::random::Words;
use positional_games::restricted::cube::{self, Colouring, Cube, Kind, Reach};
use positional_games::restricted::{connect_tac_toe, count};

fn timed<T: std::fmt::Display>(
    name: &str,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Error> {
    let start = Instant::now();
    let answer = work()?;
    println!("{name}: {answer} in {:.3} s", start.elapsed().as_secs_f64());
    Ok(())
}

fn random_halving(cube: Cube) -> Result<Colouring, Error> {
    let (mut owners, mut words) = (Vec::new(), Words::new(1, &[]));
    for cell in 0..cube.cell_count() {
        owners.push(Some(Player::BOTH[cell % 2]));
        owners.swap(cell, words.below(cell + 1));
    }
    Colouring::new(cube, owners)
}

fn speeds() -> Result<(), Error> {
    let limits = || Limits::seconds(30);
    for (n, d) in [(3, 3), (5, 2)] {
        let game = connect_tac_toe(n, d)?;
        let terminals = || count::terminals(&game, &game.start(), None, limits());
        timed(&format!("terminals of {n}^{d}"), terminals)?;
    }
    for (n, d) in [(10, 5), (46, 3), (316, 2)] {
        let colouring = random_halving(Cube::new(n, d)?)?;
        let reach = || Ok(matches!(colouring.reach(limits())?, Reach::By(_)));
        timed(&format!("a random halving colouring of {n}^{d} is reachable"), reach)?;
    }
    timed("layers on 20^3", || Ok(cube::layered(Cube::new(20, 3)?, limits())?.is_some()))?;
    for n in [7, 12, 14, 16] {
        let bound = || {
            let bound = cube::LowerBound::find(n, 1, Limits::default())?;
            Ok(cube::check_bound(&bound.certificate()?, limits())?.value())
        };
        timed(&format!("a checked bound on HJ_C2T({n})"), bound)?;
    }
    for (n, highest) in [(4, 6), (5, 7), (6, 8), (7, 8), (8, 8)] {
        for d in 1..=highest {
            timed(&format!("a checked witness for {n}^{d}"), || {
                let witness = cube::find(Cube::new(n, d)?, Kind::Reachable, 0, limits())?;
                let Some(witness) = witness else { return Ok(false) };
                Ok(cube::check(&witness.certificate()?, limits())? == witness)
            })?;
        }
    }
    Ok(())
}

fn winners() -> Result<(), Error> {
    use Convention::{AvoiderEnforcer, MakerBreaker, Misere, Strong};
    let limits = || Limits::default().with_nodes(4_000_000);
    let highest = [(2, 4), (3, 4), (4, 3), (5, 2), (6, 2)];
    for (n, d) in highest.into_iter().flat_map(|(n, last)| (2..=last).map(move |d| (n, d))) {
        print!("| {n}^{d} |");
        for rules in [Strong, Misere, MakerBreaker, AvoiderEnforcer].map(Rules::new) {
            let free = PositionalGame::new(boards::tic_tac_toe(n, d)?, rules.clone());
            let gravity = connect_tac_toe(n, d)?.with_rules(rules);
            let (free, gravity) = (solve(&free, limits())?, solve(&gravity, limits())?);
            print!(" {} / {} |", free.winner_name(), gravity.winner_name());
        }
        println!();
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    if std::env::args().any(|argument| argument == "winners") { winners() } else { speeds() }
}
