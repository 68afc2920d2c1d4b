use crate::{
    Board, Budget, Convention, Error, Hypergraph, Outcome, Play, Player, PositionalGame, Vertex,
};

/// What is left of an unrestricted strong or Maker–Breaker game, as plain data: the free vertices,
/// what each player's open sets still lack, and who makes each remaining claim. The first to own a
/// set wins.
///
/// ```
/// use positional_core::{Budget, Game, Limits, Notation, Player, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::mnk(3, 3, 3)?, Rules::maker_breaker());
/// let rest = game.residual(&game.position("a1 b2")?, &Budget::start(&Limits::default())).unwrap();
/// assert_eq!((rest.moves().len(), rest.sets(Player::MAKER).set_count()), (7, 4));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Residual<M> {
    moves: Vec<M>,
    sets: [Hypergraph; 2],
    claims: Vec<Player>,
    ending: Outcome,
    first_moves: Option<Vec<Vertex>>,
}

impl<M> Residual<M> {
    /// The game in which `moves[i]` claims vertex i of both families, the players claim in the order
    /// of `claims`, and `ending` is the outcome if the claims or the vertices run out.
    ///
    /// # Errors
    /// If a family has another number of vertices, or the game is already over: a set is empty, or
    /// there is no claim to make.
    pub fn new(
        moves: Vec<M>,
        sets: [Hypergraph; 2],
        claims: impl IntoIterator<Item = Player>,
        ending: Outcome,
    ) -> Result<Self, Error> {
        let claims: Vec<_> = claims.into_iter().take(moves.len()).collect();
        if sets.iter().any(|family| family.vertex_count() != moves.len()) {
            return Err(Error::Contract("a residual game needs one move for each vertex".into()));
        }
        if claims.is_empty() || sets.iter().any(|family| family.sets().any(<[_]>::is_empty)) {
            return Err(Error::Contract("a residual game must be unfinished".into()));
        }
        Ok(Residual { moves, sets, claims, ending, first_moves: None })
    }

    /// The move that claims each vertex.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sets that `player` may still complete.
    pub fn sets(&self, player: Player) -> &Hypergraph {
        &self.sets[player.index()]
    }

    /// Who makes each remaining claim. There is at least one, and at most one for each vertex.
    pub fn claims(&self) -> &[Player] {
        &self.claims
    }

    /// The outcome if nobody completes a set.
    pub fn ending(&self) -> Outcome {
        self.ending
    }

    /// The vertices allowed for the next claim, if not all are.
    pub fn first_moves(&self) -> Option<&[Vertex]> {
        self.first_moves.as_deref()
    }
}

impl Residual<Vertex> {
    /// What is left of the game, or of its next `plies` claims.
    pub(crate) fn of<B: Board>(
        game: &PositionalGame<B>,
        play: &Play,
        plies: usize,
        budget: &Budget,
    ) -> Option<Self> {
        let memory = budget.limits().memory() / 2 + (8 << 20);
        let convention = game.rules().convention();
        let is_race = matches!(convention, Convention::Strong | Convention::MakerBreaker);
        if !is_race || Player::BOTH.iter().any(|&player| game.restriction_on(player).is_some()) {
            return None;
        }
        let claims = game
            .turns_ahead(play)
            .flat_map(|turn| std::iter::repeat_n(turn.player(), turn.claims() as usize));
        let claims = Vec::from_iter(claims.take(plies.min(play.free_count())));
        let mut bytes = 64 * play.vertex_count();
        let mut candidates = [None, None];
        for player in
            Player::BOTH.into_iter().filter(|&player| convention.winner_on_set(player).is_some())
        {
            let mut available = play.owned(player).clone();
            play.free().for_each(|vertex| available.insert(vertex));
            if bytes > memory {
                return None;
            }
            let own_claims = claims.iter().filter(|&&mover| mover == player).count();
            let owned = play.owned(player);
            let sets = game.board().sets_near(player, owned, &available, own_claims, budget)?;
            bytes += sets.sets().map(|set| 48 + 12 * set.len()).sum::<usize>();
            candidates[player.index()] = Some((sets, available));
        }
        if bytes > memory {
            return None;
        }
        let moves: Vec<Vertex> = play.free().collect();
        let mut renumbered = vec![Vertex::new(0); play.vertex_count()];
        for (index, vertex) in moves.iter().enumerate() {
            renumbered[vertex.index()] = Vertex::new(index);
        }
        let free_part = |vertices| {
            let free = <[Vertex]>::iter(vertices).filter(|&&vertex| play.is_free(vertex));
            free.map(|vertex| renumbered[vertex.index()])
        };
        let family = |player: Player| {
            budget.spend(0).ok()?;
            let open = candidates[player.index()].iter().flat_map(|(sets, available)| {
                sets.sets().filter(|set| set.iter().all(|&vertex| available.contains(vertex)))
            });
            Hypergraph::new(moves.len(), open.map(free_part)).ok()
        };
        let sets = [family(Player::One)?, family(Player::Two)?];
        let first_moves = game.first_moves_in(play).map(|allowed| free_part(allowed).collect());
        let rest = Residual::new(moves, sets, claims, game.rules().outcome_on_full_board()).ok()?;
        Some(Residual { first_moves, ..rest })
    }
}
