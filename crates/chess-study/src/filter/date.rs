//! Dates as people write them, of which only the year or the month may be known.

use std::fmt;
use std::str::FromStr;

use super::ConditionError;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A date as PGN gives it, with 0 for each part that is unknown. Prints the parts that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

/// What can be made of a Date tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateTag {
    /// It has one reading, in which any part may be unknown.
    Clear(Date),
    /// Nothing says which number is the month, as in `03/05/1997`.
    Either(Date, Date),
    /// No more than this can be read of it: the year of `6 März 1997`, and nothing of `03.05.97`.
    Unclear(Date),
}

impl DateTag {
    /// Reads `1997.05.??`, `1997-5-3`, `19970503`, `24.05.1997`, `5/24/1997` and `3 May 1997`.
    pub(super) fn read(value: &str) -> Self {
        let mut parts = parts(value);
        let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let is_figures =
            |part: &str| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?');
        let is_year = |part: &str| part.len() == 4 && is_figures(part);
        if is_year(first) {
            Self::with_year_first(first, second, third)
        } else if is_year(third) {
            Self::with_year_last(first, second, third)
        } else if is_year(second) {
            Self::with_year_first(second, first, "")
        } else if first.len() == 8 && is_figures(first) {
            Self::without_separators(first)
        } else if value.contains(|sign| matches!(sign, '1'..='9')) {
            Self::Unclear(Date::default())
        } else {
            Self::Clear(Date::default())
        }
    }

    fn with_year_first(year: &str, month: &str, day: &str) -> Self {
        Date::of_parts(year, month, day).map_or(Self::Unclear(Date::of_year(year)), Self::Clear)
    }

    fn with_year_last(first: &str, second: &str, year: &str) -> Self {
        match (Date::of_parts(year, second, first), Date::of_parts(year, first, second)) {
            (Some(day_first), Some(month_first)) if day_first.month == 0 => {
                Self::Clear(month_first)
            }
            (Some(day_first), Some(month_first))
                if day_first.day != 0 && day_first != month_first =>
            {
                Self::Either(day_first, month_first)
            }
            (Some(date), _) | (None, Some(date)) => Self::Clear(date),
            (None, None) => Self::Unclear(Date::of_year(year)),
        }
    }

    /// Of eight figures, the year is the first four unless no month could follow it.
    fn without_separators(figures: &str) -> Self {
        if figures[4..6].parse().is_ok_and(|month: u8| month > 12) {
            Self::with_year_last(&figures[..2], &figures[2..4], &figures[4..])
        } else {
            Self::with_year_first(&figures[..4], &figures[4..6], &figures[6..])
        }
    }

    /// What every reading says.
    pub(super) fn certain_part(self) -> Date {
        match self {
            Self::Clear(date) | Self::Unclear(date) => date,
            Self::Either(Date { year, .. }, _) => Date { year, ..Date::default() },
        }
    }
}

impl Date {
    /// No date is later.
    pub(super) const LAST: Self = Self { year: u16::MAX, month: 12, day: 31 };

    fn of_year(year: &str) -> Self {
        Self { year: year.parse().unwrap_or(0), ..Self::default() }
    }

    /// `None` if a month or a day is given, and cannot be read.
    fn of_parts(year: &str, month: &str, day: &str) -> Option<Self> {
        let mut date = Self::of_year(year);
        if is_given(month) {
            date.month = month.parse().ok().or_else(|| month_named(month))?;
        }
        if is_given(day) {
            // A day may be `3rd`, or have a time joined to it by a `T`.
            let figures = day.bytes().take_while(u8::is_ascii_digit).count();
            date.day = day[..figures].parse().ok()?;
        }
        (date.month <= 12 && date.day <= 31).then_some(date)
    }

    /// The year, month and day of the first day that it can be.
    pub fn first_day(self) -> (u16, u8, u8) {
        (self.year, self.month.max(1), self.day.max(1))
    }

    /// Whether at least the year is known.
    pub fn is_known(self) -> bool {
        self.year != 0
    }

    /// Whether this has every part that is known of `other`.
    pub(super) fn implies(self, other: Self) -> bool {
        (other.year == 0 || other.year == self.year)
            && (other.month == 0 || other.month == self.month)
            && (other.day == 0 || other.day == self.day)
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
    text.split(['.', '-', '/', ',', ' ']).filter(|part| !part.is_empty())
}

/// Whether a month or a day is anything but a way to write "unknown", such as `??`, `00` or `xx`.
fn is_given(part: &str) -> bool {
    !part.contains('?') && part.contains(|sign| !matches!(sign, '0' | 'x' | 'X'))
}

/// The number of the month whose English name starts with these three or more letters.
fn month_named(start: &str) -> Option<u8> {
    let is_named =
        |name: &str| name.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let (number, _) = (1..).zip(MONTHS).find(|(_, name)| start.len() >= 3 && is_named(name))?;
    Some(number)
}

/// Reads a date that someone typed: unlike a tag, it must be right in every part.
impl FromStr for Date {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let date = match DateTag::read(text) {
            DateTag::Clear(date) if date.is_known() => date,
            DateTag::Either(one, other) => {
                return Err(ConditionError::AmbiguousDate(
                    text.to_owned(),
                    one.to_string(),
                    other.to_string(),
                ));
            }
            _ => return Err(ConditionError::Date(text.to_owned())),
        };
        let numbers_in =
            |part: &str| if part.len() == 8 && part.parse::<u32>().is_ok() { 3 } else { 1 };
        let given: usize = parts(text.trim_end_matches(['?', '.'])).map(numbers_in).sum();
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
