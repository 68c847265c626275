//! Measures reviews and reasons, and mines and checks the built-in puzzles.

mod puzzles;

use std::process::ExitCode;

use clap::Parser;

/// Measure reviews and reasons, and make the built-in puzzles
#[derive(Parser)]
enum Command {
    #[command(subcommand)]
    Puzzles(puzzles::Command),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Puzzles(command) => puzzles::run(&command),
    };
    cli_support::exit_code("study", result)
}
