//! Whether two files hold the same game.

use std::collections::{BTreeMap, BTreeSet};

use super::{GameFile, first_moves};
use crate::{Board, Game, Player, Vertex};

impl GameFile {
    /// The first part of the game in which `other` differs, such as `the rules`, or `None` if it is the same.
    /// Vertices go by their names, and the order of any list plays no part.
    ///
    /// ```
    /// use positional_core::file::{Format, GameFile};
    ///
    /// let read = |text| GameFile::parse(text, Format::Text);
    /// assert_eq!(read("a b\na c")?.difference(&read("c a\nb a")?), None);
    /// assert_eq!(read("a b\na c")?.difference(&read("a b\nb c")?), Some("player 1's sets"));
    /// # Ok::<(), positional_core::Error>(())
    /// ```
    pub fn difference(&self, other: &GameFile) -> Option<&'static str> {
        let (own, theirs) = (self.sets(Player::One), other.sets(Player::One));
        let images = own.vertices().map(|vertex| theirs.find_vertex(&own.vertex_name(vertex)));
        let images = images.collect::<Option<Vec<_>>>().unwrap_or_default();
        if images.len() != own.vertex_count()
            || BTreeSet::from_iter(&images).len() != theirs.vertex_count()
        {
            return Some("the vertices or their names");
        }
        let parts = self.parts(&|vertex| images[vertex.index()]);
        let mut pairs = parts.into_iter().zip(other.parts(&|vertex| vertex));
        let differing = pairs.find(|(own, theirs)| own != theirs).map(|((name, _), _)| name);
        let rules_differ = self.unrestricted.rules() != other.unrestricted.rules();
        let weights_differ =
            self.weights(&|vertex| images[vertex.index()]) != other.weights(&|vertex| vertex);
        differing
            .or(rules_differ.then_some("the rules"))
            .or(weights_differ.then_some("the weights"))
    }

    /// The weights other than 1 that count in the score, with the vertices renamed by `image`.
    fn weights(
        &self,
        image: &dyn Fn(Vertex) -> Vertex,
    ) -> BTreeMap<(usize, BTreeSet<Vertex>), f64> {
        let convention = self.unrestricted.rules().convention();
        let mut weights = BTreeMap::new();
        for player in Player::BOTH
            .into_iter()
            .filter(|&player| convention.is_scoring() && convention.counts_sets_of(player))
        {
            let sets = self.sets(player);
            for (set, &weight) in
                sets.sets().zip(sets.weights().unwrap_or_default()).filter(|entry| *entry.1 != 1.0)
            {
                weights.insert(
                    (player.index(), set.iter().map(|&vertex| image(vertex)).collect()),
                    weight,
                );
            }
        }
        weights
    }

    /// Each part as a family of sets, with the vertices renamed by `image`.
    fn parts(
        &self,
        image: &dyn Fn(Vertex) -> Vertex,
    ) -> [(&'static str, BTreeSet<Vec<Vertex>>); 7] {
        let sorted = |vertices: &[Vertex]| {
            Vec::from_iter(vertices.iter().map(|&vertex| image(vertex)).collect::<BTreeSet<_>>())
        };
        let game = &self.unrestricted;
        let sets = |player| {
            let counts = game.rules().convention().counts_sets_of(player);
            self.sets(player).sets().filter(|_| counts).map(sorted).collect()
        };
        let configuration = game.configuration();
        [
            ("player 1's sets", sets(Player::One)),
            ("player 2's sets", sets(Player::Two)),
            ("player 1's vertices", [sorted(configuration.owned(Player::One))].into()),
            ("player 2's vertices", [sorted(configuration.owned(Player::Two))].into()),
            ("the removed vertices", [sorted(configuration.removed())].into()),
            ("the first moves", first_moves(game).as_deref().map(sorted).into_iter().collect()),
            ("the order", self.needed_waits().map(|pair| pair.map(image).to_vec()).collect()),
        ]
    }

    /// Each free vertex with each that it waits for, less those that another wait implies.
    fn needed_waits(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let start = self.unrestricted.start();
        let mut waits = vec![Vec::new(); start.vertex_count()];
        for (later, earlier) in self.order().filter(|&(later, _)| start.is_free(later)) {
            waits[later.index()]
                .extend(earlier.iter().copied().filter(|&vertex| start.is_free(vertex)));
        }
        let mut needed = Vec::new();
        for (later, earlier) in waits.iter().enumerate() {
            let mut implied = BTreeSet::new();
            let mut pending = if earlier.len() > 1 { earlier.clone() } else { Vec::new() };
            while let Some(vertex) = pending.pop() {
                pending
                    .extend(waits[vertex.index()].iter().filter(|&&lower| implied.insert(lower)));
            }
            let direct = earlier.iter().filter(|vertex| !implied.contains(vertex));
            needed.extend(direct.map(|&vertex| [Vertex::new(later), vertex]));
        }
        needed.into_iter()
    }
}
