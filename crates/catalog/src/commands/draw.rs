//! The commands `draw` and `solve --figure`.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use positional_core::internal::{split_names, unquoted, write_atomically};
use positional_core::{Board, Error, Game, Limits, Notation, Play, Player, Vertex};
use positional_figures::{BoardPicture, Figure, FigureFormat, Layout};
use positional_partizan::PartizanNotation;
use positional_solver::Query;
use serde::Serialize;

use super::solve_report::SolveReport;
use crate::game::board::Positional;
use crate::game::{Kind, NamedGame, each_game, each_normal_play, only_for};
use crate::report::{Ending, Report};

/// What [`NamedGame::draw_marked`] adds to a position, and how it writes it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// A list of vertices, which are paired two by two.
    pub pairs: String,
    /// A list of vertices to shade.
    pub zone: String,
    /// Without one, the file's extension decides.
    pub format: Option<FigureFormat>,
}

/// A position of a positional game, perhaps under a swap rule, that is ready to be drawn.
pub(super) struct Drawing<'g> {
    pub(super) game: &'g Positional,
    pub(super) play: Play,
    pub(super) layout: Layout,
    /// Who has the stones of players 1 and 2.
    players: [String; 2],
}

impl Drawing<'_> {
    pub(super) fn picture(&self) -> BoardPicture<'_> {
        let players = self.players.each_ref().map(String::as_str);
        BoardPicture::new(&self.layout, &self.play).with_players(players).with_numbers()
    }

    fn vertices(&self, list: &str) -> Result<Vec<Vertex>, Error> {
        let find = |name: &str| {
            let unknown = || Error::invalid("vertex", name, "the board has none of this name");
            self.game.board().find_vertex(&unquoted(name)).ok_or_else(unknown)
        };
        split_names(list).map(find).collect()
    }
}

impl NamedGame {
    /// Writes a picture of the position after `moves` to `output`: as TikZ if that ends in `.tex` or
    /// `.tikz`, and otherwise as SVG.
    ///
    /// # Errors
    /// If a move is bad, the game is too large to draw, or the file cannot be written.
    pub fn draw(&self, moves: &str, output: &Path) -> Result<DrawReport, Error> {
        self.draw_marked(moves, &DrawOptions::default(), output)
    }

    /// The same, with pairs or a zone marked.
    ///
    /// # Errors
    /// The same, or if a marked vertex is unknown or has no partner.
    pub fn draw_marked(
        &self,
        moves: &str,
        options: &DrawOptions,
        output: &Path,
    ) -> Result<DrawReport, Error> {
        self.check_outputs(&[], &[output])?;
        let format = options.format.unwrap_or(FigureFormat::of(output));
        write_atomically(output, self.figure(moves, options)?.to_text(format).as_bytes())?;
        Ok(DrawReport { output: output.display().to_string() })
    }

    /// Finds the value of every move after `moves`, and draws the board to `path` with those marked.
    ///
    /// # Errors
    /// If a move is bad, the game is too large to draw, or the file cannot be written.
    pub fn solve_and_draw(
        &self,
        moves: &str,
        query: impl Into<Query>,
        path: &Path,
        limits: Limits,
    ) -> Result<SolveReport, Error> {
        // Better to learn of a failure before the search than after it.
        self.check_outputs(&[], &[path])?;
        let drawing = self.drawing(moves)?;
        let report = self.solver(limits).solve(moves, query.into().with_all_moves())?;
        let figure = match drawing {
            Some(drawing) => {
                let vertex = |name| {
                    drawing
                        .game
                        .parse_move(&drawing.play, name)
                        .ok()
                        .filter(|&vertex| vertex != Vertex::STOP)
                };
                let values = Vec::from_iter(
                    report.values().filter_map(|(name, value)| Some((vertex(name)?, value))),
                );
                let mover = each_game!(self, |game| game.status(&game.position(moves)?).mover());
                drawing.picture().with_values(mover.unwrap_or(Player::One), &values).draw()?
            }
            None => self.figure(moves, &DrawOptions::default())?,
        };
        figure.write(path)?;
        Ok(report)
    }

    /// `None` for a normal-play game.
    pub(super) fn drawing(&self, moves: &str) -> Result<Option<Drawing<'_>>, Error> {
        let (game, play, players) = match &self.kind {
            Kind::Positional(game) => {
                (&**game, game.position(moves)?, self.player_names().map(String::from))
            }
            Kind::Swapped(game, _) => {
                let state = game.position(moves)?;
                let holder = |role| {
                    let person = game.player_name(game.person(&state, role));
                    match game.inner(&state).player_name(role) {
                        "first" | "second" => person.to_owned(),
                        name => format!("{person}, as {name}"),
                    }
                };
                (game.inner(&state), state.inner().clone(), Player::BOTH.map(holder))
            }
            Kind::NormalPlay(_) => return Ok(None),
        };
        let layout = match &self.graph {
            Some(graph) if game.board().graph().is_none() => Layout::vertices_of(graph)?,
            _ => game.board().layout()?,
        };
        Ok(Some(Drawing { game, play, layout, players }))
    }

    pub(super) fn figure(&self, moves: &str, options: &DrawOptions) -> Result<Figure, Error> {
        if let Some(drawing) = self.drawing(moves)? {
            let (paired, zone) =
                (drawing.vertices(&options.pairs)?, drawing.vertices(&options.zone)?);
            let (pairs, []) = paired.as_chunks() else {
                return Err(Error::invalid(
                    "pairs",
                    &options.pairs,
                    "the last vertex has no partner",
                ));
            };
            if BTreeSet::from_iter(&paired).len() < paired.len() {
                return Err(Error::invalid("pairs", &options.pairs, "a vertex stands twice"));
            }
            let picture = drawing.picture().with_pairs(pairs);
            return if zone.is_empty() { picture } else { picture.with_zone("the zone", &zone) }
                .draw();
        }
        let (Kind::NormalPlay(any), "", "") = (&self.kind, &*options.pairs, &*options.zone) else {
            return Err(only_for("positional", "pairs or a zone"));
        };
        each_normal_play!(any, |game| {
            let state = game.position(moves)?;
            let title = ["Left to move", "Right to move"][Player::from(state.mover()).index()];
            let sketch = game.rules().sketch(state.position());
            positional_figures::sketch(&sketch.ok_or_else(|| only_for("graph", "draw"))?, title)
        })
    }
}

/// The answer of `positional draw`.
#[derive(Clone, Debug, Serialize)]
pub struct DrawReport {
    output: String,
}

impl Report for DrawReport {
    fn ending(&self) -> Ending {
        Ending::Answered
    }
}

impl fmt::Display for DrawReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote the picture {:?}.", self.output)
    }
}
