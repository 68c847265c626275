//! The guard that owns the terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use anyhow::{Context, Result, bail, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::style::Color;
use ratatui::{Frame, Terminal};

use crate::frame_bytes::FrameBytes;
use crate::{Charset, ColorDepth, Event, Options, Waker, event, modes};

/// The terminal, in full-screen mode until this is dropped or the program panics.
///
/// A process starts one session in its life, since the threads that read input and signals stay.
/// Once it has started nothing fails: trouble with the terminal arrives as [`Event::Terminate`], so
/// a program has one way out, and saves there.
#[derive(Debug)]
pub struct Session {
    terminal: Terminal<CrosstermBackend<FrameBytes>>,
    frame_bytes: FrameBytes,
    last_written: String,
    options: Options,
    color_depth: ColorDepth,
    charset: Charset,
    input_failure: Arc<OnceLock<io::Error>>,
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    /// An [`Event::Wake`] is waiting. More would each cost a frame, and keys would queue behind them.
    is_wake_due: Arc<AtomicBool>,
    /// The program has been told of a suspension, which the next wait carries out.
    stop_is_due: bool,
}

impl Session {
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
            last_written: String::new(),
            options,
            color_depth: ColorDepth::detect(),
            charset: Charset::detect(),
            input_failure: Arc::default(),
            sender: sender.clone(),
            receiver,
            is_wake_due: Arc::default(),
            stop_is_due: false,
        };

        #[cfg(unix)]
        crate::unix::watch(&sender).context("cannot watch for signals")?;
        let report_panic = panic::take_hook();
        let panic_sender = sender.clone();
        panic::set_hook(Box::new(move |info| {
            // The message would vanish with the alternate screen.
            modes::leave();
            report_panic(info);
            panic_sender.send(Event::Terminate).ok();
        }));
        // crossterm opens its source of keys at the first poll.
        modes::enter(options)
            .and_then(|()| crossterm::event::poll(Duration::ZERO))
            .context("this needs a terminal to read keys from")?;
        let input_failure = Arc::clone(&session.input_failure);
        thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = event::forward_input(&sender) {
                input_failure.set(error).ok();
            }
            sender.send(Event::Terminate).ok();
        })?;
        Ok(session)
    }

    /// Gives the terminal back, as dropping does, and says whether the session was cut short.
    ///
    /// # Errors
    ///
    /// If [`Event::Terminate`] came because keys could no longer be read.
    pub fn finish(self) -> Result<()> {
        self.input_failure.get().map_or(Ok(()), |error| bail!("cannot read keys: {error}"))
    }

    /// The means for other threads to send [`Event::Wake`].
    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        let is_wake_due = Arc::clone(&self.is_wake_due);
        Arc::new(move || {
            if !is_wake_due.swap(true, Ordering::AcqRel) {
                sender.send(Event::Wake).ok();
            }
        })
    }

    /// How many colours the terminal shows.
    pub fn color_depth(&self) -> ColorDepth {
        self.color_depth
    }

    /// Which characters the terminal shows. Any other that is drawn is replaced by a likeness.
    pub fn charset(&self) -> Charset {
        self.charset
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
    pub fn wait(&mut self, deadline: Option<Instant>) -> Option<Event> {
        let event = self.next_event(deadline)?;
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
            Event::Wake => {
                self.is_wake_due.swap(false, Ordering::AcqRel);
                Ok(())
            }
            _ => Ok(()),
        };
        Some(if outcome.is_ok() { event } else { Event::Terminate })
    }

    fn next_event(&mut self, deadline: Option<Instant>) -> Option<Event> {
        if std::mem::take(&mut self.stop_is_due) {
            modes::leave();
            // This goes ahead of waiting keys, or it would pause what one of them has resumed.
            if !suspend() {
                return Some(Event::Resume);
            }
        }
        match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        }
    }

    fn try_draw(&mut self, view: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(|frame| {
            view(frame);
            self.charset.replace_missing(frame.buffer_mut());
            // Left to crossterm, a suppressed colour would also reset bold and reverse.
            if self.color_depth == ColorDepth::None {
                for cell in &mut frame.buffer_mut().content {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            }
        })?;
        // A frame with no change holds only the style reset and cursor that ended the last one.
        let bytes = self.frame_bytes.take();
        if !self.last_written.ends_with(&bytes) {
            let mut out = io::stdout().lock();
            out.write_all(bytes.as_bytes())?;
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

/// Rings the bell, if standard output is a terminal.
pub fn ring_bell() {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        // A terminal that has gone is noticed when it is next drawn on.
        out.write_all(b"\x07").and_then(|()| out.flush()).ok();
    }
}

/// Stops the process until the shell continues it, as Ctrl-Z does, and says whether it did.
///
/// With no shell to do that, as under `ssh -t` or `xterm -e`, it returns at once.
pub fn suspend() -> bool {
    #[cfg(unix)]
    return crate::unix::stop();
    #[cfg(not(unix))]
    false
}

impl Drop for Session {
    fn drop(&mut self) {
        modes::leave();
    }
}
