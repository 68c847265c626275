//! The replay file, a few lines of text that can be sent to a friend.

use std::str::FromStr;

use super::{Claim, Replay, ReplayError, Turns};
use crate::BadValue;

const SIGNATURE: &str = "snake-replay";
const VERSION: u32 = 1;
const TURNS_PER_LINE: usize = 16;

impl Replay {
    /// The largest text that is read. Every replay's own text is smaller.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads a replay file, and [verifies](Self::verify) it.
    ///
    /// # Errors
    ///
    /// Any [`ReplayError`].
    pub fn from_text(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let mut lines = (1..)
            .zip(text.lines())
            .flat_map(|(number, text)| {
                text.split('\r').map(move |text| Line { number, text: text.trim() })
            })
            .filter(|line| !line.text.is_empty());
        match lines.next().and_then(|line| line.number(SIGNATURE).ok()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(ReplayError::Newer(version)),
            _ => return Err(ReplayError::NotAReplay),
        }
        // Looked for first, so that a line cut in half is reported as a cut and not as a bad line.
        let written_checksum = lines
            .clone()
            .find_map(|line| line.value("checksum").ok().filter(|digits| digits.len() >= 8))
            .ok_or(ReplayError::Truncated)?;

        let mut next = || lines.next().ok_or(ReplayError::Truncated);
        let settings = next()?.parse("settings")?;
        let seed = next()?.number("seed")?;
        let claim = Claim::new(
            next()?.number("score")?,
            next()?.number("ticks")?,
            next()?.parse("ending")?,
        );
        let mut turns = Turns::default();
        let mut line = next()?;
        while let Ok(words) = line.value("turns") {
            turns.append(words).map_err(|fault| line.malformed(fault))?;
            line = next()?;
        }
        line.value("checksum")?;
        if let Ok(extra) = next() {
            return Err(extra.malformed(BadValue::new("the end of the file", extra.text)));
        }

        let replay = Self::new(settings, seed, turns, claim)?;
        // A false claim says more than a wrong checksum does, so it is reported first.
        replay.verify()?;
        if !written_checksum.eq_ignore_ascii_case(&checksum(&replay.body())) {
            return Err(ReplayError::Edited);
        }
        Ok(replay)
    }

    /// The text of a replay file.
    pub fn to_text(&self) -> String {
        let body = self.body();
        format!("{body}checksum {}\n", checksum(&body))
    }

    fn body(&self) -> String {
        let Self { settings, seed, turns, claim: Claim { score, ticks, ending } } = self;
        let mut body = format!(
            "{SIGNATURE} {VERSION}\nsettings {settings}\nseed {seed}\n\
             score {score}\nticks {ticks}\nending {ending}\n"
        );
        for words in turns.to_string().split_whitespace().collect::<Vec<_>>().chunks(TURNS_PER_LINE)
        {
            body.extend(["turns ", &words.join(" "), "\n"]);
        }
        body
    }
}

/// 32-bit FNV-1a. It catches the edits that playing cannot, such as another pace. It is no
/// signature: anyone can compute it.
fn checksum(text: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
}

/// A line of the form `key value`.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn value(self, key: &str) -> Result<&'a str, ReplayError> {
        match self.text.split_once(char::is_whitespace) {
            Some((found, value)) if found == key => Ok(value.trim_start()),
            _ => Err(self.malformed(BadValue::new(format!("\"{key}\" and its value"), self.text))),
        }
    }

    fn parse<T: FromStr<Err = BadValue>>(self, key: &str) -> Result<T, ReplayError> {
        self.value(key)?.parse().map_err(|fault| self.malformed(fault))
    }

    fn number<T: FromStr>(self, key: &str) -> Result<T, ReplayError> {
        let value = self.value(key)?;
        let expected = || format!("a whole number of at most {} bits", 8 * size_of::<T>());
        value.parse().map_err(|_| self.malformed(BadValue::new(expected(), value)))
    }

    fn malformed(self, fault: BadValue) -> ReplayError {
        ReplayError::Malformed { line: self.number, fault }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_matches_the_published_vectors() {
        assert_eq!(["a", "foobar"].map(super::checksum), ["e40c292c", "bf9cf968"]);
    }
}
