//! Switching the terminal into the modes of a full-screen program, and back.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

/// What a session asks of the terminal beyond keys, pastes and focus changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Report clicks, drags and the wheel. It costs the user the terminal's own text selection.
    pub mouse: bool,
}

/// The modes in force. They are global, as the terminal is, so that a panic hook can undo them.
static ENTERED: Mutex<Option<Options>> = Mutex::new(None);

fn entered() -> MutexGuard<'static, Option<Options>> {
    ENTERED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn are_entered() -> bool {
    entered().is_some()
}

pub(crate) fn enter(options: Options) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    *entered() = Some(options);
    let mut out = io::stdout();
    // A VT100 or a Linux console has only one screen, so it is cleared on the way in and out.
    execute!(out, EnterAlternateScreen, Clear(ClearType::All), cursor::Hide, EnableFocusChange)?;
    // Old Windows consoles refuse this; a paste then arrives as keys.
    execute!(out, EnableBracketedPaste).ok();
    if options.mouse {
        execute!(out, crossterm::event::EnableMouseCapture)?;
        // crossterm also asks for every movement of the pointer, which would wake us for nothing.
        // Turning that off ends all tracking in some terminals, so drags are asked for again.
        if cfg!(unix) {
            out.write_all(b"\x1b[?1003l\x1b[?1002h")?;
        }
    }
    out.flush()
}

/// Undoes [`enter`], once. Each step is tried even if the one before fails, as all do on a closed
/// terminal.
pub(crate) fn leave() {
    let Some(options) = entered().take() else { return };
    let mut out = io::stdout();
    if options.mouse {
        execute!(out, DisableMouseCapture).ok();
    }
    execute!(out, DisableBracketedPaste).ok();
    execute!(out, DisableFocusChange, SetAttribute(Attribute::Reset)).ok();
    execute!(out, Clear(ClearType::All), cursor::MoveTo(0, 0)).ok();
    execute!(out, LeaveAlternateScreen, cursor::Show).ok();
    terminal::disable_raw_mode().ok();
}
