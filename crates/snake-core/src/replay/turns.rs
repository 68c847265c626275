//! The turns of a game, and their short spelling.

use std::fmt;
use std::str::FromStr;

use crate::{BadValue, Direction};

/// Each change of heading with the tick that it was made on, in order.
///
/// As text, each is the number of ticks since the turn before and a letter: `4U 1L` turns up on
/// tick 4 and left on tick 5.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turns(Vec<(u32, Direction)>);

impl Turns {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<(u32, Direction)> {
        self.0.get(index).copied()
    }

    pub(super) fn push(&mut self, tick: u32, direction: Direction) {
        self.0.push((tick, direction));
    }

    /// Adds the turns that `text` spells.
    pub(super) fn append(&mut self, text: &str) -> Result<(), BadValue> {
        for word in text.split_whitespace() {
            let previous = self.0.last().map_or(0, |&(tick, _)| tick);
            let turn = Direction::ALL.into_iter().find_map(|direction| {
                let gap =
                    word.strip_suffix(letter(direction))?.parse().ok().filter(|&gap| gap > 0)?;
                Some((previous.checked_add(gap)?, direction))
            });
            self.0.push(turn.ok_or_else(|| BadValue::new("a turn such as 12U", word))?);
        }
        Ok(())
    }
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

impl FromStr for Turns {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let mut turns = Self::default();
        turns.append(text)?;
        Ok(turns)
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = 0;
        for &(tick, direction) in &self.0 {
            let space = if previous == 0 { "" } else { " " };
            write!(formatter, "{space}{}{}", tick - previous, letter(direction))?;
            previous = tick;
        }
        Ok(())
    }
}
