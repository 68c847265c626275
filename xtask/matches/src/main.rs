//! Measures the strength of a UCI engine, ours unless another is named.
//!
//! See `docs/maintainers/matches.md`.

mod common;
mod endings;
mod epd;
mod games;
mod jobs;
mod ladder;
mod mate_table;
mod openings;
mod pace;
mod people;
mod player;
mod referee;
mod standing;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  cargo xtask match games stockfish --clock 3+0.03 --pgn games.pgn
  cargo xtask match games --option Threads=2
  cargo xtask match epd wacnew.epd --move-time 0.1
  cargo xtask match ladder
  cargo xtask match endings

Exit status: 0 done, 1 the ladder or the endings missed their target, 2 could not run, or an engine
made an illegal move, crashed or hung.";

/// Measure the strength of a UCI engine
#[derive(Parser)]
#[command(bin_name = "cargo xtask match", after_help = EXAMPLES)]
enum Command {
    Games(games::Arguments),
    Epd(epd::Arguments),
    Ladder(ladder::Arguments),
    Endings(endings::Arguments),
    People(people::Arguments),
    FitPeople(people::fit::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Games(arguments) => games::run(&arguments),
        Command::Epd(arguments) => epd::run(&arguments),
        Command::Ladder(arguments) => ladder::run(&arguments),
        Command::Endings(arguments) => endings::run(&arguments),
        Command::People(arguments) => people::run(&arguments),
        Command::FitPeople(arguments) => people::fit::run(&arguments),
    };
    cli_support::exit_code("match", result)
}
