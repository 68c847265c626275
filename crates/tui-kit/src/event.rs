//! Everything that can wake a program, on one channel.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crossterm::event::{self as terminal, KeyCode, KeyEvent, KeyModifiers, MouseEvent};

/// Lets another thread bring an [`Input::Tick`](crate::Input::Tick) to the screen on show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key was pressed. Releases never arrive, and neither do Ctrl-C, Ctrl-Z and Ctrl-L.
    Key(KeyEvent),
    /// A click, drag or scroll, if [`Options::mouse`](crate::Options::mouse) is set.
    Mouse(MouseEvent),
    /// Pasted text, exactly as it came.
    Paste(String),
    /// The window may have a new size, or Ctrl-L was pressed. The next draw repaints everything.
    Resize,
    /// The window gained the focus.
    FocusGained,
    /// The window lost the focus.
    FocusLost,
    /// Ctrl-Z: stop the clocks. The process stops inside the next wait, if a shell can continue it.
    Suspend,
    /// The process runs again after a stop. The next draw repaints everything.
    Resume,
    /// Save and leave now: Ctrl-C, a signal to end, a closed terminal or a panic in another thread.
    Terminate,
    /// Another thread has called a [`Waker`].
    Wake,
}

/// Forwards the terminal's input until the terminal or the session is gone. A closed terminal is an
/// ordinary way to end; any other failure to read is returned.
pub(crate) fn forward_input(sender: &Sender<Event>) -> io::Result<()> {
    loop {
        match terminal::read().map(translate) {
            Ok(None) => {}
            Ok(Some(event)) => {
                if sender.send(event).is_err() {
                    return Ok(());
                }
            }
            Err(error) => return if io::stdout().is_terminal() { Err(error) } else { Ok(()) },
        }
    }
}

fn translate(input: terminal::Event) -> Option<Event> {
    Some(match input {
        terminal::Event::Key(key) if key.is_release() => return None,
        terminal::Event::Key(key) => match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => Event::Terminate,
            (KeyModifiers::CONTROL, KeyCode::Char('l')) => Event::Resize,
            (KeyModifiers::CONTROL, KeyCode::Char('z')) if cfg!(unix) => Event::Suspend,
            _ => Event::Key(key),
        },
        terminal::Event::Mouse(mouse) => Event::Mouse(mouse),
        terminal::Event::Paste(text) => Event::Paste(text),
        terminal::Event::Resize(..) => Event::Resize,
        terminal::Event::FocusGained => Event::FocusGained,
        terminal::Event::FocusLost => Event::FocusLost,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    #[test]
    fn only_presses_count() {
        let key = |kind| KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, kind);
        let translated = |kind| translate(terminal::Event::Key(key(kind)));
        assert_eq!(translated(KeyEventKind::Press), Some(Event::Key(key(KeyEventKind::Press))));
        assert_eq!(translated(KeyEventKind::Release), None);
    }
}
