//! A proof as a web page, on which the reader plays against its strategy.

use positional_core::Error;
use positional_solver::Playable;
use serde::Serialize;

use crate::board::Place;
use crate::{BoardPicture, Layout};

#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    proof: &'a Playable,
    places: &'a [Place],
    names: &'a [String],
}

/// One HTML file that needs no other, and no network. A positional game needs its `layout`; any other
/// is shown by its own text picture.
///
/// ```
/// use positional_core::{Game, Goal, Limits, PositionalGame, Rules, boards};
/// use positional_figures::{Layout, proof_page};
///
/// let game = PositionalGame::new(boards::mnk(4, 3, 3)?, Rules::strong());
/// let proof = positional_solver::Solver::new(&game, Limits::default()).playable(&game.start(), Goal::Outcome)?;
/// let page = proof_page("Three in a row", &proof, Some(&Layout::of(game.board())?))?;
/// assert!(page.starts_with("<!doctype html>"));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// If the game is positional, and the layout is missing or of another size.
pub fn proof_page(title: &str, proof: &Playable, layout: Option<&Layout>) -> Result<String, Error> {
    let layout = layout.filter(|_| proof.vertex_count().is_some());
    if layout.map(|layout| layout.places.len()) != proof.vertex_count() {
        return Err(Error::invalid(
            "layout",
            title,
            "it must have a place for each vertex of the game",
        ));
    }
    let players = proof.players().each_ref().map(String::as_str);
    let board = layout
        .map(|layout| BoardPicture::empty(layout).with_players(players).draw())
        .transpose()?;
    let (places, names) =
        layout.map_or((&[][..], &[][..]), |layout| (&layout.places, &layout.names));
    let data = serde_json::to_string(&Data { title, proof, places, names })
        .expect("JSON can hold a proof");
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        board = board.map(|figure| figure.to_string()).unwrap_or_default(),
        // No name can then end the element that holds it.
        data = data.replace('<', "\\u003c"),
        strategy = include_str!("strategy.js"),
        view = include_str!("view.js"),
    ))
}
