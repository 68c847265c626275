//! Running `chess-cli` on fixtures, and showing where its output differs.
//!
//! | File | Holds |
//! |---|---|
//! | `NAME-input.*` | The input, given as the one argument |
//! | `NAME-output.txt` | The standard output expected, byte for byte |
//! | `NAME-args.txt` | Optional: the arguments, one a line; the input is then standard input |
//! | `NAME-status.txt` | Optional: the exit code expected, if not 0 |

use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};
use similar::{DiffTag, TextDiff};

use crate::workspace::{NO_SITES, files_below};

/// Each difference shown costs some reruns to trace to its input line.
const MOST_DIFFERENCES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Compare,
    Bless,
}

pub(crate) fn run(program: &Path, folder: &Path, mode: Mode) -> Result<()> {
    let failures = check_folder(program, folder, mode)?;
    let failed = failures.iter().flatten().inspect(|failure| println!("{failure}\n")).count();
    println!("fixtures: {} passed, {failed} failed", failures.len() - failed);
    ensure!(failed == 0, "some fixtures failed");
    Ok(())
}

/// For each fixture, what is wrong with it, if anything.
fn check_folder(program: &Path, folder: &Path, mode: Mode) -> Result<Vec<Option<String>>> {
    let files = files_below(folder)?;
    let fixtures: Vec<Fixture> =
        files.iter().filter_map(|file| Fixture::of_input(program, file)).collect();
    ensure!(
        !fixtures.is_empty(),
        "{} has no NAME-input.txt and NAME-output.txt pair",
        folder.display()
    );
    let orphans = files
        .iter()
        .filter(|file| file.to_string_lossy().ends_with("-output.txt"))
        .filter(|&file| fixtures.iter().all(|fixture| fixture.companion("output") != *file))
        .map(|file| Some(format!("{}: it has no input", file.display())));
    let outcomes = fixtures.iter().map(|fixture| {
        fixture.check(mode).err().map(|error| format!("{}: {error:#}", fixture.input.display()))
    });
    Ok(outcomes.chain(orphans).collect())
}

struct Fixture<'a> {
    program: &'a Path,
    input: &'a Path,
    name: &'a str,
}

impl<'a> Fixture<'a> {
    fn of_input(program: &'a Path, input: &'a Path) -> Option<Self> {
        Some(Self { program, input, name: input.file_stem()?.to_str()?.strip_suffix("-input")? })
    }

    fn companion(&self, kind: &str) -> PathBuf {
        self.input.with_file_name(format!("{}-{kind}.txt", self.name))
    }

    fn read_optional(&self, kind: &str) -> Result<Option<String>> {
        let path = self.companion(kind);
        Ok(path.exists().then(|| fs::read_to_string(path)).transpose()?)
    }

    fn check(&self, mode: Mode) -> Result<()> {
        let actual = self.execute(self.input)?;
        let status = self.read_optional("status")?.map_or(Ok(0), |code| code.trim().parse())?;
        let messages = String::from_utf8_lossy(&actual.stderr);
        ensure!(
            actual.status.code() == Some(status),
            "expected exit code {status}, got {}\n{messages}",
            actual.status
        );
        let expected_path = self.companion("output");
        if mode == Mode::Bless {
            return Ok(fs::write(expected_path, actual.stdout)?);
        }
        let expected = fs::read(&expected_path)
            .with_context(|| format!("no expected file {}", expected_path.display()))?;
        if actual.stdout != expected {
            let [expected, actual] =
                [&expected, &actual.stdout].map(|bytes| String::from_utf8_lossy(bytes));
            bail!(
                "the output differs (- expected, + actual){}",
                self.differences(&expected, &actual)?
            );
        }
        Ok(())
    }

    fn execute(&self, input: &Path) -> Result<Output> {
        let data = tempfile::tempdir()?;
        let mut command = Command::new(self.program);
        command
            .env("XDG_DATA_HOME", data.path())
            .env("APPDATA", data.path())
            .envs(NO_SITES)
            .env_remove("CLICOLOR_FORCE");
        match self.read_optional("args")? {
            Some(arguments) => {
                command.args(arguments.lines()).stdin(File::open(input)?).current_dir(&data)
            }
            None => command.arg(input),
        };
        command.output().with_context(|| format!("cannot run {}", self.program.display()))
    }

