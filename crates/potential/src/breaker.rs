//! The criteria for Breaker's win.

use num_bigint::BigUint;
use positional_core::{Board, Error, Play, Player, PositionalGame};

use crate::census::in_units;
use crate::hypotheses::{bias, unrestricted};
use crate::sum::Sum;
use crate::{BoardSets, Census, Criterion, Family, Lambda};

impl Criterion {
    /// Corollary 6.7 on bare counts, for a game that is no [`PositionalGame`]: Maker begins with
    /// m + `boost` claims, the bias is (m, b), and Breaker may claim any free vertex.
    ///
    /// ```
    /// use positional_potential::{Census, Criterion};
    ///
    /// // One set of two at bias (2,4) meets the threshold exactly, and Maker takes it.
    /// let census = Census::from_counts([(2, 1)])?;
    /// assert!(!Criterion::from_census(&census, 2, 4, 0)?.holds());
    /// let safe = Criterion::from_census(&census, 1, 1, 0)?;
    /// assert!(safe.to_string().starts_with("the danger 0.25 is below 0.5"));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If m or b is 0, or m + `boost` is past `u32::MAX`.
    pub fn from_census(census: &Census, m: u32, b: u32, boost: u32) -> Result<Self, Error> {
        let maker_claims = m.checked_add(boost).ok_or_else(|| Error::TooLarge {
            what: "Maker's first turn".to_owned(),
            limit: u32::MAX.into(),
        })?;
        Opening { m, b, breaker_claims: 0, maker_claims, is_untouched: true }.judge(census)
    }
}

/// The bias, and the claims that come before Breaker's first full turn after a turn of Maker's.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    m: u32,
    b: u32,
    breaker_claims: u32,
    maker_claims: u32,
    is_untouched: bool,
}

impl Opening {
    /// With `maker` in the role of Maker.
    pub(crate) fn of<B: Board>(
        game: &PositionalGame<B>,
        play: &Play,
        maker: Player,
    ) -> Result<Self, Error> {
        let (one, two) = bias(game, play)?;
        let (m, b) = if maker == Player::One { (one, two) } else { (two, one) };
        unrestricted(game, play, maker.opponent())?;
        let mut turns = game.turns_ahead(play).peekable();
        let mut claims_of =
            |player| turns.next_if(|turn| turn.player() == player).map_or(0, |turn| turn.claims());
        let (breaker_claims, maker_claims) = (claims_of(maker.opponent()), claims_of(maker));
        let is_untouched = play.free_count() == play.vertex_count();
        Ok(Opening { m, b, breaker_claims, maker_claims, is_untouched })
    }

    pub(crate) fn lambda(self) -> Result<Lambda, Error> {
        Lambda::breaker(self.m, self.b)
    }

    /// The same moment had Breaker's bias been `b`: the claims made in this turn count against it.
    fn with_breaker_bias(self, b: u32) -> Self {
        let breaker_claims = match self.breaker_claims {
            0 => 0,
            left => b.saturating_sub(self.b.saturating_sub(left)),
        };
        Opening { b, breaker_claims, ..self }
    }

    /// If δ is the greatest potential after Breaker's j greedy claims, they took at least jδ from
    /// the danger w, so δ ≤ w/(j+1). Maker's k claims add at most (λ^-k − 1)δ. That leaves at most
    /// w·max(1, λ^-k/(j+1)), and from then on the danger after her turns never rises.
    fn is_below(self, census: &Census, lambda: &Lambda, units: &BigUint) -> bool {
        let is_below = |factor: i64, free| {
            Sum::of(census, 1)
                .plus(&census.one_set(free, units.clone()), -factor)
                .sign(lambda)
                .is_lt()
        };
        is_below(1, 0) && is_below(i64::from(self.breaker_claims) + 1, self.maker_claims)
    }

    pub(crate) fn judge(self, census: &Census) -> Result<Criterion, Error> {
        let lambda = self.lambda()?;
        let (j, k) = (self.breaker_claims, self.maker_claims);
        let has_full_lead = j == self.b && k <= self.m;
        let scaled = (f64::from(j) + 1.0) * lambda.raised(k);
        Ok(Criterion {
            holds: self.is_below(census, &lambda, &census.scale().lightest.into()),
            is_from_above: false,
            danger: census.total(lambda.value(), |free| lambda.raised(free)),
            threshold: census.lightest(0).weight(1.0)
                * if has_full_lead { 1.0 } else { scaled.min(1.0) },
            lambda: lambda.value(),
            theorem: self.theorem(),
        })
    }

    /// The weight of the completed sets, and the most that Maker can add to it, in the census's unit.
    pub(crate) fn bound(self, census: &Census) -> Result<[BigUint; 2], Error> {
        let lambda = self.lambda()?;
        let (done, open): (Vec<_>, Vec<_>) =
            census.totals().into_iter().partition(|entry| entry.0 == 0);
        let open = Census::weighted(
            open.into_iter().map(|(free, total)| (free, 1, total)),
            census.scale(),
        );
        let is_beyond = |units: &BigUint| self.is_below(&open, &lambda, units);
        // Maker can reach at most all the sets.
        let mut beyond = open.totals().into_iter().map(|entry| entry.1).sum::<BigUint>() + 1u8;
        let mut within = BigUint::ZERO;
        if is_beyond(&census.scale().lightest.into()) {
            beyond = 1u8.into();
        }
        // A float keeps no more than the leading bits, so the rest are rounded up.
        while &beyond - &within > (&within >> 64u8) + 1u8 {
            let middle = match beyond.bits() - within.bits() {
                0..=2 => (&within + &beyond) >> 1u8,
                _ => BigUint::from(1u8) << within.bits().midpoint(beyond.bits() - 1),
            };
            let end = if is_beyond(&middle) { &mut beyond } else { &mut within };
            *end = middle;
        }
        Ok([done.into_iter().map(|entry| entry.1).sum(), beyond - 1u8])
    }

