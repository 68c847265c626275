//! Timing a released program in a pseudo-terminal, from one key to the next.

use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use stand_in::DEAD_ADDRESS;
use test_terminal::Launch;

use crate::processor::processor_time_of;
use crate::race::verdict;

/// Each figure is the median of this many runs.
const RUNS: usize = 3;

/// A start of a program, and the steps to take in it.
pub(super) struct Visit {
    name: String,
    launch: Launch,
    home: PathBuf,
    /// What is done to `home` before each run.
    prepare: fn(&Path) -> Result<()>,
    steps: Vec<Step>,
}

/// Its time counts from the last keys, or else from the program's start.
struct Step {
    name: &'static str,
    keys: Option<String>,
    end: End,
    target: Option<Duration>,
}

enum End {
    /// The screen shows this.
    Text(String),
    Exit,
}

/// The times of one run.
struct Run {
    steps: Vec<Duration>,
    processor: Duration,
}

impl Visit {
    /// `chess-cli`, with `home` for `XDG_DATA_HOME`.
    pub(super) fn chess(name: &str, home: &Path, arguments: &[&str]) -> Result<Self> {
        let launch = launch("CHESS_CLI")?.args(arguments).env("LICHESS_TOKEN", "");
        let launch = launch.env("LICHESS_URL", DEAD_ADDRESS).env("CHESSCOM_URL", DEAD_ADDRESS);
        Ok(Self::new(name, home, launch))
    }

    /// The same for `snake-tui`, whose `options` are parted by spaces.
    pub(super) fn snake(name: &str, home: &Path, options: &str) -> Result<Self> {
        Ok(Self::new(name, home, launch("SNAKE_TUI")?.args(options.split_whitespace())))
    }

    fn new(name: &str, home: &Path, launch: Launch) -> Self {
        Self {
            name: name.to_owned(),
            launch: launch.env("XDG_DATA_HOME", home).current_dir(home),
            home: home.to_owned(),
            prepare: |_| Ok(()),
            steps: Vec::new(),
        }
    }

    pub(super) fn env(self, name: &str, value: &str) -> Self {
        Self { launch: self.launch.env(name, value), ..self }
    }

    pub(super) fn before(self, prepare: fn(&Path) -> Result<()>) -> Self {
        Self { prepare, ..self }
    }

    pub(super) fn first_frame(self, text: &str) -> Self {
        self.then("first frame", text)
    }

    /// Waits for `text` that comes by itself.
    pub(super) fn then(self, name: &'static str, text: &str) -> Self {
        self.step(name, None, End::Text(text.to_owned()))
    }

    /// Presses `keys`, and waits for `text`.
    pub(super) fn key(self, name: &'static str, keys: &str, text: &str) -> Self {
        self.step(name, Some(keys.to_owned()), End::Text(text.to_owned()))
    }

    pub(super) fn until_exit(self) -> Self {
        self.step("to its end", None, End::Exit)
    }

    fn step(mut self, name: &'static str, keys: Option<String>, end: End) -> Self {
        self.steps.push(Step { name, keys, end, target: None });
        self
    }

    /// Sets the target of the last step.
    pub(super) fn target(mut self, target: Duration) -> Self {
        self.steps.last_mut().expect("a target follows its step").target = Some(target);
        self
    }

    /// Prints the time of each step, and the processor time of the whole visit.
    pub(super) fn report(self) -> Result<()> {
        let runs: Vec<Run> = (0..RUNS).map(|_| self.run()).collect::<Result<_>>()?;
        let processor = median(runs.iter().map(|run| run.processor));
        println!("  {:<48}{:>8} of processor time", self.name, milliseconds(processor));
        for (index, step) in self.steps.iter().enumerate() {
            let time = median(runs.iter().map(|run| run.steps[index]));
            let target = step.target.map_or(String::new(), |target| {
                format!("  target {} {}", milliseconds(target), verdict(time <= target))
            });
            println!("    {:<30}{:>8}{target}", step.name, milliseconds(time));
        }
        Ok(())
    }

    fn run(&self) -> Result<Run> {
        (self.prepare)(&self.home)?;
        let mut steps = Vec::new();
        let processor = processor_time_of(|| {
            steps = self.take_steps()?;
            Ok(())
        })?;
        Ok(Run { steps, processor })
    }

    /// Starts the program, times each step, and ends the program.
    fn take_steps(&self) -> Result<Vec<Duration>> {
        let mut start = Instant::now();
        let mut terminal = self.launch.clone().spawn();
        let mut steps = Vec::new();
        for step in &self.steps {
            if let Some(keys) = &step.keys {
                let is_early =
                    matches!(&step.end, End::Text(text) if terminal.text().contains(text));
                ensure!(!is_early, "{}: {} is on show before its key", self.name, step.name);
                start = Instant::now();
                terminal.send(keys);
            }
            match &step.end {
                End::Text(text) => terminal.wait_for(text),
                End::Exit => ensure!(terminal.wait_for_exit() == 0, "{terminal:?}"),
            }
            steps.push(start.elapsed());
        }
        Ok(steps)
    }
}

/// The program that this environment `variable` names.
fn launch(variable: &str) -> Result<Launch> {
    Ok(Launch::new(env::var_os(variable).context("run this through `cargo xtask bench`")?))
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}
