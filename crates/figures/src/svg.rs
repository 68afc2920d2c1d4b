//! Writes a figure as SVG.

use svg::node::element::{Circle, Line, Path, Polygon, Rectangle, Text};
use svg::{Document, Node};

use crate::figure::{FONT_SIZE, Figure, INK, PAPER, Pen, Shape, Spot, rounded};

pub(crate) fn document(figure: &Figure) -> Document {
    let [width, height] = figure.size.map(rounded);
    let paper = Rectangle::new().set("width", "100%").set("height", "100%").set("fill", PAPER);
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", FONT_SIZE)
        .set("stroke-linecap", "round")
        .add(paper);
    figure.shapes.iter().for_each(|shape| document.append(element(shape)));
    document
}

fn point([x, y]: Spot) -> String {
    format!("{},{}", rounded(x), rounded(y))
}

fn element(shape: &Shape) -> Box<dyn Node> {
    match *shape {
        Shape::Text { at: [x, y], anchor, ref text, size, colour } => {
            let mut text = Text::new(text)
                .set("x", rounded(x))
                .set("y", rounded(y))
                .set("text-anchor", anchor);
            if size != FONT_SIZE {
                text.assign("font-size", rounded(size));
            }
            if colour != INK {
                text.assign("fill", colour);
            }
            Box::new(text)
        }
        Shape::Line { ends: [from, to], bend: None, pen } => {
            let [x1, y1, x2, y2] = [from[0], from[1], to[0], to[1]].map(rounded);
            stroked(Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2), Some(pen))
        }
        Shape::Line { ends: [from, to], bend: Some(bend), pen } => {
            let course = format!("M{} Q{} {}", point(from), point(bend), point(to));
            stroked(Path::new().set("d", course).set("fill", "none"), Some(pen))
        }
        Shape::Disc { centre: [x, y], radius, fill, rim } => {
            let circle =
                Circle::new().set("cx", rounded(x)).set("cy", rounded(y)).set("r", rounded(radius));
            stroked(circle.set("fill", fill), rim)
        }
        Shape::Polygon { ref corners, fill, outline } => {
            let points = Vec::from_iter(corners.iter().copied().map(point)).join(" ");
            Box::new(Polygon::new().set("points", points).set("fill", fill).set("stroke", outline))
        }
    }
}

fn stroked(mut node: impl Node, pen: Option<Pen>) -> Box<dyn Node> {
    if let Some(pen) = pen {
        node.assign("stroke", pen.colour);
        node.assign("stroke-width", rounded(pen.width));
        if pen.is_dashed {
            node.assign(
                "stroke-dasharray",
                pen.dashes().map(|length| rounded(length).to_string()).join(" "),
            );
        }
    }
    Box::new(node)
}
