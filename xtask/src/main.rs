//! The workspace's chores, run as `cargo xtask TASK`.
//!
//! This crate stays quick to compile: tasks with heavy dependencies are crates beside it.

#![expect(clippy::print_stdout, reason = "tasks report to a developer's terminal")]

mod examples;
mod fixtures;
mod fuzz;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::thread;

use anyhow::Result;
use clap::Parser;

use crate::workspace::{Profile, build, cargo, root, run};

/// Build, test, benchmark and package linked-games
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the release programs, and say where they are
    Build,
    /// Run rustfmt, Clippy and rustdoc with warnings denied
    Lint,
    /// Run every test, doctest, fixture and example in the manual
    Test,
    /// Run chess-cli on each NAME-input file and compare with NAME-output.txt
    Fixtures {
        /// The folder to search [default: fixtures]
        dir: Option<PathBuf>,
        /// Write the expected files from what the program prints; read them before you commit
        #[arg(long)]
        bless: bool,
    },
    /// Time our code beside its peers
    Bench(Forwarded),
    /// Play the engine against another, or against a file of test positions
    Match(Forwarded),
    /// Measure game review against public data, or make the built-in puzzles
    Study(Forwarded),
    /// Train the engine's network; it can be stopped and resumed
    Train(Forwarded),
    /// Feed one parser random input, guided by coverage; findings go to target/fuzz
    Fuzz {
        /// documents, files, filter, paste, pgn, position, puzzles, queries, records, sites, snake,
        /// split, typed or uci
        target: String,
        /// How long to go on
        #[arg(long, default_value_t = 180)]
        seconds: u32,
    },
    /// Write a release archive and its checksum to target/dist
    Dist(Forwarded),
    /// Install the programs, man pages and completions
    Install(Forwarded),
    /// Remove what `install` installed
    Uninstall(Forwarded),
}

/// Arguments for a tool under `xtask/`, which has its own `--help`.
#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Build => {
            let programs = build(Profile::Release)?;
            println!("Built {}\n  and {}", programs.chess.display(), programs.snake.display());
            Ok(())
        }
        Task::Lint => lint(),
        Task::Test => test(),
        Task::Fixtures { dir, bless } => {
            let mode = if bless { fixtures::Mode::Bless } else { fixtures::Mode::Compare };
            let folder = dir.unwrap_or_else(|| root().join("fixtures"));
            fixtures::run(&build(Profile::Debug)?.chess, &folder, mode)
        }
        Task::Bench(forwarded) => measure("benchmarks", &forwarded),
        Task::Match(forwarded) => measure("matches", &forwarded),
        Task::Study(forwarded) => measure("study", &forwarded),
        Task::Train(forwarded) => run(&mut tool_command("trainer", &forwarded)),
        Task::Fuzz { target, seconds } => fuzz::run(&target, seconds),
        Task::Dist(forwarded) => package("dist", &forwarded),
        Task::Install(forwarded) => package("install", &forwarded),
        Task::Uninstall(forwarded) => package("uninstall", &forwarded),
    }
}

fn lint() -> Result<()> {
    run(cargo("fmt").args(["--all", "--check"]))?;
    run(cargo("clippy").args([
        "--locked",
        "--workspace",
        "--all-targets",
        "--all-features",
        "--",
        "-Dwarnings",
    ]))?;
    let mut doc = cargo("doc");
    doc.args(["--locked", "--workspace", "--no-deps", "--document-private-items"]);
    run(doc.env("RUSTDOCFLAGS", "-Dwarnings"))
}

fn test() -> Result<()> {
    // Many tests spend much of their time waiting for a terminal or a socket.
    let threads = 2 * thread::available_parallelism()?.get();
    run(cargo("test").args([
        "--locked",
        "--workspace",
        "--",
        &format!("--test-threads={threads}"),
    ]))?;
    let programs = build(Profile::Debug)?;
    fixtures::run(&programs.chess, &root().join("fixtures"), fixtures::Mode::Compare)?;
    examples::run(&programs)
}

fn measure(tool: &str, forwarded: &Forwarded) -> Result<()> {
    let programs = build(Profile::Release)?;
    let mut command = tool_command(tool, forwarded);
    run(command.env("CHESS_CLI", programs.chess).env("SNAKE_TUI", programs.snake))
}

fn tool_command(tool: &str, forwarded: &Forwarded) -> Command {
    let mut command = cargo("run");
    command.args(["--locked", "--profile=tools", "--package", tool, "--"]);
    command.args(&forwarded.arguments);
    command
}

fn package(task: &str, forwarded: &Forwarded) -> Result<()> {
    run(cargo("run")
        .args(["--locked", "--package", "packager", "--", task])
        .args(&forwarded.arguments))
}
