//! The numbers that a strategy is spelt in.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use super::Verdict;

pub(crate) trait Numbers {
    fn number(&mut self) -> Verdict<u32>;

    /// A count, and then so many pairs.
    fn pairs(&mut self) -> Verdict<Vec<[u32; 2]>> {
        (0..self.number()?).map(|_| Ok([self.number()?, self.number()?])).collect()
    }
}

const CUT_SHORT: &str = "the steps are cut short";

impl Numbers for &[u32] {
    fn number(&mut self) -> Verdict<u32> {
        self.split_off_first().copied().ok_or(CUT_SHORT)
    }
}

pub(super) struct Steps {
    bytes: Vec<u8>,
    pub(super) read: usize,
}

impl Steps {
    pub(super) fn decode(text: &str) -> Result<Steps, base64::DecodeError> {
        Ok(Steps { bytes: BASE64_STANDARD.decode(text)?, read: 0 })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.read == self.bytes.len()
    }
}

impl Numbers for Steps {
    fn number(&mut self) -> Verdict<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = *self.bytes.get(self.read).ok_or(CUT_SHORT)?;
            self.read += 1;
            number |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        Err("a number has more than four bytes")
    }
}
