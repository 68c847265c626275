//! An engine's process, spoken to in such a way that nothing it does can block us.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use chess_core::LineReader;

use super::launch::EngineCommand;
#[cfg(unix)]
use super::process_group::ProcessGroup;
use crate::Fault;
use crate::uci::limits::MAX_LINE_BYTES;

/// The longest wait for a line before the caller may look at other things.
const TICK: Duration = Duration::from_millis(5);
/// A longer gap between two looks means that we were suspended.
const MAX_GAP: Duration = Duration::from_millis(250);
/// How long an engine has to end by itself after `quit`.
const TIME_TO_QUIT: Duration = Duration::from_millis(200);
/// How long the last lines of an engine that has ended may take to reach us.
const TIME_TO_DRAIN: Duration = Duration::from_millis(200);

/// A running engine. Dropping it ends the process, and on Unix any that it has started.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    #[cfg(unix)]
    group: ProcessGroup,
    commands: Sender<String>,
    replies: Receiver<String>,
}

impl Process {
    /// Each pipe gets a thread, since only a channel can be waited on with a timeout.
    pub(super) fn start(command: &EngineCommand) -> io::Result<Self> {
        let (command_reader, mut input) = io::pipe()?;
        let (output, reply_writer) = io::pipe()?;
        let (commands, to_write) = mpsc::channel::<String>();
        let (reply_sender, replies) = mpsc::sync_channel(64);
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut lines = LineReader::new(BufReader::new(output), MAX_LINE_BYTES);
            while let Ok(Some(line)) = lines.next_line() {
                if reply_sender.send(String::from_utf8_lossy(line.bytes).into_owned()).is_err() {
                    break;
                }
            }
        })?;
        let mut launcher = Command::new(&command.program);
        #[cfg(unix)]
        let group = ProcessGroup::for_command(&mut launcher)?;
        // What it wrote to standard error would land in the middle of a full screen.
        let child = launcher
            .args(&command.arguments)
            .stdin(command_reader)
            .stdout(reply_writer)
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self {
            child,
            #[cfg(unix)]
            group,
            commands,
            replies,
        })
    }

    /// If the engine has ended, that shows when its answer is awaited.
    pub(super) fn send(&self, command: &str) {
        self.commands.send(format!("{command}\n")).ok();
    }

    /// Its next line, if one comes within a few milliseconds.
    pub(super) fn poll(&mut self) -> Result<Option<String>, Fault> {
        // The end of its output may never come, since a child of its own can hold the pipe open.
        if matches!(self.child.try_wait(), Ok(Some(_))) {
            self.kill();
            return self.replies.recv_timeout(TIME_TO_DRAIN).map(Some).map_err(|_| Fault::Crashed);
        }
        match self.replies.recv_timeout(TICK) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crashed),
        }
    }

    /// Sends `commands`, and passes `on_reply` each line that comes before the `awaited` one.
    pub(super) fn ask(
        &mut self,
        commands: &str,
        awaited: &str,
        timeout: Duration,
        mut on_reply: impl FnMut(&str),
    ) -> Result<(), Fault> {
        self.send(commands);
        let mut stopwatch = Stopwatch::start();
        while stopwatch.read() < timeout {
            match self.poll()?.as_deref().map(str::trim) {
                Some(reply) if reply == awaited => return Ok(()),
                Some(reply) => on_reply(reply),
                None => {}
            }
        }
        Err(Fault::Hung)
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        self.group.kill();
        self.child.kill().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let mut stopwatch = Stopwatch::start();
        while stopwatch.read() < TIME_TO_QUIT && self.poll().is_ok() {}
        self.kill();
        self.child.wait().ok();
    }
}

/// Measures how long an engine has kept us waiting. Time spent suspended does not count.
pub(super) struct Stopwatch {
    last_read: Instant,
    waited: Duration,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { last_read: Instant::now(), waited: Duration::ZERO }
    }

    pub(super) fn read(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.waited += (self.last_read - before).min(MAX_GAP);
        self.waited
    }
}
