//! A picture as a list of shapes, which either format can write.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use positional_core::Error;
use positional_core::internal::{choose, extension, write_atomically};

/// Okabe and Ito's colours.
pub(crate) const MAKER: &str = "#0072B2";
pub(crate) const BREAKER: &str = "#D55E00";
pub(crate) const ACCENT: &str = "#009E73";
pub(crate) const FAINT: &str = "#BBBBBB";
pub(crate) const INK: &str = "#000000";
pub(crate) const PAPER: &str = "white";
pub(crate) const CLEAR: &str = "none";
pub(crate) const FONT_SIZE: f64 = 14.0;

pub(crate) type Spot = [f64; 2];

/// A picture. It prints as SVG.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub(crate) size: Spot,
    pub(crate) shapes: Vec<Shape>,
}

/// How a [`Figure`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FigureFormat {
    /// An SVG document.
    Svg,
    /// A `tikzpicture`, to `\input` in a document that loads the package `tikz`.
    Tikz,
}

impl FigureFormat {
    /// TikZ for the extensions `.tex` and `.tikz`, and SVG for any other.
    pub fn of(path: &Path) -> Self {
        if ["tex", "tikz"].contains(&&*extension(path)) {
            FigureFormat::Tikz
        } else {
            FigureFormat::Svg
        }
    }
}

impl FromStr for FigureFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        choose("format", name, &[("svg", FigureFormat::Svg), ("tikz", FigureFormat::Tikz)])
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// `at` is on the baseline, and `anchor` is `start`, `middle` or `end`.
    Text {
        at: Spot,
        anchor: &'static str,
        text: String,
        size: f64,
        colour: &'static str,
    },
    /// With a `bend` it is a quadratic curve.
    Line {
        ends: [Spot; 2],
        bend: Option<Spot>,
        pen: Pen,
    },
    Disc {
        centre: Spot,
        radius: f64,
        fill: &'static str,
        rim: Option<Pen>,
    },
    Polygon {
        corners: Vec<Spot>,
        fill: &'static str,
        outline: &'static str,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) colour: &'static str,
    pub(crate) width: f64,
    pub(crate) is_dashed: bool,
}

impl Pen {
    pub(crate) fn solid(colour: &'static str, width: f64) -> Self {
        Pen { colour, width, is_dashed: false }
    }

    /// The lengths of a dash and of a gap.
    pub(crate) fn dashes(self) -> Spot {
        [8.0, 3.5 + self.width]
    }
}

impl Shape {
    pub(crate) fn spots(&mut self) -> Vec<&mut Spot> {
        match self {
            Shape::Text { at, .. } | Shape::Disc { centre: at, .. } => vec![at],
            Shape::Line { ends, bend, .. } => ends.iter_mut().chain(bend).collect(),
            Shape::Polygon { corners, .. } => corners.iter_mut().collect(),
        }
    }
}

pub(crate) fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// About how wide `text` is in a font of this size.
pub(crate) fn width_of(text: &str, size: f64) -> f64 {
    text.chars().map(|letter| if letter < '\u{2e80}' { 0.6 * size } else { size }).sum()
}

pub(crate) fn between(from: Spot, to: Spot, share: f64) -> Spot {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub(crate) fn distance(from: Spot, to: Spot) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// The point of a segment that is nearest to `spot`.
pub(crate) fn nearest_on([from, to]: [Spot; 2], spot: Spot) -> Spot {
    let along: f64 = (0..2).map(|axis| (spot[axis] - from[axis]) * (to[axis] - from[axis])).sum();
    between(from, to, (along / distance(from, to).powi(2).max(1e-9)).clamp(0.0, 1.0))
}

/// The spot `along` on from `from` towards `to`, and `aside` to the side of that line.
pub(crate) fn offset(from: Spot, to: Spot, along: f64, aside: f64) -> Spot {
    let length = distance(from, to).max(1e-9);
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    [from[0] + along * x - aside * y, from[1] + along * y + aside * x]
}

impl Figure {
    /// Writes it to a file, atomically, in the [format of its extension](FigureFormat::of).
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let text = self.to_text(FigureFormat::of(path.as_ref()));
        write_atomically(path.as_ref(), text.as_bytes())
    }

    /// The picture in either format.
    pub fn to_text(&self, format: FigureFormat) -> String {
        if format == FigureFormat::Tikz { self.to_tikz() } else { self.to_string() }
    }

    /// The picture as a `tikzpicture`.
    pub fn to_tikz(&self) -> String {
        crate::tikz::picture(self)
    }

    /// A white page with a title. Its y axis points down.
    pub(crate) fn new(size: Spot, title: &str) -> Figure {
        let mut figure = Figure { size, shapes: Vec::new() };
        figure.text([size[0] / 2.0, 24.0], "middle", title);
        figure
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub(crate) fn text(&mut self, at: Spot, anchor: &'static str, text: &str) {
        self.write_text(at, anchor, text, FONT_SIZE, INK);
    }

    /// Text whose middle is at `centre`.
    pub(crate) fn label(&mut self, [x, y]: Spot, text: &str, size: f64, colour: &'static str) {
        self.write_text([x, y + 0.36 * size], "middle", text, size, colour);
    }

    fn write_text(
        &mut self,
        at: Spot,
        anchor: &'static str,
        text: &str,
        size: f64,
        colour: &'static str,
    ) {
        // Neither XML nor TeX can hold control characters.
        let text = text
            .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
        if !text.is_empty() {
            self.shapes.push(Shape::Text { at, anchor, text, size, colour });
        }
    }

    pub(crate) fn line(&mut self, from: Spot, to: Spot, colour: &'static str, width: f64) {
        self.stroke([from, to], None, Pen::solid(colour, width));
    }

    pub(crate) fn stroke(&mut self, ends: [Spot; 2], bend: Option<Spot>, pen: Pen) {
        self.shapes.push(Shape::Line { ends, bend, pen });
    }

    pub(crate) fn dot(&mut self, centre: Spot, radius: f64, fill: &'static str) {
        self.shapes.push(Shape::Disc { centre, radius, fill, rim: None });
    }

    pub(crate) fn ring(&mut self, centre: Spot, radius: f64, fill: &'static str, rim: Pen) {
        self.shapes.push(Shape::Disc { centre, radius, fill, rim: Some(rim) });
    }

    pub(crate) fn polygon(&mut self, corners: &[Spot], fill: &'static str, outline: &'static str) {
        self.shapes.push(Shape::Polygon { corners: corners.to_vec(), fill, outline });
    }

    /// A square, whose sides are `reach` from its centre.
    pub(crate) fn square(
        &mut self,
        [x, y]: Spot,
        reach: f64,
        fill: &'static str,
        outline: &'static str,
    ) {
        let [left, top, right, bottom] = [x - reach, y - reach, x + reach, y + reach];
        self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], fill, outline);
    }

    /// One row for each colour and its meaning, from `top` down.
    pub(crate) fn legend(&mut self, top: Spot, entries: &[(&'static str, &str)]) {
        for (row, (colour, meaning)) in entries.iter().enumerate() {
            let [x, y] = [top[0], top[1] + 22.0 * row as f64];
            self.line([x, y], [x + 16.0, y], colour, 8.0);
            self.text([x + 28.0, y + 5.0], "start", meaning);
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", crate::svg::document(self))
    }
}
