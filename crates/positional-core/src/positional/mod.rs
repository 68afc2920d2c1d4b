//! The game that a board, rules and a restriction make.

pub(crate) mod borrowed;
pub(crate) mod configuration;
mod extended;
pub(crate) mod inferred;
mod notation;
pub(crate) mod parts;
pub(crate) mod play;
mod reductions;
mod referee;
pub(crate) mod residual;

use std::fmt;
use std::sync::Arc;

use crate::board::random::Odds;
use crate::game::engine::Visit;
use crate::restriction::declarations;
use crate::{
    Board, Budget, Configuration, Convention, Dependence, Error, Game, Goal, Hypergraph, KeyBuf,
    Outcome, Play, Player, Residual, Restriction, Rules, Status, Turn, Verdict, Vertex,
};

use parts::{Parts, Restricted};

/// Ranking a move passes over the sets through its vertex, which pays only up to this many.
const MOST_SETS_TO_ORDER_BY: usize = 1 << 10;

/// A positional game (X, F, A) with its rules and its initial configuration.
///
/// Its state is a [`Play`], and a move claims one [`Vertex`]. If both players own a set from the
/// start, as with an empty winning set, the starter counts as having owned one first.
///
/// ```
/// use positional_core::{Game, Hypergraph, Play, PositionalGame, Rules, Vertex};
///
/// let board = Hypergraph::new(4, [[0, 1], [1, 2], [2, 3]])?;
/// let game = PositionalGame::new(board, Rules::maker_breaker().bias(2, 1)?)
///     .restrict(|play: &Play| play.free().filter(|&v| Some(v) > play.last()).collect::<Vec<_>>());
/// let play = game.after([Vertex::new(1)])?;
/// assert_eq!(game.legal_moves(&play)?, [2, 3].map(Vertex::new));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct PositionalGame<B = Hypergraph> {
    board: B,
    rules: Rules,
    configuration: Configuration,
    restriction: Option<Arc<dyn Restriction>>,
    /// Whether a restriction was added, which the board's theorems and engine know nothing of.
    has_added_restriction: bool,
    /// Sorted.
    first_moves: Option<Vec<Vertex>>,
}

impl<B: Board> PositionalGame<B> {
    /// The game on an empty `board`.
    pub fn new(board: B, rules: Rules) -> Self {
        let (restriction, configuration) = (board.restriction(), Configuration::new());
        PositionalGame {
            board,
            rules,
            configuration,
            restriction,
            has_added_restriction: false,
            first_moves: None,
        }
    }

    /// Adds a restriction. A move must pass every restriction that binds the mover.
    pub fn restrict(mut self, restriction: impl Restriction + 'static) -> Self {
        self.restriction = Some(match self.restriction {
            Some(earlier) => Arc::new(earlier.and(restriction)),
            None => Arc::new(restriction),
        });
        self.has_added_restriction = true;
        self
    }

