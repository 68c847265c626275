//! The real program, run in scratch data folders.

mod commands;
mod fixtures;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_snake-tui");
const SCORES: &str = "snake-scores.json";

fn fixture(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/snake").join(name),
    )
    .unwrap()
}

/// A scratch folder that is both the working folder and the root of the data folder.
struct Home(TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_file(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        fs::create_dir(home.data("")).unwrap();
        fs::write(home.data(name), contents).unwrap();
        home
    }

    fn with_scores() -> Self {
        Self::with_file(SCORES, fixture(SCORES))
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn data(&self, name: &str) -> PathBuf {
        self.path().join("linked-games").join(name)
    }

    /// What the score file itself holds.
    fn saved_scores(&self) -> Value {
        serde_json::from_slice(&fs::read(self.data(SCORES)).unwrap()).unwrap()
    }

    /// `args` are split at spaces.
    fn run(&self, args: &str) -> Outcome {
        let mut command = Command::new(PROGRAM);
        command.args(args.split_whitespace()).current_dir(self.path());
        let output =
            command.env("XDG_DATA_HOME", self.path()).env("APPDATA", self.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().unwrap();
        Outcome { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn stdout(&self, args: &str) -> String {
        let outcome = self.run(args);
        assert_eq!((outcome.code, &*outcome.stderr), (0, ""), "{args}");
        outcome.stdout
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.stdout(args)).unwrap()
    }

    #[track_caller]
    fn fails(&self, args: &str, code: i32, message: &str) {
        let outcome = self.run(args);
        assert!(outcome.code == code && outcome.stderr.contains(message), "{args}: {outcome:?}");
    }

    /// The name and score of every entry.
    #[track_caller]
    fn entries(&self) -> Vec<String> {
        let rows = self.json("scores --json");
        let entry = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["score"]);
        rows.as_array().unwrap().iter().map(entry).collect()
    }
}
