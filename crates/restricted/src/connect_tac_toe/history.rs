//! Which moves have lately refuted others. It only guides the search.

/// The facts that [`History::traits`] gives.
pub(super) const TRAITS: usize = 7;

const CELLS: usize = 128;
const NONE: u8 = u8::MAX;

/// Arrays go by the number of empty cells before a move, or by its parity and a cell.
#[derive(Clone)]
pub(super) struct History {
    /// The moves on the path that is being searched, and on the last one below it.
    path: [u8; CELLS + 2],
    killers: [[u8; 2]; CELLS + 2],
    counters: [[u8; CELLS]; 2],
    /// A moving average of successes and failures, within ±256.
    records: [[i16; CELLS]; 2],
}

impl History {
    pub(super) fn new() -> Self {
        History {
            path: [NONE; CELLS + 2],
            killers: [[NONE; 2]; CELLS + 2],
            counters: [[NONE; CELLS]; 2],
            records: [[0; CELLS]; 2],
        }
    }

    /// Notes a move. A second one from the same node shows that the one before it was refuted, by
    /// the last reply that was tried.
    #[inline(always)]
    pub(super) fn note(&mut self, left: usize, cell: u8) {
        let failed = std::mem::replace(&mut self.path[left], cell);
        let reply = std::mem::replace(&mut self.path[left - 1], NONE);
        if failed == NONE || reply == NONE {
            return;
        }
        let (mover, opponent) = (left % 2, 1 - left % 2);
        let killers = &mut self.killers[left - 1];
        if killers[0] != reply {
            *killers = [reply, killers[0]];
        }
        self.counters[opponent][usize::from(failed)] = reply;
        for (player, cell, result) in [(mover, failed, -256), (opponent, reply, 256)] {
            let record = &mut self.records[player][usize::from(cell)];
            *record += (result - *record) / 8;
        }
    }

    /// Notes a concession, after which the same player faces the same last move.
    #[inline(always)]
    pub(super) fn note_concession(&mut self, left: usize) {
        (self.path[left - 2], self.path[left - 1]) = (NONE, self.path[left + 1]);
    }

    /// Whether `cell` lies on the last move, is the first or second killer here or the first two
    /// plies on, or is the last move's counter; and its record for each player.
    #[inline(always)]
    pub(super) fn traits(&self, left: usize, cell: u8, columns: u8) -> [i32; TRAITS] {
        let (last, at) = (self.path[left + 1], usize::from(cell) % CELLS);
        let counter = self.counters[left % 2].get(usize::from(last));
        [
            (cell.checked_sub(columns) == Some(last)).into(),
            (cell == self.killers[left][0]).into(),
            (cell == self.killers[left][1]).into(),
            (cell == self.killers[left.saturating_sub(2)][0]).into(),
            (counter == Some(&cell)).into(),
            (self.records[left % 2][at] / 32).into(),
            (self.records[1 - left % 2][at] / 32).into(),
        ]
    }
}
