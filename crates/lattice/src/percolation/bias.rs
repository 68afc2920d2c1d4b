use positional_core::{Error, Rules};

/// The claims in a turn of Maker's and in one of Breaker's, and the boost of her first. She begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Bias {
    pub(crate) m: u32,
    pub(crate) b: u32,
    pub(crate) boost: u32,
}

impl Bias {
    /// The (m, b) game.
    ///
    /// # Errors
    /// If either is 0.
    pub fn new(m: u32, b: u32) -> Result<Bias, Error> {
        Rules::maker_breaker().bias(m, b).map(|_| Bias { m, b, boost: 0 })
    }

    /// Gives Maker's first turn `extra` more claims.
    pub fn boost(self, extra: u32) -> Bias {
        Bias { boost: extra, ..self }
    }

    /// The same turns, for a finite arena.
    pub fn rules(self) -> Rules {
        Rules::maker_breaker().bias(self.m, self.b).expect("a bias is never 0").boost(self.boost)
    }

    /// Refuses the bias unless it meets a strategy's hypothesis.
    pub(crate) fn require(self, holds: bool, hypothesis: &str) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(Error::invalid("bias", self, hypothesis)) }
    }
}

impl std::fmt::Display for Bias {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({},{})", self.m, self.b)?;
        if self.boost > 0 { write!(f, " with boost {}", self.boost) } else { Ok(()) }
    }
}
