//! The arguments of the `[%...]` commands that programs put in comments.

use std::time::Duration;

use crate::{Score, Square};

/// The colour of an [`Arrow`] or a [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// `G`, the usual one.
    Green,
    /// `R`.
    Red,
    /// `Y`.
    Yellow,
    /// `B`.
    Blue,
}

impl Brush {
    /// The brush that `text` starts with, and the rest. A rarer colour is drawn as the usual one.
    fn split_from(text: &str) -> Option<(Self, &str)> {
        let (letter, rest) = text.trim().split_at_checked(1)?;
        let brush = match letter {
            "R" => Self::Red,
            "Y" => Self::Yellow,
            "B" => Self::Blue,
            _ => Self::Green,
        };
        Some((brush, rest))
    }
}

/// One arrow of a `[%cal Ge2e4,Rd8h4]` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// Its colour.
    pub brush: Brush,
    /// Where its tail is.
    pub from: Square,
    /// Where it points.
    pub to: Square,
}

/// One square of a `[%csl Ge4,Rf7]` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Its colour.
    pub brush: Brush,
    /// The square.
    pub square: Square,
}

pub(super) fn read_arrow(text: &str) -> Option<Arrow> {
    let (brush, squares) = Brush::split_from(text)?;
    let (from, to) = squares.split_at_checked(2)?;
    Some(Arrow { brush, from: from.parse().ok()?, to: to.parse().ok()? })
}

pub(super) fn read_highlight(text: &str) -> Option<Highlight> {
    let (brush, square) = Brush::split_from(text)?;
    Some(Highlight { brush, square: square.parse().ok()? })
}

/// `H:MM:SS`, where the hours and fractions of a second are optional.
pub(crate) fn read_time(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let seconds = whole
        .split(':')
        .try_fold(0_u32, |total, field| total.checked_mul(60)?.checked_add(field.parse().ok()?))?;
    let millis: u64 = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::from_millis(u64::from(seconds) * 1000 + millis))
}

/// `H:MM:SS`, with milliseconds if there are any.
pub(crate) fn write_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    let hours = seconds / 3600;
    let minutes = seconds / 60 % 60;
    let seconds = seconds % 60;
    format!("{hours}:{minutes:02}:{seconds:02}{fraction}")
}

/// Pawns or moves to mate, which a depth may follow: `0.35`, `-1.2,18`, `#-3`, `-M3`. A whole number
/// with a depth after a comma, such as `25,18`, is in centipawns.
pub(super) fn read_score(text: &str) -> Option<Score> {
    let score = text.split([',', '/', ' ', '\n']).next()?;
    if score.contains(['#', 'M']) {
        let moves: i16 = score.replacen(['#', 'M'], "", 1).parse().ok()?;
        return (moves != 0).then_some(Score::Mate(moves.into()));
    }
    let is_in_centipawns = text[score.len()..].starts_with(',') && !score.contains('.');
    let number = score.parse::<f64>().ok().filter(|number| number.abs() < 1e6)?;
    let centipawns = if is_in_centipawns { number } else { number * 100.0 };
    Some(Score::Centipawns(centipawns.round() as i32))
}

pub(super) fn write_score(score: Score) -> String {
    score.to_string().trim_start_matches('+').to_owned()
}
