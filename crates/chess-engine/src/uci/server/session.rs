//! The thread that reads commands.

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, Thread};
use std::{mem, panic};

use chess_core::{Game, LineReader, Position};

use super::command::{self, Command};
use super::error::CommandError;
use super::go::Go;
use super::options::Options;
use super::replies::Replies;
use super::searcher::{self, Action, Signals, Task};
use crate::Limits;
use crate::uci::MAX_LINE_BYTES;

/// A file of commands is read at most this many searches ahead, which bounds the memory it takes.
const MAX_QUEUED: usize = 1_000;

/// Answers the UCI commands of `input` until it ends or says `quit`. Every `go` gets one `bestmove`.
///
/// ```
/// let commands = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1\ngo depth 2\n";
/// let mut replies = Vec::new();
/// chess_engine::uci::serve(commands.as_bytes(), &mut replies, 0)?;
/// assert!(replies.ends_with(b"bestmove a1a8\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve(input: impl BufRead, output: &mut (impl Write + Send), seed: u64) -> io::Result<()> {
    let replies = &Replies::new(output);
    let (tasks, queue) = mpsc::sync_channel(MAX_QUEUED);
    thread::scope(|scope| {
        let searcher = thread::Builder::new()
            .spawn_scoped(scope, move || searcher::run(queue, replies, seed))?;
        let session = Session {
            replies,
            tasks,
            searcher: searcher.thread().clone(),
            searches: Vec::new(),
            options: Options::default(),
            is_new_game: false,
            game: Some(Arc::new(Game::new(Position::start()))),
        };
        let reading = session.run(input);
        searcher.join().unwrap_or_else(|panic| panic::resume_unwind(panic)).and(reading)
    })
}

/// The state of the thread that reads commands.
struct Session<'a, 'output> {
    replies: &'a Replies<'output>,
    tasks: SyncSender<Task>,
    searcher: Thread,
    /// Those that had not been answered when the last command came.
    searches: Vec<Arc<Signals>>,
    options: Options,
    /// Whether there has been a `ucinewgame` since the last task.
    is_new_game: bool,
    game: Option<Arc<Game>>,
}

impl Session<'_, '_> {
    fn run(mut self, mut input: impl BufRead) -> io::Result<()> {
        let outcome = self.execute_all(&mut input);
        // Commands piped in from a file end at once, but their searches are still wanted.
        self.stop(|search| outcome.is_err() || search.is_endless());
        outcome
    }

    fn execute_all(&mut self, input: &mut impl BufRead) -> io::Result<()> {
        let mut lines = LineReader::new(input, MAX_LINE_BYTES);
        while let Some(line) = lines.next_line()? {
            self.searches.retain(|search| !search.is_answered.load(Ordering::Relaxed));
            let (command, error) = command::parse(&String::from_utf8_lossy(line.bytes));
            if let Some(error) = error {
                self.replies.error(&error)?;
            }
            if let Some(command) = command
                && self.execute(command)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    fn execute(&mut self, command: Command) -> io::Result<ControlFlow<()>> {
        match command {
            Command::Uci => self.replies.identity()?,
            Command::IsReady => self.answer_ready()?,
            Command::SetOption { name, value } => {
                if let Err(error) = self.options.set(&name, &value) {
                    self.replies.error(&error)?;
                }
            }
            Command::NewGame => self.is_new_game = true,
            Command::Position(game) => self.game = game.map(Arc::from),
            Command::Go(go) => self.go(&go)?,
            Command::Stop => self.stop(|_| true),
            Command::PonderHit => {
                for search in &self.searches {
                    search.is_pondering.store(false, Ordering::Relaxed);
                }
                self.stop(Signals::is_endless);
            }
            Command::Quit => {
                self.stop(|_| true);
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// An idle engine first takes up its new options, so that a large table costs no clock time.
    fn answer_ready(&mut self) -> io::Result<()> {
        if self.searches.is_empty() {
            let (done, wait) = mpsc::channel();
            self.submit(Action::Prepare(done))?;
            wait.recv().ok();
        }
        self.replies.ready()
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        self.stop(Signals::is_endless);
        let limits = if let Some(game) = &self.game {
            go.limits(game.position(), self.options.overhead()).with_lines(self.options.lines)
        } else {
            self.replies.error(&CommandError::NoPosition)?;
            Limits::default()
        };
        let signals = Arc::new(Signals {
            is_infinite: go.is_infinite,
            has_an_end: limits.has_an_end(),
            is_pondering: go.is_ponder.into(),
            ..Signals::default()
        });
        self.searches.push(Arc::clone(&signals));
        self.submit(Action::Search(self.game.clone(), limits, signals))
    }

    /// The searching thread ends early only if it cannot write, and then its own error is reported.
    fn submit(&mut self, action: Action) -> io::Result<()> {
        let options = self.options;
        let is_new_game = mem::take(&mut self.is_new_game);
        let sent = self.tasks.send(Task { options, is_new_game, action });
        sent.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Asks the `chosen` searches to answer now, and any that is holding its answer to look again.
    fn stop(&self, chosen: impl Fn(&Signals) -> bool) {
        for search in self.searches.iter().filter(|search| chosen(search)) {
            search.is_stopped.store(true, Ordering::Relaxed);
        }
        self.searcher.unpark();
    }
}
