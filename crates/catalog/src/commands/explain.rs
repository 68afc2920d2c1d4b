//! The command `explain`.

use std::fmt;
use std::path::{Path, PathBuf};

use positional_core::file::Subject;
use positional_core::internal::write_atomically;
use positional_core::{Error, Game, Goal, Limit, Limits, Notation, Value};
use positional_figures::{Figure, FigureFormat, explanation_dot, explanation_tree, proof_page};
use positional_solver::{Argument, Explanation, Solver};
use serde::Serialize;

use super::DrawOptions;
use crate::game::{NamedGame, each_game};
use crate::report::{Ending, Report, by_name, or_stopped, winner_name};

/// What [`NamedGame::explain`] looks for, and which files it writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// With [`Goal::Fastest`] the winner's strategy is a fastest one.
    pub goal: Goal,
    /// About the most lines for each strategy.
    pub size: usize,
    /// For the cases as a graph in DOT.
    pub dot: Option<PathBuf>,
    /// For the cases as a tree in TikZ.
    pub tikz: Option<PathBuf>,
    /// For the board, with the first strategy's opening, pairs and zones.
    pub figure: Option<PathBuf>,
    /// For a web page on which to play against the strategies.
    pub html: Option<PathBuf>,
}

impl Default for ExplainOptions {
    fn default() -> Self {
        ExplainOptions {
            goal: Goal::Outcome,
            size: Explanation::USUAL_SIZE,
            dot: None,
            tikz: None,
            figure: None,
            html: None,
        }
    }
}

impl ExplainOptions {
    /// The files to write.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.dot, &self.tikz, &self.figure, &self.html].into_iter().flatten()
    }
}

/// The answer of `positional explain`.
#[derive(Clone, Debug, Serialize)]
pub struct ExplainReport {
    winner: &'static str,
    result: String,
    arguments: Vec<Argument>,
    remarks: Vec<String>,
    written: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    stopped: Option<Limit>,
    #[serde(skip)]
    explanation: Explanation,
}

impl ExplainReport {
    /// The explanation itself.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }
}

impl NamedGame {
    /// Explains the value of the position after `moves`. The limits apply afresh to the page. At a limit,
    /// the report says which files were written.
    ///
    /// # Errors
    /// If a move is bad, a file cannot be written, or the board or the proof is too large for one that
    /// was asked for. Then none is written.
    pub fn explain(
        &self,
        moves: &str,
        options: &ExplainOptions,
        limits: Limits,
    ) -> Result<ExplainReport, Error> {
        self.check_outputs(&[], &Vec::from_iter(options.outputs().map(PathBuf::as_path)))?;
        let is_drawn = options.figure.is_some() || options.html.is_some();
        let drawing = if is_drawn { self.drawing(moves)? } else { None };
        let (explanation, playable) = each_game!(self, |game| {
            let (mut solver, state) = (Solver::new(game, limits), game.position(moves)?);
            let explanation = solver.explain(&state, options.goal, options.size)?;
            let wants_page = options.html.is_some() && explanation.stopped().is_none();
            (explanation, wants_page.then(|| solver.playable(&state, options.goal)))
        });
        let (playable, stopped) =
            or_stopped(playable.transpose().map_err(|error| error.at("the page")))?;

        let mut files: Vec<(&Path, String)> = Vec::new();
        if let (Some(path), Some(playable)) = (&options.html, playable.flatten()) {
            let layout = drawing.as_ref().map(|drawing| &drawing.layout);
            files.push((path, proof_page(&self.title(moves), &playable, layout)?));
        }
        if explanation.stopped().is_none() {
            files.extend(options.dot.as_deref().map(|path| (path, explanation_dot(&explanation))));
            files.extend(
                options
                    .tikz
                    .as_deref()
                    .map(|path| (path, explanation_tree(&explanation).to_tikz())),
            );
            if let Some(path) = &options.figure {
                let figure = match (drawing, explanation.arguments().first()) {
                    (Some(drawing), Some(argument)) => marked(drawing, argument)?,
                    _ => self.figure(moves, &DrawOptions::default())?,
                };
                files.push((path, figure.to_text(FigureFormat::of(path))));
            }
        }
        files.iter().try_for_each(|(path, text)| write_atomically(path, text.as_bytes()))?;
        Ok(ExplainReport {
            winner: winner_name(explanation.value().map(Value::outcome), self.player_names()),
            result: explanation.result().to_owned(),
            arguments: explanation.arguments().to_vec(),
            remarks: explanation.remarks().to_vec(),
            written: files.iter().map(|(path, _)| path.display().to_string()).collect(),
            stopped: explanation.stopped().or(stopped),
            explanation,
        })
    }

    fn title(&self, moves: &str) -> String {
        let file_name = self.source.as_ref().and_then(|(path, _)| path.file_name());
        let (mut title, options) = match self.in_full.as_ref().unwrap_or(&self.subject) {
            Subject::Named(name, options) => (name.clone(), &options[..]),
            _ => Default::default(),
        };
        if let Some(file_name) = file_name {
            let family = title.split_once(':');
            title = format!(
                "{}{}",
                family.map_or(String::new(), |(family, _)| format!("{family}:")),
                file_name.display()
            );
        }
        let flags = options.iter().filter(|(flag, _)| !["text", "extension"].contains(&&flag[..]));
        title.extend(flags.map(|(flag, value)| format!(" --{flag} {value}")));
        if moves.is_empty() { title } else { format!("{title}, after {moves}") }
    }
}

/// The board after the argument's opening.
fn marked(mut drawing: super::draw::Drawing<'_>, argument: &Argument) -> Result<Figure, Error> {
    for &vertex in argument.opening() {
        drawing.game.play(&mut drawing.play, vertex)?;
    }
    let heading = argument.heading();
    let picture = drawing.picture().with_title(&heading).with_pairs(argument.pairs());
    argument
        .zones()
        .iter()
        .fold(picture, |picture, (name, zone)| picture.with_zone(name, zone))
        .draw()
}

impl Report for ExplainReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for ExplainReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation.fmt(f)?;
        if let (Some(limit), None) = (self.stopped, self.explanation.stopped()) {
            write!(f, "\nThe page was stopped by {limit}.")?;
        }
        self.written.iter().try_for_each(|path| write!(f, "\nWrote {path:?}."))
    }
}
