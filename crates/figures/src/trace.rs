use positional_potential::Trace;

use crate::Figure;
use crate::figure::{BREAKER, CLEAR, FAINT, INK, MAKER};
use crate::plot::{LEGEND, Plot};

/// Past so many moves, the dots would run together.
const MOST_DOTS: usize = 100;

/// The danger against the moves, with each step in the colour of its player. `players` are the names of
/// players 1 and 2.
///
/// ```
/// use positional_core::{Notation, PositionalGame, Rules, boards};
/// use positional_potential::Trace;
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::maker_breaker());
/// let trace = Trace::new(&game, &game.position("b2 a1 c1")?)?;
/// assert!(positional_figures::danger_plot(&trace, ["Maker", "Breaker"]).to_string().contains("Breaker"));
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn danger_plot(trace: &Trace, players: [&str; 2]) -> Figure {
    let dangers = Vec::from_iter(trace.dangers().iter().map(|danger| danger.min(1e300)));
    let title = format!("The danger, at λ = {}", (trace.lambda() * 1e4).round() / 1e4);
    // Both axes have four round steps.
    let width = trace.moves().len().max(1).next_multiple_of(4) as f64;
    let mut plot = Plot::new(&title, [0.0, width]);
    let highest = dangers.iter().copied().fold(1e-300, f64::max);
    let decade = 10f64.powf(highest.log10().floor());
    plot.top = [1.0, 2.0, 4.0, 6.0, 8.0]
        .map(|lead| lead * decade)
        .into_iter()
        .find(|&top| top >= highest)
        .unwrap_or(10.0 * decade);

    let mut legend = vec![(MAKER, players[0]), (BREAKER, players[1])];
    if plot.top >= 1.0 {
        plot.figure.line(plot.spot([0.0, 1.0]), plot.spot([width, 1.0]), FAINT, 1.5);
        legend.extend([(FAINT, "a completed set"), (CLEAR, "of weight 1")]);
    }
    let spots =
        Vec::from_iter((0..).zip(dangers).map(|(ply, danger)| plot.spot([f64::from(ply), danger])));
    for (step, (player, _)) in spots.windows(2).zip(trace.moves()) {
        plot.figure.line(step[0], step[1], [MAKER, BREAKER][player.index()], 2.0);
    }
    for &spot in spots.iter().filter(|_| spots.len() <= MOST_DOTS) {
        plot.figure.dot(spot, 2.5, INK);
    }
    plot.figure.legend(LEGEND, &legend);
    plot.finish(["moves", "w"])
}
