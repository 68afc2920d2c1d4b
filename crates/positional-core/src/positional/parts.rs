//! A positional game with the type of its board erased, for the solver.

use std::fmt;
use std::sync::Arc;

use super::PositionalGame;
use super::borrowed::Borrowed;
use super::inferred::Inferred;
use crate::board::counter::SetCounter;
use crate::board::network::Network;
use crate::file::GameFile;
use crate::positional::play::Clock;
use crate::restriction::{check_symmetries, is_colour_blind, listed_order, listed_symmetries};
use crate::{
    Board, Budget, Configuration, Error, Game, Hypergraph, Notation, Play, Player, Residual,
    Restriction, Rules, Turn, Vertex, VertexSet,
};

/// What needs the board's type.
#[expect(missing_docs, reason = "each method is the game's or the board's of that name")]
pub trait Erased: Sync {
    fn listed(&self, player: Player) -> Option<&Hypergraph>;
    fn sets_near(&self, _: Player, _: &Play, most_missing: usize, _: &Budget)
    -> Option<Hypergraph>;
    fn network(&self) -> Option<&dyn Network>;
    fn restriction_on(&self, player: Player) -> Option<&dyn Restriction>;
    fn turns_ahead(&self, play: &Play) -> Box<dyn Iterator<Item = Turn> + '_>;
    fn to_file(&self) -> Result<GameFile, Error>;
    fn counter(&self) -> Option<Arc<dyn SetCounter>>;
    fn picture(&self, play: &Play) -> Option<String>;
    fn borrowed<'a>(&'a self, play: &'a Play, budget: &'a Budget) -> PositionalGame<Borrowed<'a>>;
    fn inferred(&self, budget: &Budget) -> Result<Option<Inferred>, Error>;
    fn shortest_set(&self, player: Player, play: &Play) -> Option<Vec<Vertex>>;
    fn residual(&self, play: &Play, plies: usize, budget: &Budget) -> Option<Residual<Vertex>>;
    fn vertex_name(&self, vertex: Vertex) -> String;
    fn move_name(&self, vertex: Vertex) -> String;
    fn sets_within(&self, _: Player, available: &VertexSet, _: &Budget) -> Option<Hypergraph>;
    fn cuts(&self, player: Player) -> Option<Hypergraph>;
    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool;
    fn offer(&self, play: &Play) -> Result<Vec<Vertex>, Error>;
    /// The game under its restriction, or else under the order in which no vertex waits.
    fn as_restricted<'a>(&'a self, play: &'a Play) -> Restricted<'a>;
}

impl<B: Board> Erased for PositionalGame<B> {
    fn listed(&self, player: Player) -> Option<&Hypergraph> {
        self.board.listed(player)
    }

    fn sets_near(
        &self,
        player: Player,
        play: &Play,
        most_missing: usize,
        budget: &Budget,
    ) -> Option<Hypergraph> {
        let mut available = play.owned(player).clone();
        play.free().for_each(|vertex| available.insert(vertex));
        self.board.sets_near(player, play.owned(player), &available, most_missing, budget)
    }

    fn counter(&self) -> Option<Arc<dyn SetCounter>> {
        self.board.counter()
    }

    fn picture(&self, play: &Play) -> Option<String> {
        self.board.picture(play)
    }

