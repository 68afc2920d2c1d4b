//! What self-play expects of a node from its children, and which of them it plays.

use positional_core::Player;
use positional_core::engine::Step;
use positional_core::random::Words;

use super::scout::{Forecast, LARGEST, quick_exp2};

/// Sizes are averaged after raising them to this power. A mean of their logarithms would lose the rare large proofs at each
/// ply, and a plain mean would know nothing else.
pub(super) const SIZE_POWER: f32 = 0.5;
/// A move's merit is multiplied by up to 2 to this power, at random.
const NOISE: f32 = 2.0;

/// A forecast with a chance in place of the odds.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// That player 1 gets the aim.
    pub(super) chance: f32,
    pub(super) sizes: [f32; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) step: Step,
    pub(super) outlook: Outlook,
    pub(super) is_played: bool,
}

impl Outlook {
    pub(super) fn of(forecast: Forecast) -> Self {
        Outlook { chance: 1.0 / (1.0 + quick_exp2(-forecast.odds)), sizes: forecast.sizes }
    }

    pub(super) fn settled(achiever: Player, nodes: u64) -> Self {
        Outlook { chance: f32::from(achiever == Player::One), sizes: [(nodes as f32).log2(); 2] }
    }

    /// That of the node that has these children.
    pub(super) fn above(children: &[Child], mover: Player) -> Self {
        let opponent = mover.opponent();
        let chance = best_chance(children, mover);
        // The least of many forecasts would be too small by its error, and ply after ply that leaves no size at all.
        let merit = |child: &&Child| {
            child.outlook.chance_of(mover) * if child.is_played { 1.5 } else { 1.0 }
        };
        let chosen = children.iter().max_by(|one, other| merit(one).total_cmp(&merit(other)));
        let own = chosen.map_or(0.0, |child| quick_exp2(child.outlook.sizes[mover.index()]));
        let claims = children.iter().filter(|child| matches!(child.step, Step::Claim(_)));
        let all: f32 = claims.map(|child| quick_exp2(child.outlook.sizes[opponent.index()])).sum();
        let mut sizes = [0.0; 2];
        sizes[mover.index()] = (1.0 + own).log2();
        sizes[opponent.index()] = (1.0 + all).log2().min(LARGEST);
        Outlook { chance: if mover == Player::One { chance } else { 1.0 - chance }, sizes }
    }

    pub(super) fn chance_of(self, player: Player) -> f32 {
        if player == Player::One { self.chance } else { 1.0 - self.chance }
    }

    /// Moves `share` of the way to `other`. A size moves only as far as `other` has such a proof.
    pub(super) fn towards(self, other: Outlook, share: f32) -> Self {
        let size = |player: Player| {
            let own = (1.0 - share) * self.chance_of(player) + 1e-6;
            let theirs = share * other.chance_of(player);
            let raised = |outlook: Outlook| quick_exp2(SIZE_POWER * outlook.sizes[player.index()]);
            ((own * raised(self) + theirs * raised(other)) / (own + theirs)).log2() / SIZE_POWER
        };
        Outlook {
            chance: (1.0 - share) * self.chance + share * other.chance,
            sizes: Player::BOTH.map(size),
        }
    }
}

fn best_chance(children: &[Child], mover: Player) -> f32 {
    children.iter().map(|child| child.outlook.chance_of(mover)).fold(0.0, f32::max)
}

/// A favourite leans to the safe moves, and among them to the small proofs. The other player leans to the best chance, or
/// with hardly any to what makes the favourite's proof hard.
pub(super) fn choose(children: &[Child], mover: Player, words: &mut Words) -> usize {
    let best = best_chance(children, mover);
    let score = |&Child { step, outlook, .. }: &Child| {
        let noise = quick_exp2(NOISE * (words.draw() >> 8) as f32 / (1 << 24) as f32);
        let chance = outlook.chance_of(mover);
        let size = |player: Player| quick_exp2(outlook.sizes[player.index()]);
        noise
            * match step {
                _ if best > 0.5 => ((chance + 0.001) / (1.02 - chance)).powi(4) / size(mover),
                Step::Concede(_) => 0.0,
                Step::Claim(_) if best > 0.1 => chance * chance,
                Step::Claim(_) => size(mover.opponent()) / (1.0 - chance).powi(3),
            }
    };
    let scores = children.iter().map(score).enumerate();
    scores.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(index, _)| index)
}
