//! Everything that can wake a program, on one channel.

use std::convert::Infallible;
use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;

use crossterm::event::{self as terminal, KeyCode, KeyEvent, KeyModifiers, MouseEvent};

/// Something that happened. `M` is the type of the program's own messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<M = Infallible> {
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
    /// What another thread sent through a [`Poster`].
    Message(M),
}

/// Lets another thread wake the main loop with a message.
#[derive(Debug)]
pub struct Poster<M>(pub(crate) Sender<Event<M>>);

impl<M> Poster<M> {
    /// Delivers `message` as [`Event::Message`], unless the session has ended.
    pub fn post(&self, message: M) {
        self.0.send(Event::Message(message)).ok();
    }
}

impl<M> Clone for Poster<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Forwards the terminal's input until the terminal or the session is gone. A closed terminal is an
/// ordinary way to end; any other failure to read is returned.
pub(crate) fn forward_input<M>(sender: &Sender<Event<M>>) -> io::Result<()> {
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

fn translate<M>(input: terminal::Event) -> Option<Event<M>> {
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
        let translated = |kind| translate::<()>(terminal::Event::Key(key(kind)));
        assert_eq!(translated(KeyEventKind::Press), Some(Event::Key(key(KeyEventKind::Press))));
        assert_eq!(translated(KeyEventKind::Release), None);
    }
}
