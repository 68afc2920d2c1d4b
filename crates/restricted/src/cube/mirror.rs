//! Proper colourings of huge cubes, in which columns come in pairs of opposite colours.

use std::cmp::Ordering;

use positional_core::count::BigUint;
use positional_core::internal::within_limit;
use positional_core::{Budget, Error, Limits, Player};

use super::weights::WeightSearch;
use super::{Colouring, Cube, GoodWeights, Kind, Witness};

const LARGEST_SIDE: usize = u16::MAX as usize;
const MOST_AXES: usize = 1 << 16;
/// Berlekamp's word with p = 17 serves every dimension, so no search needs as many weights.
const MOST_SEARCHED: usize = 17;

/// A proper colouring of n^d, and a play under gravity that builds it. Neither is listed: a cell's owner takes d steps,
/// and a move's column d².
///
/// A column's *lead* is its first axis on which it is not at the middle. Reflecting it in that axis gives a column with the
/// other colour at every height, and the play fills the two together. Coordinates count from 0, and the last is the height.
///
/// ```
/// use positional_core::{Limits, Player, count::BigUint};
/// use positional_restricted::cube::Mirror;
///
/// let mirror = Mirror::find(12, 1000, Limits::default())?.expect("the weights are good enough");
/// let number = BigUint::from(10u8).pow(500);
/// let cell = mirror.cell(&number)?;
/// assert_eq!((mirror.owner(&cell)?, mirror.number(&cell)?), (Player::One, number));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mirror {
    side: usize,
    dimension: usize,
    pub(super) rule: Rule,
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// The letter at the sum of the weights after the lead, flipped if the lead is above the middle.
    Folded(GoodWeights),
    /// The letter at half the sum of all the weights, flipped for each coordinate above the middle.
    Checkered(GoodWeights),
    /// The colour in a smaller cube of the coordinates after the lead, flipped if the lead is above the middle.
    Inner(Witness),
}

/// The dimensions that so many weights, good up to `reach`, serve when folded and when checkered.
pub(super) fn dimensions(side: usize, count: usize, reach: &BigUint) -> [Option<BigUint>; 2] {
    [
        (count <= side.div_ceil(2)).then(|| reach + 1u8),
        (count <= side / 2).then(|| reach * 2u8 + 1u8),
    ]
}

/// Whether a proper colouring of side `inner` gives one of `side`, with one more axis.
pub(super) fn wraps(side: usize, inner: usize) -> bool {
    inner + 2 == side || inner + 1 == side && side.is_multiple_of(2)
}

fn check_shape(side: usize, dimension: usize) -> Result<(), Error> {
    within_limit("the side of a mirrored cube", side, LARGEST_SIDE)?;
    within_limit("the dimension of a mirrored cube", dimension, MOST_AXES)?;
    if side < 2 || dimension == 0 {
        return Err(Error::invalid(
            "cube",
            format!("{side}^{dimension}"),
            "the mirror needs n ≥ 2 and d ≥ 1",
        ));
    }
    Ok(())
}

impl Mirror {
    /// Takes Berlekamp's word if it serves, and otherwise searches for weights. `None` proves nothing.
    ///
    /// # Errors
    /// Unless the side is from 2 to 65,535 and the dimension from 1 to 65,536; [`Error::Stopped`] at a limit.
    pub fn find(side: usize, dimension: usize, limits: Limits) -> Result<Option<Mirror>, Error> {
        check_shape(side, dimension)?;
        let serving = |weights: GoodWeights| Mirror::by_weights(side, dimension, &weights).ok();
        let explicit = (2..=17).filter_map(|p| GoodWeights::berlekamp(p).ok()).find_map(serving);
        if explicit.is_some() {
            return Ok(explicit);
        }
        let budget = Budget::start(&limits);
        let checkered = (side / 2, dimension / 2);
        let folded = (!side.is_multiple_of(2)).then_some((side.div_ceil(2), dimension - 1));
        for (count, enough) in folded.into_iter().chain([checkered]) {
            let mut search = WeightSearch::new(count.min(MOST_SEARCHED));
            search.run(1, enough as u64, &budget)?;
            if let Some(mirror) = serving(search.best()) {
                return Ok(Some(mirror));
            }
        }
        Ok(None)
    }

