//! Who wins the percolation game at each bias.

use positional_core::random::Odds;
use positional_lattice::{Bias, Lattice, Standard, known};

use crate::Figure;
use crate::figure::{BREAKER, INK, MAKER, PAPER};
use crate::phase::{REGIONS, UNKNOWN};

const MOST_M: u32 = 8;
const MOST_B: u32 = 16;
const CELL: f64 = 26.0;
const CORNER: [f64; 2] = [60.0, 45.0];

/// The [known] winner of each game up to (8, 16). A dot marks the results that are this project's own, and unrefereed.
pub fn bias_chart(lattice: Standard, odds: Odds) -> Figure {
    let board = if odds == Odds::FULL { String::new() } else { format!(" with {odds}") };
    let title = format!("Who wins (m,b) on the {} lattice{board}", lattice.name());
    let mut figure = Figure::new([720.0, 310.0], &title);
    let corner = |m: u32, b: u32| {
        [CORNER[0] + CELL * f64::from(b - 1), CORNER[1] + CELL * f64::from(MOST_M - m)]
    };
    let centre = |m: u32, b: u32| corner(m, b).map(|x| x + CELL / 2.0);
    for m in 1..=MOST_M {
        for b in 1..=MOST_B {
            let theorem = Bias::new(m, b).ok().and_then(|bias| known::winner(lattice, bias, odds));
            let [x, y] = corner(m, b);
            let fill = theorem.map_or(UNKNOWN, |theorem| REGIONS[theorem.winner().index()]);
            figure.polygon(
                &[[x, y], [x + CELL, y], [x + CELL, y + CELL], [x, y + CELL]],
                fill,
                PAPER,
            );
            if theorem.is_some_and(known::Theorem::is_ours) {
                figure.dot(centre(m, b), 3.5, INK);
            }
        }
        figure.label([CORNER[0] - 14.0, centre(m, 1)[1]], &m.to_string(), 12.0, INK);
    }
    let below = corner(0, 1)[1];
    (1..=MOST_B)
        .for_each(|b| figure.label([centre(1, b)[0], below + 14.0], &b.to_string(), 12.0, INK));
    figure.label([18.0, corner(MOST_M / 2, 1)[1]], "m", 14.0, MAKER);
    figure.label([corner(1, MOST_B / 2 + 1)[0], below + 38.0], "b", 14.0, BREAKER);
    let legend = [
        (REGIONS[0], "Maker wins"),
        (REGIONS[1], "Breaker wins"),
        (UNKNOWN, "not known"),
        (INK, "dot: ours, unrefereed"),
    ];
    figure.legend([corner(1, MOST_B + 1)[0] + 24.0, 60.0], &legend);
    figure
}
