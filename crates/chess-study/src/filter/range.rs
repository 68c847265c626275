//! Ranges as they are typed: `A..B`, `A..`, `..B`, or `A` alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::ConditionError;
use super::date::{Date, DateTag};

/// The days from the start of one date to the end of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DateRange(RangeInclusive<Date>);

impl DateRange {
    /// The days from the start of `date` on.
    pub fn since(date: Date) -> Self {
        Self(date.earliest()..=Date::LAST)
    }

    /// Whether every day that `date` may stand for is in the range.
    pub fn contains(&self, date: Date) -> bool {
        date.is_known() && self.0.contains(&date.earliest()) && self.0.contains(&date.latest())
    }

    /// Whether the date of `tag` is in the range; `None` if that depends on how it is read.
    pub(super) fn judge(&self, tag: DateTag) -> Option<bool> {
        match tag {
            DateTag::Clear(date) => Some(self.contains(date)),
            DateTag::Either(one, other) if self.contains(one) == self.contains(other) => {
                Some(self.contains(one))
            }
            DateTag::Unclear(year) if self.contains(year) => Some(true),
            DateTag::Unclear(year) if self.excludes(year) => Some(false),
            DateTag::Either(..) | DateTag::Unclear(_) => None,
        }
    }

    /// Whether no day that `date` may stand for is in the range.
    fn excludes(&self, date: Date) -> bool {
        date.is_known() && (date.latest() < *self.0.start() || date.earliest() > *self.0.end())
    }
}

impl FromStr for DateRange {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let days = |text: &str| match text.parse::<Date>() {
            Ok(date) => Ok(date.earliest()..=date.latest()),
            Err(ConditionError::Date(text)) => Err(ConditionError::DateInRange(text)),
            Err(other) => Err(other),
        };
        read(text, ["0001", "9999"], days).map(Self)
    }
}

/// The ratings from one to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatingRange(RangeInclusive<u16>);

impl RatingRange {
    /// Whether `rating` is in the range.
    pub fn contains(&self, rating: u16) -> bool {
        self.0.contains(&rating)
    }
}

impl FromStr for RatingRange {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let rating = |text: &str| match text.parse() {
            Ok(rating) => Ok(rating..=rating),
            Err(_) => Err(ConditionError::Rating(text.to_owned())),
        };
        read(text, ["0", "65535"], rating).map(Self)
    }
}

/// The ECO codes from one to another. `B` stands for `B00..B99`, and `B9` for `B90..B99`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EcoRange(RangeInclusive<String>);

impl EcoRange {
    /// Whether `code`, such as `B90`, is in the range.
    pub fn contains(&self, code: &str) -> bool {
        (self.0.start().as_str()..=self.0.end().as_str()).contains(&code)
    }
}

impl FromStr for EcoRange {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let codes = |text: &str| {
            let code = text.to_ascii_uppercase();
            match code.as_bytes() {
                [b'A'..=b'E', digits @ ..]
                    if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit) =>
                {
                    Ok(format!("{code:0<3}")..=format!("{code:9<3}"))
                }
                _ => Err(ConditionError::Eco(text.to_owned())),
            }
        };
        // Books write `B20-B99`.
        read(&text.replace('-', ".."), ["A", "E"], codes).map(Self)
    }
}

/// Reads both ends with `span`, which gives all that one value stands for. An end that is left
/// open is taken from `widest`.
fn read<T: PartialOrd>(
    text: &str,
    widest: [&str; 2],
    span: impl Fn(&str) -> Result<RangeInclusive<T>, ConditionError>,
) -> Result<RangeInclusive<T>, ConditionError> {
    let Some((first, last)) = text.split_once("..") else { return span(text.trim()) };
    let end = |text: &str, open| span(if text.trim().is_empty() { open } else { text.trim() });
    let range = end(first, widest[0])?.into_inner().0..=end(last, widest[1])?.into_inner().1;
    if range.is_empty() { Err(ConditionError::Backwards(text.to_owned())) } else { Ok(range) }
}
