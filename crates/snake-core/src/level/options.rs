//! The title and the lines of `option: value` above a level's drawing.

use std::fmt;
use std::ops::RangeInclusive;

use super::error::{LevelError, LevelFault};
use super::symbol;
use super::title::{title, without_ornaments};
use crate::{BadValue, Difficulty, Direction, Pace};

pub(super) const MAX_NAME_CHARS: usize = 32;
const MAX_HINT_CHARS: usize = 200;
const DEFAULT_PACE: Pace = Difficulty::Normal.settings().pace();

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) name: String,
    pub(super) hint: String,
    pub(super) apples: Option<u32>,
    pub(super) stars: Option<[u32; 2]>,
    pub(super) growth: u32,
    pub(super) pace: Pace,
    pub(super) wraps: bool,
    pub(super) facing: Option<Direction>,
    pub(super) seed: Option<u64>,
}

/// Which half of an option's line is wrong.
enum BadOption {
    Key,
    Value(BadValue),
}

impl From<BadValue> for BadOption {
    fn from(fault: BadValue) -> Self {
        Self::Value(fault)
    }
}

/// The options that were set, with the numbers of their lines.
#[derive(Default)]
pub(super) struct OptionLines(Vec<(String, usize)>);

impl OptionLines {
    fn line_of(&self, key: &str) -> Option<usize> {
        self.0.iter().find(|(other, _)| other == key).map(|&(_, number)| number)
    }

    /// A fault in the option `key` as a whole.
    pub(super) fn error(&self, key: &str, fault: LevelFault) -> LevelError {
        LevelError::new(self.line_of(key).unwrap_or(1), 1, fault)
    }
}

impl Options {
    /// Reads the numbered lines up to the drawing, and leaves the rest in `lines`.
    pub(super) fn read(lines: &mut &[(usize, &str)]) -> Result<(Self, OptionLines), LevelError> {
        let mut options = Self {
            name: String::new(),
            hint: String::new(),
            apples: None,
            stars: None,
            growth: 1,
            pace: DEFAULT_PACE,
            wraps: false,
            facing: None,
            seed: None,
        };
        let mut seen = OptionLines::default();
        let mut heading = None;
        while let [(number, line), rest @ ..] = *lines {
            if let Some((key, value)) = split_option(line) {
                let mut key = key.to_lowercase();
                if key == "title" {
                    "name".clone_into(&mut key);
                }
                if seen.line_of(&key).is_some() {
                    return Err(LevelError::new(*number, 1, LevelFault::RepeatedOption(key)));
                }
                options.read_option(*number, line, &key, value)?;
                seen.0.push((key, *number));
            } else if heading.is_some() && is_underline(*number, line, rest) {
                // It is part of the title.
            } else if let Some(words) = title_in(line, rest) {
                if let Some(mended) = options.with_colon(words) {
                    return Err(LevelError::new(*number, 1, LevelFault::NoColon(mended)));
                }
                // Further lines of words are remarks, but only a `#` says so beyond doubt.
                if heading.is_some() && !line.trim_start().starts_with('#') {
                    break;
                }
                heading.get_or_insert(words);
            } else {
                break;
            }
            *lines = rest;
        }
        if options.name.is_empty() {
            options.name = clean_text(heading.unwrap_or_default(), MAX_NAME_CHARS);
        }
        if options.stars.is_some() && options.apples.is_none() {
            return Err(seen.error("stars", LevelFault::StarsWithoutTarget));
        }
        Ok((options, seen))
    }

    /// Sets `key` to `value`, which ends the `line` with that `number`.
    fn read_option(
        &mut self,
        number: usize,
        line: &str,
        key: &str,
        value: &str,
    ) -> Result<(), LevelError> {
        let (column, fault) = match self.set(key, value) {
            Ok(()) => return Ok(()),
            Err(BadOption::Key) => {
                let keys = "name, hint, apples, stars, growth, tick, edges, facing or seed";
                (1, BadValue::new(keys, key))
            }
            Err(BadOption::Value(fault)) => {
                (line.chars().count() - value.chars().count() + 1, fault)
            }
        };
        Err(LevelError::new(number, column, LevelFault::BadOption(fault)))
    }