    fn borrowed<'a>(&'a self, play: &'a Play, budget: &'a Budget) -> PositionalGame<Borrowed<'a>> {
        let keeps_weights = self.rules.convention().is_scoring();
        self.on_board(Borrowed {
            game: self,
            play,
            budget,
            keeps_weights,
            sets: Default::default(),
        })
    }

    fn network(&self) -> Option<&dyn Network> {
        self.board.network()
    }

    fn restriction_on(&self, player: Player) -> Option<&dyn Restriction> {
        PositionalGame::restriction_on(self, player)
    }

    fn turns_ahead(&self, play: &Play) -> Box<dyn Iterator<Item = Turn> + '_> {
        Box::new(PositionalGame::turns_ahead(self, play))
    }

    fn to_file(&self) -> Result<GameFile, Error> {
        GameFile::from_game(self)
    }

    fn inferred(&self, budget: &Budget) -> Result<Option<Inferred>, Error> {
        PositionalGame::inferred(self, budget)
    }

    fn shortest_set(&self, player: Player, play: &Play) -> Option<Vec<Vertex>> {
        self.board.shortest_set(player, play)
    }

    fn residual(&self, play: &Play, plies: usize, budget: &Budget) -> Option<Residual<Vertex>> {
        Residual::of(self, play, plies, budget)
    }

    fn vertex_name(&self, vertex: Vertex) -> String {
        self.board.vertex_name(vertex)
    }

    fn move_name(&self, vertex: Vertex) -> String {
        Notation::move_name(self, vertex)
    }

    fn sets_within(
        &self,
        player: Player,
        available: &VertexSet,
        budget: &Budget,
    ) -> Option<Hypergraph> {
        self.board.sets_within(player, available, budget)
    }

    fn cuts(&self, player: Player) -> Option<Hypergraph> {
        self.board.cuts(player)
    }

    fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        self.board.holds_set(player, owned)
    }

    fn offer(&self, play: &Play) -> Result<Vec<Vertex>, Error> {
        let mut offer = Vec::new();
        PositionalGame::offer(self, play, &mut offer)?;
        Ok(offer)
    }

    fn as_restricted<'a>(&'a self, play: &'a Play) -> Restricted<'a> {
        let restriction = self.restriction.as_deref().unwrap_or(&EmptyOrder);
        Restricted {
            game: self,
            rules: &self.rules,
            configuration: &self.configuration,
            restriction,
            play,
        }
    }
}

struct EmptyOrder;

impl Restriction for EmptyOrder {
    fn available(&self, play: &Play, out: &mut Vec<Vertex>) {
        out.extend(play.free());
    }

    fn ignores_colours(&self) -> bool {
        true
    }

    fn partial_order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        Some(Vec::new())
    }
}

/// A play of a [`PositionalGame`] that has a restriction.
#[derive(Clone, Copy)]
pub struct Restricted<'a> {
    game: &'a dyn Erased,
    /// The rules.
    pub rules: &'a Rules,
    /// The initial configuration.
    pub configuration: &'a Configuration,
    /// All the game's restrictions together.
    pub restriction: &'a dyn Restriction,
    /// The play.
    pub play: &'a Play,
}

/// What [`Game::positional_parts`](crate::Game::positional_parts) gives.
pub struct Parts<'a, M> {
    /// The game.
    pub game: &'a dyn Erased,
    /// The play.
    pub play: &'a Play,
    /// The rules.
    pub rules: &'a Rules,
    /// The game, if it has a restriction.
    pub restricted: Option<Restricted<'a>>,
    /// The move that claims a vertex.
    pub move_of: fn(Vertex) -> M,
    /// The vertex that a move claims.
    pub vertex_of: fn(M) -> Vertex,
}

impl<M> Parts<'_, M> {
    /// [`Board::shortest_set`], for a player who wins by a set.
    pub fn shortest_set(&self, player: Player) -> Option<Vec<Vertex>> {
        let wins_by_it = self.rules.convention().winner_on_set(player) == Some(player);
        wins_by_it.then(|| self.game.shortest_set(player, self.play))?
    }

    /// [`Game::residual`](crate::Game::residual), if the game ended after `plies` more claims.
    pub fn residual(&self, plies: usize, budget: &Budget) -> Option<Residual<Vertex>> {
        self.game.residual(self.play, plies, budget)
    }
}

/// `moves`, which led to `state`, for a message. In a positional game they go by their names.
pub fn describe_moves<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> String {
    let Some(Parts { game, play, .. }) = game.positional_parts(state) else {
        return format!("{moves:?}");
    };
    let names = Vec::from_iter(play.moves().map(|vertex| game.move_name(vertex)));
    format!("{:?}", &names[names.len().saturating_sub(moves.len())..])
}

impl<M> fmt::Debug for Parts<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("play", self.play).finish_non_exhaustive()
    }
}

impl<'a> Restricted<'a> {
    /// The names of `vertices`, for a message.
    #[cfg(feature = "proptest")]
    pub(crate) fn shown(&self, vertices: impl IntoIterator<Item = Vertex>) -> String {
        let names = vertices
            .into_iter()
            .map(|vertex| crate::quoted(&self.game.vertex_name(vertex)).into_owned());
        format!("[{}]", Vec::from_iter(names).join(" "))
    }

    pub(super) fn of<B: Board>(game: &'a PositionalGame<B>, play: &'a Play) -> Option<Self> {
        game.restriction.is_some().then(|| game.as_restricted(play))
    }

