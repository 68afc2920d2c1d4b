//! What the theorems ask of a game. Each refusal names the hypothesis that fails.

use positional_core::{
    Board, Convention, Error, Game, Hypergraph, Play, Player, PositionalGame, Rules, Vertex,
};

/// Refuses a play that was made on a board of another size.
pub(crate) fn fits(vertex_count: usize, play: &Play) -> Result<(), Error> {
    if play.vertex_count() == vertex_count {
        return Ok(());
    }
    let reason = format!("the board has {vertex_count} vertices");
    Err(Error::invalid("play", format!("on {} vertices", play.vertex_count()), reason))
}

/// Refuses a game in which player 1 does not want to complete sets.
pub(crate) fn making<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<(), Error> {
    match game.rules().convention() {
        Convention::MakerBreaker
        | Convention::Strong
        | Convention::Scoring
        | Convention::ScoringStrong => fits(game.board().vertex_count(), play),
        other => Err(Error::invalid(
            "convention",
            format!("{other:?}"),
            "this needs a Maker–Breaker, strong or scoring game",
        )),
    }
}

pub(crate) fn unlisted() -> Error {
    Error::invalid("board", "unlisted", "this needs the winning sets to be listed")
}

/// Player 1's sets.
pub(crate) fn listed<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Hypergraph, Error> {
    let sets = game.board().listed(Player::MAKER).ok_or_else(unlisted)?;
    fits(sets.vertex_count(), play)?;
    Ok(sets.clone())
}

/// The bias of a game in which player 1 wants to complete sets.
pub(crate) fn bias<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<(u32, u32), Error> {
    making(game, play)?;
    plain_bias(game.rules())
}

pub(crate) fn plain_bias(rules: &Rules) -> Result<(u32, u32), Error> {
    rules.plain_bias().ok_or_else(|| {
        let reason = "λ comes from a bias (m, b), so the turns must alternate at one";
        Error::invalid("schedule", "irregular", reason)
    })
}

/// The name of what keeps `player` from some free vertex, now or later.
fn binding<B: Board>(game: &PositionalGame<B>, play: &Play, player: Player) -> Option<String> {
    let opens = game.first_moves_in(play).is_some() && play.mover() == player;
    let restriction = game.restriction_on(player).map(|restriction| restriction.name());
    restriction.or_else(|| opens.then(|| "the allowed first moves".to_owned()))
}

pub(crate) fn unrestricted<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    player: Player,
) -> Result<(), Error> {
    let Some(name) = binding(game, play, player) else { return Ok(()) };
    let who = if game.rules().convention() == Convention::MakerBreaker {
        ["Maker", "Breaker"][player.index()]
    } else {
        game.player_name(player)
    };
    let reason = format!("it binds {who}, and the proof needs {who} able to claim any free vertex");
    Err(Error::invalid("restriction", name, reason))
}

/// The bias of a game of offers or of avoidance, which must be plain and bind nobody.
pub(crate) fn free_bias<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<(u32, u32), Error> {
    fits(game.board().vertex_count(), play)?;
    Player::BOTH.into_iter().try_for_each(|player| unrestricted(game, play, player))?;
    let rules = game.rules();
    let bias = rules.plain_bias().filter(|_| rules.extra_claims() == 0);
    bias.ok_or_else(|| {
        Error::invalid("rules", rules, "this potential needs a plain bias, with no boost")
    })
}

/// Refuses a turn limit, for a criterion that needs the board to fill.
pub(crate) fn unlimited<B: Board>(game: &PositionalGame<B>) -> Result<(), Error> {
    let reason = "this criterion needs play to go on until the board is full";
    game.rules()
        .turn_limit()
        .map_or(Ok(()), |turns| Err(Error::invalid("turn limit", turns, reason)))
}

/// The legal moves in increasing order, or `None` if the mover may claim any free vertex.
pub(crate) fn offer<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<Option<Vec<Vertex>>, Error> {
    fits(game.board().vertex_count(), play)?;
    let is_bound =
        game.restriction_on(play.mover()).is_some() || game.first_moves_in(play).is_some();
    (is_bound || play.is_over()).then(|| game.legal_moves(play)).transpose()
}

pub(crate) fn no_move() -> Error {
    Error::Contract("there is no legal move to choose".to_owned())
}
