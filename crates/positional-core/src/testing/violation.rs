//! A fault of a game's, as a person can read it and run it again.

use std::fmt;

use crate::internal::Parts;
use crate::{Game, Play, Player, Vertex, quoted};

/// A way in which a game breaks the contract of [`Game`]. It gives the moves by their names, the board after
/// them, and the Rust that gets there. `Debug` shows the same text as `Display`, so that `unwrap` prints it.
#[derive(Clone, thiserror::Error)]
#[error("{summary}\n{scene}To see it again:\n    {}", .code.join("\n    "))]
pub struct Violation {
    pub(super) summary: String,
    pub(super) scene: String,
    pub(super) code: Vec<String>,
}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A violation, while its moves may still be shortened.
pub(super) struct Failure<M> {
    pub(super) path: Vec<M>,
    /// The play that it is at odds with.
    pub(super) other: Option<Vec<M>>,
    pub(super) problem: String,
}

impl<M: Copy + fmt::Debug> Failure<M> {
    pub(super) fn told<G: Game<Move = M>>(self, game: &G) -> Violation {
        let is_positional = game.positional_parts(&game.start()).is_some();
        let line = |(name, path): (&str, &Vec<M>)| match is_positional {
            true => format!("let {name} = game.position({:?})?;", names(game, path).join(" ")),
            false => format!("let {name} = game.after({path:?})?;"),
        };
        let paths = [("here", &self.path)]
            .into_iter()
            .chain(self.other.as_ref().map(|other| ("there", other)));
        let end = game.after(self.path.iter().copied()).ok();
        let scene =
            end.as_ref().and_then(|end| game.positional_parts(end)).map(|parts| scene(&parts));
        Violation {
            summary: format!("after the moves {}: {}", shown(game, &self.path), self.problem),
            scene: scene.unwrap_or_default(),
            code: paths.map(line).collect(),
        }
    }
}

fn scene<M>(Parts { game, play, rules, .. }: &Parts<'_, M>) -> String {
    let owned = |player: Player| {
        let names = Vec::from_iter(
            play.owned(player).iter().map(|vertex| quoted(&game.vertex_name(vertex)).into_owned()),
        );
        format!("{} owns [{}]\n", rules.player_name(player), names.join(" "))
    };
    let picture = |play: &Play| Some(game.picture(play)?.trim_end().to_owned() + "\n");
    picture(play).unwrap_or_else(|| Player::BOTH.map(owned).concat())
}

fn names<G: Game>(game: &G, moves: &[G::Move]) -> Vec<String> {
    let start = game.start();
    let parts = game.positional_parts(&start);
    let name = |&choice: &G::Move| match parts
        .as_ref()
        .map(|parts| (parts.game, (parts.vertex_of)(choice)))
    {
        Some((game, Vertex::STOP)) => game.move_name(Vertex::STOP),
        Some((game, vertex)) => quoted(&game.vertex_name(vertex)).into_owned(),
        None => format!("{choice:?}"),
    };
    moves.iter().map(name).collect()
}

/// In a positional game, moves go by the names of their vertices.
pub(super) fn shown<G: Game>(game: &G, moves: &[G::Move]) -> String {
    format!("[{}]", names(game, moves).join(" "))
}

pub(super) fn named<G: Game>(game: &G, choice: G::Move) -> String {
    names(game, &[choice]).concat()
}
