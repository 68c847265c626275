//! Times our code beside its peers. `cargo xtask bench` builds the programs and runs this.

#![expect(clippy::print_stdout, reason = "the report is the whole output")]

mod collections;
#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod corners;
mod games;
mod list;
mod perft;
mod pgn;
#[cfg(unix)]
mod processor;
mod program;
mod queries;
mod race;
mod rivals;
#[cfg(unix)]
mod screens;
mod snake;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::games::Games;

/// Time our code beside its peers. Run it when the machine is otherwise idle
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// The comparisons to run [default: all]
    groups: Vec<Group>,
    /// A PGN file to repeat, for the groups that read games [default: generated games]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Run chess-cli with these arguments, and print its peak memory
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    peak_memory_of: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Group {
    List,
    Queries,
    Perft,
    Pgn,
    Collections,
    Scale,
    #[cfg(unix)]
    Corners,
    #[cfg(unix)]
    Commands,
    Snake,
    Rivals,
    #[cfg(unix)]
    Screens,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Some(command) = arguments.peak_memory_of {
        return program::print_peak_memory(&command);
    }
    let groups =
        if arguments.groups.is_empty() { Group::value_variants() } else { &arguments.groups };
    let games = || Games::new(arguments.pgn.as_deref(), games::SIZE);
    groups.iter().try_for_each(|group| match group {
        Group::List => list::run(),
        Group::Queries => queries::run(),
        Group::Perft => perft::run(),
        Group::Pgn => pgn::run(&games()?),
        Group::Collections => collections::run(&games()?),
        Group::Scale => collections::run_at_scale(&games()?),
        #[cfg(unix)]
        Group::Corners => corners::run(&Games::new(arguments.pgn.as_deref(), corners::SIZE)?),
        #[cfg(unix)]
        Group::Commands => commands::run(&Games::new(arguments.pgn.as_deref(), 1)?),
        Group::Snake => snake::run(),
        Group::Rivals => rivals::run(),
        #[cfg(unix)]
        Group::Screens => screens::run(),
    })
}
