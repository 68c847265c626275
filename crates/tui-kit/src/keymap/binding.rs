//! One row of a key map.

use std::borrow::Cow;

use super::key::Key;

/// Some keys, what they do, and the words for that in the footer and the help.
///
/// Keys are written by name, with spaces between: any one character, `Space`, `Enter`, `Esc`, `Tab`,
/// `Backspace`, `Del`, `Up`, `Down`, `Left`, `Right`, `Home`, `End`, `PgUp`, `PgDn` and `F1`, each
/// perhaps after `Ctrl-` or `Shift-`.
#[derive(Clone, Debug)]
pub struct Binding<C> {
    pub(super) actions: Vec<Action<C>>,
    pub(super) name: Option<Cow<'static, str>>,
    help_name: Option<Cow<'static, str>>,
    pub(super) footer: Option<Cow<'static, str>>,
    pub(super) help: Option<Cow<'static, str>>,
    pub(super) is_active: bool,
    pub(super) is_pinned: bool,
}

/// Keys that all do the same. With no command, a widget acts on them.
#[derive(Clone, Debug)]
pub(super) struct Action<C> {
    pub(super) keys: Vec<Key>,
    pub(super) command: Option<C>,
}

impl<C> Binding<C> {
    /// Binds each of `keys` to `command`. The footer shows the first, and the help shows all.
    ///
    /// # Panics
    ///
    /// If there is no key of some name.
    pub fn new(keys: &str, command: C) -> Self {
        Self { name: None, ..Self::note("") }.and(keys, command)
    }

    /// A row that binds nothing and only tells, with `name` in the place of keys: "Type", say.
    pub fn note(name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            actions: Vec::new(),
            name: Some(name.into()),
            help_name: None,
            footer: None,
            help: None,
            is_active: true,
            is_pinned: false,
        }
    }

    /// For a [note](Self::note) in the footer: a click on it presses `key`, for a widget to act on.
    ///
    /// # Panics
    ///
    /// If there is no key of that name.
    pub fn clicks(mut self, key: &str) -> Self {
        self.actions.push(Action { keys: Key::list(key), command: None });
        self
    }

    /// Adds a command that shares this row's words, as Right does with Left.
    ///
    /// # Panics
    ///
    /// If there is no key of some name.
    pub fn and(mut self, keys: &str, command: C) -> Self {
        self.actions.push(Action { keys: Key::list(keys), command: Some(command) });
        self
    }

    /// Shows `name` in the place of the keys' own names: "Arrows", say.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// As [`named`](Self::named), in the help alone: for a row with too many keys to list.
    pub fn help_name(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { help_name: Some(name.into()), ..self }
    }

    /// Puts the row in the footer, with a word or two.
    pub fn footer(self, label: impl Into<Cow<'static, str>>) -> Self {
        Self { footer: Some(label.into()), ..self }
    }

    /// Puts the row in the footer if `is_shown`. Its keys work either way.
    pub fn footer_if(self, is_shown: bool, label: impl Into<Cow<'static, str>>) -> Self {
        if is_shown { self.footer(label) } else { self }
    }

    /// Puts the row in the help.
    pub fn help(self, text: impl Into<Cow<'static, str>>) -> Self {
        Self { help: Some(text.into()), ..self }
    }

    /// Unless `applies`, the keys do nothing and are not in the footer. The help still lists them.
    pub fn when(self, applies: bool) -> Self {
        Self { is_active: self.is_active && applies, ..self }
    }

    /// Puts the row at the end of the footer, where it is the last to be dropped for want of room.
    pub fn pinned(self) -> Self {
        Self { is_pinned: true, ..self }
    }

    pub(super) fn filter_map<D>(self, convert: impl Fn(C) -> Option<D>) -> Binding<D> {
        let Self { actions, name, help_name, footer, help, is_active, is_pinned } = self;
        let actions = actions
            .into_iter()
            .map(|Action { keys, command }| Action { keys, command: command.and_then(&convert) })
            .collect();
        Binding { actions, name, help_name, footer, help, is_active, is_pinned }
    }

    /// The keys as the help lists them: the first of each command, then the second, and so on.
    pub(super) fn key_names(&self) -> String {
        if let Some(name) = self.help_name.as_ref().or(self.name.as_ref()) {
            return name.to_string();
        }
        let most = self.actions.iter().map(|action| action.keys.len()).max().unwrap_or(0);
        let nth_keys = |n| self.actions.iter().filter_map(move |action| action.keys.get(n));
        let names: Vec<String> = (0..most).flat_map(nth_keys).map(Key::to_string).collect();
        names.join(", ")
    }
}
