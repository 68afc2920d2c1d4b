use crate::{Player, Vertex};

/// The vertices that are taken before play begins. It uses no turns.
///
/// A removed vertex is nobody's: it kills the sets that hold it, and counts as taken for gravity
/// and for [`After`](crate::After).
///
/// ```
/// use positional_core::{Configuration, Player, PositionalGame, Rules, boards};
///
/// let handicap = Configuration::new().give(Player::MAKER, [0]).remove([4]);
/// let game = PositionalGame::new(boards::tic_tac_toe(3, 2)?, Rules::maker_breaker())
///     .with_configuration(handicap)?;
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct Configuration {
    owned: [Vec<Vertex>; 2],
    removed: Vec<Vertex>,
}

impl Configuration {
    /// The empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `vertices` to `player`.
    pub fn give(mut self, player: Player, vertices: impl IntoIterator<Item: Into<Vertex>>) -> Self {
        self.owned[player.index()].extend(vertices.into_iter().map(Into::into));
        self
    }

    /// Removes `vertices`.
    pub fn remove(mut self, vertices: impl IntoIterator<Item: Into<Vertex>>) -> Self {
        self.removed.extend(vertices.into_iter().map(Into::into));
        self
    }

    /// The vertices given to `player`.
    pub fn owned(&self, player: Player) -> &[Vertex] {
        &self.owned[player.index()]
    }

    /// The removed vertices.
    pub fn removed(&self) -> &[Vertex] {
        &self.removed
    }

    /// Whether every vertex is free.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.owned.iter().all(Vec::is_empty)
    }

    /// Each taken vertex with its owner.
    pub(crate) fn taken(&self) -> impl Iterator<Item = (Vertex, Option<Player>)> + '_ {
        let owned = Player::BOTH.into_iter().flat_map(|player| {
            self.owned(player).iter().map(move |&vertex| (vertex, Some(player)))
        });
        owned.chain(self.removed.iter().map(|&vertex| (vertex, None)))
    }
}

/// The Rust that rebuilds it.
impl std::fmt::Debug for Configuration {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Configuration::new()")?;
        let parts = [
            ("give(Player::One, ", &self.owned[0]),
            ("give(Player::Two, ", &self.owned[1]),
            ("remove(", &self.removed),
        ];
        let mut present = parts.into_iter().filter(|part| !part.1.is_empty());
        present.try_for_each(|(call, vertices)| write!(f, ".{call}{})", Vertex::as_rust(vertices)))
    }
}
