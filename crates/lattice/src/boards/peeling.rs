//! Processes that go vertex by vertex: k-cores and bootstrap percolation.

use positional_core::Error;

use crate::Window;
use crate::boards::window::Plane;

impl Plane {
    /// The 64 bits from `start` on, which wraps. Bits off the plane are 0.
    #[inline]
    fn word_at(&self, start: usize) -> u64 {
        let word = |index: usize| u128::from(self.0.get(index / 64).copied().unwrap_or(0));
        ((word(start.wrapping_add(64)) << 64 | word(start)) >> (start % 64)) as u64
    }
}

impl Window {
    /// For each vertex, whether it lies in the k-core of the open edges: their greatest subgraph in
    /// which every degree is at least `k`. It takes linear time.
    pub fn core(&self, k: usize) -> Vec<bool> {
        // It peels 64 vertices at once, and comes back to a word whenever one beside it has changed.
        let (count, k) = (self.vertex_count(), k.min(2 * self.layers.len() + 1));
        let mut alive = Plane::new(count);
        alive.0[..count.div_ceil(64)].fill(u64::MAX);
        alive = self.sites.clone().unwrap_or(alive);
        let mut is_pending = vec![true; count.div_ceil(64)];
        let (mut pending, mut at_least) =
            (Vec::from_iter((0..is_pending.len()).rev()), vec![0; k + 1]);
        while let Some(at) = pending.pop() {
            is_pending[at] = false;
            let (start, before) = (64 * at, alive.0[at]);
            at_least.fill(0);
            at_least[0] = before;
            for layer in self.layers.iter().filter(|_| before != 0) {
                let (ahead, behind) =
                    (start.wrapping_add(layer.offset), start.wrapping_sub(layer.offset));
                for joined in [
                    layer.open.0[at] & alive.word_at(ahead),
                    layer.open.word_at(behind) & alive.word_at(behind),
                ] {
                    (1..=k)
                        .rev()
                        .for_each(|degree| at_least[degree] |= at_least[degree - 1] & joined);
                }
            }
            alive.0[at] = at_least[k];
            let shifts = self
                .layers
                .iter()
                .filter(|_| at_least[k] != before)
                .flat_map(|layer| [layer.offset, layer.offset.wrapping_neg()]);
            for word in
                shifts.flat_map(|shift| [0, 63].map(|bit| (start + bit).wrapping_add(shift) / 64))
            {
                if is_pending
                    .get_mut(word)
                    .is_some_and(|is_pending| !std::mem::replace(is_pending, true))
                {
                    pending.push(word);
                }
            }
        }
        (0..count).map(|vertex| alive.has(vertex)).collect()
    }

    /// For each vertex, the round in which `r`-neighbour bootstrap percolation infects it, if it ever
    /// does. The `infected` vertices start in round 0, and infection passes along open edges.
    ///
    /// ```
    /// use positional_lattice::{RandomBoard, Standard};
    ///
    /// let window = RandomBoard::full(Standard::SQUARE)?.window(&[0, 0], &[3, 3])?;
    /// assert_eq!(window.bootstrap(2, [0, 4, 8])?[2], Some(2));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a vertex is outside the window.
    pub fn bootstrap(
        &self,
        r: usize,
        infected: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<Option<u32>>, Error> {
        let (mut rounds, mut queue) = (vec![None; self.vertex_count()], Vec::new());
        for vertex in infected {
            let unknown = || Error::UnknownVertex {
                name: vertex.to_string(),
                place: "the infected set".to_owned(),
            };
            if rounds.get_mut(vertex).ok_or_else(unknown)?.replace(0).is_none() {
                queue.push(vertex as u32);
            }
        }
        if r == 0 {
            return Ok(rounds.into_iter().map(|round| round.or(Some(1))).collect());
        }
        let (mut exposures, mut next) = (vec![0u8; rounds.len()], 0);
        while let Some(&vertex) = queue.get(next) {
            next += 1;
            self.for_open(vertex as usize, |other, _| {
                exposures[other] += 1;
                if usize::from(exposures[other]) == r && rounds[other].is_none() {
                    rounds[other] = rounds[vertex as usize].map(|round| round + 1);
                    queue.push(other as u32);
                }
            });
        }
        Ok(rounds)
    }

    /// The open vertices: under site percolation a random set, such as the first ones to be infected.
    pub fn open_sites(&self) -> impl Iterator<Item = usize> {
        (0..self.vertex_count())
            .filter(|&vertex| self.sites.as_ref().is_none_or(|sites| sites.has(vertex)))
    }
}
