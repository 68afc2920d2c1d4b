//! An explanation as a drawing, or as a graph for Graphviz.

use positional_solver::{Case, Explanation};

use crate::figure::{FAINT, FONT_SIZE, Figure, MAKER, width_of};

const LINE_HEIGHT: f64 = 20.0;
const INDENT: f64 = 26.0;
const MARGIN: f64 = 20.0;
/// Letters in a line of the drawing, and in one of a graph's node.
const LINE_LETTERS: usize = 80;
const NODE_LETTERS: usize = 44;

/// The cases as an indented tree.
///
/// ```
/// use positional_core::{Limits, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::maker_breaker());
/// let explanation = positional_solver::explain(&game, Limits::default())?;
/// assert!(positional_figures::explanation_tree(&explanation).to_tikz().contains("Maker wins"));
/// assert!(positional_figures::explanation_dot(&explanation).starts_with("digraph"));
/// # Ok::<(), positional_core::Error>(())
/// ```
pub fn explanation_tree(explanation: &Explanation) -> Figure {
    let mut figure = Figure { size: [0.0, MARGIN], shapes: Vec::new() };
    paragraph(&mut figure, &format!("{}.", explanation.result()), 0);
    for argument in explanation.arguments() {
        figure.size[1] += LINE_HEIGHT / 2.0;
        let heading = paragraph(&mut figure, &format!("{}:", argument.heading()), 0);
        branch(&mut figure, argument.root(), 1, heading[1]);
        for note in argument.notes() {
            paragraph(&mut figure, note, 1);
        }
    }
    figure.size[1] += LINE_HEIGHT / 2.0;
    for remark in explanation.remarks() {
        paragraph(&mut figure, remark, 0);
    }
    figure
}

/// Adds text at the bottom, and gives the heights of the middle of its first line and of its end.
fn paragraph(figure: &mut Figure, text: &str, depth: usize) -> [f64; 2] {
    let (left, top) = (MARGIN + INDENT * depth as f64, figure.size[1]);
    for line in textwrap::wrap(text, LINE_LETTERS) {
        figure.text([left, figure.size[1] + 0.75 * LINE_HEIGHT], "start", &line);
        figure.size[0] = figure.size[0].max(left + width_of(&line, FONT_SIZE) + MARGIN);
        figure.size[1] += LINE_HEIGHT;
    }
    [top + LINE_HEIGHT / 2.0, figure.size[1]]
}

/// `stem` is the height at which the text above it ends.
fn branch(figure: &mut Figure, case: &Case, depth: usize, stem: f64) {
    let [middle, bottom] = paragraph(figure, &case.to_string(), depth);
    let left = MARGIN + INDENT * depth as f64;
    let corner = [left - INDENT + 6.0, middle];
    figure.line([corner[0], stem], corner, FAINT, 1.5);
    figure.line(corner, [left - 8.0, middle], FAINT, 1.5);
    figure.dot([left - 8.0, middle], 2.5, MAKER);
    case.cases().iter().for_each(|case| branch(figure, case, depth + 1, bottom));
}

/// The cases in the DOT language. A node is a reply, and an arc holds the opponent's moves.
pub fn explanation_dot(explanation: &Explanation) -> String {
    let result = format!("{}.", explanation.result());
    let caption = [&[result], explanation.remarks()].concat();
    let mut statements = vec![
        format!(
            "graph [rankdir=LR, labelloc=t, fontname=Helvetica, label={}]",
            label(&caption, LINE_LETTERS)
        ),
        "node [shape=box, style=rounded, fontname=Helvetica]".to_owned(),
        "edge [fontname=Helvetica]".to_owned(),
    ];
    for argument in explanation.arguments() {
        let (heading, lines) =
            (statements.len(), [&[argument.heading()], argument.notes()].concat());
        statements
            .push(format!("n{heading} [shape=plaintext, label={}]", label(&lines, NODE_LETTERS)));
        add_node(&mut statements, argument.root(), heading);
    }
    format!("digraph explanation {{\n  {};\n}}\n", statements.join(";\n  "))
}

fn add_node(statements: &mut Vec<String>, case: &Case, parent: usize) {
    let node = statements.len();
    statements.push(format!("n{node} [label={}]", label(&[case.reply()], NODE_LETTERS)));
    statements
        .push(format!("n{parent} -> n{node} [label={}]", label(&[case.moves()], NODE_LETTERS / 2)));
    case.cases().iter().for_each(|case| add_node(statements, case, node));
}

/// Paragraphs as a string of DOT, which also reads entities.
fn label(paragraphs: &[impl AsRef<str>], letters: usize) -> String {
    let lines = paragraphs.iter().flat_map(|paragraph| textwrap::wrap(paragraph.as_ref(), letters));
    let escaped = lines
        .map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;") + "\\l");
    format!("\"{}\"", String::from_iter(escaped))
}
