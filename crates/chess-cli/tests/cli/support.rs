//! Running the program in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use stand_in::DEAD_ADDRESS;
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_chess-cli");

/// Six games, of which the third is a copy of the first.
pub(crate) const LEAGUE: &str = include_str!("../../../../fixtures/collections/league.pgn");

/// A temporary folder that is both the working folder and the home of the program's data.
pub(crate) struct Scratch(TempDir);

/// What a finished run left.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program, ready to start with all three streams piped.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("APPDATA", self.path("data"));
        command.env("LICHESS_URL", DEAD_ADDRESS).env("CHESSCOM_URL", DEAD_ADDRESS);
        command.env_remove("LICHESS_TOKEN").env_remove("BROWSER");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The program, ready to start in a pseudo-terminal.
    #[cfg(unix)]
    pub(crate) fn terminal(&self, arguments: &[&str]) -> test_terminal::Launch {
        let launch = test_terminal::Launch::new(PROGRAM).args(arguments).current_dir(self.0.path());
        let launch = launch.env("LICHESS_URL", DEAD_ADDRESS).env("CHESSCOM_URL", DEAD_ADDRESS);
        launch.env("LICHESS_TOKEN", "").env("BROWSER", "").env("XDG_DATA_HOME", self.path("data"))
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs the program with the words of `line` as its arguments.
    pub(crate) fn run_line(&self, line: &str) -> Run {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// Runs the program with `input` on its standard input.
    pub(crate) fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref();
        let output = std::thread::scope(|scope| {
            // The program may rightly stop before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        output.into()
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}
