//! Minimax with a memo on the checked rules, and nothing else.

use std::collections::HashMap;

use positional_core::internal::{one_move_earlier, preference};
use positional_core::{Game, Goal, KeyBuf, Value};

use crate::search::scale::final_value;

pub(super) struct Plain<'g, G> {
    game: &'g G,
    memo: HashMap<KeyBuf, Value>,
    /// The states that it may still search, which keeps the tests quick.
    allowance: usize,
}

impl<'g, G: Game> Plain<'g, G> {
    pub(super) fn new(game: &'g G, allowance: usize) -> Self {
        Plain { game, memo: HashMap::new(), allowance }
    }

    /// The value of each move, unless the allowance runs out.
    pub(super) fn moves(&mut self, state: &G::State) -> Option<Vec<(G::Move, Value)>> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut values = Vec::new();
        for choice in self.game.legal_moves(state).unwrap() {
            let mut next = state.clone();
            self.game.play(&mut next, choice).unwrap();
            values.push((choice, one_move_earlier(self.value(&next)?)));
        }
        Some(values)
    }

    pub(super) fn value(&mut self, state: &G::State) -> Option<Value> {
        let Some(mover) = self.game.status(state).mover() else {
            return Some(final_value(self.game, state, Goal::Fastest));
        };
        let mut key = KeyBuf::new();
        let has_key = self.game.key(state, &mut key);
        if let Some(&value) = self.memo.get(&key) {
            return Some(value);
        }
        let values = self.moves(state)?.into_iter().map(|(_, value)| value);
        let value = values.max_by_key(|&value| preference(mover, value))?;
        if has_key {
            self.memo.insert(key, value);
        }
        Some(value)
    }
}

pub(super) fn for_goal(value: Value, goal: Goal) -> Value {
    Value::new(value.outcome(), value.distance().filter(|_| goal == Goal::Fastest))
}
