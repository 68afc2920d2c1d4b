//! A page with two axes.

use crate::Figure;
use crate::figure::{INK, Spot};

const CORNER: Spot = [70.0, 450.0];
const SIDE: f64 = 400.0;
pub(crate) const LEGEND: Spot = [495.0, 60.0];

pub(crate) struct Plot {
    pub(crate) figure: Figure,
    /// The ends of the x axis, and the top of the y axis, which begins at 0.
    span: [f64; 2],
    pub(crate) top: f64,
}

impl Plot {
    pub(crate) fn new(title: &str, span: [f64; 2]) -> Plot {
        Plot { figure: Figure::new([720.0, 505.0], title), span, top: 1.0 }
    }

    pub(crate) fn spot(&self, [x, y]: Spot) -> Spot {
        [
            CORNER[0] + SIDE * (x - self.span[0]) / (self.span[1] - self.span[0]),
            CORNER[1] - SIDE * y / self.top,
        ]
    }

    /// Draws the axes over all the rest.
    pub(crate) fn finish(mut self, [across, up]: [&str; 2]) -> Figure {
        let ([low, high], [left, bottom]) = (self.span, CORNER);
        self.figure.line(CORNER, [left + SIDE, bottom], INK, 1.0);
        self.figure.line(CORNER, [left, bottom - SIDE], INK, 1.0);
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let (value, [x, y]) =
                (low + share * (high - low), [left + share * SIDE, bottom - share * SIDE]);
            self.figure.line([x, bottom], [x, bottom + 5.0], INK, 1.0);
            self.figure.text(
                [x, bottom + 21.0],
                "middle",
                &((value * 1e4).round() / 1e4).to_string(),
            );
            self.figure.line([left - 5.0, y], [left, y], INK, 1.0);
            self.figure.text([left - 9.0, y + 5.0], "end", &short(share * self.top));
        }
        self.figure.text([left + SIDE / 2.0, bottom + 44.0], "middle", across);
        self.figure.text([left - 30.0, bottom - SIDE * 0.62], "end", up);
        self.figure
    }
}

/// A number with three significant digits at most, in a few letters.
fn short(value: f64) -> String {
    let value: f64 = format!("{value:.2e}").parse().expect("it is a number");
    if value == 0.0 || (1e-3..1e5).contains(&value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
