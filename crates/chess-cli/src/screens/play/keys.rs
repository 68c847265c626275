//! What each key means. Letters are for typing, so shortcuts use keys that cannot start a move.

use terminal_session::{KeyCode, KeyEvent, KeyModifiers};

use crate::screens::Input;
use crate::session::play::command::Command;

/// The keys, as they follow the commands in the help.
pub(crate) const HELP: [(&str, &str); 8] = [
    ("menu", "Leave this game for the screen before it."),
    ("", ""),
    ("Arrows, Enter", "Pick up a piece and put it down. Or click, or drag."),
    ("[ ] Home End", "Theme at earlier positions, as PgUp and PgDn do."),
    ("- +", "Undo and redo."),
    ("! =", "Hint, and the evaluation bar."),
    ("Tab, Space", "Flip, and pause."),
    ("Esc, Ctrl-C", "Cancel, and quit."),
];

/// What keys are being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The typing line is empty.
    Idle,
    Typing,
    /// The typing line is empty, and a pawn waits to be told what it becomes.
    Promoting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Edit(KeyEvent),
    Submit,
    Obey(Command),
    Cancel,
    /// Right and up, as the board is drawn.
    MoveCursor(i8, i8),
    /// Enter on an empty line.
    Confirm,
    /// By this many plies.
    Browse(isize),
    /// By this many places, round the ring of four.
    CyclePromotion(usize),
    /// To the piece that is highlighted.
    Promote,
}

pub(crate) fn action(key: KeyEvent, mode: Mode) -> Action {
    match (mode, key.code) {
        (_, KeyCode::Esc) => Action::Cancel,
        (Mode::Promoting, KeyCode::Enter) => Action::Promote,
        (Mode::Promoting, KeyCode::Down | KeyCode::Right | KeyCode::Tab) => {
            Action::CyclePromotion(1)
        }
        (Mode::Promoting, KeyCode::Up | KeyCode::Left | KeyCode::BackTab) => {
            Action::CyclePromotion(3)
        }
        (Mode::Idle, KeyCode::Char('d')) if key.modifiers == KeyModifiers::CONTROL => {
            Action::Obey(Command::Quit)
        }
        (_, KeyCode::Tab) => Action::Obey(Command::Flip),
        (_, KeyCode::F(1)) | (Mode::Idle, KeyCode::Char('?')) => Action::Obey(Command::Help),
        (_, KeyCode::PageUp) | (Mode::Idle, KeyCode::Char('[')) => Action::Browse(-1),
        (_, KeyCode::PageDown) | (Mode::Idle, KeyCode::Char(']')) => Action::Browse(1),
        (_, KeyCode::Up) => Action::MoveCursor(0, 1),
        (_, KeyCode::Down) => Action::MoveCursor(0, -1),
        (Mode::Typing, KeyCode::Enter) => Action::Submit,
        (Mode::Idle, KeyCode::Enter) => Action::Confirm,
        (Mode::Idle, KeyCode::Left) => Action::MoveCursor(-1, 0),
        (Mode::Idle, KeyCode::Right) => Action::MoveCursor(1, 0),
        (Mode::Idle, KeyCode::Home) => Action::Browse(isize::MIN),
        (Mode::Idle, KeyCode::End) => Action::Browse(isize::MAX),
        (Mode::Idle, KeyCode::Char('-')) => Action::Obey(Command::Undo),
        (Mode::Idle, KeyCode::Char('+')) => Action::Obey(Command::Redo),
        (Mode::Idle, KeyCode::Char('!')) => Action::Obey(Command::Hint),
        (Mode::Idle, KeyCode::Char('=')) => Action::Obey(Command::Eval),
        (Mode::Idle, KeyCode::Char(' ')) => Action::Obey(Command::Pause),
        _ => Action::Edit(key),
    }
}

/// Whether `input` could be the start of a move or a command.
pub(crate) fn is_typing(input: &Input) -> bool {
    match input {
        Input::Key(key) => key.code.as_char().is_some_and(char::is_alphanumeric),
        _ => matches!(input, Input::Paste(_)),
    }
}