    /// The same game under other rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        PositionalGame { rules, ..self }
    }

    /// The same game on `board`, which must be this one's under another type.
    #[doc(hidden)]
    pub fn on_board<C>(&self, board: C) -> PositionalGame<C> {
        PositionalGame {
            board,
            rules: self.rules.clone(),
            configuration: self.configuration.clone(),
            restriction: self.restriction.clone(),
            has_added_restriction: self.has_added_restriction,
            first_moves: self.first_moves.clone(),
        }
    }

    /// The same moves with no winning set, so that every play runs as far as the rules let it.
    ///
    /// # Errors
    /// If the board has more than [`Hypergraph::MAX_VERTICES`] vertices.
    #[doc(hidden)]
    pub fn without_sets(&self) -> Result<PositionalGame, Error> {
        let board = Hypergraph::new(self.board.vertex_count(), Vec::<[usize; 0]>::new())?;
        Ok(PositionalGame {
            has_added_restriction: self.restriction.is_some(),
            ..self.on_board(board)
        })
    }

    /// The same game from another initial configuration.
    ///
    /// # Errors
    /// If a vertex is off the board, or is given two different fates.
    pub fn with_configuration(self, configuration: Configuration) -> Result<Self, Error> {
        let place = "the initial configuration";
        let mut owners =
            vec![None; if configuration.is_empty() { 0 } else { self.board.vertex_count() }];
        for (vertex, owner) in configuration.taken() {
            if vertex.index() >= self.board.vertex_count() {
                return Err(Error::unknown_vertex(vertex.index(), place));
            }
            if owners[vertex.index()].replace(owner).is_some_and(|earlier| earlier != owner) {
                let name = self.board.vertex_name(vertex);
                return Err(Error::RepeatedVertex { name, place: place.to_owned() });
            }
        }
        Ok(PositionalGame { configuration, ..self })
    }

    /// The same game on a random board: each vertex draws its fate from `words`, as in
    /// [`Odds::configuration`], and one that the initial configuration takes stays as it is.
    pub fn dealt(self, odds: Odds, words: &mut (impl rand::Rng + ?Sized)) -> Self {
        let (count, fixed) = (self.board.vertex_count(), self.configuration);
        let mut configuration = odds.configuration(count, words);
        if !fixed.is_empty() {
            let (start, drawn) = (Play::new(count, &fixed), configuration);
            let fresh = drawn.taken().filter(|&(vertex, _)| start.is_free(vertex));
            configuration = fresh.fold(fixed, |all, (vertex, owner)| match owner {
                Some(owner) => all.give(owner, [vertex]),
                None => all.remove([vertex]),
            });
        }
        PositionalGame { configuration, ..self }
    }

    /// Allows only `vertices` as the game's first claim. Unlike a restriction this leaves all later
    /// positions to the solver's tuned paths.
    ///
    /// # Errors
    /// If a vertex is off the board.
    pub fn with_first_moves(
        self,
        vertices: impl IntoIterator<Item: Into<Vertex>>,
    ) -> Result<Self, Error> {
        let mut allowed: Vec<Vertex> = vertices.into_iter().map(Into::into).collect();
        allowed.sort_unstable();
        allowed.dedup();
        match allowed.last().filter(|last| last.index() >= self.board.vertex_count()) {
            Some(last) => Err(Error::unknown_vertex(last.index(), "the first moves")),
            None => Ok(PositionalGame { first_moves: Some(allowed), ..self }),
        }
    }

    /// What [`PositionalGame::with_first_moves`] allows, in increasing order, if it binds the next
    /// claim of `play`.
    #[inline]
    pub fn first_moves_in(&self, play: &Play) -> Option<&[Vertex]> {
        self.first_moves.as_deref().filter(|_| play.ply() == 0)
    }

    /// The turns that the schedule still holds, beginning with what is left of the current one. It
    /// may have no end, and it takes no account of the free vertices or of stuck players.
    pub fn turns_ahead(&self, play: &Play) -> impl Iterator<Item = Turn> + Clone + use<'_, B> {
        let (clock, is_over) = (play.clock, play.is_over());
        (clock.turn..).map_while(move |index| {
            let mut turn = self.rules.turn(index).filter(|_| !is_over)?;
            turn.claims -= if index == clock.turn { clock.claims_made } else { 0 };
            Some(turn)
        })
    }

    /// The board.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The initial configuration.
    pub fn configuration(&self) -> &Configuration {
        &self.configuration
    }

    /// The restriction that binds `player`, if any does. It includes the board's own.
    #[inline]
    pub fn restriction_on(&self, player: Player) -> Option<&dyn Restriction> {
        self.restriction.as_deref().filter(|restriction| restriction.binds(player))
    }

    /// Whether the moves from `play` on are those that the board's theorems and engine expect.
    fn is_the_boards_own(&self, play: &Play) -> bool {
        !self.has_added_restriction && self.first_moves_in(play).is_none()
    }

    /// Appends all of the state but the position. Of the offered vertices, it only counts those that do
    /// not `matter`.
    #[inline]
    fn write_state(&self, play: &Play, key: &mut KeyBuf, matters: impl Fn(Vertex) -> bool) {
        let folded = |number: i32| u64::from(number.unsigned_abs()) * 2 - u64::from(number < 0);
        key.push(play.payoff.map_or(0, |payoff| 1 + folded(payoff)));
        if play.is_over() {
            return;
        }
        let has_offers = self.rules.convention().has_offers();
        key.push(if has_offers {
            self.rules.turn_limit().map_or(0, |_| play.clock.turn)
        } else {
            self.rules.phase(play.clock.turn)
        });
        key.push(play.clock.claims_made.into());
        if play.extension.is_some() {
            key.push(2 * folded(play.score()) + play.mover.index() as u64);
            key.push(play.offer().len() as u64);
            play.offer()
                .iter()
                .filter(|&&vertex| matters(vertex))
                .for_each(|vertex| key.push(1 + vertex.index() as u64));
            key.push(0);
        }
    }

    fn name_of(&self, choice: Vertex) -> String {
        if choice == Vertex::STOP {
            notation::stop_name(&self.board)
        } else {
            self.board.vertex_name(choice)
        }
    }

    /// How near `vertex` brings `player` to a set: each open set through it counts 4^-missing.
    fn pull(&self, play: &Play, player: Player, vertex: Vertex) -> i64 {
        let counts = self.rules.convention().counts_sets_of(player) && vertex != Vertex::STOP;
        let Some(sets) = self.board.listed(player).filter(|_| counts) else { return 0 };
        let through = sets.sets_through(vertex);
        if through.len() > MOST_SETS_TO_ORDER_BY {
            return 0;
        }
        let weight = |set: usize| {
            let mut missing = 0;
            for &member in sets.set(set) {
                if play.is_free(member) {
                    missing += 1;
                } else if !play.owned(player).contains(member) {
                    return 0;
                }
            }
            // A set that lacks one vertex outweighs all the others.
            if missing == 1 { 1 << 34 } else { 1 << (28 - 2 * missing.min(14)) }
        };
        through.map(weight).sum()
    }
}

