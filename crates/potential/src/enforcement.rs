//! The potentials of Waiter and of Enforcer. `docs/avoidance.md` has the proofs.

use num_bigint::{BigInt, BigUint};
use positional_core::{
    Board, Convention, Error, Game, Hypergraph, KeyBuf, Play, Player, PositionalGame, Strategy,
    Transversals, Vertex,
};

use crate::family::{free_in, is_live};
use crate::hypotheses::{fits, free_bias, listed, no_move, unlimited, unlisted};
use crate::sign::up;
use crate::sum::Sum;
use crate::{Avoidance, Census, Criterion, Family, Lambda};

/// A sum or a product over the rounds is rounded up, to a multiple of one over this.
const FINENESS: u64 = 1 << 32;

/// Player 2 steers the danger of player 1's sets, so that player 1 loses.
///
/// Let n vertices be free. Let a live set have at most k of them, a free vertex lie in at most Δ₁ live
/// sets, and two in at most Δ₂.
///
/// | convention | λ | player 2 wins if the danger is | by |
/// |---|---|---|---|
/// | Waiter–Client (1, q) | 1/(q+1) | above Δ₁λ(n mod (q+1) + Σ q/⌊(i−1)/q⌋) + Δ₂λ²q²⌊n/(q+1)⌋ | offering the q + 1 closest potentials |
/// | Client–Waiter (1, q) | 1/2 | below 1/Π(1 + min(1/(i−1), 2k/(i(i−1)))), with a factor 2 for i = 1 | offering the two closest |
/// | Avoider–Enforcer (a, b) | a/(a+b) | above Δ₁λb + Δ₂λ²·b(b+1)/2·⌊(n+b−1)/(a+b)⌋ | claiming the least potential |
///
/// Here i runs over the numbers of free vertices as each round begins. Waiter's criteria speak only between
/// rounds. With weights, Δ₁ and Δ₂ count each set at the greatest, and a threshold from below is so many
/// times the least. All is exact, or rounded against the claim. A move takes the total size of the sets.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
/// use positional_potential::Enforcement;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 4)?, Rules::avoider_enforcer());
/// let start = game.start();
/// assert!(Enforcement::new(&game, &start)?.criterion(&start)?.holds());
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Enforcement(Way);

#[derive(Clone, Debug)]
enum Way {
    Sets(Steering),
    Cuts(Avoidance),
}

#[derive(Clone, Debug)]
struct Steering {
    sets: Hypergraph,
    convention: Convention,
    bias: (u32, u32),
    lambda: Lambda,
}

impl Enforcement {
    /// The potential for `game`, from `play` on.
    ///
    /// # Errors
    /// Unless it has one of the conventions above, a plain bias with no boost, listed sets, and no
    /// restriction. Only a Client–Waiter game may have a turn limit.
    pub fn new<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        let (convention, bias) = (game.rules().convention(), free_bias(game, play)?);
        let lambda = match convention {
            Convention::ClientWaiter => Lambda::maker(1, 1)?,
            Convention::WaiterClient
            | Convention::AvoiderEnforcer
            | Convention::AvoiderEnforcerMonotone => {
                unlimited(game)?;
                Lambda::maker(bias.0, bias.1)?
            }
            _ => {
                return Err(Error::invalid(
                    "rules",
                    game.rules(),
                    "this potential is for Waiter or for Enforcer",
                ));
            }
        };
        Ok(Enforcement(Way::Sets(Steering { sets: listed(game, play)?, convention, bias, lambda })))
    }

    /// Enforcer's other way: to own no transversal of the winning sets, as [Avoider would](Avoidance). With
    /// λ = b/(b+1), Enforcer wins if the board's [cuts](Board::cuts), or else its minimal transversals, weigh
    /// less than λ^b. It suits sets that are many and large, such as spanning trees.
    ///
    /// # Errors
    /// Unless the game is Avoider–Enforcer, as for [`Enforcement::new`], with few enough transversals to list.
    pub fn by_cuts<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<Self, Error> {
        Self::on_cuts(game, play, || {
            let minimal =
                || Transversals::new(listed(game, play).ok()?).listed(Player::One).cloned();
            game.board().cuts(Player::One).or_else(minimal)
        })
    }

    pub(crate) fn on_cuts<B: Board>(
        game: &PositionalGame<B>,
        play: &Play,
        cuts: impl FnOnce() -> Option<Hypergraph>,
    ) -> Result<Self, Error> {
        let (_, claims) = free_bias(game, play)?;
        unlimited(game)?;
        if !matches!(
            game.rules().convention(),
            Convention::AvoiderEnforcer | Convention::AvoiderEnforcerMonotone
        ) {
            return Err(Error::invalid("rules", game.rules(), "this potential is for Enforcer"));
        }
        Ok(Enforcement(Way::Cuts(Avoidance::of_cuts(cuts().ok_or_else(unlisted)?, claims)?)))
    }

    /// Whether the danger proves that player 2 wins from `play`, by this strategy.
    ///
    /// # Errors
    /// If the play is on another board.
    pub fn criterion(&self, play: &Play) -> Result<Criterion, Error> {
        match &self.0 {
            Way::Sets(steering) if steering.convention == Convention::ClientWaiter => {
                steering.keeps_down(play)
            }
            Way::Sets(steering) => steering.keeps_up(play),
            Way::Cuts(avoidance) => avoidance.criterion(play),
        }
    }
}

