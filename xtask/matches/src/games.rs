//! The `games` command: a match against another engine.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use chess_core::Ending;
use chess_core::tree::GameTree;
use chess_engine::uci::{EngineCommand, UciOption};
use cli_support::text::printable;
use cli_support::{OutputFile, Overwrite};

use crate::common::CommonArguments;
use crate::openings;
use crate::pace::Pace;
use crate::player::Entrant;
use crate::referee::{Played, play_match};
use crate::standing::Standing;

/// Play a match against another UCI engine, by default at 0.05 s a move
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The opponent's command, such as stockfish [default: the engine under test]
    opponent: Option<EngineCommand>,
    /// A UCI option for the opponent; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    their: Vec<UciOption>,
    /// The number of games
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The number of the first opening, from 0
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    first_opening: u32,
    /// Play Chess960
    #[arg(long)]
    chess960: bool,
    /// Save the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "pgn")]
    force: bool,
    #[command(flatten)]
    common: CommonArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    // A bad path should be found before the match, not after it.
    let create = |path| OutputFile::create(path, &[], Overwrite::if_forced(arguments.force));
    let pgn = arguments.pgn.as_deref().map(create).transpose()?;
    let pace = arguments.common.pace.or(Pace::MoveTime(Duration::from_millis(50)));
    let entrants = |seed: u64| {
        let engine = &arguments.common.engine;
        let command = arguments.opponent.clone().map_or_else(|| engine.command(!seed), Ok)?;
        Ok([engine.entrant(seed)?, Entrant { command, options: arguments.their.clone() }])
    };
    let opening = if arguments.chess960 { openings::chess960 } else { openings::standard };
    let opening = |number| opening(number + u64::from(arguments.first_opening));
    let games = play_match(entrants, opening, arguments.games, pace, arguments.common.jobs)?;
    if let Some(mut file) = pgn {
        for (played, round) in games.iter().zip(1..) {
            file.write_all(record(played, round).to_string().as_bytes())?;
        }
        file.commit()?;
    }
    summarize(&games, pace)?;
    Ok(ExitCode::SUCCESS)
}

/// The times show whether both engines kept to the pace.
fn summarize(games: &[Played], pace: Pace) -> io::Result<()> {
    let mut output = io::stdout();
    let names = games[0].names.each_ref().map(|name| printable(name));
    writeln!(output, "{} against {}", names[0], names[1])?;
    writeln!(output, "{} games at {pace}: {}", games.len(), Standing::of(games))?;
    for (player, name) in names.iter().enumerate() {
        let times = || games.iter().flat_map(|played| &played.times[player]);
        let mean = times().sum::<Duration>() / times().count().max(1) as u32;
        let longest = times().max().copied().unwrap_or_default();
        let has_flagged = |played: &&Played| match played.ending {
            Ending::Timeout { winner } => (winner == played.side) == (player == 1),
            Ending::TimeoutWithoutMaterial { flagged } => (flagged == played.side) == (player == 0),
            _ => false,
        };
        let flags = games.iter().filter(has_flagged).count();
        writeln!(
            output,
            "{name}: {mean:.1?} a move, at most {longest:.1?}; out of time in {flags} games"
        )?;
    }
    Ok(())
}

fn record(played: &Played, round: u32) -> GameTree {
    let Played { game, ending, side, names, .. } = played;
    let mut record =
        GameTree::new(game.earlier_positions().first().unwrap_or(game.position()).clone());
    for &played in game.moves() {
        record.play(played).expect("the moves of a game are legal");
    }
    record.tags.set("Round", round.to_string());
    record.tags.set(side.pick("White", "Black"), &names[0]);
    record.tags.set(side.pick("Black", "White"), &names[1]);
    record.tags.set("Result", ending.result().to_string());
    record
}

#[cfg(test)]
mod tests {
    use std::fs;

    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct CommandLine {
        #[command(flatten)]
        arguments: Arguments,
    }

    #[test]
    fn a_match_that_fails_leaves_earlier_games_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, "1. e4 *").unwrap();
        let words = ["games", "--engine", "./no-such-engine", "--pgn", path.to_str().unwrap()];
        for (flag, cause) in [(None, "--force"), (Some("--force"), "was not found")] {
            let arguments = CommandLine::parse_from(words.into_iter().chain(flag)).arguments;
            let error = run(&arguments).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *");
        }
    }
}