impl<B: Board> Game for PositionalGame<B> {
    type State = Play;
    type Move = Vertex;

    fn start(&self) -> Play {
        let mut play = Play::new(self.board.vertex_count(), &self.configuration);
        self.open(&mut play);
        play
    }

    #[inline]
    fn status(&self, play: &Play) -> Status {
        play.status()
    }

    fn moves(&self, play: &Play, out: &mut Vec<Vertex>) -> Result<(), Error> {
        match play.extension {
            _ if play.is_over() => Ok(()),
            Some(_) => self.extended_moves(play, out),
            None => self.offer(play, out),
        }
    }

    fn play(&self, play: &mut Play, vertex: Vertex) -> Result<(), Error> {
        if play.extension.is_some() {
            return self.play_extended(play, vertex);
        }
        if let Some(reason) = self.refusal(play, vertex)? {
            return Err(Error::illegal_move(self.name_of(vertex), reason));
        }
        self.claim(play, vertex);
        Ok(())
    }

    fn can_undo(&self) -> bool {
        true
    }

    fn undo(&self, play: &mut Play) -> Option<Vertex> {
        if play.extension.is_some() { self.undo_extended(play) } else { play.pop() }
    }

    fn key(&self, play: &Play, key: &mut KeyBuf) -> bool {
        let dependence = self.restriction.as_ref().map_or(Dependence::Position, |r| r.dependence());
        if dependence == Dependence::History {
            return false;
        }
        play.write_position(key);
        self.write_state(play, key, |_| true);
        if let (Dependence::Memory, Some(restriction), false) =
            (dependence, &self.restriction, play.is_over())
        {
            restriction.memory(play, key);
        }
        true
    }

    fn reduced_key(&self, play: &Play, key: &mut KeyBuf) -> bool {
        if self.restriction.is_none() {
            if self.write_reduced_key(play, key).is_some() {
                return true;
            }
            key.push_bits(0, 1);
        }
        self.key(play, key)
    }

    fn drop_equivalent(&self, play: &Play, depth: usize, moves: &mut Vec<Vertex>) {
        if self.is_reducible(play) {
            self.keep_distinct(play, depth, moves);
        }
    }