    /// [`Board::sets_within`] the vertices that are free or `player`'s.
    pub fn sets(&self, player: Player, budget: &Budget) -> Option<Hypergraph> {
        let mut available = self.play.owned(player).clone();
        self.play.free().for_each(|vertex| available.insert(vertex));
        self.game.sets_within(player, &available, budget)
    }

    /// [`Board::cuts`].
    pub fn cuts(&self, player: Player) -> Option<Hypergraph> {
        self.game.cuts(player)
    }

    /// [`Board::holds_set`].
    pub fn holds_set(&self, player: Player, owned: &VertexSet) -> bool {
        self.game.holds_set(player, owned)
    }

    /// What the mover of any play of this game may claim, by the checked rules.
    ///
    /// # Errors
    /// If the restriction is faulty.
    pub fn checked_offer(&self, play: &Play) -> Result<Vec<Vertex>, Error> {
        self.game.offer(play)
    }

    /// The restriction's partial order, if it is one and binds both players.
    pub fn order(&self) -> Option<Vec<(Vertex, Vertex)>> {
        listed_order(self.restriction, self.play.vertex_count())
    }

    /// Whether the restriction declares that it ignores colours, and nothing against that.
    pub fn is_colour_blind(&self) -> bool {
        is_colour_blind(self.restriction)
    }

    /// Whether the restriction declares any symmetry.
    pub fn has_symmetries(&self) -> bool {
        !listed_symmetries(self.restriction, self.play.vertex_count()).is_empty()
    }

    /// Refuses a restriction that does not fit the board.
    ///
    /// # Errors
    /// If it or one of its symmetries has the wrong size, or a symmetry is no permutation.
    pub fn check(&self) -> Result<(), Error> {
        self.restriction.check_size(self.play.vertex_count())?;
        self.symmetries().map(drop)
    }

    /// The restriction's declared symmetries.
    ///
    /// # Errors
    /// If one is no permutation of the board.
    pub fn symmetries(&self) -> Result<Vec<Vec<Vertex>>, Error> {
        let symmetries = listed_symmetries(self.restriction, self.play.vertex_count());
        check_symmetries(&symmetries, self.play.vertex_count())?;
        Ok(symmetries)
    }
}

impl fmt::Debug for Restricted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Restricted").field("play", self.play).finish_non_exhaustive()
    }
}

/// A place in the schedule at which a claim is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Due {
    clock: Clock,
    mover: Player,
}

impl Due {
    /// Where an unfinished play stands.
    pub fn in_play(play: &Play) -> Self {
        Due { clock: play.clock, mover: play.mover }
    }

    /// Whose claim it is.
    pub fn mover(self) -> Player {
        self.mover
    }

    /// The earliest place from which the same turns follow.
    pub fn earliest(self, rules: &Rules) -> Self {
        Due { clock: Clock { turn: rules.phase(self.clock.turn), ..self.clock }, ..self }
    }

    /// The place after the claim, unless the schedule ends.
    pub fn after_claim(self, rules: &Rules) -> Option<Self> {
        let turn = rules.turn(self.clock.turn)?;
        let claims_made = if turn.is_endless() { 0 } else { self.clock.claims_made + 1 };
        if claims_made < turn.claims() {
            return Some(Due { clock: Clock { claims_made, ..self.clock }, ..self });
        }
        self.next_turn(rules)
    }

    /// The start of the next turn, unless the schedule ends.
    pub fn next_turn(self, rules: &Rules) -> Option<Self> {
        let clock = Clock { turn: self.clock.turn + 1, claims_made: 0 };
        Some(Due { clock, mover: rules.turn(clock.turn)?.player() })
    }
}

/// A play that an engine moves along with no referee, to show it to a restriction.
#[derive(Clone, Debug)]
pub struct UncheckedPlay(Play);

impl UncheckedPlay {
    /// Starts from an unfinished play under a classical convention.
    pub fn new(play: &Play) -> Self {
        UncheckedPlay(play.clone())
    }

    /// Gives the free `vertex` to the player whose claim is `due`.
    #[inline]
    pub fn claim(&mut self, due: Due, vertex: Vertex) {
        self.at(due);
        self.0.push(vertex);
    }

    /// Takes back the last claim.
    #[inline]
    pub fn undo(&mut self) {
        self.0.pop();
    }

    /// The play, with the claim that is `due` to come next.
    #[inline]
    pub fn at(&mut self, due: Due) -> &Play {
        self.0.clock = due.clock;
        self.0.mover = due.mover;
        &self.0
    }
}
