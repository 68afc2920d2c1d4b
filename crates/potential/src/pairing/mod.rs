//! Pairing strategies for Breaker.

mod bounds;
mod matching;
mod propagate;
mod search;

use positional_core::{
    Board, Budget, Error, Hypergraph, Limits, Play, Player, PositionalGame, Vertex,
};

use crate::family::{free_in, is_live};
use crate::hypotheses::{listed, making, unrestricted};
use crate::{Answer, Reply};

type Pair = [Vertex; 2];

/// Disjoint pairs of free vertices, such that each live set contains a pair. One pair may serve
/// many sets.
///
/// Breaker wins by answering Maker's claim in a pair with the other vertex, provided that Maker
/// claims one vertex a turn and no restriction binds Breaker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    pairs: Vec<Pair>,
}

impl Pairing {
    /// Checks a pairing of your own, in about the total size of the sets.
    ///
    /// ```
    /// use positional_core::{Game, Hypergraph, PositionalGame, Rules};
    /// use positional_potential::Pairing;
    ///
    /// let game = PositionalGame::new(Hypergraph::new(4, [[0, 1, 2], [0, 1, 3]])?, Rules::maker_breaker());
    /// assert!(Pairing::new(&game, &game.start(), [[0, 1]]).is_ok());
    /// assert!(Pairing::new(&game, &game.start(), [[0, 2]]).is_err());
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game breaks the hypotheses of [`find_pairing`], a vertex is not free or appears twice,
    /// or a live set contains no pair.
    pub fn new<B: Board>(
        game: &PositionalGame<B>,
        play: &Play,
        pairs: impl IntoIterator<Item = [impl Into<Vertex>; 2]>,
    ) -> Result<Self, Error> {
        let sets = pairable(game, play)?;
        let mut pairs: Vec<Pair> = pairs.into_iter().map(|pair| pair.map(Into::into)).collect();
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        let mut partners = vec![None; sets.vertex_count()];
        for (vertex, partner) in pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)])
        {
            if !play.is_free(vertex) {
                let name = Board::vertex_name(&sets, vertex);
                return Err(Error::invalid("vertex", name, "a pair must hold free vertices"));
            }
            if partners[vertex.index()].replace(partner).is_some() {
                let name = game.board().vertex_name(vertex);
                return Err(Error::RepeatedVertex { name, place: "the pairing".to_owned() });
            }
        }
        let is_blocked = |set: &[Vertex]| {
            set.iter().filter_map(|v| partners[v.index()]).any(|v| set.binary_search(&v).is_ok())
        };
        match sets.sets().position(|set| is_live(set, play) && !is_blocked(set)) {
            Some(index) => {
                let set = format!("winning set {}", index + 1);
                Err(Error::invalid("pairing", set, "this set is live and contains no pair"))
            }
            None => Ok(Pairing { pairs }),
        }
    }

    /// The pairs in increasing order, each with its lower vertex first.
    pub fn pairs(&self) -> &[[Vertex; 2]] {
        &self.pairs
    }

    /// Breaker's winning strategy from the play that the pairing was made for.
    pub fn strategy(&self) -> Reply {
        Reply::unchecked(self.pairs.iter().map(|pair| pair.to_vec()).collect(), Answer::Once)
    }
}

/// Finds a [`Pairing`] for the live sets of `play`, or proves that there is none.
///
/// `None` does not mean that Maker wins, and it makes no use of a claim that Breaker has in hand.
/// If no two live sets share two free vertices, one bipartite matching decides. Otherwise the search
/// may take exponential time. It runs on one thread, and its answer repeats.
///
/// ```
/// use positional_core::{Game, Limits, PositionalGame, Rules, boards};
/// use positional_potential::find_pairing;
///
/// for (side, has_pairing) in [(4, false), (5, true)] {
///     let game = PositionalGame::new(boards::tic_tac_toe(side, 2)?, Rules::maker_breaker());
///     let pairing = find_pairing(&game, &game.start(), Limits::seconds(10))?;
///     assert_eq!(pairing.is_some(), has_pairing);
/// }
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stopped`] at a limit. It refuses a game unless it is Maker–Breaker, strong or scoring, with player 1 as Maker and listed sets,
/// Maker claims one vertex a turn from `play` on, and no restriction binds Breaker.
pub fn find_pairing<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
    limits: Limits,
) -> Result<Option<Pairing>, Error> {
    let sets = pairable(game, play)?;
    let budget = Budget::start(&limits);
    search::check_memory(&sets, 0, &budget)?;
    let live = sets.sets().filter(|set| is_live(set, play));
    let open = sets.with_sets(live.map(|set| free_in(set, play)))?;
    search::pairs_for(&open, &budget)?.map(|pairs| Pairing::new(game, play, pairs)).transpose()
}

/// Maker's sets, if a pairing of them would win for Breaker.
fn pairable<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Hypergraph, Error> {
    making(game, play)?;
    let sets = listed(game, play)?;
    unrestricted(game, play, Player::BREAKER)?;
    // Breaker is never stuck, and no two of Maker's turns may meet, so the game ends within these.
    let horizon = 2 * play.free_count() + 2;
    let mut in_a_row = 0u32;
    for turn in game.turns_ahead(play).take(horizon) {
        let is_makers = turn.player() == Player::MAKER;
        in_a_row = if is_makers { in_a_row.saturating_add(turn.claims()) } else { 0 };
        if in_a_row > 1 {
            let reason = "a pairing wins only if Maker claims one vertex a turn, with no boost";
            return Err(Error::invalid("bias", format!("{in_a_row} claims in a row"), reason));
        }
    }
    Ok(sets)
}
