//! The games on the edges, as they were written.
//!
//! A player must move in every one of them, so equal values need not play alike: `{0,1|}` is 2, but
//! lets Left end it in one move. Braces therefore keep all their options.

use positional_core::Error;
use rustc_hash::FxHashMap;

use crate::Side;
use crate::graph::too_many;
use crate::value::{Id, Store, Written, blame_text};
use positional_core::internal::excerpt;

/// The form of every game whose value is 0. Its edge is removed, so it is never played in.
pub(super) const ZERO: u16 = 0;
const MAX_FORMS: usize = 1 << 16;
const FORMS: &str = "positions in the games on the edges";
const MAX_OPTIONS: usize = 1 << 22;
/// A form with a longer text goes by its number.
const LONGEST_TEXT: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) options: [Vec<u16>; 2],
    pub(super) text: String,
}

/// Gives each distinct form a number.
pub(super) struct Forms {
    list: Vec<Form>,
    by_options: FxHashMap<[Vec<u16>; 2], u16>,
    canonical: FxHashMap<Id, u16>,
    option_count: usize,
    store: Store,
}

impl Forms {
    pub(super) fn new() -> Self {
        Forms {
            list: vec![Form { options: Default::default(), text: "0".to_owned() }],
            by_options: FxHashMap::default(),
            canonical: FxHashMap::default(),
            option_count: 0,
            store: Store::for_reading(),
        }
    }

    pub(super) fn finish(self) -> Vec<Form> {
        self.list
    }

    /// The form of the game on an edge.
    pub(super) fn read(&mut self, text: &str) -> Result<u16, Error> {
        match self.add(&Written::parse(text)?).map_err(|error| blame_text(error, text))? {
            (ZERO, _) => {
                let reason = "its value is zero, and an edge needs a game that is not";
                Err(Error::invalid("game", excerpt(text), reason))
            }
            (form, _) => Ok(form),
        }
    }

    /// The form, and its value.
    fn add(&mut self, game: &Written) -> Result<(u16, Id), Error> {
        let Written::Braces(written) = game else {
            let value = self.store.evaluate(game)?;
            return Ok((self.add_canonical(value)?, value));
        };
        let (mut options, mut values) = <([Vec<u16>; 2], [Vec<Id>; 2])>::default();
        for (side, games) in written.iter().enumerate() {
            for game in games {
                let (form, value) = self.add(game)?;
                options[side].push(form);
                values[side].push(value);
            }
        }
        let value = self.store.reduce(values)?;
        Ok((if self.store.is_zero(value) { ZERO } else { self.intern(options, None)? }, value))
    }

    /// It keeps its own stack, since an integer has a long chain of followers.
    fn add_canonical(&mut self, root: Id) -> Result<u16, Error> {
        let mut pending = vec![(root, false)];
        while let Some((value, is_ready)) = pending.pop() {
            if self.store.is_zero(value) {
                self.canonical.insert(value, ZERO);
            }
            if self.canonical.contains_key(&value) {
                continue;
            }
            let options = Side::BOTH.map(|side| self.store.options(value, side));
            if is_ready {
                let options =
                    options.map(|list| list.iter().map(|id| self.canonical[id]).collect());
                let text = format!("{:.1$}", self.store.export(value), LONGEST_TEXT);
                let form = self.intern(options, Some(text))?;
                self.canonical.insert(value, form);
            } else if pending.len() > 2 * MAX_FORMS {
                return Err(too_many(FORMS, MAX_FORMS));
            } else {
                pending.push((value, true));
                pending.extend(options.into_iter().flatten().rev().map(|option| (option, false)));
            }
        }
        Ok(self.canonical[&root])
    }

    fn intern(&mut self, mut options: [Vec<u16>; 2], text: Option<String>) -> Result<u16, Error> {
        for list in &mut options {
            list.sort_unstable();
            list.dedup();
        }
        if let Some(&form) = self.by_options.get(&options) {
            return Ok(form);
        }
        let form = u16::try_from(self.list.len()).map_err(|_| too_many(FORMS, MAX_FORMS))?;
        self.option_count += options[0].len() + options[1].len();
        if self.option_count > MAX_OPTIONS {
            return Err(too_many("options in the games on the edges", MAX_OPTIONS));
        }
        let text = text.unwrap_or_else(|| {
            let [left, right] = options.each_ref().map(|list| {
                let texts = list.iter().map(|&option| &*self.list[usize::from(option)].text);
                texts.collect::<Vec<_>>().join(",")
            });
            format!("{{{left}|{right}}}")
        });
        let text = if text.len() > LONGEST_TEXT { format!("G{form}") } else { text };
        self.by_options.insert(options.clone(), form);
        self.list.push(Form { options, text });
        Ok(form)
    }
}
