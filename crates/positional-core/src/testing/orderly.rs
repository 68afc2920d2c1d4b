//! Read's orderly generation: one family of sets, or of arcs, from each isomorphism class.
//!
//! The possible members are numbered, and a family is a mask of them. It is *canonical* if no relabelling
//! has the first member in which the two differ. A canonical family less its last member is canonical, so each
//! is reached once, by adding members in order.

use std::ops::Range;

pub(super) type Family = u128;
pub(super) const MOST_MEMBERS: usize = Family::BITS as usize;
pub(super) const MOST_VERTICES: usize = 16;

pub(super) struct Space {
    vertex_count: usize,
    /// Those on the first vertices come first, so a relabelling can be judged as it is built.
    pub(super) members: Vec<Vec<usize>>,
    /// For each vertex, the members in which it is the last.
    blocks: Vec<Range<usize>>,
    are_arcs: bool,
    /// Each member's number, by its key.
    numbers: Vec<u8>,
}

impl Space {
    pub(super) fn new(vertex_count: usize, mut members: Vec<Vec<usize>>, are_arcs: bool) -> Self {
        let last = |member: &Vec<usize>| member.iter().copied().max().unwrap_or(0);
        members.sort_by_key(last);
        let start = |vertex| members.partition_point(|member| last(member) < vertex);
        let blocks = (0..vertex_count).map(|vertex| start(vertex)..start(vertex + 1)).collect();
        let mut space = Space {
            vertex_count,
            members,
            blocks,
            are_arcs,
            numbers: vec![0; 1 << vertex_count.max(8)],
        };
        for number in 0..space.members.len() {
            let key = space.key(number, |vertex| vertex);
            space.numbers[key] = number as u8;
        }
        space
    }

    fn key(&self, number: usize, image: impl Fn(usize) -> usize) -> usize {
        let images = self.members[number].iter().map(|&vertex| image(vertex));
        images.fold(
            0,
            |key, vertex| {
                if self.are_arcs { key * MOST_VERTICES + vertex } else { key | 1 << vertex }
            },
        )
    }

    fn has_image(&self, family: Family, number: usize, image: impl Fn(usize) -> usize) -> bool {
        family >> self.numbers[self.key(number, image)] & 1 == 1
    }

    pub(super) fn numbers_in(mut family: Family) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let number = (family != 0).then(|| family.trailing_zeros() as usize)?;
            family &= family - 1;
            Some(number)
        })
    }

    /// The families with one more member, after all of `family`'s.
    pub(super) fn extensions(&self, family: Family) -> impl Iterator<Item = Family> {
        (MOST_MEMBERS - family.leading_zeros() as usize..self.members.len())
            .map(move |number| family | 1 << number)
    }

    pub(super) fn is_canonical(&self, family: Family) -> bool {
        // Of vertices that can be exchanged, only the lowest unused one needs a try.
        let mut lower_twins = [0u32; MOST_VERTICES];
        for (one, twins) in lower_twins.iter_mut().enumerate().take(self.vertex_count) {
            let are_twins = |&other: &usize| {
                let exchanged = |vertex| {
                    if vertex == one || vertex == other { one + other - vertex } else { vertex }
                };
                Space::numbers_in(family).all(|number| self.has_image(family, number, exchanged))
            };
            *twins = (0..one).filter(are_twins).map(|other| 1 << other).sum();
        }
        !self.can_beat(family, &lower_twins, &mut [0; MOST_VERTICES], 0)
    }

    /// Whether a relabelling that begins with `images`, which take up the vertices `used`, comes before `family`.
    fn can_beat(
        &self,
        family: Family,
        lower_twins: &[u32],
        images: &mut [usize; MOST_VERTICES],
        used: u32,
    ) -> bool {
        let place = used.count_ones() as usize;
        let is_next = |&vertex: &usize| used >> vertex & 1 == 0 && lower_twins[vertex] & !used == 0;
        (0..self.vertex_count).filter(is_next).any(|vertex| {
            images[place] = vertex;
            let has = |number: usize| family >> number & 1 == 1;
            let differs = |&number: &usize| {
                has(number) != self.has_image(family, number, |vertex| images[vertex])
            };
            match self.blocks[place].clone().find(differs) {
                Some(number) => !has(number),
                None => self.can_beat(family, lower_twins, images, used | 1 << vertex),
            }
        })
    }
}
