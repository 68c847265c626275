//! Reading lines of the form `key value`.

use std::collections::VecDeque;
use std::str::FromStr;

use super::error::ReplayError;
use crate::BadValue;

/// The lines of a replay file that are not blank.
pub(super) struct Lines<'a>(VecDeque<Line<'a>>);

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let lines = (1..).zip(text.lines()).flat_map(|(number, text)| {
            text.split('\r').map(move |text| Line { number, text: text.trim() })
        });
        Self(lines.filter(|line| !line.text.is_empty()).collect())
    }

    /// The value of the first line to come that has `key`.
    pub(super) fn look_ahead(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find_map(|line| line.value(key))
    }

    /// The next line, if it has `key`.
    pub(super) fn optional(&mut self, key: &str) -> Option<Value<'a>> {
        let text = self.0.front()?.value(key)?;
        self.0.pop_front().map(|line| Value { line: line.number, text })
    }

    /// The next line, which must have `key`.
    pub(super) fn required(&mut self, key: &str) -> Result<Value<'a>, ReplayError> {
        self.optional(key).ok_or_else(|| {
            self.unexpected(format!("\"{key}\" and its value")).unwrap_or(ReplayError::Truncated)
        })
    }

    pub(super) fn finish(mut self) -> Result<(), ReplayError> {
        self.unexpected("the end of the file").map_or(Ok(()), Err)
    }

    fn unexpected(&mut self, expected: impl Into<String>) -> Option<ReplayError> {
        let Line { number, text } = self.0.pop_front()?;
        Some(ReplayError::Malformed { line: number, fault: BadValue::new(expected, text) })
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn value(self, key: &str) -> Option<&'a str> {
        let (found, value) = self.text.split_once(char::is_whitespace)?;
        (found == key).then(|| value.trim_start())
    }
}

/// What follows the key on a line.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    line: usize,
    pub(super) text: &'a str,
}

impl Value<'_> {
    pub(super) fn parse<T: FromStr<Err = BadValue>>(self) -> Result<T, ReplayError> {
        self.text.parse().map_err(|fault| self.malformed(fault))
    }

    pub(super) fn number<T: FromStr>(self) -> Result<T, ReplayError> {
        let expected = || format!("a whole number of at most {} bits", 8 * size_of::<T>());
        self.text.parse().map_err(|_| self.malformed(BadValue::new(expected(), self.text)))
    }

    pub(super) fn malformed(self, fault: BadValue) -> ReplayError {
        ReplayError::Malformed { line: self.line, fault }
    }
}
