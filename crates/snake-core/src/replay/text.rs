//! The replay file, a few lines of text that can be sent to a friend.

use std::fmt::{self, Write};

use super::error::ReplayError;
use super::limits;
use super::lines::Lines;
use super::record::Replay;
use super::result::GameResult;
use super::turns::Turns;
use crate::checksum::checksum;
use crate::{BadValue, Ruleset};

const SIGNATURE: &str = "snake-replay";
const TURNS_PER_LINE: usize = 16;
/// The key of each snake's turns.
const TURN_KEYS: [&str; 2] = ["turns", "second-turns"];

/// A version of the format. Each reads and writes its own text, which is what its checksum covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Codec {
    /// Names no rules, since it has only the classic ones.
    V1 = 1,
    V2 = 2,
}

impl Replay {
    /// The largest text that is read. Every replay's own text is smaller.
    pub const MAX_BYTES: usize = limits::MAX_BYTES;

    /// Reads a replay file, and [verifies](Self::verify) it.
    ///
    /// # Errors
    ///
    /// Any [`ReplayError`].
    pub fn from_text(text: &str) -> Result<Self, ReplayError> {
        let Reading { replay, checksum } = read(text)?;
        // A false claim says more than a wrong checksum does, so it is reported first.
        replay.verify()?;
        checksum?;
        Ok(replay)
    }

    /// Reads a replay file without playing it.
    ///
    /// # Errors
    ///
    /// Any [`ReplayError`] but a false claim.
    pub fn from_text_unverified(text: &str) -> Result<Self, ReplayError> {
        let Reading { replay, checksum } = read(text)?;
        checksum?;
        Ok(replay)
    }

    /// The text of a replay file, in the oldest version that can hold it, so that a friend with an
    /// older game can still watch classic play.
    pub fn to_text(&self) -> String {
        let codec = if matches!(self.ruleset, Ruleset::Classic(_)) { Codec::V1 } else { Codec::V2 };
        let body = codec.body(self);
        format!("{body}checksum {}\n", checksum(&body))
    }
}

/// A text that has the form of a replay.
struct Reading {
    replay: Replay,
    /// Whether its checksum matches. That catches the edits that playing cannot, such as another pace.
    checksum: Result<(), ReplayError>,
}

fn read(text: &str) -> Result<Reading, ReplayError> {
    if text.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let mut lines = Lines::new(text);
    let codec = match lines.optional(SIGNATURE).and_then(|version| version.number().ok()) {
        None | Some(0) => return Err(ReplayError::NotAReplay),
        Some(1) => Codec::V1,
        Some(2) => Codec::V2,
        Some(version) => return Err(ReplayError::Newer(version)),
    };
    // Looked for first, so that a line cut in half is reported as a cut and not as a bad line.
    let written = lines.look_ahead("checksum").filter(|digits| digits.len() >= 8);
    let written = written.ok_or(ReplayError::Truncated)?;
    let replay = codec.read_body(&mut lines)?;
    lines.required("checksum")?;
    lines.finish()?;
    let matches = written.eq_ignore_ascii_case(&checksum(&codec.body(&replay)));
    let checksum = if matches { Ok(()) } else { Err(ReplayError::Edited) };
    Ok(Reading { replay, checksum })
}

impl Codec {
    fn read_body(self, lines: &mut Lines<'_>) -> Result<Replay, ReplayError> {
        let ruleset = match self {
            Self::V1 => Ruleset::Classic(lines.required("settings")?.parse()?),
            Self::V2 => read_ruleset(lines)?,
        };
        let is_duel = matches!(ruleset, Ruleset::Duel(_));
        let seed = lines.required("seed")?.number()?;
        let result = GameResult {
            score: lines.required("score")?.number()?,
            second_score: is_duel.then(|| lines.required("second-score")?.number()).transpose()?,
            ticks: lines.required("ticks")?.number()?,
            ending: lines.required("ending")?.parse()?,
        };
        let mut turns: [Turns; 2] = Default::default();
        for (turns, key) in turns.iter_mut().zip(TURN_KEYS).take(1 + usize::from(is_duel)) {
            while let Some(words) = lines.optional(key) {
                turns.append(words.text).map_err(|fault| words.malformed(fault))?;
            }
        }
        Replay::new(ruleset, seed, turns, result)
    }

    /// Every line before the checksum.
    fn body(self, replay: &Replay) -> String {
        let mut body = String::new();
        let mut line = |key: &str, value: &dyn fmt::Display| {
            writeln!(body, "{key} {value}").expect("a string takes any text");
        };
        let Replay { ruleset, seed, turns, result } = replay;
        line(SIGNATURE, &(self as u32));
        if self == Self::V2 {
            line("rules", &ruleset.name());
        }
        if let Some(settings) = ruleset.settings() {
            line("settings", &settings);
        }
        if let Some(level) = ruleset.level() {
            level.to_string().lines().for_each(|text| line("level", &text));
        }
        line("seed", seed);
        line("score", &result.score);
        if let Some(score) = result.second_score {
            line("second-score", &score);
        }
        line("ticks", &result.ticks);
        line("ending", &result.ending);
        for (turns, key) in turns.iter().zip(TURN_KEYS) {
            let text = turns.to_string();
            for words in text.split_whitespace().collect::<Vec<_>>().chunks(TURNS_PER_LINE) {
                line(key, &words.join(" "));
            }
        }
        body
    }
}

fn read_ruleset(lines: &mut Lines<'_>) -> Result<Ruleset, ReplayError> {
    let name = lines.required("rules")?;
    let with_settings = match name.text {
        "classic" => Ruleset::Classic,
        "arcade" => Ruleset::Arcade,
        "duel" => Ruleset::Duel,
        "level" => {
            let rows = std::iter::from_fn(|| lines.optional("level")).map(|row| row.text);
            return Ok(Ruleset::Level(rows.collect::<Vec<_>>().join("\n").parse()?));
        }
        other => return Err(name.malformed(BadValue::new("classic, arcade, duel or level", other))),
    };
    Ok(with_settings(lines.required("settings")?.parse()?))
}
