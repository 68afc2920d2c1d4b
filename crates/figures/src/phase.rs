use positional_core::Player;
use positional_core::random::Odds;
use positional_lattice::{Bias, Lattice, Standard, known};

use crate::Figure;
use crate::figure::{BREAKER, INK, MAKER, Spot};
use crate::plot::{LEGEND, Plot};

const STEPS: u32 = 400;
pub(crate) const UNKNOWN: &str = "#EEEEEE";
/// Maker's and Breaker's colours, light enough to draw on.
pub(crate) const REGIONS: [&str; 2] = ["#8CBFDC", "#ECB68C"];

/// The regions of the triangle α + β ≤ 1 in which the winner is [known], as in the paper's Figures 1 and
/// 2. Each `measured` point is drawn over them, as a disc that is Maker's colour by her rate.
pub fn phase_diagram(lattice: Standard, bias: Bias, measured: &[(Odds, f64)]) -> Figure {
    diagram(
        &lattice.name(),
        bias,
        &|odds| Some(known::winner(lattice, bias, odds)?.winner()),
        measured,
    )
}

/// The diagram of a lattice about which nothing is known.
#[doc(hidden)]
pub fn unknown_phases(lattice: &str, bias: Bias) -> Figure {
    diagram(lattice, bias, &|_| None, &[])
}

fn diagram(
    lattice: &str,
    bias: Bias,
    winner: &dyn Fn(Odds) -> Option<Player>,
    measured: &[(Odds, f64)],
) -> Figure {
    let mut plot = Plot::new(&format!("The {bias} game on the {lattice} lattice"), [0.0, 1.0]);
    plot.figure.polygon(
        &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|corner| plot.spot(corner)),
        UNKNOWN,
        "none",
    );
    for player in Player::BOTH {
        // By monotonicity a player's region reaches from an edge to her own corner of the triangle.
        let point = |own: f64, other: f64| {
            if player == Player::MAKER { [own, other] } else { [other, own] }
        };
        let wins = |[alpha, beta]: Spot| {
            Odds::deal(alpha, beta).is_ok_and(|odds| winner(odds) == Some(player))
        };
        let frontier = |other: f64| {
            let (mut fails, mut suffices) = (0.0, (1.0 - other - 1e-9).max(0.0));
            for _ in 0..16 {
                let middle = f64::midpoint(fails, suffices);
                *(if wins(point(middle, other)) { &mut suffices } else { &mut fails }) = middle;
            }
            wins(point(suffices, other)).then_some((suffices, other))
        };
        let edge: Vec<_> = (0..STEPS)
            .map_while(|step| frontier(f64::from(step).max(1e-6) / f64::from(STEPS)))
            .collect();
        let closing = edge.last().map(|&(_, other)| (1.0 - other, other));
        let corners: Vec<_> = edge
            .into_iter()
            .chain(closing)
            .chain([(1.0, 0.0)])
            .map(|(own, other)| plot.spot(point(own, other)))
            .collect();
        plot.figure.polygon(&corners, REGIONS[player.index()], "none");
        // Some results hold only on an axis, or at the origin.
        let colour = [MAKER, BREAKER][player.index()];
        if let Some((own, _)) = frontier(0.0) {
            plot.figure.line(plot.spot(point(own, 0.0)), plot.spot(point(1.0, 0.0)), colour, 5.0);
        }
    }
    let mut legend = vec![
        (REGIONS[0], "Maker wins"),
        (MAKER, "Maker wins, on the axis"),
        (REGIONS[1], "Breaker wins"),
        (BREAKER, "Breaker wins, on the axis"),
        (UNKNOWN, "not known"),
    ];
    for &(odds, rate) in measured {
        let [x, y] = plot.spot([odds.alpha(), odds.beta()]);
        let rim = |share: f64| {
            [
                x + 6.0 * (share * std::f64::consts::TAU).sin(),
                y - 6.0 * (share * std::f64::consts::TAU).cos(),
            ]
        };
        plot.figure.dot([x, y], 6.0, BREAKER);
        plot.figure.polygon(
            &Vec::from_iter(
                (0..=24).map(|step| rim(rate * f64::from(step) / 24.0)).chain([[x, y]]),
            ),
            MAKER,
            "none",
        );
    }
    if let Some(player) = winner(Odds::FULL) {
        plot.figure.dot(plot.spot([0.0, 0.0]), 5.0, [MAKER, BREAKER][player.index()]);
    }
    legend.extend((!measured.is_empty()).then_some(("none", "discs: measured shares")));
    plot.figure.line(plot.spot([1.0, 0.0]), plot.spot([0.0, 1.0]), INK, 1.0);
    plot.figure.legend(LEGEND, &legend);
    plot.finish(["α: the share of edges that start as Maker's", "β"])
}