impl Steering {
    fn keeps_down(&self, play: &Play) -> Result<Criterion, Error> {
        let census = self.sets.clone().census(play)?;
        let largest = f64::from(census.counts().last().map_or(0, |&(free, _)| free));
        let growth = (1..=play.free_count()).rev().step_by(2).fold(1.0, |growth, free| {
            let (free, others) = (free as f64, free as f64 - 1.0);
            let gap =
                if others == 0.0 { 1.0 } else { up((2.0 * largest).min(free) / (free * others)) };
            up(growth * up(1.0 + gap))
        });
        let scaled = (growth * FINENESS as f64).ceil() as i128;
        let margin = Sum::of(&census, -scaled).plus(&census.lightest(0), FINENESS);
        let threshold = census.lightest(0).weight(1.0) / growth;
        Ok(self.verdict(play, &census, margin, threshold, "Waiter keeps the danger down"))
    }

    fn keeps_up(&self, play: &Play) -> Result<Criterion, Error> {
        let mut sets = self.sets.clone();
        let census = sets.census(play)?;
        let live = Vec::from_iter(sets.sets().map(|set| is_live(set, play)));
        let degree = play
            .free()
            .map(|vertex| sets.sets_through(vertex).filter(|&set| live[set]).count())
            .max();
        let free = play.free_count() as u128;
        let (a, b) = (u128::from(self.bias.0), u128::from(self.bias.1));
        let fineness = u128::from(FINENESS);
        // What all the rounds can lose, in multiples of Δ₁λ and of Δ₂λ².
        let (singles, doubles, theorem) = if self.convention == Convention::WaiterClient {
            let rounds = free / (b + 1);
            let spreads =
                (0..rounds).map(|round| (b * fineness).div_ceil((free - round * (b + 1) - 1) / b));
            (
                free % (b + 1) * fineness + spreads.sum::<u128>(),
                rounds * b * b,
                "Waiter keeps the danger up",
            )
        } else {
            (
                b * fineness,
                (free + b - 1) / (a + b) * (b * (b + 1) / 2),
                "Enforcer keeps the danger up",
            )
        };
        let losses = [
            (1, BigInt::from(singles) * degree.unwrap_or(0)),
            (2, BigInt::from(doubles) * sets.pair_degree(play)? * FINENESS),
        ];
        let (mut margin, mut threshold) = (Sum::of(&census, FINENESS), 0.0);
        for (exponent, times) in losses {
            let lost = census.one_set(exponent, times.magnitude() * census.scale().heaviest);
            threshold += lost.weight(self.lambda.value()) / FINENESS as f64;
            margin = margin.plus(&lost, -1);
        }
        Ok(Criterion {
            is_from_above: true,
            ..self.verdict(play, &census, margin, threshold, theorem)
        })
    }

    fn verdict(
        &self,
        play: &Play,
        census: &Census,
        margin: Sum,
        threshold: f64,
        theorem: &'static str,
    ) -> Criterion {
        Criterion {
            holds: play.offer().is_empty() && margin.sign(&self.lambda).is_gt(),
            is_from_above: false,
            danger: census.weight(self.lambda.value()),
            threshold,
            lambda: self.lambda.value(),
            theorem,
        }
    }

    /// The free vertices from the least potential up, with the potentials on a common denominator.
    fn ranked(&self, play: &Play) -> Vec<(BigUint, Vertex)> {
        let live = self.sets.sets().enumerate().filter(|(_, set)| is_live(set, play));
        let live =
            Vec::from_iter(live.map(|(index, set)| (index, free_in(set, play).count() as u32)));
        let largest = live.iter().map(|entry| entry.1).max().unwrap_or(0);
        let [numerator, denominator] =
            [self.lambda.numerator, self.lambda.denominator].map(BigUint::from);
        let mut potentials = vec![BigUint::ZERO; play.vertex_count()];
        for (index, free) in live {
            let own = self.sets.exact_weights().map_or(1, |weights| weights.multiples[index]);
            let weight = numerator.pow(free) * denominator.pow(largest - free) * own;
            free_in(self.sets.set(index), play)
                .for_each(|vertex| potentials[vertex.index()] += &weight);
        }
        let mut ranked = Vec::from_iter(
            play.free().map(|vertex| (std::mem::take(&mut potentials[vertex.index()]), vertex)),
        );
        ranked.sort_unstable();
        ranked
    }

    /// The vertices to offer, or to claim, with the most wanted first.
    fn wanted(&self, play: &Play) -> Vec<Vertex> {
        let ranked = self.ranked(play);
        let size = match self.convention {
            Convention::WaiterClient => self.bias.1 as usize + 1,
            Convention::ClientWaiter => 2,
            _ => 1,
        };
        let windows = ranked.windows(size.min(ranked.len()).max(1));
        let closest = windows.min_by_key(|window| &window[window.len() - 1].0 - &window[0].0);
        closest.unwrap_or_default().iter().map(|entry| entry.1).collect()
    }
}

impl<B: Board> Strategy<PositionalGame<B>> for Enforcement {
    fn choose(&mut self, game: &PositionalGame<B>, play: &Play) -> Result<Vertex, Error> {
        let steering = match &mut self.0 {
            Way::Sets(steering) => steering,
            Way::Cuts(avoidance) => return avoidance.choose(game, play),
        };
        fits(steering.sets.vertex_count(), play)?;
        let legal = game.legal_moves(play)?;
        let stop = legal.contains(&Vertex::STOP).then_some(Vertex::STOP);
        let wanted = steering.wanted(play).into_iter().find(|vertex| legal.contains(vertex));
        // An offer ends when it is complete, and a turn as soon as it may.
        let choice =
            if steering.convention.has_offers() { wanted.or(stop) } else { stop.or(wanted) };
        choice.or(legal.first().copied()).ok_or_else(no_move)
    }

    fn key(&self, _: &mut KeyBuf) -> bool {
        true
    }
}
