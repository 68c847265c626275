//! Standard input, a line at a time, with whatever else a line mode must wake up for.

use std::io::{self, BufRead, BufReader};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use chess_core::LineReader;
use chess_files::open_game::Audience;
use cli_support::decode;
use tui_kit::Waker;

/// What a line mode wakes up for.
#[derive(Debug)]
pub(crate) enum Event {
    Line(String),
    /// Why a line could not be taken.
    Refused(String),
    /// The deadline has come, or another thread has news.
    Wake,
    /// Ctrl-Z was pressed. Put things in order, and call `tui_kit::suspend`.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix suspends programs"))]
    Suspend,
    /// The input has ended, or a signal says to leave.
    End,
}

/// Reads on another thread, so that a flag can fall or an engine answer meanwhile.
pub(crate) struct Console {
    audience: Audience,
    sender: Sender<io::Result<Event>>,
    events: Receiver<io::Result<Event>>,
    /// One line is read for each `()` sent.
    requests: Sender<()>,
    is_line_due: bool,
}

impl Console {
    /// Starts to watch for signals. A line of over `longest_line` characters will be refused.
    pub(crate) fn start(audience: Audience, longest_line: usize) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let (requests, requested) = mpsc::channel();
        #[cfg(unix)]
        watch_signals(sender.clone()).context("cannot watch for signals")?;
        let lines = sender.clone();
        thread::spawn(move || {
            let input: Box<dyn BufRead> = match audience {
                // Looking for a byte-order mark waits for a third byte, which a person may not type.
                Audience::Person => Box::new(io::stdin().lock()),
                Audience::Script => Box::new(BufReader::new(decode::stream(io::stdin(), None))),
            };
            let mut input = LineReader::new(input, 4 * longest_line);
            for () in requested {
                lines.send(read_line(&mut input, longest_line)).ok();
            }
        });
        Ok(Self { audience, sender, events, requests, is_line_due: false })
    }

    /// Brings an [`Event::Wake`].
    pub(crate) fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || _ = sender.send(Ok(Event::Wake)))
    }

    /// Waits for the next event. A person may interrupt a session that `is_busy`, but a script was
    /// written for the answers in their order, so its next line waits.
    pub(crate) fn next(&mut self, is_busy: bool, deadline: Option<Instant>) -> Result<Event> {
        if !self.is_line_due && (self.audience == Audience::Person || !is_busy) {
            self.is_line_due = self.requests.send(()).is_ok();
        }
        let received = match deadline {
            Some(deadline) => {
                self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.events.recv().ok(),
        };
        let event = received.unwrap_or(Ok(Event::Wake)).context("cannot read standard input")?;
        if matches!(event, Event::Line(_) | Event::Refused(_)) {
            self.is_line_due = false;
        }
        Ok(event)
    }
}

fn read_line(input: &mut LineReader<impl BufRead>, longest: usize) -> io::Result<Event> {
    let Some(line) = input.next_line()? else { return Ok(Event::End) };
    let too_long = || Event::Refused(format!("a line holds at most {longest} characters"));
    if line.is_too_long {
        return Ok(too_long());
    }
    Ok(match str::from_utf8(line.bytes) {
        Ok(text) if text.chars().count() > longest => too_long(),
        Ok(text) => Event::Line(text.to_owned()),
        Err(_) => Event::Refused("that line is not UTF-8 text".to_owned()),
    })
}

#[cfg(unix)]
fn watch_signals(events: Sender<io::Result<Event>>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGTSTP};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in &mut signals {
            events.send(Ok(if signal == SIGTSTP { Event::Suspend } else { Event::End })).ok();
        }
    });
    Ok(())
}
