//! Finds out whether a restriction that is given as code is a partial order, so that a file can hold it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::file::GameFile;
use crate::restriction::{is_colour_blind, shared_order};
use crate::{
    After, Board, Budget, Error, Game, KeyBuf, Play, Player, PositionalGame, Rules, Vertex,
};

/// The guess takes one play for each vertex, so it is made on boards up to this size.
const MOST_FREE: usize = 256;
/// So many positions are compared. Those of a colour-blind restriction need no memory.
const MOST_POSITIONS: usize = 1 << 18;
const MOST_BLIND_POSITIONS: usize = 1 << 22;

/// A game with an order in the place of its restriction. They agreed wherever they were compared.
#[derive(Debug)]
pub struct Inferred {
    /// The game under the order.
    pub file: GameFile,
    /// Whether they were compared in every position, as far as the restriction declares what it depends on.
    pub is_proved: bool,
}

impl<B: Board> PositionalGame<B> {
    /// `None` if the restriction is no order, or says itself that it is one.
    pub(super) fn inferred(&self, budget: &Budget) -> Result<Option<Inferred>, Error> {
        let Some(restriction) = self.restriction_on(Player::One) else { return Ok(None) };
        let is_candidate = restriction.binds(Player::Two)
            && shared_order(restriction).is_none()
            && !self.rules.convention().has_offers()
            && self.start().free_count() <= MOST_FREE
            && self.board.listed(Player::One).is_some();
        if !is_candidate {
            return Ok(None);
        }
        match self.compared(is_colour_blind(restriction), budget) {
            Err(Error::Stopped(limit)) => Err(limit.into()),
            // The comparison plays on past completed sets, where the restriction need not work.
            result => Ok(result.ok().flatten()),
        }
    }

    fn compared(&self, is_blind: bool, budget: &Budget) -> Result<Option<Inferred>, Error> {
        let open = PositionalGame { first_moves: None, ..self.without_sets()? };
        let in_turn = Rules::strong().starter(self.rules.first_mover());
        let pairs = guess(&open.clone().with_rules(in_turn), budget)?;
        let Ok(order) = After::new(&self.board, pairs) else { return Ok(None) };
        let order = Arc::new(order);
        let mut comparison = Comparison {
            ordered: PositionalGame { restriction: Some(order.clone()), ..open.clone() },
            coded: open,
            seen: (!is_blind).then(FxHashSet::default),
            allowance: if is_blind { MOST_BLIND_POSITIONS } else { MOST_POSITIONS },
            budget,
        };
        let mut plays = [comparison.coded.start(), comparison.ordered.start()];
        if !comparison.agrees(&mut plays, &[])? {
            return Ok(None);
        }
        let file = GameFile::under(self, Some(&*order));
        Ok(file.ok().map(|file| Inferred { file, is_proved: comparison.allowance > 0 }))
    }
}

/// The pairs `(later, earlier)` of the only order that the restriction can be. What stays free when a
/// vertex is never claimed comes after it.
fn guess(game: &PositionalGame, budget: &Budget) -> Result<Vec<(Vertex, Vertex)>, Error> {
    let start = game.start();
    let mut pairs = FxHashSet::default();
    for spared in start.free() {
        budget.spend(0)?;
        let mut play = start.clone();
        while let Some(vertex) = game.legal_moves(&play)?.into_iter().find(|&other| other != spared)
        {
            game.play(&mut play, vertex)?;
        }
        pairs.extend(play.free().filter(|&later| later != spared).map(|later| (later, spared)));
    }
    let follows = |&(later, earlier): &(Vertex, Vertex)| {
        start
            .free()
            .any(|middle| pairs.contains(&(later, middle)) && pairs.contains(&(middle, earlier)))
    };
    let mut direct = Vec::from_iter(pairs.iter().copied().filter(|pair| !follows(pair)));
    direct.sort_unstable();
    Ok(direct)
}

struct Comparison<'a> {
    coded: PositionalGame,
    ordered: PositionalGame,
    /// The positions so far, unless only the free vertices matter.
    seen: Option<FxHashSet<KeyBuf>>,
    allowance: usize,
    budget: &'a Budget,
}

impl Comparison<'_> {
    /// Whether both games have the same moves here and later, while the allowance lasts. If only the free
    /// vertices matter, those that were `passed` over stay free, so that each position is met once.
    fn agrees(&mut self, plays: &mut [Play; 2], passed: &[Vertex]) -> Result<bool, Error> {
        let mut moves = self.coded.legal_moves(&plays[0])?;
        let mut ordered_moves = self.ordered.legal_moves(&plays[1])?;
        moves.sort_unstable();
        ordered_moves.sort_unstable();
        if moves != ordered_moves || self.coded.status(&plays[0]) != self.ordered.status(&plays[1])
        {
            return Ok(false);
        }
        let mut key = KeyBuf::new();
        let is_old = self
            .seen
            .as_mut()
            .is_some_and(|seen| self.coded.key(&plays[0], &mut key) && !seen.insert(key));
        if is_old || self.allowance == 0 {
            return Ok(true);
        }
        self.allowance -= 1;
        self.budget.spend(0)?;
        let mut passed = passed.to_vec();
        moves.retain(|vertex| !passed.contains(vertex));
        for vertex in moves {
            self.coded.play(&mut plays[0], vertex)?;
            self.ordered.play(&mut plays[1], vertex)?;
            if !self.agrees(plays, &passed)? {
                return Ok(false);
            }
            self.coded.undo(&mut plays[0]);
            self.ordered.undo(&mut plays[1]);
            passed.extend(self.seen.is_none().then_some(vertex));
        }
        Ok(true)
    }
}
