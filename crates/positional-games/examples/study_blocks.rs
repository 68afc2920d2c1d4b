//! How far the statistical test on blocks gets: down in p for the (2,1) game, and towards α = β for the (1,1) game.
//! It prints every run, and takes about a quarter of an hour.

use positional_games::lattice::{Bias, BlockTest, Odds, RandomBoard, Standard};
use positional_games::prelude::*;

const TRIALS: usize = 300;
const SEED: u64 = 0;

/// Goes through ever harder `points`. After a failure it tries the same point with the next side.
fn climb(bias: Bias, points: &[Odds], sides: &[usize]) -> Result<(), Error> {
    let mut points = points.iter().peekable();
    for &side in sides {
        while let Some(&&odds) = points.peek() {
            let board = RandomBoard::new(Standard::SQUARE, odds, SEED)?;
            let test = BlockTest::run(&board, bias, side, TRIALS, Limits::default())?;
            let verdict = if test.passes() { "passes" } else { "fails" };
            println!(
                "{bias} at {odds}, side {side}: {} joined, chance {:.1e}, {verdict}",
                test.joined(),
                test.chance()
            );
            if !test.passes() {
                break;
            }
            points.next();
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let kept: Result<Vec<_>, _> = [0.84, 0.835, 0.83].into_iter().map(Odds::keep).collect();
    climb(Bias::new(2, 1)?, &kept?, &[256, 512, 1024])?;
    // In thousandths.
    for alpha in [20, 50, 100, 200, 300, 400, 450] {
        let below =
            |gap: u32| Odds::deal(f64::from(alpha) / 1000.0, f64::from(alpha - gap) / 1000.0);
        // With few edges dealt and a narrow gap, the rigid parts are slow to find.
        let gaps = [20, 10, 5, 2].into_iter().filter(|&gap| alpha > 20 || gap > 2);
        let points: Result<Vec<_>, _> = gaps.map(below).collect();
        climb(Bias::new(1, 1)?, &points?, &[128, 256, 512])?;
    }
    Ok(())
}
