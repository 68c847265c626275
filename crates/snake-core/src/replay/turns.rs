//! The turns of a game, and their short spelling.

use std::fmt;
use std::str::FromStr;

use crate::{Action, BadValue, Direction};

/// Each action that is ever noted, and its letter.
const LETTERS: [(Action, char); 5] = [
    (Action::Turn(Direction::Up), 'U'),
    (Action::Turn(Direction::Down), 'D'),
    (Action::Turn(Direction::Left), 'L'),
    (Action::Turn(Direction::Right), 'R'),
    (Action::Dash, 'F'),
];

/// Each turn and dash of one snake, with the tick that it was made on, in order.
///
/// As text, each is the number of ticks since the turn before and a letter: `4U 1L` turns up on
/// tick 4 and left on tick 5. `F` is a dash forward.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turns(Vec<(u32, Action)>);

impl Turns {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<(u32, Action)> {
        self.0.get(index).copied()
    }

    pub(super) fn push(&mut self, tick: u32, action: Action) {
        if action != Action::Straight {
            self.0.push((tick, action));
        }
    }

    /// Those up to and including `last_tick`.
    pub(super) fn until(&self, last_tick: u32) -> Self {
        Self(self.0.iter().copied().take_while(|&(tick, _)| tick <= last_tick).collect())
    }

    /// Adds the turns that `text` spells.
    pub(super) fn append(&mut self, text: &str) -> Result<(), BadValue> {
        for word in text.split_whitespace() {
            let previous = self.0.last().map_or(0, |&(tick, _)| tick);
            let turn = LETTERS.into_iter().find_map(|(action, letter)| {
                let gap = word.strip_suffix(letter)?.parse().ok().filter(|&gap| gap > 0)?;
                Some((previous.checked_add(gap)?, action))
            });
            self.0.push(turn.ok_or_else(|| BadValue::new("a turn such as 12U", word))?);
        }
        Ok(())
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
        for &(tick, action) in &self.0 {
            let space = if previous == 0 { "" } else { " " };
            let (_, letter) =
                LETTERS.into_iter().find(|&(noted, _)| noted == action).ok_or(fmt::Error)?;
            write!(formatter, "{space}{}{letter}", tick - previous)?;
            previous = tick;
        }
        Ok(())
    }
}
