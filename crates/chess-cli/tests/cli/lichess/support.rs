//! A user with a token, and the program running for them in line mode.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use stand_in::{Opponent, StandIn, Terms};

use crate::support::Scratch;
pub(super) use crate::support::assert_has;

pub(super) const GAME_STREAM: &str = "/game/stream/";
pub(super) const EVENT_STREAM: &str = "/stream/event";
pub(super) const KEPT: &str = "The game is in your library.";
/// How long the program may take to say something before a test fails.
const TIMEOUT: Duration = Duration::from_secs(20);

pub(super) struct User {
    pub(super) scratch: Scratch,
    pub(super) site: StandIn,
    /// What `LICHESS_TOKEN` holds.
    pub(super) token: Option<String>,
    /// By how much the program's waits are shortened.
    pub(super) speed_up: u32,
}

impl User {
    pub(super) fn new() -> Self {
        let site = StandIn::start();
        let token = Some(site.token(&["board:play"]));
        Self { scratch: Scratch::new(), site, token, speed_up: 1 }
    }

    /// For a test that sits out a silence, or the minute after a 429. On a slow machine its streams
    /// may be reopened once too often, which such a test must allow.
    pub(super) fn in_a_hurry() -> Self {
        let user = Self { speed_up: 30, ..Self::new() };
        user.site.set_keep_alive(Duration::from_millis(50));
        user
    }

    /// Starts the program with `arguments`, which are split at spaces.
    pub(super) fn start(&self, arguments: &str) -> Running {
        self.spawn(self.command(arguments))
    }

    pub(super) fn command(&self, arguments: &str) -> Command {
        let mut command = self.scratch.command(&[]);
        command.args(arguments.split_whitespace());
        for name in ["LICHESS_TOKEN", "BROWSER", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"] {
            command.env_remove(name);
        }
        command.env("LICHESS_URL", self.site.address());
        command.env("LINKED_GAMES_SPEED_UP", self.speed_up.to_string());
        command.envs(self.token.iter().map(|token| ("LICHESS_TOKEN", token)));
        command
    }

    pub(super) fn spawn(&self, mut command: Command) -> Running {
        let (reader, writer) = io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let secrets = self.site.tokens().into_iter().chain(self.token.clone()).collect();
        Running { child, lines, said: String::new(), read_up_to: 0, secrets }
    }

    /// Starts a game with these `moves` played, and waits until the program has joined it.
    pub(super) fn join(&self, terms: Terms, moves: &str) -> (Running, Opponent) {
        let opponent = self.site.start_game(terms);
        opponent.play_both(moves);
        let mut program = self.start(&format!("lichess --game {}", opponent.id()));
        program.expect("You are ");
        (program, opponent)
    }

    /// The PGN of the whole library.
    pub(super) fn library(&self) -> String {
        self.scratch.run(&["games"]).stdout
    }

    /// Checks that the library has one game, of these `moves` in SAN, each with its clock; that the
    /// next import leaves it so; and that no file holds the token. It gives the game's PGN.
    #[track_caller]
    pub(super) fn assert_keeps(&self, moves: &str, result: &str) -> String {
        let check = || {
            let pgn = self.library();
            assert_eq!(pgn.matches("[Event ").count(), 1, "{pgn}");
            assert_eq!(moves_of(&pgn), format!("{moves} {result}"), "{pgn}");
            assert_eq!(pgn.matches("[%clk").count(), moves.split(' ').count(), "{pgn}");
            pgn
        };
        let pgn = check();
        let import = self.start("import --lichess OdilePike").finish(0);
        assert_has(&import, "imported 0 new games");
        check();
        let holders: Vec<_> = self.token.iter().flat_map(|token| self.files_with(token)).collect();
        assert!(holders.is_empty(), "the token is in {holders:?}");
        pgn
    }

    /// The files, in the data folder or the working folder, that contain `text`.
    pub(super) fn files_with(&self, text: &str) -> Vec<PathBuf> {
        let mut files = files_under(&self.scratch.path(""));
        files.retain(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(text));
        files
    }

    /// The targets of the requests since the last call that contain `text`.
    pub(super) fn requests(&self, text: &str) -> Vec<String> {
        let targets = self.site.take_requests().into_iter().map(|request| request.target);
        targets.filter(|target| target.contains(text)).collect()
    }
}

/// The program while it runs. Its results and its messages come as one text.
pub(super) struct Running {
    child: Child,
    lines: Receiver<String>,
    said: String,
    /// The end of what the last `expect` found.
    read_up_to: usize,
    secrets: Vec<String>,
}

impl Running {
    /// Sends lines, which are split at commas.
    pub(super) fn send(&mut self, script: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", script.replace(',', "\n")).unwrap();
    }

    /// Waits for `text`, later than what was last expected, and gives the rest of its line.
    #[track_caller]
    pub(super) fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(index) = self.said[self.read_up_to..].find(text) {
                self.read_up_to += index + text.len();
                return self.said[self.read_up_to..].lines().next().unwrap_or_default().to_owned();
            }
            assert!(self.read_line(deadline), "it ended without {text:?}:\n{}", self.said);
        }
    }

    /// Ends its input, checks that it exits with `code` and has shown no token, and gives all that
    /// it said.
    #[track_caller]
    pub(super) fn finish(mut self, code: i32) -> String {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + TIMEOUT;
        while self.read_line(deadline) {}
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.said);
        assert!(!self.secrets.iter().any(|token| self.said.contains(token)), "{}", self.said);
        self.said.clone()
    }

    /// Ends it with no warning.
    pub(super) fn kill(self) {
        drop(self);
    }

    /// Says whether there was another line.
    #[track_caller]
    fn read_line(&mut self, deadline: Instant) -> bool {
        match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => self.said.extend([&line, "\n"]),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("it is stuck after:\n{}", self.said),
        }
        true
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if thread::panicking() {
            self.said.extend(self.lines.try_iter().map(|line| line + "\n"));
            eprintln!("The program said:\n{}", self.said);
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The moves and the result of a game, without its numbers and comments.
fn moves_of(pgn: &str) -> String {
    let (_, text) = pgn.split_once("\n\n").unwrap();
    let words = text.split(['{', '}']).step_by(2).flat_map(str::split_whitespace);
    words.filter(|word| !word.ends_with('.')).collect::<Vec<_>>().join(" ")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
