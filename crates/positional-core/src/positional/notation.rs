//! A positional game's moves as text.

use super::PositionalGame;
use crate::game::notation::fields;
use crate::game::swap::SWAP;
use crate::{Board, Error, Game, Notation, Play, Vertex};

const STOP: &str = "stop";
/// Its name on a board that has a vertex called `stop`.
const BRACKETED_STOP: &str = "(stop)";

pub(super) fn stop_name(board: &impl Board) -> String {
    if board.find_vertex(STOP).is_some() { BRACKETED_STOP } else { STOP }.to_owned()
}

impl<B: Board> Notation for PositionalGame<B> {
    fn move_name(&self, vertex: Vertex) -> String {
        if vertex == Vertex::STOP { stop_name(&self.board) } else { self.board.move_name(vertex) }
    }

    fn parse_move(&self, play: &Play, name: &str) -> Result<Vertex, Error> {
        self.board.parse_move(play, name).or_else(|error| match &*name.to_lowercase() {
            STOP | BRACKETED_STOP if play.extension.is_some() => Ok(Vertex::STOP),
            SWAP => Err(Error::illegal_move(name, "this game has no swap rule")),
            _ => Err(error),
        })
    }

    /// Where a turn has several moves, `a+b` is a whole offer or a whole turn.
    fn play_named(&self, play: &mut Play, name: &str) -> Result<(), Error> {
        match self.parse_move(play, name) {
            Err(_) if play.extension.is_some() && name.contains('+') => {
                let mut after = play.clone();
                self.play_group(&mut after, name).map(|()| *play = after)
            }
            choice => self.play(play, choice?),
        }
    }

    fn split_moves<'a>(&self, list: &'a str) -> Vec<&'a str> {
        let run_together = self.board.moves_run_together();
        let mut names = Vec::new();
        for field in fields(list) {
            if run_together && field.starts_with(|c: char| c.is_ascii_digit()) {
                names.extend(field.split_inclusive(|_| true));
            } else {
                names.push(field);
            }
        }
        names
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.board.picture(play)
    }

    fn marked_picture(&self, play: &Play, marked: &[Vertex]) -> Option<String> {
        self.board.marked_picture(play, marked)
    }
}
