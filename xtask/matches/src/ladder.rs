//! The `ladder` command: each level against the one below.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_engine::Level;
use chess_engine::uci::UciOption;

use crate::common::CommonArguments;
use crate::openings;
use crate::pace::Pace;
use crate::player::Entrant;
use crate::referee::play_match;
use crate::standing::Standing;

/// The percentage that each level must score.
const TARGET: f64 = 70.0;

/// Play each level against the one below, by default at up to 50000 nodes a move
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of games at each step
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// Play only this level against the one below; may be repeated
    #[arg(long = "level", value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(2..=8))]
    levels: Vec<u8>,
    #[command(flatten)]
    common: CommonArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { games, levels, common: CommonArguments { engine, pace, jobs } } = arguments;
    let pace = pace.or(Pace::Nodes(50_000));
    let mut code = ExitCode::SUCCESS;
    writeln!(io::stdout(), "{games} games a step, at up to {pace}")?;
    for (lower, upper) in Level::all().zip(Level::all().skip(1)) {
        if !levels.is_empty() && !levels.iter().any(|&number| Level::new(number) == Some(upper)) {
            continue;
        }
        let entrant = |level: Level, seed| -> Result<Entrant> {
            let mut entrant = engine.entrant(seed)?;
            entrant.options.push(UciOption::new("Level", level));
            Ok(entrant)
        };
        let entrants = |seed: u64| Ok([entrant(upper, seed)?, entrant(lower, !seed)?]);
        let standing =
            Standing::of(&play_match(entrants, openings::standard, *games, pace, *jobs)?);
        writeln!(io::stdout(), "Level {upper} against {lower}: {standing}")?;
        if standing.percent() < TARGET {
            eprintln!("Level {upper} scored less than {TARGET}%");
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}
