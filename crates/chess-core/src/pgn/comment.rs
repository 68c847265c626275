//! What an annotator adds to a move: comments, clock times and glyphs.

use std::fmt;
use std::time::Duration;

use crate::notation::nag_sign;

/// Everything said about one move, or about a game before its first move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Comments in front of the move, as at the start of a variation.
    pub before: Vec<Comment>,
    /// Judgements such as `!?`.
    pub nags: Vec<Nag>,
    /// Comments after the move.
    pub comments: Vec<Comment>,
}

impl Notes {
    /// The mover's remaining time, if a comment gives it.
    pub fn clock(&self) -> Option<Duration> {
        self.comments.iter().rev().find_map(Comment::clock)
    }
}

/// A Numeric Annotation Glyph. `Display` gives its usual sign, such as `!?`, or else `$N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nag(pub u8);

impl fmt::Display for Nag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match nag_sign(self.0) {
            Some(sign) => formatter.write_str(sign),
            None => write!(formatter, "${}", self.0),
        }
    }
}

/// The text of a comment: words parted by single spaces, with no control code and no `}`, so that
/// it is always safe between braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment(String);

impl Comment {
    /// A comment as a file has it, in which commands such as `[%clk 0:03:00]` count.
    ///
    /// PGN has no way to escape a `}`, so one becomes `)`.
    pub fn new(text: &str) -> Self {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Self(words.join(" ").replace('}', ")"))
    }

    /// A player's own words. Braces become round brackets, and `[%` gets a space between, so that
    /// no program takes any of it for a command.
    pub fn from_note(text: &str) -> Self {
        Self::new(&text.replace('{', "(").replace("[%", "[ %"))
    }

    /// The `[%clk]` command for this remaining time, to the millisecond.
    pub fn from_clock(remaining: Duration) -> Self {
        let seconds = remaining.as_secs();
        let fraction = format!(".{:03}", remaining.subsec_millis());
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        Self(format!("[%clk {hours}:{minutes:02}:{seconds:02}{fraction}]"))
    }

    /// The whole text, commands included.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The text that is meant for people: everything but the `[%...]` commands.
    pub fn prose(&self) -> String {
        let mut parts = self.0.split("[%");
        let mut prose = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(']') {
                Some((_, after)) => prose.extend([" ", after]),
                None => prose.extend(["[%", part]),
            }
        }
        Self::new(&prose).0
    }

    /// This comment less its `[%clk]` command; `None` if that leaves nothing.
    pub(crate) fn without_clock(&self) -> Option<Self> {
        let around = self
            .0
            .split_once("[%clk ")
            .and_then(|(before, rest)| Some([before, rest.split_once(']')?.1]));
        let rest = around.map_or_else(|| self.clone(), |parts| Self::new(&parts.join(" ")));
        Some(rest).filter(|rest| !rest.0.is_empty())
    }

    /// The time in its `[%clk H:MM:SS]` command. Hours and fractions of a second are optional.
    pub fn clock(&self) -> Option<Duration> {
        let time = self.0.split_once("[%clk ")?.1.split_once(']')?.0.trim();
        let (whole, fraction) = time.split_once('.').unwrap_or((time, "0"));
        let seconds = whole.split(':').try_fold(0_u32, |total, field| {
            total.checked_mul(60)?.checked_add(field.parse().ok()?)
        })?;
        let millis: u64 = format!("{fraction:0<3.3}").parse().ok()?;
        Some(Duration::from_millis(u64::from(seconds) * 1000 + millis))
    }
}
