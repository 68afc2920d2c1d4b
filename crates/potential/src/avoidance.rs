//! The potentials of Client and of Avoider. `docs/conventions.md` has the proofs.

use positional_core::{
    Board, Convention, Error, Game, Hypergraph, KeyBuf, Play, Player, PositionalGame, Strategy,
    Transversals, Vertex,
};

use crate::family::free_in;
use crate::hypotheses::{fits, free_bias, no_move, unlimited};
use crate::{Census, Criterion, Lambda};

/// Player 1 keeps a danger below 1, by always making the move that leaves the least.
///
/// | convention | the sets that weigh λ^free | λ | player 1 wins below |
/// |---|---|---|---|
/// | Waiter–Client (1, q) | those that Client can still complete | 1/(q+1) | 1 |
/// | Client–Waiter (1, q) | the minimal transversals that Client has not met | q/(q+1) | 1 |
/// | Avoider–Enforcer (a, b), strict or monotone | those that Avoider can still complete | a/(a+1) | λ^a |
///
/// If the sets have weights, the threshold is so many times the least. All is compared exactly. A move takes the total size of the sets, for each offered vertex.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
/// use positional_potential::Avoidance;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(4, 2)?, Rules::waiter_client());
/// assert!(Avoidance::new(&game, &game.start())?.criterion(&game.start())?.holds());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Avoidance {
    sets: Hypergraph,
    /// Who must not own one of them.
    holder: Player,
    lambda: Lambda,
    /// The threshold is λ to this power.
    margin: u32,
    theorem: &'static str,
}

impl Avoidance {
    /// The potential for `game`, from `play` on.
    ///
    /// # Errors
    /// Unless it has one of the conventions above, a plain bias with no boost, listed sets, and no
    /// restriction. A Client–Waiter game must also have few enough transversals to list, and no turn limit.
    pub fn new<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        let unlisted = || {
            Error::invalid(
                "board",
                "unlisted",
                "this needs the winning sets, and for Client–Waiter their transversals, to be listed",
            )
        };
        let sets = game.board().listed(Player::One).ok_or_else(unlisted)?.clone();
        match game.rules().convention() {
            Convention::ClientWaiter => Self::on(
                Transversals::new(sets).listed(Player::One).ok_or_else(unlisted)?,
                game,
                play,
            ),
            _ => Self::on(&sets, game, play),
        }
    }

    /// As [`Avoidance::new`], with the sets that weigh given and trusted. So in a Client–Waiter game on the
    /// [`Transversals`] of a hypergraph, give that hypergraph.
    ///
    /// # Errors
    /// As for [`Avoidance::new`].
    pub fn on<B: Board>(
        sets: &Hypergraph,
        game: &PositionalGame<B>,
        play: &Play,
    ) -> Result<Self, Error> {
        let rules = game.rules();
        fits(sets.vertex_count(), play)?;
        let (own, other) = free_bias(game, play)?;
        let refusal = |reason| Error::invalid("rules", rules, reason);
        let (holder, lambda, margin, theorem) = match rules.convention() {
            Convention::WaiterClient => {
                (Player::CLIENT, Lambda::maker(1, other)?, 0, "Client avoids")
            }
            Convention::ClientWaiter => {
                unlimited(game)?;
                (Player::WAITER, Lambda::maker(other, 1)?, 0, "Client meets every transversal")
            }
            Convention::AvoiderEnforcer | Convention::AvoiderEnforcerMonotone => {
                (Player::AVOIDER, Lambda::maker(own, 1)?, own, "Avoider avoids")
            }
            _ => return Err(refusal("this potential is for Client or for Avoider")),
        };
        Ok(Avoidance { sets: sets.clone(), holder, lambda, margin, theorem })
    }

    /// Enforcer, who has `claims` a turn, as the Avoider of `cuts`.
    pub(crate) fn of_cuts(cuts: Hypergraph, claims: u32) -> Result<Self, Error> {
        let (lambda, theorem) = (Lambda::maker(claims, 1)?, "Enforcer avoids every transversal");
        Ok(Avoidance { sets: cuts, holder: Player::Two, lambda, margin: claims, theorem })
    }

    fn census(&self, indices: impl Iterator<Item = usize>, play: &Play) -> Result<Census, Error> {
        let is_open = |&vertex: &Vertex| match play.owner(vertex) {
            Some(owner) => owner == self.holder,
            // A removed vertex spoils a winning set, but player 1 must still meet its transversals elsewhere.
            None => play.is_free(vertex) || self.holder == Player::Two,
        };
        let live = indices.filter(|&set| self.sets.set(set).iter().all(is_open));
        let sized = live.map(|set| (set, free_in(self.sets.set(set), play).count() as u32));
        Census::of_sets(sized, self.sets.exact_weights())
    }

    /// Whether the danger proves that player 1 wins from `play`, by this strategy.
    ///
    /// # Errors
    /// If the play is on another board.
    pub fn criterion(&self, play: &Play) -> Result<Criterion, Error> {
        fits(self.sets.vertex_count(), play)?;
        let (census, lambda) = (self.census(0..self.sets.set_count(), play)?, self.lambda);
        let holds = lambda.compare(&census, &census.lightest(self.margin)).is_lt();
        Ok(Criterion {
            holds,
            is_from_above: false,
            danger: census.weight(lambda.value()),
            threshold: census.lightest(0).weight(1.0) * lambda.raised(self.margin),
            lambda: lambda.value(),
            theorem: self.theorem,
        })
    }
}

impl<B: Board> Strategy<PositionalGame<B>> for Avoidance {
    fn choose(&mut self, game: &PositionalGame<B>, play: &Play) -> Result<Vertex, Error> {
        fits(self.sets.vertex_count(), play)?;
        let mut best: Option<(Vertex, Census)> = None;
        for choice in game.legal_moves(play)? {
            let census = if choice == Vertex::STOP {
                return Ok(choice);
            } else if play.offer().is_empty() {
                self.census(self.sets.sets_through(choice), play)?
            } else {
                let mut after = play.clone();
                game.play(&mut after, choice)?;
                self.census(0..self.sets.set_count(), &after)?
            };
            if best.as_ref().is_none_or(|least| self.lambda.compare(&census, &least.1).is_lt()) {
                best = Some((choice, census));
            }
        }
        best.map(|least| least.0).ok_or_else(no_move)
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        true
    }
}
