//! What research code leans on: a strategy of its own on the potentials, the clique criterion, and enumerations.

use std::time::Instant;

use positional_games::Strategy;
use positional_games::graphs::{EdgeGame, Graph};
use positional_games::potential::{Greedy, Potentials, breaker_criterion, breaker_potential};
use positional_games::prelude::*;
use positional_games::strategy::play_match;
use positional_games::testing::Every;

fn timed<T: std::fmt::Debug>(
    name: &str,
    job: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Error> {
    let start = Instant::now();
    let result = job()?;
    println!("{name}: {:.4} s, {result:?}", start.elapsed().as_secs_f64());
    Ok(())
}

/// The length of the game that `strategy` plays against itself.
fn duel(game: &PositionalGame, strategy: impl Strategy<PositionalGame>) -> Result<usize, Error> {
    Ok(play_match(game, game.start(), strategy.clone(), strategy)?.moves().len())
}

fn first_greatest(play: &Play, potential: impl Fn(Vertex) -> f64) -> Vertex {
    let weighed = play.free().map(|vertex| (-potential(vertex), vertex));
    weighed.min_by(|one, other| one.0.total_cmp(&other.0)).expect("the game goes on").1
}

fn main() -> Result<(), Error> {
    let game = PositionalGame::new(boards::progressions(1000, 16)?, Rules::maker_breaker());
    timed("Greedy", || duel(&game, Greedy::new(&game, &game.start())?))?;
    timed("a scan of Potentials", || {
        let mut potentials = Potentials::new(&game, &game.start())?;
        duel(&game, move |_: &PositionalGame, play: &Play| {
            let now = potentials.at(play).expect("the play is the game's");
            first_greatest(play, |vertex| now.of(vertex))
        })
    })?;
    timed("a scan of breaker_potential", || {
        duel(&game, |game: &PositionalGame, play: &Play| {
            first_greatest(play, |vertex| {
                breaker_potential(game, play, vertex, 0.5).expect("it is free")
            })
        })
    })?;
    timed("the criterion for 16-cliques in K1024", || {
        let game = PositionalGame::new(
            EdgeGame::clique(&Graph::complete(1024)?, 16)?,
            Rules::maker_breaker(),
        );
        Ok(breaker_criterion(&game, &game.start())?.holds())
    })?;
    timed("all 3-uniform hypergraphs on 6 vertices, solved", || {
        Every::uniform(3, 6).counterexample(Limits::default(), |sets| {
            Ok(solve(
                &PositionalGame::new(sets.clone(), Rules::maker_breaker()),
                Limits::default(),
            )?
            .outcome()
            .is_some())
        })
    })?;
    for threads in [1, 2] {
        let limits = || Limits::default().with_threads(threads);
        timed(&format!("graphs on 9 vertices, {threads} threads"), || {
            Every::graph(9).count(limits())
        })?;
        timed(&format!("orders on 8 vertices, {threads} threads"), || {
            Every::order(8).count(limits())
        })?;
    }
    Ok(())
}
