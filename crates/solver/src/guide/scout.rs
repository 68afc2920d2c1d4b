//! Follows a search along its path, and foresees what each step from there leads to.

use positional_core::engine::{Score, Step};
use positional_core::internal::accelerated;
use positional_core::{Outcome, Play, Player};

use super::layout::Layout;
use super::lessons::Lessons;
use super::net::{Net, Sums};
use super::position::{Changes, Position};
use super::shape::Shape;
use crate::search::table::spread;

/// The odds of what is certain, and the largest size, both as powers of 2.
const SURE: f32 = 16.0;
pub(super) const LARGEST: f32 = 64.0;
/// An effort is the size, over the chance raised to this. The size must count as it is: with any lower power, a node would look
/// harder for being expanded, and the search would flee from quiet moves to forcing ones that achieve nothing.
const DOUBT_WEIGHT: i32 = 3;

/// What is expected of the question whether one player, the *attacker*, wins. The other's aim is not to lose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// The base-2 logarithm of the odds that player 1 gets the aim.
    pub(crate) odds: f32,
    /// For each player, that of the nodes in a proof that the player gets it.
    pub(crate) sizes: [f32; 2],
}

impl Forecast {
    pub(crate) fn certain(achiever: Player) -> Self {
        Forecast { odds: if achiever == Player::One { SURE } else { -SURE }, sizes: [0.0; 2] }
    }

    pub(crate) fn odds_for(self, player: Player) -> f32 {
        if player == Player::One { self.odds } else { -self.odds }
    }

    /// The size of `player`'s proof, raised steeply by the doubt that there is one.
    #[inline(always)]
    pub(crate) fn effort(self, player: Player) -> f32 {
        let doubt = 1.0 + quick_exp2(-self.odds_for(player));
        (quick_exp2(self.sizes[player.index()]) * doubt.powi(DOUBT_WEIGHT)).min(1e28)
    }
}

/// Within 0.4% of 2^`power`, for a power from −100 to 100.
#[inline(always)]
pub(super) fn quick_exp2(power: f32) -> f32 {
    let whole = (power + 127.0) as u32;
    let part = power + 127.0 - whole as f32;
    f32::from_bits(whole << 23) * (1.0 + part * (0.66 + 0.34 * part))
}

/// The attacker in the question whether `mover` scores `target`, which is 0 or 1.
pub(crate) fn attacker(mover: Player, target: Score) -> Player {
    if target > 0 { mover } else { mover.opponent() }
}

#[derive(Clone)]
struct Level {
    position: Position,
    sums: Sums,
}

/// The levels of the path, which a net and a layout give a meaning.
#[derive(Clone)]
pub(crate) struct Scout<'a> {
    layout: &'a Layout,
    shape: &'a Shape,
    net: &'a Net,
    /// Those past `depth` are kept for their memory.
    path: Vec<Level>,
    depth: usize,
    name: u64,
    ahead: Position,
    changes: Changes,
}

impl<'a> Scout<'a> {
    pub(super) fn new(layout: &'a Layout, shape: &'a Shape, net: &'a Net, root: &Play) -> Self {
        let position = Position::of(layout, root);
        let sums = net.sums(position.features().chain([shape.bias()]));
        let ahead = position.clone();
        let name = position
            .features()
            .fold(0, |name, feature| spread(u128::from(name) << 64 | u128::from(feature)));
        Scout {
            layout,
            shape,
            net,
            path: vec![Level { position, sums }],
            depth: 0,
            name,
            ahead,
            changes: Changes::default(),
        }
    }

    pub(crate) fn free_count(&self) -> usize {
        self.path[self.depth].position.free_count()
    }

    pub(crate) fn allows_a_draw(&self) -> bool {
        self.layout.ending == Outcome::Draw
    }

    /// A hash of the root.
    pub(crate) fn name(&self) -> u64 {
        self.name
    }

    pub(crate) fn descend(&mut self, step: Step) {
        self.depth += 1;
        if self.path.len() == self.depth {
            self.path.push(self.path[0].clone());
        }
        let (above, below) = self.path.split_at_mut(self.depth);
        let (parent, level) = (&above[self.depth - 1], &mut below[0]);
        accelerated(
            #[inline(always)]
            || {
                self.changes.clear();
                level.position.copy_from(&parent.position);
                level.position.take(self.layout, step, &mut self.changes);
                level.sums = self.net.changed(&parent.sums, &self.changes);
            },
        );
    }

    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// The forecast for the position after `step`, or with none for the current one.
    pub(crate) fn foresee(&mut self, step: Option<Step>, attacker: Player) -> Forecast {
        accelerated(
            #[inline(always)]
            || {
                let level = &self.path[self.depth];
                self.changes.clear();
                self.ahead.copy_from(&level.position);
                if let Some(step) = step {
                    self.ahead.take(self.layout, step, &mut self.changes);
                }
                let mover = match self.ahead.play_forced(self.layout, &mut self.changes) {
                    Ok(mover) => mover,
                    Err(outcome) => {
                        return Forecast::certain(outcome.winner().unwrap_or(attacker.opponent()));
                    }
                };
                let sums = self.net.changed(&level.sums, &self.changes);
                let stack = self.shape.stack(mover.index(), self.ahead.free_count());
                let [odds, one, two] = self.net.outputs(&sums, stack, self.question(attacker));
                Forecast {
                    odds: odds.clamp(-SURE, SURE),
                    sizes: [one.clamp(0.0, LARGEST), two.clamp(0.0, LARGEST)],
                }
            },
        )
    }

    /// Which outputs answer for `attacker`. With no draw, the two questions are one.
    #[inline(always)]
    pub(super) fn question(&self, attacker: Player) -> usize {
        if self.allows_a_draw() { attacker.index() } else { 0 }
    }

    /// Opens a lesson on the current position, if the net is ever asked about such.
    pub(super) fn open_lesson(&self, lessons: &mut Lessons) -> Option<usize> {
        let position = &self.path[self.depth].position;
        let mover = self.layout.movers[position.free_count()]?;
        let has_choice = position.choices(self.layout).is_ok_and(|choices| choices.has_several());
        has_choice.then(|| {
            lessons.open(
                position,
                self.shape,
                self.shape.stack(mover.index(), position.free_count()),
            )
        })
    }
}