    fn differences(&self, expected: &str, actual: &str) -> Result<String> {
        let [expected, actual] =
            [expected, actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        // Answers repeat so often that a diff would pair the wrong ones; go by position if we can.
        let hunks: Vec<_> = if expected.len() == actual.len() {
            (0..actual.len())
                .filter(|&at| expected[at] != actual[at])
                .map(|at| (at..at + 1, at..at + 1))
                .collect()
        } else {
            let diff = TextDiff::from_slices(&expected, &actual);
            let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
            changes.map(|change| (change.old_range(), change.new_range())).collect()
        };
        let mut report = String::new();
        for (old, new) in hunks.iter().take(MOST_DIFFERENCES).cloned() {
            write!(report, "\n  output line {}", new.start + 1)?;
            if let Some(printed) = actual.get(..=new.start)
                && let Some((number, line)) = self.cause_of(&printed.concat())?
            {
                write!(report, ", from input line {number}: {line}")?;
            }
            for (sign, lines) in [('-', &expected[old]), ('+', &actual[new])] {
                for line in lines {
                    let shown = line
                        .strip_suffix('\n')
                        .map_or(format!("{line} (no newline)"), str::to_owned);
                    write!(report, "\n    {sign} {}", shown.replace('\r', "\\r"))?;
                }
            }
        }
        if hunks.len() > MOST_DIFFERENCES {
            write!(report, "\n  and {} more", hunks.len() - MOST_DIFFERENCES)?;
        }
        Ok(report)
    }

    /// The input line that makes the program print the end of `printed`. Bisecting on ever shorter
    /// inputs finds it without knowing anything about the command.
    fn cause_of(&self, printed: &str) -> Result<Option<(usize, String)>> {
        let text = encoding_rs::UTF_8.decode(&fs::read(self.input)?).0.replace("\r\n", "\n");
        let lines: Vec<&str> = text.split_terminator(['\n', '\r']).collect();
        let shortened = tempfile::NamedTempFile::new()?;
        let mut too_few = 0;
        let mut enough = lines.len();
        while enough - too_few > 1 {
            let count = usize::midpoint(too_few, enough);
            fs::write(&shortened, lines[..count].join("\n") + "\n")?;
            if self.execute(shortened.path())?.stdout.starts_with(printed.as_bytes()) {
                enough = count;
            } else {
                too_few = count;
            }
        }
        Ok(lines.get(too_few).map(|&line| (enough, line.to_owned())))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Runs the fixtures in `files` with `grep` standing in for the program.
    fn check(files: &[(&str, &str)], modes: &[Mode]) -> Result<Vec<Option<String>>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("a-args.txt"), "-v\n#\n")?;
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents)?;
        }
        modes
            .iter()
            .try_fold(Vec::new(), |_, &mode| check_folder(Path::new("grep"), folder.path(), mode))
    }

    fn failure(files: &[(&str, &str)]) -> String {
        check(files, &[Mode::Compare]).unwrap().into_iter().flatten().collect()
    }

    const INPUT: (&str, &str) = ("a-input.txt", "one\n# skipped\ntwo\nthree\n");
    const OUTPUT: (&str, &str) = ("a-output.txt", "one\ntwo\nthree\n");

    #[test]
    fn a_mismatch_names_the_input_line() {
        assert_eq!(failure(&[INPUT, OUTPUT]), "");
        let report = failure(&[INPUT, ("a-output.txt", "one\nTWO\nthree\n")]);
        assert!(
            report.ends_with("output line 2, from input line 3: two\n    - TWO\n    + two"),
            "{report}"
        );
        let report = failure(&[INPUT, ("a-output.txt", "one\ntwo\n")]);
        assert!(
            report.ends_with("output line 3, from input line 4: three\n    + three"),
            "{report}"
        );
    }

    #[test]
    fn missing_files_and_wrong_exit_codes_fail() {
        assert!(check(&[], &[Mode::Compare]).is_err());
        assert!(failure(&[INPUT]).contains("no expected file"));
        assert!(failure(&[INPUT, OUTPUT, ("b-output.txt", "")]).contains("it has no input"));
        assert!(failure(&[INPUT, OUTPUT, ("a-status.txt", "1")]).contains("expected exit code 1"));
    }

    #[test]
    fn blessing_writes_what_comparing_expects() {
        assert_eq!(check(&[INPUT], &[Mode::Bless, Mode::Compare]).unwrap(), [None]);
    }
}
