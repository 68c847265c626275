//! Keys, and their names.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::charset::Charset;

const NAMES: [(&str, KeyCode); 15] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Del", KeyCode::Delete),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
];

/// A key, with Ctrl, with Shift or with neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

impl Key {
    /// The keys whose names stand in `names`, between spaces. Panics at an unknown name.
    pub(crate) fn list(names: &str) -> Vec<Self> {
        let key = |name| Self::parse(name).unwrap_or_else(|| panic!("no key is called {name:?}"));
        names.split(' ').map(key).collect()
    }

    fn parse(name: &str) -> Option<Self> {
        if let Some(&(_, code)) = NAMES.iter().find(|(known, _)| *known == name) {
            return Some(Self::plain(code));
        }
        if let Ok(character) = name.parse() {
            return Some(Self::plain(KeyCode::Char(character)));
        }
        if let Some(rest) = name.strip_prefix("Ctrl-") {
            let code = Self::parse(rest)?.lowercase().code;
            return Some(Self { code, modifiers: KeyModifiers::CONTROL });
        }
        if let Some(rest) = name.strip_prefix("Shift-") {
            return Some(Self { code: Self::parse(rest)?.code, modifiers: KeyModifiers::SHIFT });
        }
        let number = name.strip_prefix('F')?.parse().ok()?;
        Some(Self::plain(KeyCode::F(number)))
    }

    pub(crate) fn plain(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }

    pub(crate) fn lowercase(self) -> Self {
        match self.code {
            KeyCode::Char(letter) => {
                Self { code: KeyCode::Char(letter.to_ascii_lowercase()), ..self }
            }
            _ => self,
        }
    }

    /// The key's arrow, if it is an arrow key and `charset` has those.
    pub(crate) fn arrow(self, charset: Charset) -> Option<&'static str> {
        if charset == Charset::Ascii || !self.modifiers.is_empty() {
            return None;
        }
        match self.code {
            KeyCode::Up => Some("↑"),
            KeyCode::Down => Some("↓"),
            KeyCode::Left => Some("←"),
            KeyCode::Right => Some("→"),
            _ => None,
        }
    }
}

impl From<KeyEvent> for Key {
    fn from(KeyEvent { code, modifiers, .. }: KeyEvent) -> Self {
        // Shift is already part of a character, and Windows reports AltGr as Ctrl with Alt.
        let includes_shift = matches!(code, KeyCode::Char(_) | KeyCode::BackTab);
        if modifiers == KeyModifiers::CONTROL
            || (modifiers == KeyModifiers::SHIFT && !includes_shift)
        {
            Self { code, modifiers }
        } else {
            Self::plain(code)
        }
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.modifiers {
            KeyModifiers::CONTROL => "Ctrl-",
            KeyModifiers::SHIFT => "Shift-",
            _ => "",
        };
        let name = NAMES.iter().find(|(_, code)| *code == self.code);
        match (name, self.code) {
            (Some((name, _)), _) => write!(formatter, "{prefix}{name}"),
            (None, KeyCode::Char(letter)) if !prefix.is_empty() => {
                write!(formatter, "{prefix}{}", letter.to_ascii_uppercase())
            }
            (None, code) => write!(formatter, "{prefix}{code}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_shown_by_the_name_that_it_was_given() {
        for name in ["q", "Q", "-", "F", "F1", "Space", "Ctrl-S", "Shift-Tab", "Shift-Left", "PgDn"]
        {
            assert_eq!(Key::list(name)[0].to_string(), name);
        }
        assert_eq!(Key::parse("Escape"), None);
    }
}
