//! The normal-play games, on one thread in 1 GiB.
//!
//! An argument picks a case: `complete:N` is the outcome class of Deletion/Contraction on K_N, and
//! `value:N` its value; `weeds:M` is the class of Tumbleweeds on random graphs with M edges;
//! `tree:N` builds and solves Geography on a path and on a random tree of N vertices.

use std::time::Instant;

use positional_games::partizan::*;
use positional_games::prelude::*;
use positional_games::random::Words;
use rand::{Rng, SeedableRng};

const CASES: [&str; 7] = [
    "complete:7",
    "complete:8",
    "complete:9",
    "value:7",
    "weeds:20",
    "tree:100000",
    "tree:1000000",
];
const WEEDS_OF_EACH_ORDER: usize = 5;

struct Dice(Words);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

/// The class, the nodes and the seconds.
fn classify(rules: impl Partizan) -> Result<(OutcomeClass, u64, f64), Error> {
    let (game, start, mut nodes) = (NormalPlay::new(rules), Instant::now(), 0);
    let mut solver = Solver::new(&game, Limits::default());
    let class = game.outcome_class(&game.start(), |state| {
        let solution = solver.solve(state, Goal::Outcome)?;
        nodes += solution.nodes();
        Ok(solution.outcome())
    })?;
    Ok((class.ok_or(positional_games::Limit::Memory)?, nodes, start.elapsed().as_secs_f64()))
}

fn pairs(order: usize) -> Vec<(usize, usize)> {
    (0..order).flat_map(|b| (0..b).map(move |a| (a, b))).collect()
}

/// Uniform among the connected simple graphs without a leaf, which one player would cut to win at once.
fn random_weed(order: usize, size: usize, dice: &mut Dice) -> Result<Tumbleweeds, Error> {
    loop {
        let mut left = pairs(order);
        let edges: Vec<_> = (0..size).map(|_| left.swap_remove(dice.below(left.len()))).collect();
        let degree = |vertex| edges.iter().filter(|&&(a, b)| a == vertex || b == vertex).count();
        if (0..order).all(|vertex| degree(vertex) > 1) {
            let colours =
                (0..size).map(|_| [Colour::Blue, Colour::Red, Colour::Green][dice.below(3)]);
            if let Ok(game) = Tumbleweeds::new(Multigraph::new(order, edges)?, colours) {
                return Ok(game);
            }
        }
    }
}

fn weeds(size: usize, dice: &mut Dice) -> Result<(), Error> {
    let (mut seconds, mut nodes) = (Vec::new(), 0);
    for order in (3..=size * 3 / 4).filter(|&order| pairs(order).len() >= size) {
        for _ in 0..WEEDS_OF_EACH_ORDER {
            let (_, spent, took) = classify(random_weed(order, size, dice)?)?;
            seconds.push(took);
            nodes = spent.max(nodes);
        }
    }
    seconds.sort_by(f64::total_cmp);
    if let Some(worst) = seconds.last() {
        let (count, median) = (seconds.len(), seconds[seconds.len() / 2]);
        println!("{count} graphs, median {median:.4} s, worst {worst:.3} s and {nodes} nodes");
    }
    Ok(())
}

fn tree(order: usize, parent: impl FnMut(usize) -> usize) -> Result<f64, Error> {
    let (arcs, start) = ((1..order).map(parent).zip(1..).collect::<Vec<_>>(), Instant::now());
    classify(Geography::new(order, arcs, 0)?)?;
    Ok(start.elapsed().as_secs_f64())
}

fn run(case: &str) -> Result<(), Error> {
    let unknown = || Error::invalid("case", case, "write complete:N, value:N, weeds:M or tree:N");
    let (kind, size) = case.split_once(':').ok_or_else(unknown)?;
    let size = size.parse().map_err(|_| unknown())?;
    let complete = || Multigraph::new(size, pairs(size)).map(DeletionContraction::new);
    let mut dice = Dice(Words::from_seed([1; 32]));
    print!("{case}: ");
    match kind {
        "complete" => {
            let (class, nodes, seconds) = classify(complete()?)?;
            println!("class {class}, {nodes} nodes, {seconds:.4} s");
        }
        "value" => {
            let (game, start) = (complete()?, Instant::now());
            let worth = value(&game, &game.start(), Limits::default())?;
            println!("{worth:.40}, {:.3} s", start.elapsed().as_secs_f64());
        }
        "weeds" => weeds(size, &mut dice)?,
        "tree" => {
            let (path, random) = (tree(size, |v| v - 1)?, tree(size, |v| dice.below(v))?);
            println!("path {path:.4} s, random {random:.4} s");
        }
        _ => return Err(unknown()),
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut cases = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    match cases.peek() {
        None => CASES.into_iter().try_for_each(run),
        Some(_) => cases.try_for_each(|case| run(&case)),
    }
}
