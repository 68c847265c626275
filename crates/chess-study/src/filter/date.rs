//! Dates of which only the year or the month may be known.

use std::fmt;
use std::str::FromStr;

use super::ConditionError;

/// A date as PGN gives it, with 0 for each part that is unknown. Prints the parts that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    /// What can be made of a Date tag, such as `1997.05.??` or `1997-5-3`. Of `03/05/1997` that is
    /// only the year, since nothing says which number is the month.
    pub fn from_tag(value: &str) -> Self {
        let mut parts = parts(value);
        let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let up_to =
            |part: &str, last: u8| part.parse().ok().filter(|&number| number <= last).unwrap_or(0);
        if first.len() == 4 {
            let year = first.parse().unwrap_or(0);
            Self { year, month: up_to(second, 12), day: up_to(third, 31) }
        } else {
            let year = if third.len() == 4 { third.parse().unwrap_or(0) } else { 0 };
            Self { year, ..Self::default() }
        }
    }

    /// Whether at least the year is known.
    pub fn is_known(self) -> bool {
        self.year != 0
    }

    /// Whether some part is known in both, and differs.
    pub fn contradicts(self, other: Self) -> bool {
        let differ = |one: u16, other: u16| one != 0 && other != 0 && one != other;
        differ(self.year, other.year)
            || differ(self.month.into(), other.month.into())
            || differ(self.day.into(), other.day.into())
    }

    /// The first day that it may stand for.
    pub(super) fn earliest(self) -> Self {
        Self { month: self.month.max(1), day: self.day.max(1), ..self }
    }

    /// The last day that it may stand for.
    pub(super) fn latest(self) -> Self {
        let month = if self.month == 0 { 12 } else { self.month };
        let month_only = Self { month, ..self };
        Self {
            day: if self.day == 0 { month_only.days_in_month() } else { self.day },
            ..month_only
        }
    }

    fn days_in_month(self) -> u8 {
        let is_leap = |every: u16| self.year.is_multiple_of(every);
        match self.month {
            2 => 28 + u8::from(is_leap(4) && (!is_leap(100) || is_leap(400))),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split(['.', '-', '/'])
}

/// Reads a date that someone typed: unlike a tag, it must be right in every part.
impl FromStr for Date {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let date = Self::from_tag(text);
        let given = parts(text.trim_end_matches(['?', '.'])).count();
        let known = [date.is_known(), date.month != 0, date.day != 0];
        if known.into_iter().take_while(|&is_known| is_known).count() == given {
            Ok(date)
        } else {
            Err(ConditionError::Date(text.to_owned()))
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { year: 0, .. } => Ok(()),
            Self { year, month: 0, .. } => write!(formatter, "{year:04}"),
            Self { year, month, day: 0 } => write!(formatter, "{year:04}.{month:02}"),
            Self { year, month, day } => write!(formatter, "{year:04}.{month:02}.{day:02}"),
        }
    }
}
