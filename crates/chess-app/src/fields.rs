//! The fields that more than one form has.

use chess_engine::Level;
use tui_kit::widgets::{Field, TextBox, cycle};

use crate::preferences::LONGEST_NAME;
use crate::target::Input;

/// A field for a player's name.
pub(crate) fn name<K>(id: K, label: &str, name: &str) -> Field<K> {
    Field::text(id, label, TextBox::new(LONGEST_NAME).placeholder("name").with_text(name))
}

/// The one of `choices` that is `step` places round the ring from `current`, or from the first.
pub(crate) fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[cycle(index, step, choices.len())]
}

/// The level above `level`, or for a negative `step` the one below, as far as there is one.
pub(crate) fn stepped_level(level: Level, step: isize) -> Level {
    let next = if step < 0 { level.weaker() } else { level.stronger() };
    next.unwrap_or(level)
}

/// The level whose number `input` types.
pub(crate) fn typed_level(input: &Input) -> Option<Level> {
    let Input::Key(key) = input else { return None };
    key.code.as_char()?.to_string().parse().ok()
}
