//! What screens and widgets react to.

use crossterm::event::KeyEvent;
use ratatui::layout::Position;

/// Something that a screen may react to. `T` is the program's [`App::Target`](crate::App::Target).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input<T> {
    /// A key was pressed, or its entry in the footer was clicked.
    Key(KeyEvent),
    /// Pasted text, exactly as it came.
    Paste(String),
    /// The left button went down.
    Press {
        /// Where the pointer is.
        cell: Position,
        /// What the screen's [`Hotspots`](crate::Hotspots) have there.
        target: Option<T>,
    },
    /// The pointer moved, with the left button down, to this target.
    Drag(T),
    /// The left button came up over this target.
    Release(T),
    /// The right button went down on this target.
    RightPress(T),
    /// The pointer moved, with the right button down, to this target.
    RightDrag(T),
    /// The right button came up, over this target if there is one.
    RightRelease(Option<T>),
    /// The wheel turned: -1 is up, and 1 is down.
    Wheel(isize),
    /// Time may have passed, or another thread may have news. It comes when the screen opens, at its
    /// deadline, from the waker and after every other input, but never in too small a window.
    Tick,
    /// The window may have a new size.
    Resized,
    /// The user cannot see the screen, or is not looking.
    Hidden(Hidden),
    /// The screen that this one opened has been left.
    Returned,
    /// Why the screen that this one asked for could not be opened. Untrusted text.
    Failure(String),
}

/// Why a screen is out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    /// The program is about to stop for Ctrl-Z, or has just been continued.
    Suspended,
    /// The window is too small. This comes in place of each [`Input::Tick`].
    TooSmall,
    /// Another window has the focus. The screen may well still be visible.
    FocusLost,
}

impl<T> Input<T> {
    /// Whether the user did this on purpose: a key, a paste, a click or a turn of the wheel.
    pub fn is_action(&self) -> bool {
        matches!(self, Self::Key(_) | Self::Paste(_) | Self::Press { .. } | Self::Wheel(_))
    }
}
