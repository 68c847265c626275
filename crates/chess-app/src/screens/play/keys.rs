//! What each key means. Letters are for typing, so shortcuts use keys that cannot start a move.

use tui_kit::{KeyCode, KeyEvent, KeyModifiers};

use crate::narration::play::{Command, Request};
use crate::session::play::Action;
use crate::widgets::move_input::Mode;

/// The keys, as they follow the commands in the help.
pub(super) const HELP: [(&str, &str); 9] = [
    ("menu", "Leave this game for the screen before it."),
    ("", ""),
    ("Ctrl-R, Ctrl-A", "`review` the game, or `analyse` it."),
    ("Arrows, Enter", "Pick up a piece and put it down. Or click, or drag."),
    ("[ ] Home End", "Look at earlier positions, as PgUp and PgDn do."),
    ("- +", "Undo and redo."),
    ("! =", "Hint, and the evaluation bar."),
    ("Tab, Space", "`flip` the board, and pause."),
    ("Esc, Ctrl-C", "Cancel, and quit."),
];

/// What a key does, if it is not for making a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Execute(Command),
    /// Moves the view by this many plies.
    Browse(isize),
}

pub(super) fn shortcut(key: KeyEvent, mode: Mode) -> Option<Shortcut> {
    let act = |action| Shortcut::Execute(Command::Act(action));
    let request = |request| Shortcut::Execute(Command::Request(request));
    Some(match (mode, key.code) {
        (Mode::Idle, KeyCode::Char(letter)) if key.modifiers == KeyModifiers::CONTROL => {
            request(match letter {
                'a' => Request::Analyse,
                'd' => Request::Quit,
                'r' => Request::Review,
                _ => return None,
            })
        }
        (Mode::Idle | Mode::Typing, KeyCode::Tab) => request(Request::Flip),
        (_, KeyCode::F(1)) | (Mode::Idle, KeyCode::Char('?')) => request(Request::Help),
        (_, KeyCode::PageUp) | (Mode::Idle, KeyCode::Char('[')) => Shortcut::Browse(-1),
        (_, KeyCode::PageDown) | (Mode::Idle, KeyCode::Char(']')) => Shortcut::Browse(1),
        (Mode::Idle, KeyCode::Home) => Shortcut::Browse(isize::MIN),
        (Mode::Idle, KeyCode::End) => Shortcut::Browse(isize::MAX),
        (Mode::Idle, KeyCode::Char('-')) => act(Action::Undo),
        (Mode::Idle, KeyCode::Char('+')) => act(Action::Redo),
        (Mode::Idle, KeyCode::Char('!')) => act(Action::Hint),
        (Mode::Idle, KeyCode::Char('=')) => request(Request::Evaluation),
        (Mode::Idle, KeyCode::Char(' ')) => act(Action::TogglePause),
        _ => return None,
    })
}
