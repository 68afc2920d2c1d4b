use num_bigint::BigUint;
use positional_core::{Error, Hypergraph, Play, Player, Vertex};

use crate::hypotheses::fits;
use crate::{Census, Lambda};

/// Maker's winning sets, as far as a potential needs them: counted, and perhaps never listed.
///
/// Each answer must depend on the position alone; `&mut self` allows a cache. The sets must be the
/// game's own. A family that leaves some out protects only those that it keeps.
///
/// ```
/// use positional_core::{Error, Game, Play, Player, PositionalGame, Property, Rules, Vertex};
/// use positional_potential::{Census, Family, breaker_criterion_on};
///
/// /// One winning set: the whole board.
/// struct Everything;
///
/// impl Family for Everything {
///     fn census(&mut self, play: &Play) -> Result<Census, Error> {
///         let free = play.free_count();
///         let is_live = free + play.owned(Player::MAKER).len() == play.vertex_count();
///         Census::from_counts([(free as u32, is_live.into())])
///     }
///
///     fn census_through(&mut self, play: &Play, _: Vertex) -> Result<Census, Error> {
///         self.census(play)
///     }
/// }
///
/// let board = Property::new(9, |owned| owned.len() == 9)?;
/// let game = PositionalGame::new(board, Rules::maker_breaker());
/// assert!(breaker_criterion_on(&mut Everything, &game, &game.start())?.holds());
/// # Ok::<(), Error>(())
/// ```
pub trait Family {
    /// The live sets.
    ///
    /// # Errors
    /// If they cannot be counted.
    fn census(&mut self, play: &Play) -> Result<Census, Error>;

    /// The live sets that hold `vertex`, which is free.
    ///
    /// # Errors
    /// If they cannot be counted.
    fn census_through(&mut self, play: &Play, vertex: Vertex) -> Result<Census, Error>;

    /// The lowest of the free vertices of greatest potential, if any vertex is free.
    ///
    /// # Errors
    /// If the sets cannot be counted.
    fn heaviest(&mut self, play: &Play, lambda: &Lambda) -> Result<Option<Vertex>, Error> {
        let candidates = Vec::from_iter(self.classes(play).into_iter().map(|class| class.0));
        self.heaviest_of(play, lambda, &candidates)
    }

    /// The free vertices in classes that have one census each: the lowest of each class, in increasing order,
    /// with the class's size. A symmetric family overrides it, so that only those are asked about.
    fn classes(&mut self, play: &Play) -> Vec<(Vertex, usize)> {
        play.free().map(|vertex| (vertex, 1)).collect()
    }

    /// The first of the free `candidates` of greatest potential. By default it asks for the census
    /// through each.
    ///
    /// # Errors
    /// If the sets cannot be counted.
    fn heaviest_of(
        &mut self,
        play: &Play,
        lambda: &Lambda,
        candidates: &[Vertex],
    ) -> Result<Option<Vertex>, Error> {
        let mut best: Option<(Vertex, Census)> = None;
        for &vertex in candidates {
            let census = self.census_through(play, vertex)?;
            if best.as_ref().is_none_or(|(_, most)| lambda.compare(&census, most).is_gt()) {
                best = Some((vertex, census));
            }
        }
        Ok(best.map(|(vertex, _)| vertex))
    }

    /// At least the greatest number of live sets that share two free vertices. Only Maker's
    /// criterion asks. By default it is the greatest number that share one, which is valid but weak.
    ///
    /// # Errors
    /// If the sets cannot be counted.
    fn pair_degree(&mut self, play: &Play) -> Result<u64, Error> {
        play.free().try_fold(0, |most, v| Ok(self.census_through(play, v)?.set_count().max(most)))
    }

    /// The same, for a family in which it may reach 2^64 − 1.
    ///
    /// # Errors
    /// As for [`Family::pair_degree`], or if that gives `u64::MAX`, which may stand for more.
    fn big_pair_degree(&mut self, play: &Play) -> Result<BigUint, Error> {
        match self.pair_degree(play)? {
            u64::MAX => {
                Err(Error::TooLarge { what: "the pair degree".to_owned(), limit: u64::MAX - 1 })
            }
            degree => Ok(degree.into()),
        }
    }

    /// Hears of the play after a claim, so as to keep a cache current.
    fn observe(&mut self, _play: &Play) {}
}

pub(crate) fn check_free(play: &Play, vertex: Vertex) -> Result<(), Error> {
    if play.is_free(vertex) {
        return Ok(());
    }
    Err(Error::invalid("vertex", vertex.index(), "only a free vertex has a potential"))
}

pub(crate) fn is_live(set: &[Vertex], play: &Play) -> bool {
    is_live_for(Player::MAKER, set, play)
}

fn is_live_for(holder: Player, set: &[Vertex], play: &Play) -> bool {
    set.iter().all(|&vertex| play.is_free(vertex) || play.owned(holder).contains(vertex))
}

pub(crate) fn free_in<'a>(set: &'a [Vertex], play: &'a Play) -> impl Iterator<Item = Vertex> + 'a {
    set.iter().copied().filter(|&vertex| play.is_free(vertex))
}

/// The census of those of the sets at `indices` that `holder` can still complete.
pub(crate) fn count(
    sets: &Hypergraph,
    indices: impl Iterator<Item = usize>,
    holder: Player,
    play: &Play,
) -> Result<Census, Error> {
    let live = indices.filter(|&set| is_live_for(holder, sets.set(set), play));
    Census::of_sets(
        live.map(|set| (set, free_in(sets.set(set), play).count() as u32)),
        sets.exact_weights(),
    )
}

/// Counts afresh at each call, in the total size of the sets that it counts. The pair degree is
/// exact, and takes at most the sum of the squares of the sizes.
impl Family for Hypergraph {
    fn census(&mut self, play: &Play) -> Result<Census, Error> {
        fits(self.vertex_count(), play)?;
        count(self, 0..self.set_count(), Player::MAKER, play)
    }

    fn census_through(&mut self, play: &Play, vertex: Vertex) -> Result<Census, Error> {
        fits(self.vertex_count(), play)?;
        check_free(play, vertex)?;
        count(self, self.sets_through(vertex), Player::MAKER, play)
    }

    fn pair_degree(&mut self, play: &Play) -> Result<u64, Error> {
        fits(self.vertex_count(), play)?;
        let live: Vec<bool> = self.sets().map(|set| is_live(set, play)).collect();
        let (mut most, mut shared) = (0, vec![0u32; self.vertex_count()]);
        for vertex in play.free() {
            let through = self.sets_through(vertex).filter(|&set| live[set]);
            if through.clone().count() <= most as usize {
                continue;
            }
            let partners = || through.clone().flat_map(|set| free_in(self.set(set), play));
            for partner in partners().filter(|&partner| partner > vertex) {
                shared[partner.index()] += 1;
                most = most.max(shared[partner.index()]);
            }
            partners().for_each(|partner| shared[partner.index()] = 0);
        }
        Ok(most.into())
    }
}