    fn theorem(self) -> &'static str {
        let Opening { m, b, breaker_claims: j, maker_claims: k, is_untouched } = self;
        if j == 0 && k > m {
            "Beck, boosted (Corollary 6.7)"
        } else if k != 0 && (k != m || (j != 0 && j != b)) {
            "Beck, for an uneven first round"
        } else if (m, b) == (1, 1) {
            "Erdős–Selfridge"
        } else if is_untouched {
            "Beck"
        } else {
            "Beck, from a configuration (Theorem 4.2)"
        }
    }
}

/// Decides exactly whether the danger proves that Breaker wins from `play`.
///
/// At bias (m, b) let λ = (b+1)^(-1/m). Breaker wins if the danger is below 1/(b+1) when Maker
/// begins, or below 1 when Breaker does; [`Criterion::threshold`] covers a boost and a turn in
/// progress. A restriction on Maker alone, or a limit on her turns, only helps him. It takes time
/// in proportion to the total size of the sets.
///
/// In a strong or scoring game Maker is player 1, and the criterion shows that player 1 completes no set.
/// With weights, the threshold is so many times the least weight.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
/// use positional_potential::breaker_criterion;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(5, 2)?, Rules::maker_breaker());
/// let criterion = breaker_criterion(&game, &game.start())?;
/// assert!(criterion.holds());
/// assert_eq!((criterion.danger(), criterion.threshold()), (0.375, 0.5));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// Unless the game is Maker–Breaker, strong or scoring, the board lists or [counts](BoardSets) its sets, the turns follow a bias, and no restriction
/// binds Breaker.
pub fn breaker_criterion<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<Criterion, Error> {
    breaker_criterion_on(&mut BoardSets::of(game)?, game, play)
}

/// [`breaker_criterion`] for a game whose sets `family` counts. It asks for one census.
///
/// # Errors
/// As [`breaker_criterion`], but the sets need not be listed; or if the family fails.
pub fn breaker_criterion_on<B: Board>(
    family: &mut impl Family,
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<Criterion, Error> {
    Opening::of(game, play, Player::MAKER)?.judge(&family.census(play)?)
}

/// The least b for which [`breaker_criterion`] holds with b as Breaker's bias, or `None` if no
/// `u32` will do. It then holds for every greater b; Breaker may also win with a smaller one.
///
/// Claims that Breaker has made in the current turn count against b. It counts the sets once.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
/// use positional_potential::least_breaker_bias;
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker());
/// assert_eq!(least_breaker_bias(&game, &game.start())?, Some(2));
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As [`breaker_criterion`].
pub fn least_breaker_bias<B: Board>(
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<Option<u32>, Error> {
    least_breaker_bias_on(&mut BoardSets::of(game)?, game, play)
}

/// [`least_breaker_bias`] for a game whose sets `family` counts. It asks for one census.
///
/// # Errors
/// As [`breaker_criterion_on`].
pub fn least_breaker_bias_on<B: Board>(
    family: &mut impl Family,
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<Option<u32>, Error> {
    let (opening, census) = (Opening::of(game, play, Player::MAKER)?, family.census(play)?);
    let holds = |b| opening.with_breaker_bias(b).judge(&census).map(|criterion| criterion.holds);
    if !holds(u32::MAX)? {
        return Ok(None);
    }
    // Bisection is sound: a set whose share of the threshold grows with b is above it already.
    let (mut fails, mut suffices) = (0, u32::MAX);
    while suffices - fails > 1 {
        let middle = fails.midpoint(suffices);
        *(if holds(middle)? { &mut suffices } else { &mut fails }) = middle;
    }
    Ok(Some(suffices))
}

/// The most sets that Maker can have completed at the end, if play goes on and Breaker plays
/// [`Greedy`](crate::Greedy). With weights it is their total weight, and so it bounds a score.
///
/// It is those that are complete, plus the danger of the others over the unweighted
/// [threshold](Criterion::threshold), rounded down to a possible total. At bias (1,1) that is Erdős and
/// Selfridge's bound Σ 2^(1−r). It is found exactly, and past 2^53 rounded up to a float.
///
/// ```
/// use positional_core::{Game, PositionalGame, Rules, boards};
///
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 3)?, Rules::scoring());
/// assert_eq!(positional_potential::score_bound(&game, &game.start())?, 12.0); // of 49 lines
/// # Ok::<(), positional_core::Error>(())
/// ```
///
/// # Errors
/// As [`breaker_criterion`].
pub fn score_bound<B: Board>(game: &PositionalGame<B>, play: &Play) -> Result<f64, Error> {
    score_bound_on(&mut BoardSets::of(game)?, game, play)
}

/// [`score_bound`] for a game whose sets `family` counts. It asks for one census.
///
/// # Errors
/// As [`breaker_criterion_on`].
pub fn score_bound_on<B: Board>(
    family: &mut impl Family,
    game: &PositionalGame<B>,
    play: &Play,
) -> Result<f64, Error> {
    let (opening, census) = (Opening::of(game, play, Player::MAKER)?, family.census(play)?);
    let [done, open] = opening.bound(&census)?;
    let units = done + open;
    let bound = in_units(&units, census.scale().exponent);
    Ok(if units.bits() > f64::MANTISSA_DIGITS.into() { bound.next_up() } else { bound })
}
