//! The potentials of Client and of Avoider. `docs/conventions.md` has the proofs.

use positional_core::{
    Board, Convention, Error, Game, Hypergraph, KeyBuf, Play, Player, PositionalGame, Strategy,
    Transversals, Vertex,
};

use crate::hypotheses::{fits, no_move, unrestricted};
use crate::{Census, Criterion, Lambda};

/// Player 1 keeps a danger below 1, by always making the move that leaves the least.
///
/// | convention | the sets that weigh λ^free | λ | player 1 wins below |
/// |---|---|---|---|
/// | Waiter–Client (1, q) | those that Client can still complete | 1/(q+1) | 1 |
/// | Client–Waiter (1, q) | the minimal transversals that Client has not met | q/(q+1) | 1 |
/// | Avoider–Enforcer (a, b), strict or monotone | those that Avoider can still complete | a/(a+1) | λ^a |
///
/// Weights are compared exactly. A move takes the total size of the sets, for each offered vertex.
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
        Player::BOTH.into_iter().try_for_each(|player| unrestricted(game, play, player))?;
        let refusal = |reason| Error::invalid("rules", rules, reason);
        let (own, other) = rules
            .plain_bias()
            .filter(|_| rules.extra_claims() == 0)
            .ok_or_else(|| refusal("this potential needs a plain bias, with no boost"))?;
        let (holder, lambda, margin, theorem) = match rules.convention() {
            Convention::WaiterClient => {
                (Player::CLIENT, Lambda::maker(1, other)?, 0, "Client avoids")
            }
            Convention::ClientWaiter if rules.turn_limit().is_some() => {
                return Err(refusal(
                    "Client's potential needs play to go on until the board is full",
                ));
            }
            Convention::ClientWaiter => {
                (Player::WAITER, Lambda::maker(other, 1)?, 0, "Client meets every transversal")
            }
            Convention::AvoiderEnforcer | Convention::AvoiderEnforcerMonotone => {
                (Player::AVOIDER, Lambda::maker(own, 1)?, own, "Avoider avoids")
            }
            _ => return Err(refusal("this potential is for Client or for Avoider")),
        };
        Ok(Avoidance { sets: sets.clone(), holder, lambda, margin, theorem })
    }

    fn census<'a>(
        &self,
        sets: impl Iterator<Item = &'a [Vertex]>,
        play: &Play,
    ) -> Result<Census, Error> {
        let live = sets.filter(|set| {
            set.iter().all(|&vertex| match play.owner(vertex) {
                Some(owner) => owner == self.holder,
                // A removed vertex spoils a winning set, but Client must still meet its transversals elsewhere.
                None => play.is_free(vertex) || self.holder == Player::WAITER,
            })
        });
        Census::from_counts(
            live.map(|set| (set.iter().filter(|&&vertex| play.is_free(vertex)).count() as u32, 1)),
        )
    }

    /// Whether the danger proves that player 1 wins from `play`, by this strategy.
    ///
    /// # Errors
    /// If the play is on another board.
    pub fn criterion(&self, play: &Play) -> Result<Criterion, Error> {
        fits(self.sets.vertex_count(), play)?;
        let (census, lambda) = (self.census(self.sets.sets(), play)?, self.lambda);
        let holds = lambda.compare(&census, &Census::from_counts([(self.margin, 1)])?).is_lt();
        Ok(Criterion {
            holds,
            danger: census.weight(lambda.value()),
            threshold: lambda.raised(self.margin),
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
                self.census(self.sets.sets_through(choice).map(|set| self.sets.set(set)), play)?
            } else {
                let mut after = play.clone();
                game.play(&mut after, choice)?;
                self.census(self.sets.sets(), &after)?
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
