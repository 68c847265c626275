//! The table of a screen's keys.

use crossterm::event::{KeyCode, KeyEvent};

use super::binding::{Action, Binding};
use super::footer::Footer;
use super::key::Key;
use crate::styles::Styles;

/// A screen's keys and the commands `C` that they give. Matching, the footer, its clicks and the
/// help all come from this one table.
///
/// A screen builds its map afresh whenever it needs it, so the map can depend on its state.
///
/// ```
/// use tui_kit::{Binding, KeyCode, Keymap};
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Command { Step(i32), Save, Help }
///
/// let has_edits = false;
/// let keymap = Keymap::from([
///     Binding::new("? F1", Command::Help).footer("help").pinned(),
///     Binding::new("Left h", Command::Step(-1))
///         .and("Right l", Command::Step(1))
///         .footer("step")
///         .help("Step back and forward"),
///     Binding::new("Ctrl-S", Command::Save).when(has_edits).footer("save").help("Save"),
/// ]);
///
/// assert_eq!(keymap.command(KeyCode::Char('l').into()), Some(Command::Step(1)));
/// assert_eq!(keymap.help()[0].0, "Left, Right, h, l");
/// assert!(keymap.clashes().is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Keymap<C> {
    bindings: Vec<Binding<C>>,
    ignores_case: bool,
}

impl<C> Keymap<C> {
    /// Adds a row.
    pub fn with(mut self, binding: Binding<C>) -> Self {
        self.bindings.push(binding);
        self
    }

    /// Adds the rows of a shared map. Where a key is bound twice, the earlier row has it.
    pub fn chain(mut self, other: Self) -> Self {
        self.bindings.extend(other.bindings);
        self
    }

    /// Adds the rows of a widget's map to the footer and the help. Their keys give no command here,
    /// since the screen passes them on to the widget.
    pub fn showing<D>(mut self, other: Keymap<D>) -> Self {
        self.bindings.extend(other.bindings.into_iter().map(|row| row.filter_map(|_| None)));
        self
    }

    /// Wraps each command, so that a shared map can be chained to a screen's own.
    pub fn map<D>(self, wrap: impl Fn(C) -> D) -> Keymap<D> {
        let wrap_row = |row: Binding<C>| row.filter_map(|command| Some(wrap(command)));
        let bindings = self.bindings.into_iter().map(wrap_row).collect();
        Keymap { bindings, ignores_case: self.ignores_case }
    }

    /// [`Binding::when`], for every row so far.
    pub fn when(self, applies: bool) -> Self {
        let bindings = self.bindings.into_iter().map(|row| row.when(applies)).collect();
        Self { bindings, ..self }
    }

    /// Takes a capital for its small letter, so that Caps Lock does no harm.
    pub fn ignoring_case(self) -> Self {
        Self { ignores_case: true, ..self }
    }

    /// The command that `event` gives, if any.
    ///
    /// An arrow or the like with Shift or Ctrl counts as the key alone, unless it is bound itself.
    pub fn command(&self, event: KeyEvent) -> Option<C>
    where
        C: Clone,
    {
        let mut key = Key::from(event);
        if self.ignores_case {
            key = key.lowercase();
        }
        let mut action = self.action(key);
        if action.is_none() && !matches!(event.code, KeyCode::Char(_)) {
            action = self.action(Key::plain(event.code));
        }
        action?.command.clone()
    }

    /// The rows that have a footer label and apply now.
    pub fn footer(&self, styles: Styles) -> Footer {
        Footer::new(self.active(), styles)
    }

    /// The keys and the text of each row that has help, as [`Popup::help`](crate::widgets::Popup::help)
    /// takes them. More rows can be added.
    pub fn help(&self) -> Vec<(String, String)> {
        let row =
            |binding: &Binding<C>| Some((binding.key_names(), binding.help.as_ref()?.to_string()));
        self.bindings.iter().filter_map(row).collect()
    }

    /// The names of the keys that are bound twice among the rows that apply now. A test should find
    /// none.
    pub fn clashes(&self) -> Vec<String> {
        let keys: Vec<Key> = self.actions().flat_map(|action| action.keys.clone()).collect();
        let repeated = keys.iter().enumerate().filter(|&(index, key)| keys[..index].contains(key));
        repeated.map(|(_, key)| key.to_string()).collect()
    }

    fn active(&self) -> impl Iterator<Item = &Binding<C>> {
        self.bindings.iter().filter(|binding| binding.is_active)
    }

    fn actions(&self) -> impl Iterator<Item = &Action<C>> {
        self.active().flat_map(|binding| &binding.actions)
    }

    fn action(&self, key: Key) -> Option<&Action<C>> {
        self.actions().find(|action| action.keys.contains(&key))
    }
}

impl<C> Default for Keymap<C> {
    fn default() -> Self {
        Self::from([])
    }
}

impl<C> FromIterator<Binding<C>> for Keymap<C> {
    fn from_iter<I: IntoIterator<Item = Binding<C>>>(bindings: I) -> Self {
        Self { bindings: bindings.into_iter().collect(), ignores_case: false }
    }
}

impl<C, const N: usize> From<[Binding<C>; N]> for Keymap<C> {
    fn from(bindings: [Binding<C>; N]) -> Self {
        bindings.into_iter().collect()
    }
}