    fn payoff_bounds(&self, play: &Play) -> Option<[i32; 2]> {
        let mut bounds = self.rules.convention().is_scoring().then_some([play.score(); 2])?;
        for (player, worth, sets) in self.scored_sets().filter(|_| !play.is_over()) {
            let is_open =
                |&vertex: &Vertex| play.is_free(vertex) || play.owned(player).contains(vertex);
            let is_unfinished = |set: &[Vertex]| {
                set.iter().all(is_open) && set.iter().any(|&vertex| play.is_free(vertex))
            };
            let unfinished = sets.sets().enumerate().filter(|(_, set)| is_unfinished(set));
            bounds[usize::from(worth > 0)] +=
                worth * unfinished.map(|(set, _)| sets.points(set)).sum::<i32>();
        }
        Some(bounds)
    }

    fn assumptions(&self) -> Vec<String> {
        let Some(restriction) = self.restriction.as_deref() else { return Vec::new() };
        declarations(restriction, self.board.vertex_count())
    }

    fn moves_left(&self, play: &Play) -> Option<usize> {
        let convention = self.rules.convention();
        Some(match convention {
            // A round has at most a choice and a stop beside the vertices that it offers.
            _ if convention.has_offers() => (3 * play.free_count())
                .saturating_sub(play.offer().len() + usize::from(play.mover() == Player::CLIENT)),
            Convention::AvoiderEnforcerMonotone => {
                2 * play.free_count() + usize::from(self.may_stop(play))
            }
            _ => play.free_count(),
        })
    }

    fn priority(&self, play: &Play, vertex: Vertex) -> i64 {
        let own = self.pull(play, play.mover(), vertex);
        let other = self.pull(play, play.mover().opponent(), vertex);
        match self.rules.convention() {
            Convention::Misere
            | Convention::AvoiderEnforcer
            | Convention::AvoiderEnforcerMonotone => -(own + other),
            Convention::WaiterClient if play.mover() == Player::CLIENT => -(own + other),
            _ => own + other,
        }
    }

    fn win_is_timed(&self, winner: Player) -> bool {
        self.rules.outcome_on_full_board() != Outcome::Win(winner)
            && !self.rules.convention().is_scoring()
    }

    fn first_mover(&self) -> Player {
        self.status(&self.start()).mover().unwrap_or(self.rules().first_mover())
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.rules.player_name(player)
    }

    fn decide(&self, play: &Play, goal: Goal, budget: &Budget) -> Option<Verdict<Vertex>> {
        if self.is_the_boards_own(play) { B::decide(self, play, goal, budget) } else { None }
    }

    fn residual(&self, play: &Play, budget: &Budget) -> Option<Residual<Vertex>> {
        Residual::of(self, play, usize::MAX, budget)
    }

    fn positional_parts<'a>(&'a self, play: &'a Play) -> Option<Parts<'a, Vertex>> {
        let restricted = Restricted::of(self, play);
        Some(Parts {
            game: self,
            play,
            rules: &self.rules,
            restricted,
            move_of: std::convert::identity,
            vertex_of: std::convert::identity,
        })
    }

    fn engine<V: Visit<Vertex>>(&self, play: &Play, goal: Goal, visitor: V) -> Result<V::Out, V> {
        if self.is_the_boards_own(play) {
            B::engine(self, play, goal, visitor)
        } else {
            Err(visitor)
        }
    }
}

/// The Rust that rebuilds it, so that a failed test can be run again. A restriction that is code stands as a comment.
impl<B: fmt::Debug> fmt::Debug for PositionalGame<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut calls = vec![format!("PositionalGame::new({:?}, {:?})", self.board, self.rules)];
        if !self.configuration.is_empty() {
            calls.push(format!(".with_configuration({:?})?", self.configuration));
        }
        calls.extend(
            self.first_moves
                .as_ref()
                .map(|moves| format!(".with_first_moves({})?", Vertex::as_rust(moves))),
        );
        if let Some(restriction) =
            self.restriction.as_deref().filter(|_| self.has_added_restriction)
        {
            let code =
                restriction.as_rust().unwrap_or_else(|| format!("/* {} */", restriction.name()));
            calls.push(format!(".restrict({code})"));
        }
        f.write_str(&calls.join(if f.alternate() { "\n    " } else { "" }))
    }
}
