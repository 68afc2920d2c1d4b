//! What follows the colon in `family:size[,key=value]`.

use std::num::IntErrorKind;
use std::path::Path;
use std::str::FromStr;

use positional_core::{Error, Grid};
use positional_graphs::Graph;

pub(crate) struct Arguments<'a> {
    size: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
    /// The graph, if the size names a file of graphs.
    pub(crate) graph: Option<Graph>,
    opens_files: bool,
}

impl<'a> Arguments<'a> {
    /// Refuses a key that is repeated, or not among `keys`.
    pub(crate) fn parse(text: &'a str, keys: &[&str]) -> Result<Self, Error> {
        let mut parts = text.split(',').map(str::trim);
        let mut arguments = Arguments::verbatim(parts.next().unwrap_or_default(), false);
        for part in parts {
            let refuse = |reason| Err(Error::invalid("parameter", part, reason));
            let pair = part.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
            match pair.filter(|(key, _)| keys.contains(key)) {
                None => return refuse("this family has no such parameter"),
                Some((key, _)) if arguments.value(key).is_some() => {
                    return refuse("it is given twice");
                }
                Some(pair) => arguments.pairs.push(pair),
            }
        }
        Ok(arguments)
    }

    /// One argument that may be a path, and so keeps its letter case and its commas.
    pub(crate) fn verbatim(text: &'a str, opens_files: bool) -> Self {
        Arguments { size: text.trim(), pairs: Vec::new(), graph: None, opens_files }
    }

    pub(crate) fn file(&self) -> Result<&'a Path, Error> {
        match (self.size, self.opens_files) {
            ("", _) => Err(Error::invalid("size", "", "name a file")),
            (path, true) => Ok(Path::new(path)),
            (path, false) => Err(Error::invalid("file", path, "a certificate may open no file")),
        }
    }

    pub(crate) fn size(&self) -> &'a str {
        self.size
    }

    pub(crate) fn value(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    pub(crate) fn word(&self, key: &str) -> Result<&'a str, Error> {
        self.value(key)
            .ok_or_else(|| Error::invalid("size", self.size, format!("add `,{key}=...`")))
    }

    pub(crate) fn required(&self, key: &'static str) -> Result<usize, Error> {
        number(key, self.word(key)?)
    }

    /// Off unless it is given.
    pub(crate) fn switch(&self, key: &'static str) -> Result<bool, Error> {
        match self.value(key) {
            None | Some("0" | "false" | "no") => Ok(false),
            Some("1" | "true" | "yes") => Ok(true),
            Some(other) => Err(Error::invalid(key, other, "it must be 0 or 1")),
        }
    }

    pub(crate) fn optional(&self, key: &'static str, default: usize) -> Result<usize, Error> {
        self.value(key).map_or(Ok(default), |value| number(key, value))
    }

    pub(crate) fn length(&self) -> Result<usize, Error> {
        number("size", self.size)
    }

    /// The terms of a size such as `2+3+3`, if it has that form.
    pub(crate) fn sum(&self) -> Result<Option<Vec<usize>>, Error> {
        let terms = self.size.split('+').map(|term| number("size", term));
        self.size.contains('+').then(|| terms.collect()).transpose()
    }

    pub(crate) fn rectangle(&self) -> Result<(usize, usize), Error> {
        match self.sides()?[..] {
            [width, height] => Ok((width, height)),
            _ => Err(Error::invalid("size", self.size, "give a width and a height")),
        }
    }

    /// The side and the dimension.
    pub(crate) fn cube(&self) -> Result<(usize, usize), Error> {
        let sides = self.sides()?;
        if !self.size.contains(['^', 'x', '×']) {
            return Err(Error::invalid("size", self.size, "give a side and a dimension"));
        }
        if sides.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(Error::invalid("size", self.size, "the sides of a cube must be equal"));
        }
        Ok((sides.first().copied().unwrap_or(1), sides.len()))
    }

    /// As [`Arguments::cube`], in any dimension.
    pub(crate) fn any_cube(&self) -> Result<(usize, usize), Error> {
        match self.size.split_once('^') {
            Some((side, dimension)) => Ok((number("side", side)?, number("dimension", dimension)?)),
            None => self.cube(),
        }
    }

    /// `4x4x4` or `4^3`. A dimension past the limit is cut to one that is still refused.
    fn sides(&self) -> Result<Vec<usize>, Error> {
        match self.size.split_once('^') {
            Some((side, dimension)) => {
                let dimension =
                    number::<usize>("dimension", dimension)?.min(Grid::MAX_DIMENSION + 1);
                Ok(vec![number("side", side)?; dimension])
            }
            None => self.size.split(['x', '×']).map(|side| number("size", side)).collect(),
        }
    }
}

pub(crate) fn number<N>(what: &'static str, text: &str) -> Result<N, Error>
where
    N: FromStr<Err = std::num::ParseIntError>,
{
    text.trim().parse().map_err(|error: N::Err| match error.kind() {
        IntErrorKind::PosOverflow => Error::invalid(what, text, "it is too large"),
        _ => Error::invalid(what, text, "it must be a whole number, and not negative"),
    })
}
