//! The `perft` command: counting move paths.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_core::{CastlingNotation, Position, perft};
use chess_files::input::pipeline::{self, Threads};
use cli_support::Progress;

use super::fen_option;

const EXAMPLES: &str = "\
Examples:
  chess-cli perft 6
  chess-cli perft 3 --divide --fen '4k3/8/8/8/8/8/8/4K2R w K - 0 1'";

/// Count the legal move sequences of a given length, to test move generators
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u8).range(0..=20))]
    depth: u8,
    /// The position to count from [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Also print the count that follows each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    threads: Threads,
}

/// The paths that begin with one move.
#[derive(Default)]
struct Branch {
    first_move: Option<(String, Position)>,
    paths: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let position = fen_option::position(arguments.fen.as_deref())?;
    let total = match arguments.depth.checked_sub(1) {
        Some(remaining) => count_branches(&position, remaining, arguments)?,
        None => perft(&position, 0),
    };
    writeln!(io::stdout(), "{total}")?;
    Ok(ExitCode::SUCCESS)
}

fn count_branches(position: &Position, remaining: u8, arguments: &Arguments) -> Result<u64> {
    let castling = if position.has_chess960_castling() {
        CastlingNotation::Chess960
    } else {
        CastlingNotation::Standard
    };
    let mut branches: Vec<(String, Position)> = position
        .legal_moves()
        .iter()
        .map(|&legal| (legal.coordinates(castling), position.after(legal)))
        .collect();
    branches.sort_by(|left, right| left.0.cmp(&right.0));
    let progress = Progress::of_steps(branches.len() as u64);
    let mut branches = branches.into_iter();
    let mut total = 0;
    pipeline::run(
        arguments.threads,
        |branch: &mut Branch| {
            branch.first_move = branches.next();
            Ok(branch.first_move.is_some())
        },
        |branch| {
            branch.paths = branch.first_move.iter().map(|(_, after)| perft(after, remaining)).sum();
        },
        |branch| {
            total += branch.paths;
            progress.advance(1);
            if let Some((name, _)) = branch.first_move.as_ref().filter(|_| arguments.divide) {
                progress.suspend(|| writeln!(io::stdout(), "{name}: {}", branch.paths))?;
            }
            Ok(())
        },
    )?;
    Ok(total)
}
