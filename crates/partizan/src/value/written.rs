//! Games as people write them.

use positional_core::internal::within_limit;
use positional_core::{Error, Limit, Limits};

use super::MAX_DEPTH;
use super::atom::Atom;
use super::number::Number;
use super::store::{Id, Store};
use positional_core::internal::excerpt;

const MAX_CHARACTERS: usize = 1 << 20;
const MAX_BARS: usize = 4;
/// A short sum can have an enormous canonical form, so reading has an allowance of work.
const READING_NODES: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) enum Written {
    Atom(Atom),
    Braces([Vec<Written>; 2]),
    Negative(Box<Written>),
    /// `+-G`, which is `{G|-G}`.
    Switch(Box<Written>),
    Sum(Vec<Written>),
}

impl Written {
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        within_limit("the length of a game's text", text.chars().count(), MAX_CHARACTERS)?;
        let mut reader = Reader { text, characters: text.chars().collect(), at: 0, depth: 0 };
        let game = reader.contents(false)?;
        match reader.peek() {
            None => Ok(game),
            Some(_) => Err(reader.expected("the end")),
        }
    }
}

impl Store {
    pub(crate) fn for_reading() -> Self {
        Store::new(&Limits::default().with_nodes(READING_NODES))
    }

    pub(crate) fn evaluate(&mut self, game: &Written) -> Result<Id, Error> {
        match game {
            Written::Atom(atom) => Ok(self.atom(*atom)),
            Written::Braces([left, right]) => {
                let options = [self.evaluate_all(left)?, self.evaluate_all(right)?];
                self.reduce(options)
            }
            Written::Negative(game) => self.evaluate(game).map(|id| self.negate(id)),
            Written::Switch(game) => {
                let id = self.evaluate(game)?;
                let negative = self.negate(id);
                self.reduce([vec![id], vec![negative]])
            }
            Written::Sum(terms) => self.evaluate_all(terms).and_then(|terms| self.total(&terms)),
        }
    }

    fn evaluate_all(&mut self, games: &[Written]) -> Result<Vec<Id>, Error> {
        let mut values = Vec::with_capacity(games.len());
        for game in games {
            values.push(self.evaluate(game)?);
        }
        Ok(values)
    }
}

/// The reader set no limit, so to run out of the allowance is the text's fault.
pub(crate) fn blame_text(error: Error, text: &str) -> Error {
    let Error::Stopped(Limit::Nodes | Limit::Memory) = error else { return error };
    Error::invalid("game", excerpt(text), "its canonical form is too large to work out")
}

struct Reader<'t> {
    text: &'t str,
    characters: Vec<char>,
    at: usize,
    depth: usize,
}

