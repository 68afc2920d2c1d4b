//! Positions of the normal-play games.

use std::collections::HashMap;
use std::f64::consts::TAU;

use positional_core::Error;
use positional_core::internal::within_limit;
use positional_partizan::{Colour, Sketch, SketchEdge};

use crate::Figure;
use crate::figure::{ACCENT, BREAKER, FAINT, INK, MAKER, Pen, Spot, between, offset};

const MOST_VERTICES: usize = 128;
const DOT: f64 = 8.0;
/// The distance between the middles of parallel edges.
const SPREAD: f64 = 26.0;
const MARGIN: f64 = 130.0;
const MEANINGS: [(Colour, &str); 3] = [
    (Colour::Blue, "blue: Left's"),
    (Colour::Red, "red: Right's"),
    (Colour::Green, "green: either's"),
];

fn ink(colour: Option<Colour>) -> &'static str {
    colour.map_or(INK, |colour| [MAKER, BREAKER, ACCENT][colour as usize])
}

/// Draws a position with its vertices around a circle. Parallel edges bow apart, and red edges are
/// dashed as well as coloured.
///
/// ```
/// use positional_partizan::{Geography, Partizan, PartizanNotation};
///
/// let game: Geography = "Paris Sofia\nSofia Athens".parse()?;
/// let figure = positional_figures::sketch(&game.sketch(&game.start()).unwrap(), "Towns")?;
/// assert!(figure.to_string().contains("Sofia"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If there are more than 128 vertices.
pub fn sketch(sketch: &Sketch, title: &str) -> Result<Figure, Error> {
    let (vertices, edges) = (sketch.vertices(), sketch.edges());
    within_limit("the number of vertices in a picture", vertices.len(), MOST_VERTICES)?;
    let radius = (12.0 * vertices.len() as f64).max(170.0);
    let centre = [radius + MARGIN; 2];
    let around = |vertex: usize, radius: f64| {
        let (sin, cos) = (TAU * vertex as f64 / vertices.len() as f64).sin_cos();
        [centre[0] + radius * sin, centre[1] - radius * cos]
    };
    let title = if sketch.is_partial() { format!("{title} (in part)") } else { title.to_owned() };
    let mut figure = Figure::new(centre.map(|half| 2.0 * half), &title);

    let pair = |edge: &SketchEdge| [edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1])];
    let mut bundles: HashMap<_, [f64; 2]> = HashMap::new();
    edges.iter().for_each(|edge| bundles.entry(pair(edge)).or_default()[0] += 1.0);
    let mut labels = Vec::new();
    for edge in edges {
        let [size, drawn] = bundles.entry(pair(edge)).or_default();
        let aside = (*drawn - (*size - 1.0) / 2.0) * SPREAD.min(radius / *size);
        *drawn += 1.0;
        let [low, high] = pair(edge).map(|end| around(end, radius));
        let bend = offset(between(low, high, 0.5), high, 0.0, 2.0 * aside);
        draw_edge(&mut figure, edge, edge.ends.map(|end| around(end, radius)), bend);
        // Labels keep off the middle, where diameters cross, and off those of parallel edges.
        let share = 0.1 + 0.6 * (*drawn - 0.5) / *size;
        let spot = between(between(low, bend, share), between(bend, high, share), share);
        labels.extend(edge.label.as_ref().map(|label| (spot, label)));
    }
    for ([x, y], label) in labels {
        let half = 3.0 + 4.0 * label.chars().count() as f64;
        let corners = [[-half, -9.0], [half, -9.0], [half, 9.0], [-half, 9.0]];
        figure.polygon(&corners.map(|[dx, dy]| [x + dx, y + dy]), "white", FAINT);
        figure.text([x, y + 5.0], "middle", label);
    }
    for (place, vertex) in vertices.iter().enumerate() {
        if vertex.has_token {
            figure.dot(around(place, radius), DOT + 6.0, ACCENT);
        }
        figure.dot(around(place, radius), DOT, ink(vertex.colour));
        let [x, y] = around(place, radius + 26.0);
        let side = usize::from(x > centre[0] - 1.0) + usize::from(x > centre[0] + 1.0);
        figure.text([x, y + 5.0], ["end", "middle", "start"][side], &vertex.name);
    }

    let used = vertices.iter().map(|v| v.colour).chain(edges.iter().map(|edge| edge.colour));
    let shown = MEANINGS.iter().filter(|(colour, _)| used.clone().any(|c| c == Some(*colour)));
    let mut legend: Vec<_> = shown.map(|&(colour, meaning)| (ink(Some(colour)), meaning)).collect();
    legend.extend(vertices.iter().any(|vertex| vertex.has_token).then_some((ACCENT, "the token")));
    figure.legend([20.0, 50.0], &legend);
    Ok(figure)
}

fn draw_edge(figure: &mut Figure, edge: &SketchEdge, [from, to]: [Spot; 2], bend: Spot) {
    let is_dashed = edge.colour == Some(Colour::Red);
    figure.stroke([from, to], Some(bend), Pen { colour: ink(edge.colour), width: 2.5, is_dashed });
    if edge.is_directed {
        let head = [(DOT, 0.0), (DOT + 16.0, 6.0), (DOT + 16.0, -6.0)];
        figure.polygon(&head.map(|(along, aside)| offset(to, bend, along, aside)), INK, INK);
    }
}
