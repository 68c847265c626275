//! The lines of `option: value` above a level's drawing.

use std::fmt;
use std::iter::Peekable;
use std::ops::RangeInclusive;

use super::error::{LevelError, LevelFault};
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

impl Options {
    /// Takes the numbered lines up to the drawing. Also returns the number of the `apples` line.
    pub(super) fn read<'a>(
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> Result<(Self, usize), LevelError> {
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
        let mut seen: Vec<(String, usize)> = Vec::new();
        while let Some((number, line)) =
            lines.next_if(|(_, line)| line.is_empty() || is_option(line))
        {
            let Some((key, value)) = line.split_once(':') else { continue };
            let key = key.trim().to_lowercase();
            let value = value.trim_start();
            let error = |column, fault| LevelError::new(number, column, fault);
            if seen.iter().any(|(other, _)| *other == key) {
                return Err(error(1, LevelFault::RepeatedOption(key)));
            }
            let Some(outcome) = options.set(&key, value) else {
                let names = "name, hint, apples, stars, growth, tick, edges, facing or seed";
                return Err(error(1, LevelFault::BadOption(BadValue::new(names, &key))));
            };
            let column = line.chars().count() - value.chars().count() + 1;
            outcome.map_err(|fault| error(column, LevelFault::BadOption(fault)))?;
            seen.push((key, number));
        }
        let line_of = |key| seen.iter().find(|(other, _)| other == key).map_or(1, |seen| seen.1);
        if options.stars.is_some() && options.apples.is_none() {
            return Err(LevelError::new(line_of("stars"), 1, LevelFault::StarsWithoutTarget));
        }
        Ok((options, line_of("apples")))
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

    /// `None` if there is no such option.
    fn set(&mut self, key: &str, value: &str) -> Option<Result<(), BadValue>> {
        Some(match key {
            "name" | "hint" => {
                let (text, max_chars) = if key == "name" {
                    (&mut self.name, MAX_NAME_CHARS)
                } else {
                    (&mut self.hint, MAX_HINT_CHARS)
                };
                *text = clean_text(value, max_chars);
                Ok(())
            }
            "apples" => number(value, 1..=40_000).map(|apples| self.apples = Some(apples as u32)),
            "stars" => stars(value).map(|stars| self.stars = Some(stars)),
            "growth" => number(value, 1..=20).map(|growth| self.growth = growth as u32),
            "tick" => value.parse().map(|pace| self.pace = pace),
            "edges" => {
                word(value, &[("closed", false), ("open", true)]).map(|open| self.wraps = open)
            }
            "facing" => word(value, &Direction::ALL.map(|way| (way.name(), way)))
                .map(|facing| self.facing = Some(facing)),
            "seed" => number(value, 0..=u64::MAX).map(|seed| self.seed = Some(seed)),
            _ => return None,
        })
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

/// No tile is a colon, so a word and a colon cannot be a row of the drawing.
pub(super) fn is_option(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| {
        let key = key.trim();
        key.len() > 1 && key.chars().all(char::is_alphabetic)
    })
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
