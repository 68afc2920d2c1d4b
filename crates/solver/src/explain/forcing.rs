//! Looks for a short win in which each move leaves the opponent one reply at most.

use positional_core::Error;
use positional_core::internal::Bits;

use crate::certificate::internal::Scene;

const MOST_THREATS: usize = 16;
const MOST_TRIES: usize = 2000;

/// The first move of a shortest such win. The owner is to move.
pub(super) fn first_move<const N: usize>(scene: &mut Scene<'_, N>) -> Result<Option<u32>, Error> {
    if !scene.sets().is_some_and(|(course, _)| course.sets_win() && !course.is_content) {
        return Ok(None);
    }
    let mut search = Search { scene, tries: MOST_TRIES };
    for threats in 1..=MOST_THREATS {
        if let Some(number) = search.attack(threats)? {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

struct Search<'s, 'a, const N: usize> {
    scene: &'s mut Scene<'a, N>,
    tries: usize,
}

impl<const N: usize> Search<'_, '_, N> {
    fn attack(&mut self, threats: usize) -> Result<Option<u32>, Error> {
        let Some((course, ledger)) = self.scene.sets() else { return Ok(None) };
        let owner = self.scene.owner();
        let mut cells = self.safe_cells()?;
        if let Some(cell) = (cells & ledger.threats[owner.index()]).first() {
            return Ok(Some(course.vertex(cell)));
        }
        if course.is_race() {
            let nearly_done = ledger.missing(owner).filter(|set| set.len() == 2);
            cells &= nearly_done.fold(Bits::NONE, |all, set| all | set);
        }
        let moves = Vec::from_iter(cells.iter().map(|cell| course.vertex(cell)));
        for number in moves {
            if threats == 0 || self.tries == 0 {
                break;
            }
            self.tries -= 1;
            if self.wins_after(number, threats - 1)? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    fn wins_after(&mut self, number: u32, threats: usize) -> Result<bool, Error> {
        self.scene.play(number)?;
        let wins = match self.scene.mover() {
            Err(is_met) => is_met,
            Ok(mover) if mover == self.scene.owner() => self.attack(threats)?.is_some(),
            Ok(_) => {
                let replies = self.safe_cells()?;
                match (replies.first(), &self.scene.course) {
                    (Some(cell), Some(course)) if replies.len() == 1 => {
                        self.wins_after(course.vertex(cell), threats)?
                    }
                    _ => replies.is_empty(),
                }
            }
        };
        self.scene.undo();
        Ok(wins)
    }

    /// The mover's cells that do not lose at once.
    fn safe_cells(&self) -> Result<Bits<N>, Error> {
        let Some((course, ledger)) = self.scene.sets() else { return Ok(Bits::NONE) };
        let moves = self.scene.position.moves()?;
        let cells: Bits<N> = moves.into_iter().filter_map(|number| course.cell(number)).collect();
        Ok(cells - ledger.blunders(cells, course))
    }
}