    /// The colouring by weights that are good up to e. It needs at most ⌈n/2⌉ weights and d ≤ e + 1, or else at most
    /// ⌊n/2⌋ weights and d ≤ 2e + 1.
    ///
    /// # Errors
    /// If neither holds, or the shape is past the limits of [`Mirror::find`].
    pub fn by_weights(
        side: usize,
        dimension: usize,
        weights: &GoodWeights,
    ) -> Result<Mirror, Error> {
        check_shape(side, dimension)?;
        let (count, reach) = (weights.weights().len(), weights.reach());
        let served =
            dimensions(side, count, &reach.into()).map(|most| most >= Some(dimension.into()));
        let rule = match served {
            [true, _] => Rule::Folded(weights.clone()),
            [_, true] => Rule::Checkered(weights.clone()),
            _ => {
                let reason = format!(
                    "{count} weights that are good up to {reach} need n ≥ {} and d ≤ {}, or n ≥ {} and d ≤ {}",
                    2 * count - 1,
                    reach + 1,
                    2 * count,
                    2 * reach + 1
                );
                return Err(Error::invalid("cube", format!("{side}^{dimension}"), reason));
            }
        };
        Ok(Mirror { side, dimension, rule })
    }

    /// The colouring of n^(d + 1) from a proper one of (n − 2)^d, or of (n − 1)^d if n is even.
    ///
    /// # Errors
    /// If `inner` has another side.
    pub fn by_colouring(side: usize, inner: &Witness) -> Result<Mirror, Error> {
        let cube = inner.colouring().cube();
        if !wraps(side, cube.side()) {
            let reason =
                format!("for the side {side} it needs the side n − 2, or n − 1 if n is even");
            return Err(Error::invalid("inner cube", cube, reason));
        }
        check_shape(side, cube.dimension() + 1)?;
        Ok(Mirror { side, dimension: cube.dimension() + 1, rule: Rule::Inner(inner.clone()) })
    }

    /// n.
    pub fn side(&self) -> usize {
        self.side
    }

    /// d.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// Who owns a cell.
    ///
    /// # Errors
    /// If the cube has no such cell.
    pub fn owner(&self, cell: &[usize]) -> Result<Player, Error> {
        if cell.len() != self.dimension || cell.iter().any(|&x| x >= self.side) {
            let reason = format!(
                "it needs {} coordinates, each one of the {} of an axis",
                self.dimension, self.side
            );
            return Err(Error::invalid("cell", format!("of {} coordinates", cell.len()), reason));
        }
        Ok(Player::BOTH[usize::from(self.is_seconds(cell))])
    }

    /// The cell that is claimed after `number` moves.
    ///
    /// # Errors
    /// If the play is over by then.
    pub fn cell(&self, number: &BigUint) -> Result<Vec<usize>, Error> {
        if *number >= BigUint::from(self.side).pow(self.dimension as u32) {
            let reason = format!("the play has {}^{} moves", self.side, self.dimension);
            return Err(Error::invalid("move", "past the end", reason));
        }
        let small = |number: BigUint| usize::try_from(number).expect("it is a remainder");
        let within = small(number % (2 * self.side));
        let mut pair = number / (2 * self.side);
        let mut cell = vec![0; self.dimension];
        for axis in (0..self.dimension - 1).rev() {
            cell[axis] = small(&pair % self.side);
            pair /= self.side;
        }
        self.place(&mut cell, within);
        Ok(cell)
    }