impl Reader<'_> {
    fn fault(&self, problem: impl std::fmt::Display) -> Error {
        Error::invalid(
            "game",
            excerpt(self.text),
            format!("at character {}, {problem}", self.at + 1),
        )
    }

    fn expected(&self, what: &str) -> Error {
        match self.characters.get(self.at) {
            Some(found) => self.fault(format!("expected {what} but found {found:?}")),
            None => self.fault(format!("expected {what} but the text ends")),
        }
    }

    /// The very next character, with typographic signs taken for their plain ones.
    fn next(&self) -> Option<char> {
        self.characters.get(self.at).map(|&character| match character {
            '−' | '–' => '-',
            '∗' | '⋆' => '*',
            '↑' => '^',
            '↓' | 'V' => 'v',
            other => other,
        })
    }

    /// The next character that is no white space.
    fn peek(&mut self) -> Option<char> {
        while self.next().is_some_and(char::is_whitespace) {
            self.at += 1;
        }
        self.next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.next() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    /// Lists of options between bars. Outside braces one game with no bar will do.
    fn contents(&mut self, is_braced: bool) -> Result<Written, Error> {
        let (mut lists, mut bars) = (vec![self.list()?], Vec::new());
        while self.peek() == Some('|') {
            let first = self.at;
            while self.take('|') {}
            if self.at - first > MAX_BARS {
                return Err(self.fault(format!("more than {MAX_BARS} bars in a row; use braces")));
            }
            bars.push(self.at - first);
            lists.push(self.list()?);
        }
        match (bars.len(), lists[0].len(), is_braced) {
            (1.., _, _) => self.nest(lists, &bars).map(|mut games| games.remove(0)),
            (_, 0, false) => Err(self.expected("a game")),
            (_, 1, false) => Ok(lists.remove(0).remove(0)),
            _ => Err(self.expected("'|'")),
        }
    }

    /// The longest run of bars parts Left's options from Right's: `{3||2|1}` is `{3|{2|1}}`.
    fn nest(&self, mut lists: Vec<Vec<Written>>, bars: &[usize]) -> Result<Vec<Written>, Error> {
        let Some((at, longest)) = bars.iter().enumerate().max_by_key(|(_, length)| **length) else {
            return Ok(lists.remove(0));
        };
        if bars[..at].contains(longest) {
            return Err(self.fault("the bars can be read in two ways; add braces"));
        }
        let right = self.nest(lists.split_off(at + 1), &bars[at + 1..])?;
        Ok(vec![Written::Braces([self.nest(lists, &bars[..at])?, right])])
    }

    fn list(&mut self) -> Result<Vec<Written>, Error> {
        let mut games = Vec::new();
        if matches!(self.peek(), None | Some('|' | '}' | ')')) {
            return Ok(games);
        }
        loop {
            let mut terms = vec![self.term()?];
            while matches!(self.peek(), Some('+' | '-' | '±')) {
                terms.push(self.term()?);
            }
            games.push(if terms.len() == 1 { terms.remove(0) } else { Written::Sum(terms) });
            if !self.take(',') {
                return Ok(games);
            }
        }
    }

    fn term(&mut self) -> Result<Written, Error> {
        self.peek();
        let has_plus = self.take('+');
        if self.take('±') || (has_plus && self.take('-')) {
            return Ok(Written::Switch(Box::new(self.unsigned()?)));
        }
        self.peek();
        if !self.take('-') {
            return self.unsigned();
        }
        // The sign belongs to the number alone: `-1^` is -1 plus up.
        if self.peek().is_some_and(|next| next.is_ascii_digit() || next == '.') {
            return self.atom(true);
        }
        Ok(Written::Negative(Box::new(self.unsigned()?)))
    }

    fn unsigned(&mut self) -> Result<Written, Error> {
        let close = match self.peek() {
            Some('{') => '}',
            Some('(') => ')',
            _ => return self.atom(false),
        };
        if self.depth == MAX_DEPTH {
            return Err(self.fault(format!("it is nested more than {MAX_DEPTH} deep")));
        }
        (self.at, self.depth) = (self.at + 1, self.depth + 1);
        let game = self.contents(close == '}')?;
        self.depth -= 1;
        self.peek();
        if self.take(close) { Ok(game) } else { Err(self.expected(&format!("{close:?}"))) }
    }

    fn atom(&mut self, is_negative: bool) -> Result<Written, Error> {
        let first = self.at;
        let number = self.number()?;
        let mut ups = 0;
        for (arrow, step) in [('^', 1), ('v', -1), ('⇑', 2), ('⇓', -2)] {
            while self.take(arrow) {
                ups += step * self.digits()?.map_or(1, |count| count.min(1 << 32) as i64);
            }
        }
        let star = if self.take('*') { self.digits()?.unwrap_or(1) } else { 0 };
        if self.at == first {
            return Err(self.expected("a game, such as 1, -1/2, *2, ^ or {1|0},"));
        }
        let number = if is_negative { -number } else { number };
        let atom = Atom::new(number, ups, u64::try_from(star).unwrap_or(u64::MAX));
        atom.map(Written::Atom).map_err(|error| self.fault_from(first, error))
    }

    fn fault_from(&mut self, first: usize, problem: impl std::fmt::Display) -> Error {
        self.at = first;
        self.fault(problem)
    }

    /// An integer, a fraction or a decimal; 0 if there is none.
    fn number(&mut self) -> Result<Number, Error> {
        let first = self.at;
        let whole = self.digits()?;
        let fraction = if whole.is_some() && self.take('/') {
            whole.zip(Some(self.digits()?.ok_or_else(|| self.expected("a denominator"))?))
        } else if self.take('.') {
            let point = self.at;
            let part = self.digits()?.ok_or_else(|| self.expected("a digit"))?;
            10u128.checked_pow((self.at - point) as u32).and_then(|scale| {
                Some((whole.unwrap_or(0).checked_mul(scale)?.checked_add(part)?, scale))
            })
        } else {
            Some((whole.unwrap_or(0), 1))
        };
        let problem = "a number must be at most 2^62, and have a denominator of 1, 2, 4, ..., 2^62";
        let number = fraction.and_then(|(above, below)| Number::fraction(above, below));
        number.ok_or_else(|| self.fault_from(first, problem))
    }

    fn digits(&mut self) -> Result<Option<u128>, Error> {
        let mut number: Option<u128> = None;
        while let Some(digit) = self.next().and_then(|next| next.to_digit(10)) {
            let longer = number.unwrap_or(0).checked_mul(10);
            let longer = longer.and_then(|tens| tens.checked_add(digit.into()));
            number = Some(longer.ok_or_else(|| self.fault("the number has too many digits"))?);
            self.at += 1;
        }
        Ok(number)
    }
}
