//! Writes a figure as TikZ.

use std::collections::BTreeSet;

use crate::figure::{CLEAR, Figure, Pen, Shape, Spot, between, rounded};

/// Points for each unit of the figure, so that its usual text is about 8 pt.
const SCALE: f64 = 0.6;
/// TeX cannot hold a length of twice this many points.
const LONGEST: f64 = 8000.0;

pub(crate) fn picture(figure: &Figure) -> String {
    let scale = SCALE.min(LONGEST / figure.size[0].max(figure.size[1]));
    let mut writer = Writer { scale, colours: BTreeSet::new() };
    let commands =
        String::from_iter(figure.shapes.iter().map(|shape| writer.command(shape) + ";\n"));
    let define = |code: &&str| format!("\\definecolor{{pg{code}}}{{HTML}}{{{code}}}\n");
    format!(
        "% Needs \\usepackage{{tikz}}.\n\\begin{{tikzpicture}}[x=1pt, y=-1pt, line cap=round, inner sep=0pt]\n{}\
         \\useasboundingbox (0,0) rectangle {};\n{commands}\\end{{tikzpicture}}\n",
        String::from_iter(writer.colours.iter().map(define)),
        writer.point(figure.size),
    )
}

struct Writer {
    scale: f64,
    colours: BTreeSet<&'static str>,
}

impl Writer {
    fn command(&mut self, shape: &Shape) -> String {
        match *shape {
            Shape::Text { at, anchor, ref text, size, colour } => {
                let anchor = match anchor {
                    "start" => "base west",
                    "end" => "base east",
                    _ => "base",
                };
                let (colour, size) = (self.colour(colour), self.length(size));
                let font = format!("\\sffamily\\fontsize{{{size}}}{{{size}}}\\selectfont");
                format!(
                    "\\node[anchor={anchor}, text={colour}, font={font}] at {} {{{}}}",
                    self.point(at),
                    latex_text(text)
                )
            }
            Shape::Line { ends: [from, to], bend, pen } => {
                let controls = bend
                    .map(|bend| [from, to].map(|end| self.point(between(end, bend, 2.0 / 3.0))));
                let course = controls.map_or("--".to_owned(), |[one, other]| {
                    format!(".. controls {one} and {other} ..")
                });
                format!(
                    "\\path[{}] {} {course} {}",
                    self.pen(pen),
                    self.point(from),
                    self.point(to)
                )
            }
            Shape::Disc { centre, radius, fill, rim } => {
                let (fill, rim) =
                    (self.colour(fill), self.pen(rim.unwrap_or(Pen::solid(CLEAR, 0.0))));
                format!(
                    "\\path[fill={fill}, {rim}] {} circle[radius={}pt]",
                    self.point(centre),
                    self.length(radius)
                )
            }
            Shape::Polygon { ref corners, fill, outline } => {
                let course =
                    String::from_iter(corners.iter().map(|&corner| self.point(corner) + " -- "));
                format!(
                    "\\path[fill={}, {}] {course}cycle",
                    self.colour(fill),
                    self.pen(Pen::solid(outline, 1.0))
                )
            }
        }
    }

    fn length(&self, length: f64) -> f64 {
        rounded(self.scale * length)
    }

    fn point(&self, [x, y]: Spot) -> String {
        format!("({},{})", self.length(x), self.length(y))
    }

    fn colour(&mut self, colour: &'static str) -> String {
        let Some(code) = colour.strip_prefix('#') else { return colour.to_owned() };
        self.colours.insert(code);
        format!("pg{code}")
    }

    fn pen(&mut self, pen: Pen) -> String {
        let mut options =
            format!("draw={}, line width={}pt", self.colour(pen.colour), self.length(pen.width));
        if pen.is_dashed {
            let [on, off] = pen.dashes().map(|length| self.length(length));
            options += &format!(", dash pattern=on {on}pt off {off}pt");
        }
        options
    }
}

/// `text` as LaTeX prints it, with no package loaded. Other scripts are left to the document's fonts.
pub fn latex_text(text: &str) -> String {
    let mut latex = String::new();
    for letter in text.chars() {
        latex += &match letter {
            '#' | '%' | '&' | '_' => format!("\\{letter}"),
            // The typewriter font has each of these in its own place, in every encoding.
            '\\' | '$' | '{' | '}' | '^' | '~' | '"' | '<' | '>' | '|' => {
                format!("\\texttt{{\\symbol{{{}}}}}", u32::from(letter))
            }
            // Braces keep a letter from a ligature with the next.
            '-' | '`' | '\'' | '!' | '?' | ',' => format!("{letter}{{}}"),
            'α' => "$\\alpha$".to_owned(),
            'β' => "$\\beta$".to_owned(),
            'λ' => "$\\lambda$".to_owned(),
            'σ' => "$\\sigma$".to_owned(),
            '·' => "$\\cdot$".to_owned(),
            '≤' => "$\\le$".to_owned(),
            '\u{fffd}' => "?{}".to_owned(),
            _ => letter.to_string(),
        };
    }
    latex
}