    /// `words` with a colon after the first, if that is all that keeps them from being an option.
    fn with_colon(&self, words: &str) -> Option<String> {
        let (key, value) = words.split_once(char::is_whitespace)?;
        let key = key.to_lowercase();
        let value = value.trim_start();
        // Any words at all would do as a name or a hint.
        if key == "name" || key == "hint" {
            return None;
        }
        self.clone().set(&key, value).ok()?;
        Some(format!("{key}: {value}"))
    }

    /// The lines of the options that change the game, where they are not the default.
    pub(super) fn affecting_play(&self) -> String {
        lines([
            ("apples", self.apples.map(|apples| apples.to_string())),
            ("growth", (self.growth != 1).then(|| self.growth.to_string())),
            ("tick", (self.pace != DEFAULT_PACE).then(|| self.pace.to_string())),
            ("edges", self.wraps.then(|| "open".to_owned())),
            ("facing", self.facing.map(|facing| facing.name().to_owned())),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ])
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), BadOption> {
        match key {
            "name" => self.name = clean_text(value, MAX_NAME_CHARS),
            "hint" => self.hint = clean_text(value, MAX_HINT_CHARS),
            "apples" => self.apples = Some(number(value, 1..=40_000)? as u32),
            "stars" => self.stars = Some(stars(value)?),
            "growth" => self.growth = number(value, 1..=20)? as u32,
            "tick" => self.pace = value.parse()?,
            "edges" => self.wraps = word(value, &[("closed", false), ("open", true)])?,
            "facing" => {
                self.facing = Some(word(value, &Direction::ALL.map(|way| (way.name(), way)))?);
            }
            "seed" => self.seed = Some(number(value, 0..=u64::MAX)?),
            _ => return Err(BadOption::Key),
        }
        Ok(())
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |text: &String| (!text.is_empty()).then(|| text.clone());
        let stars = self.stars.map(|[three, two]| format!("{three} {two}"));
        let shown =
            lines([("name", text(&self.name)), ("hint", text(&self.hint)), ("stars", stars)]);
        write!(formatter, "{shown}{}", self.affecting_play())
    }
}

/// The key and the value, if `line` is a word and then `:` or `=`. Neither sign is a tile, so that
/// cannot be a row of the drawing.
pub(super) fn split_option(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    let key = key.trim();
    let is_word = key.len() > 1 && key.chars().all(char::is_alphabetic);
    is_word.then_some((key, value.trim_start()))
}

/// The words of `line`, if it is a title. Right above an option it need not read like one: it is
/// enough that it could not be a row.
fn title_in<'a>(line: &'a str, below: &[(usize, &str)]) -> Option<&'a str> {
    if line.trim_start().chars().all(|typed| symbol::standard(typed).is_some()) {
        return None;
    }
    if below.first().is_some_and(|(_, next)| split_option(next).is_some()) {
        return Some(without_ornaments(line));
    }
    title(line)
}

/// Whether the `line` with that `number` underlines a title. Dashes right above a row are a wall.
fn is_underline(number: usize, line: &str, below: &[(usize, &str)]) -> bool {
    let is_all = |mark| line.trim_start().chars().all(|typed| typed == mark);
    let is_above_row = below.first().is_some_and(|&(next_number, next)| {
        next_number == number + 1 && split_option(next).is_none()
    });
    is_all('=') || (is_all('-') && !is_above_row)
}

/// At most `max_chars` of `text`, with single spaces for all its spacing and control codes.
pub(super) fn clean_text(text: &str, max_chars: usize) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let spaced = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    spaced.chars().take(max_chars).collect::<String>().trim_end().to_owned()
}

fn lines<const N: usize>(options: [(&str, Option<String>); N]) -> String {
    options.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}\n", value?))).collect()
}

fn number(value: &str, range: RangeInclusive<u64>) -> Result<u64, BadValue> {
    value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        BadValue::new(format!("a whole number from {} to {}", range.start(), range.end()), value)
    })
}

fn word<T: Copy>(value: &str, words: &[(&str, T)]) -> Result<T, BadValue> {
    let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        BadValue::new(words.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(" or "), value)
    })
}

fn stars(value: &str) -> Result<[u32; 2], BadValue> {
    let words = value.split(|letter: char| letter.is_whitespace() || letter == ',');
    match words.filter(|word| !word.is_empty()).map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(three), Ok(two)] if three <= two => Ok([three, two]),
        _ => Err(BadValue::new(
            "the most steps for three stars and then for two, as in 90 120",
            value,
        )),
    }
}
