//! A hash of what is left of a game that mostly ignores the numbering of its vertices.
//!
//! Colour refinement orders the vertices, and the sets are hashed under that order. Equal hashes mean
//! isomorphic games. Where refinement cannot tell vertices apart, isomorphic games may hash differently.

use positional_core::KeyBuf;
use positional_core::internal::Bits;

/// How often a vertex is singled out from its class, and the rounds of refinement after each.
const CHOICES: usize = 4;
const ROUNDS: usize = 2;

fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    value ^ value >> 29
}

#[derive(Clone, Default)]
pub(crate) struct Shaper<const N: usize> {
    colours: Vec<u64>,
    next: Vec<u64>,
    order: Vec<usize>,
    renumbered: Vec<[u64; N]>,
}

impl<const N: usize> Shaper<N> {
    pub(crate) fn hash(&mut self, families: &[Vec<Bits<N>>; 2], free: Bits<N>) -> u128 {
        self.colours.clear();
        self.colours.resize(64 * N, 1);
        self.order.clear();
        self.order.extend(free.iter());
        for _ in 0..=CHOICES {
            (0..ROUNDS).for_each(|_| self.refine(families, free));
            let colours = &mut self.colours;
            self.order.sort_unstable_by_key(|&vertex| (colours[vertex], vertex));
            let Some(tied) =
                self.order.windows(2).find(|pair| colours[pair[0]] == colours[pair[1]])
            else {
                break;
            };
            colours[tied[0]] = !colours[tied[0]];
        }
        (0..).zip(&self.order).for_each(|(number, &vertex)| self.colours[vertex] = number);
        let mut key = KeyBuf::new();
        for sets in families {
            self.renumbered.clear();
            self.renumbered.extend(sets.iter().map(|&set| {
                Bits::<N>::from_iter(
                    (set & free).iter().map(|vertex| self.colours[vertex] as usize),
                )
                .0
            }));
            self.renumbered.sort_unstable();
            self.renumbered.dedup();
            key.push_bits(self.renumbered.len() as u64, 64);
            self.renumbered.as_flattened().iter().for_each(|&word| key.push_bits(word, 64));
        }
        key.hashed()
    }

    fn refine(&mut self, families: &[Vec<Bits<N>>; 2], free: Bits<N>) {
        self.next.clone_from(&self.colours);
        for (side, sets) in (1..).zip(families) {
            for members in sets.iter().map(|&set| (set & free).iter()) {
                let colour =
                    scramble(members.clone().fold(side << 40, |sum: u64, vertex| {
                        sum.wrapping_add(self.colours[vertex])
                    }));
                members
                    .for_each(|vertex| self.next[vertex] = self.next[vertex].wrapping_add(colour));
            }
        }
        free.iter().for_each(|vertex| self.colours[vertex] = scramble(self.next[vertex]));
    }
}
