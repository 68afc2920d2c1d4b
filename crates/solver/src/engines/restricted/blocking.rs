//! Proofs that an unrestricted defender keeps the attacker from every set, whatever the attacker
//! is offered: Beck's potential, and a pairing.

use positional_core::internal::Bits;
use positional_core::{Player, Rules};

use crate::engines::beck::Beck;
use crate::engines::hyper::pairing::{self, Pairer};

/// The potential at which Beck's criterion fails.
const CRITICAL: u64 = 1 << 40;
/// Above this many times that, a pairing is too unlikely to look for.
const HOPELESS: u64 = 4;

/// What a set adds to the potential, by the number of vertices that it lacks.
#[derive(Clone)]
pub(super) struct Dangers {
    by_size: Vec<u64>,
    has_single_claims: bool,
}

impl Dangers {
    /// At bias (m, b) with the attacker to move, the defender holds if the sum of
    /// (1 + b)^(1 - lacking / m) is below 1. It is `None` if the turns have no such bias.
    pub(super) fn new(rules: &Rules, attacker: Player, most_size: usize) -> Option<Self> {
        let (one, two) = rules.plain_bias().filter(|_| rules.extra_claims() == 0)?;
        let (m, b) = if attacker == Player::One { (one, two) } else { (two, one) };
        let beck = Beck::new(m, b);
        let unit = (1.0 + f64::from(b)) * CRITICAL as f64;
        let danger = |size| beck.above(unit, size).min(HOPELESS * CRITICAL);
        Some(Dangers { by_size: (0..=most_size).map(danger).collect(), has_single_claims: m == 1 })
    }

    /// Whether the defender holds with the attacker to move. Failing proves nothing.
    #[inline(always)]
    pub(super) fn are_held<const N: usize>(
        &self,
        sets: &[Bits<N>],
        free: Bits<N>,
        pairer: &mut Pairer<N>,
    ) -> bool {
        let potential: u64 = sets.iter().map(|&set| self.by_size[(set & free).len()]).sum();
        if potential < CRITICAL {
            return true;
        }
        self.has_single_claims
            && potential < HOPELESS * CRITICAL
            && sets.len() <= pairing::MOST_SETS
            && pairer.holds(sets, free)
    }
}