    /// The number of moves before the one that claims a cell.
    ///
    /// # Errors
    /// If the cube has no such cell.
    pub fn number(&self, cell: &[usize]) -> Result<BigUint, Error> {
        let owner = self.owner(cell)?;
        let (height, mut column) = (cell[self.dimension - 1], cell[..self.dimension - 1].to_vec());
        let within = match self.lead(cell) {
            Some(lead) => {
                column[lead] = self.folded(column[lead]);
                2 * height + owner.index()
            }
            None => height,
        };
        let pair = column.iter().fold(BigUint::ZERO, |pair, &x| pair * self.side + x);
        Ok(pair * (2 * self.side) + within)
    }

    /// The whole play, after it has been replayed under gravity and every line has been looked at.
    ///
    /// # Errors
    /// If the cube is too large to list, and [`Error::Stopped`] at a limit.
    pub fn witness(&self, limits: Limits) -> Result<Witness, Error> {
        let cube = Cube::new(self.side, self.dimension)?;
        if !limits.has_room_for(12 * cube.cell_count()) {
            return Err(positional_core::Limit::Memory.into());
        }
        let budget = Budget::start(&limits);
        let mut cell = vec![0; self.dimension];
        let mut play = Vec::with_capacity(cube.cell_count());
        for number in 0..cube.cell_count() {
            let mut pair = number / (2 * self.side);
            for axis in (0..self.dimension - 1).rev() {
                cell[axis] = pair % self.side;
                pair /= self.side;
            }
            self.place(&mut cell, number % (2 * self.side));
            play.push(
                cell[..self.dimension - 1].iter().rfold(0, |column, x| column * self.side + x),
            );
            if number.is_multiple_of(1 << 12) {
                budget.spend(1)?;
            }
        }
        Witness::built(Kind::Reachable, Colouring::after(cube, &play)?, Some(play), &budget)
    }

    /// Turns the lower column of a pair into the cell of the pair's move `within`. Read as numbers in base n, the
    /// lower columns are just those before the central one.
    fn place(&self, cell: &mut [usize], within: usize) {
        let Some(lead) = self.lead(cell) else {
            cell[self.dimension - 1] = within;
            return;
        };
        cell[self.dimension - 1] = within / 2;
        if self.is_seconds(cell) != (within % 2 == 1) {
            cell[lead] = self.side - 1 - cell[lead];
        }
    }

    fn against_middle(&self, x: usize) -> Ordering {
        (2 * x).cmp(&(self.side - 1))
    }

    fn folded(&self, x: usize) -> usize {
        x.min(self.side - 1 - x)
    }

    fn lead(&self, cell: &[usize]) -> Option<usize> {
        cell[..self.dimension - 1].iter().position(|&x| self.against_middle(x).is_ne())
    }

    fn is_seconds(&self, cell: &[usize]) -> bool {
        let Some(lead) = self.lead(cell) else { return cell[self.dimension - 1] % 2 == 1 };
        let is_above = |x: usize| self.against_middle(x).is_gt();
        let sum = |weights: &GoodWeights, coordinates: &[usize]| -> u64 {
            let weights = weights.weights();
            coordinates.iter().map(|&x| weights[self.folded(x).min(weights.len() - 1)]).sum()
        };
        match &self.rule {
            Rule::Folded(weights) => {
                weights.letter(sum(weights, &cell[lead + 1..])) != is_above(cell[lead])
            }
            Rule::Checkered(weights) => cell
                .iter()
                .fold(weights.letter(sum(weights, cell) / 2), |letter, &x| letter != is_above(x)),
            Rule::Inner(inner) => {
                let inner = inner.colouring();
                let side = inner.cube().side();
                let index = cell[lead + 1..]
                    .iter()
                    .rfold(0, |index, &x| index * side + self.inward(x, side));
                (inner.owners()[index] == Some(Player::Two)) != is_above(cell[lead])
            }
        }
    }

    /// A coordinate in the inner cube. Both ends of an axis go to its middle, so a line goes onto a line.
    fn inward(&self, x: usize, inner_side: usize) -> usize {
        if self.folded(x) == 0 {
            inner_side / 2
        } else if self.against_middle(x).is_gt() {
            x + inner_side + 1 - self.side
        } else {
            x - 1
        }
    }
}
