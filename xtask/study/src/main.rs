//! Measures reviews and reasons, and mines and checks the built-in puzzles.

mod puzzles;
mod review;

use std::process::ExitCode;

use clap::Parser;

/// Measure reviews and reasons, and make the built-in puzzles
#[derive(Parser)]
#[command(bin_name = "cargo xtask study")]
enum Command {
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    #[command(subcommand)]
    Review(review::Command),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Puzzles(command) => puzzles::run(&command),
        Command::Review(command) => review::run(&command),
    };
    cli_support::exit_code("study", result)
}
