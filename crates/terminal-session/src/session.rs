//! The guard that owns the terminal.

use std::cell::RefCell;
use std::convert::Infallible;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::style::Color;
use ratatui::{Frame, Terminal};

use crate::{ColorDepth, Event, Options, Poster, event, modes};

/// The terminal, in full-screen mode until this is dropped or the program panics.
///
/// A process starts one session in its life, since the threads that read input and signals stay.
/// Once it has started nothing fails: trouble with the terminal arrives as [`Event::Terminate`], so
/// a program has one way out, and saves there.
#[derive(Debug)]
pub struct Session<M = Infallible> {
    terminal: Terminal<CrosstermBackend<FrameBytes>>,
    frame_bytes: FrameBytes,
    last_written: Vec<u8>,
    options: Options,
    color_depth: ColorDepth,
    sender: Sender<Event<M>>,
    receiver: Receiver<Event<M>>,
    /// The program has been told of a suspension, which the next wait carries out.
    stop_is_due: bool,
}

impl<M: Send + 'static> Session<M> {
    /// Takes over the terminal.
    ///
    /// # Errors
    ///
    /// If standard output is not a terminal that can show a full screen.
    pub fn start(options: Options) -> Result<Self> {
        ensure!(io::stdout().is_terminal(), "this needs a terminal, and the output is not one");
        ensure!(
            env::var_os("TERM").is_none_or(|term| term != "dumb"),
            "this needs a terminal that can move its cursor, and TERM is \"dumb\""
        );
        let (sender, receiver) = mpsc::channel();
        let frame_bytes = FrameBytes::default();
        let session = Self {
            terminal: Terminal::new(CrosstermBackend::new(frame_bytes.clone()))
                .context("cannot read the terminal's size")?,
            frame_bytes,
            last_written: Vec::new(),
            options,
            color_depth: ColorDepth::detect(),
            sender: sender.clone(),
            receiver,
            stop_is_due: false,
        };

        #[cfg(unix)]
        crate::unix::watch(&sender).context("cannot watch for signals")?;
        let (report_panic, panic_sender) = (panic::take_hook(), sender.clone());
        panic::set_hook(Box::new(move |info| {
            // The message would vanish with the alternate screen.
            modes::leave();
            report_panic(info);
            panic_sender.send(Event::Terminate).ok();
        }));
        modes::enter(options).context("this needs a terminal to read keys from")?;
        thread::Builder::new().name("input".into()).spawn(move || event::forward_input(&sender))?;
        Ok(session)
    }

    /// A handle through which other threads send the program's own messages.
    pub fn poster(&self) -> Poster<M> {
        Poster(self.sender.clone())
    }

    /// How many colours the terminal shows.
    pub fn color_depth(&self) -> ColorDepth {
        self.color_depth
    }

    /// The window's size now.
    pub fn size(&self) -> Size {
        self.terminal.size().unwrap_or_default()
    }

    /// Shows what `view` draws, in one write, or in none if the screen already shows it.
    pub fn draw(&mut self, view: impl FnOnce(&mut Frame)) {
        if modes::are_entered() && self.try_draw(view).is_err() {
            self.sender.send(Event::Terminate).ok();
        }
    }

    /// Sleeps until the next event, or returns `None` at the deadline.
    ///
    /// Events that have already arrived come first, so `Instant::now()` takes one without sleeping.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Option<Event<M>> {
        if std::mem::take(&mut self.stop_is_due) {
            modes::leave();
            #[cfg(unix)]
            crate::unix::stop();
        }
        let event = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        }?;
        let outcome = match event {
            Event::Suspend => {
                self.stop_is_due = true;
                Ok(())
            }
            Event::Resume => {
                // After a stop that we could not see coming, the shell has changed the modes.
                modes::leave();
                modes::enter(self.options).and_then(|()| self.forget_screen())
            }
            Event::Resize => self.forget_screen(),
            _ => Ok(()),
        };
        Some(if outcome.is_ok() { event } else { Event::Terminate })
    }

    fn try_draw(&mut self, view: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(|frame| {
            view(frame);
            // Left to crossterm, a suppressed colour would also reset bold and reverse.
            if self.color_depth == ColorDepth::None {
                for cell in &mut frame.buffer_mut().content {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            }
        })?;
        // A frame with no change holds only the style reset and cursor that ended the last one.
        let bytes = self.frame_bytes.0.take();
        if !self.last_written.ends_with(&bytes) {
            let mut out = io::stdout().lock();
            out.write_all(&bytes)?;
            out.flush()?;
            self.last_written = bytes;
        }
        Ok(())
    }

    /// Makes the next draw clear the screen and paint all of it.
    fn forget_screen(&mut self) -> io::Result<()> {
        self.last_written.clear();
        // `Terminal::clear` would ask for the cursor's position, and the input thread has the reply.
        self.terminal.resize(self.terminal.size()?.into())
    }
}

impl<M> Drop for Session<M> {
    fn drop(&mut self) {
        modes::leave();
    }
}

/// Collects what ratatui writes for a frame, so that the session decides whether it is sent.
#[derive(Clone, Debug, Default)]
struct FrameBytes(Rc<RefCell<Vec<u8>>>);

impl Write for FrameBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
