//! What each key means. While a puzzle is being solved, letters are for typing moves.

use tui_kit::{KeyCode, KeyEvent, KeyModifiers};

use crate::narration::puzzle::Command;
use crate::widgets::move_input::Mode;

/// The keys, as they follow the commands in the help.
pub(super) const HELP: [(&str, &str); 8] = [
    ("", ""),
    ("Arrows, Enter", "Pick up a piece and put it down. Or click, or drag."),
    ("! . >", "Hint, solution and skip."),
    ("Tab, Esc", "Flip, and leave."),
    ("", ""),
    ("Enter, Space", "When a puzzle is over: the next one."),
    ("a, s", "The analysis board, and your results."),
    ("Left, Right", "Step through the solution, as [ and ] do."),
];

/// What a key does, if it is not for making a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Execute(Command),
    /// Moves the view by this many plies.
    Browse(isize),
}

/// `mode` is that of the move input, or `None` if no move is awaited.
pub(super) fn shortcut(key: KeyEvent, mode: Option<Mode>) -> Option<Shortcut> {
    let is_free = matches!(mode, None | Some(Mode::Idle));
    let is_over = mode.is_none();
    Some(Shortcut::Execute(match key.code {
        KeyCode::Char('d') if is_free && key.modifiers == KeyModifiers::CONTROL => Command::Quit,
        KeyCode::F(1) => Command::Help,
        KeyCode::Tab if mode != Some(Mode::Promoting) => Command::Flip,
        KeyCode::Char('?') if is_free => Command::Help,
        KeyCode::Char('!') if is_free => Command::Hint,
        KeyCode::Char('.') if is_free => Command::Solution,
        KeyCode::Char('>') if is_free => Command::Next,
        _ if !is_over => return None,
        KeyCode::Enter | KeyCode::Char(' ' | 'n') => Command::Next,
        KeyCode::Char('a' | 'A' | '=') => Command::Analyse,
        KeyCode::Char('s' | 'S') => Command::Stats,
        KeyCode::Esc | KeyCode::Char('q') => Command::Menu,
        KeyCode::Left | KeyCode::Up | KeyCode::PageUp | KeyCode::Char('[') => {
            return Some(Shortcut::Browse(-1));
        }
        KeyCode::Right | KeyCode::Down | KeyCode::PageDown | KeyCode::Char(']') => {
            return Some(Shortcut::Browse(1));
        }
        KeyCode::Home => return Some(Shortcut::Browse(isize::MIN)),
        KeyCode::End => return Some(Shortcut::Browse(isize::MAX)),
        _ => return None,
    }))
}
