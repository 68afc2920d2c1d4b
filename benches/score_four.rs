//! Score Four from seeded quiet positions: the share that is decided in time, by number of stones.
//!
//! Each argument is `STONES:POSITIONS`. A position gets ten seconds, one thread and an empty table. With
//! `--guide FILE`, each sample is solved once without that guide, and once with it.

use positional_games::Strategy;
use positional_games::prelude::*;
use positional_games::restricted::{ConnectTacToe, connect_tac_toe};
use positional_games::solver::Guide;
use positional_games::strategy::Random;

type ScoreFour = PositionalGame<ConnectTacToe>;

const SECONDS: u8 = 10;

/// Random moves, unless they end the game or leave either player a line to complete at once.
fn quiet(game: &ScoreFour, stones: usize, seed: u64) -> Option<Play> {
    let (mut play, mut random) = (game.start(), Random::new(seed));
    while play.ply() < stones && !play.is_over() {
        let cell = random.choose(game, &play).ok()?;
        game.play(&mut play, cell).ok()?;
    }
    let wins = |player, cell| {
        let mut owned = play.owned(player).clone();
        owned.insert(cell);
        game.board().completes_set(player, &owned, cell)
    };
    let cells = game.legal_moves(&play).ok()?;
    let is_sharp = cells.iter().any(|&cell| Player::BOTH.iter().any(|&player| wins(player, cell)));
    (!play.is_over() && !is_sharp).then_some(play)
}

fn main() -> Result<(), Error> {
    let parse = |text: String| {
        let (stones, count) = text.split_once(':')?;
        Some((stones.parse().ok()?, count.parse().ok()?))
    };
    let mut samples: Vec<(usize, usize)> = std::env::args().filter_map(parse).collect();
    if samples.is_empty() {
        samples = vec![(32, 200), (26, 50), (20, 30), (14, 10), (8, 5)];
    }
    let game = connect_tac_toe(4, 3)?;
    let file = std::env::args().skip_while(|word| word != "--guide").nth(1);
    let guide = file.map(|file| Guide::read(file.as_ref(), &game)).transpose()?;
    for (stones, count) in samples {
        measure(&game, stones, count, None)?;
        if guide.is_some() {
            measure(&game, stones, count, guide.as_ref())?;
        }
    }
    Ok(())
}

fn measure(
    game: &ScoreFour,
    stones: usize,
    count: usize,
    guide: Option<&Guide>,
) -> Result<(), Error> {
    let (mut costs, mut decided) = (Vec::new(), 0);
    for play in (0..).filter_map(|seed| quiet(game, stones, seed)).take(count) {
        let mut solver = Solver::new(game, Limits::seconds(SECONDS));
        if let Some(guide) = guide {
            solver = solver.with_guide(guide)?;
        }
        let solution = solver.solve(&play, Goal::Outcome)?;
        decided += usize::from(solution.outcome().is_some());
        costs.push((solution.elapsed().as_secs_f64(), solution.nodes()));
    }
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (seconds, nodes) = costs.iter().fold((0.0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    let speed = nodes as f64 / seconds / 1e6;
    let manner = if guide.is_some() { "guided" } else { "plain" };
    print!(
        "{stones} stones, {manner}: {decided} of {count} decided, {speed:.1} million nodes a second;"
    );
    for percent in [50, 75, 90, 100] {
        if let Some((time, _)) = costs.get((count * percent).div_ceil(100).wrapping_sub(1)) {
            print!(" {percent}% in {time:.4} s");
        }
    }
    println!();
    Ok(())
}
