//! A running program and its screen.

use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::num::NonZeroU16;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use filedescriptor::FileDescriptor;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use portable_pty::{CommandBuilder, PtyPair, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a failing test waits this long, so it can allow for a very busy machine.
const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_MILLISECONDS: u8 = 5;
/// What the shell says when its job stops.
pub(crate) const STOPPED: &str = "[the job has stopped]";

/// A program running in a pseudo-terminal. It is killed when this is dropped.
///
/// Columns and rows count from 0. Output is read only inside the methods that wait.
pub struct Terminal {
    /// `None` after a hang-up.
    line: Option<Line>,
    process: Pid,
    ended: Option<WaitStatus>,
    parser: Parser,
    output: Vec<u8>,
    settings_at_start: String,
}

struct Line {
    pair: PtyPair,
    /// portable-pty's own writer types Enter when it is dropped, which a hang-up must not do.
    master: FileDescriptor,
}

impl Terminal {
    pub(crate) fn spawn(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(pty_size(columns, rows)).expect("a pseudo-terminal");
        let descriptor = pair.master.as_raw_fd().expect("a descriptor");
        let mut master = FileDescriptor::dup(&descriptor).expect("a second descriptor");
        master.set_non_blocking(true).expect("a descriptor that does not block");
        let line = Line { pair, master };
        let settings_at_start = line.settings();
        let child = line.pair.slave.spawn_command(command).expect("the program starts");
        Self {
            line: Some(line),
            process: Pid::from_raw(child.process_id().expect("a process id") as i32),
            ended: None,
            parser: Parser::new(at_least_one(rows), at_least_one(columns), 0),
            output: Vec::new(),
            settings_at_start,
        }
    }

    /// Types `keys`: text, or the constants of [`key`](crate::key).
    pub fn send(&mut self, keys: &str) {
        let mut rest = keys.as_bytes();
        self.pump_until("the program to take its input", |terminal| {
            match terminal.line.as_mut().expect("an open terminal").master.write(rest) {
                Ok(count) => rest = &rest[count..],
                Err(error) => assert_eq!(error.kind(), ErrorKind::WouldBlock),
            }
            rest.is_empty()
        });
    }

    /// Pastes `text` as a terminal in bracketed-paste mode does.
    pub fn paste(&mut self, text: &str) {
        self.send(&format!("\x1b[200~{text}\x1b[201~"));
    }

    /// Presses and releases the left button.
    pub fn click(&mut self, column: u16, row: u16) {
        self.send(&[mouse(0, (column, row), 'M'), mouse(0, (column, row), 'm')].concat());
    }

    /// Drags with the left button from one `(column, row)` to another.
    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) {
        self.send(&[mouse(0, from, 'M'), mouse(32, to, 'M'), mouse(0, to, 'm')].concat());
    }

    /// Changes the window's size.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.set_size(at_least_one(rows), at_least_one(columns));
        self.line().pair.master.resize(pty_size(columns, rows)).expect("a new size");
    }

    /// Sends `signal` to the program.
    pub fn signal(&self, signal: Signal) {
        kill(self.process, signal).expect("a running program");
    }

    /// Closes the terminal, as closing its window does.
    pub fn hang_up(&mut self) {
        self.line = None;
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(&format!("{text:?}"), |screen| screen.contents().contains(text));
    }

    /// Waits until the screen does not show `text`.
    #[track_caller]
    pub fn wait_until_gone(&mut self, text: &str) {
        self.wait_until(&format!("{text:?} to go"), |screen| !screen.contents().contains(text));
    }

    /// Waits until the screen meets `condition`; `what` names it in the message of a failure.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut condition: impl FnMut(&Screen) -> bool) {
        self.pump_until(what, |terminal| condition(terminal.screen()));
    }

    /// Waits until a program [in a shell](crate::Launch::in_shell) has stopped, as after Ctrl-Z.
    #[track_caller]
    pub fn wait_for_stop(&mut self) {
        self.wait_until("the program to stop", |screen| {
            screen.contents().trim_end().ends_with(STOPPED)
        });
    }

    /// Has the shell continue the stopped program, as `fg` does.
    pub fn foreground(&mut self) {
        self.send("fg\n");
    }

    /// Waits until the program ends, and returns its exit code, or 128 plus the fatal signal.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> i32 {
        self.pump_until("the program to end", |terminal| {
            terminal.status();
            terminal.ended.is_some()
        });
        while self.pump() {}
        match self.status() {
            WaitStatus::Exited(_, code) => code,
            WaitStatus::Signaled(_, signal, _) => 128 + signal as i32,
            status => unreachable!("{status:?} is not an ending"),
        }
    }

    /// Reads for `duration` and returns how many bytes came: the way to see that a program is idle.
    pub fn bytes_written_during(&mut self, duration: Duration) -> usize {
        let before = self.output.len();
        let start = Instant::now();
        while start.elapsed() < duration {
            self.pump();
        }
        self.output.len() - before
    }

    /// Waits until the program has written nothing for `duration`. A frame may be on its way still.
    #[track_caller]
    pub fn wait_for_silence(&mut self, duration: Duration) {
        self.pump_until("the program to fall silent", |terminal| {
            terminal.bytes_written_during(duration) == 0
        });
    }

    /// The screen, with the colours and attributes of each cell.
    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// The text on the screen.
    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// The `(column, row)` where `text` first starts on the screen.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let (rows, columns) = self.screen().size();
        let rest_of_row =
            |column, row| self.screen().contents_between(row, column, row, columns.get());
        let row = (0..rows.get()).find(|&row| rest_of_row(0, row).contains(text))?;
        let column =
            (0..columns.get()).find(|&column| rest_of_row(column, row).starts_with(text))?;
        Some((column, row))
    }

    /// Every byte that the program has written.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Checks that every mode of the terminal is as the program found it.
    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen(), "the alternate screen is still on");
        assert!(!screen.hide_cursor(), "the cursor is still hidden");
        assert!(!screen.bracketed_paste(), "bracketed paste is still on");
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        // vt100 does not track focus reports.
        let output = String::from_utf8_lossy(&self.output);
        assert!(output.rfind("\x1b[?1004h") <= output.rfind("\x1b[?1004l"), "focus reports are on");
        assert_eq!(self.line().settings(), self.settings_at_start);
    }

    #[track_caller]
    fn pump_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < TIMEOUT, "waited in vain for {what}:\n{}", self.text());
            self.pump();
        }
    }

    /// Waits briefly for output, reads all there is, and says whether there was any.
    fn pump(&mut self) -> bool {
        let Some(Line { master, .. }) = &mut self.line else {
            std::thread::sleep(Duration::from_millis(POLL_MILLISECONDS.into()));
            return false;
        };
        poll(&mut [PollFd::new(master.as_fd(), PollFlags::POLLIN)], POLL_MILLISECONDS).ok();
        let before = self.output.len();
        // This ends with `WouldBlock`, having kept what it read.
        master.read_to_end(&mut self.output).ok();
        self.parser.process(&self.output[before..]);
        self.output.len() > before
    }

    fn status(&mut self) -> WaitStatus {
        self.ended.unwrap_or_else(|| {
            let status = waitpid(self.process, Some(WaitPidFlag::WNOHANG)).expect("our own child");
            if matches!(status, WaitStatus::Exited(..) | WaitStatus::Signaled(..)) {
                self.ended = Some(status);
            }
            status
        })
    }

    fn line(&self) -> &Line {
        self.line.as_ref().expect("an open terminal")
    }
}

impl Line {
    /// As text, because their type belongs to portable-pty's own version of nix.
    fn settings(&self) -> String {
        format!("{:?}", self.pair.master.get_termios().expect("the terminal's settings"))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.ended.is_none() {
            kill(self.process, Signal::SIGKILL).ok();
            waitpid(self.process, None).ok();
        }
    }
}

impl fmt::Debug for Terminal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

fn mouse(button: u8, (column, row): (u16, u16), action: char) -> String {
    format!("\x1b[<{button};{};{}{action}", column + 1, row + 1)
}

fn pty_size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

fn at_least_one(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap_or(NonZeroU16::MIN)
}
