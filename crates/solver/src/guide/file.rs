//! A guide's file. `docs/guide.md` defines it.

use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use positional_core::internal::{hash_all, parse_json, read_with, write_atomically};
use positional_core::{Error, Game};
use serde::{Deserialize, Serialize};

use super::net::{HEAVIEST, quantised};
use super::{Guide, for_another_game};

const VERSION: u64 = 1;
/// Far more than anyone can train, and far from an overflow.
const MOST_POSITIONS: u64 = 1 << 60;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    guide: String,
    identity: String,
    seed: u64,
    positions: u64,
    sum: String,
    weights: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a guide: an object with version, guide and weights")]
struct Header {
    version: u64,
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::invalid("contents of a", "guide", format!("it is damaged, or some other file: {reason}"))
}

impl Guide {
    /// Reads what [`Guide::write`] wrote of `game`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for another game. The error names the file.
    pub fn read<G: Game>(path: &Path, game: &G) -> Result<Self, Error> {
        let blank = Guide::new(game, 0)?;
        read_with(path, |text, _| blank.filled_from(text))
    }

    /// Replaces the file in one step.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let bytes = Vec::from_iter(self.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        let contents = Contents {
            version: VERSION,
            guide: self.name.clone(),
            identity: self.identity(),
            seed: self.seed,
            positions: self.positions,
            sum: self.sum(),
            weights: BASE64_STANDARD.encode(bytes),
        };
        let text = serde_json::to_string_pretty(&contents).expect("it holds only numbers and text");
        write_atomically(path, (text + "\n").as_bytes())
    }

    fn filled_from(mut self, text: &str) -> Result<Self, Error> {
        let Header { version } = parse_json(text).map_err(damaged)?;
        if version != VERSION {
            return Err(Error::invalid(
                "version of a guide",
                version,
                format!("this release reads version {VERSION}"),
            ));
        }
        let Contents { guide: name, identity, seed, positions, sum, weights, .. } =
            parse_json(text).map_err(damaged)?;
        if identity != self.identity() {
            return Err(for_another_game(&name));
        }
        let bytes =
            BASE64_STANDARD.decode(weights).map_err(|_| damaged("the weights are not Base64"))?;
        let weights =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        let range = quantised(-HEAVIEST)..=quantised(HEAVIEST);
        if bytes.len() != 2 * self.weights.len()
            || !weights.iter().all(|weight| range.contains(weight))
        {
            return Err(damaged("the weights do not fit the net"));
        }
        self.adopt(weights.into());
        let guide = Guide { name, seed, positions, ..self };
        if sum != guide.sum() || positions > MOST_POSITIONS {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(guide)
    }

    fn identity(&self) -> String {
        format!("{:032x}", self.layout.identity())
    }

    fn sum(&self) -> String {
        let weights = self.weights.iter().map(|&weight| u64::from(weight as u16));
        format!("{:016x}", hash_all([self.seed, self.positions].into_iter().chain(weights)) as u64)
    }
}
