//! Picking a varied set from labelled puzzles.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_study::puzzles::Puzzle;

use super::rows;

/// A puzzle of this rating or more is hard.
const HARD: u16 = 1_600;
/// Of the hard puzzles, at most these percentages have any one motif, have fewer men than
/// [`FULL_BOARD`], and take fewer than three moves.
const ONE_MOTIF_PERCENT: usize = 25;
const SPARSE_PERCENT: usize = 25;
const SHORT_PERCENT: usize = 69;
const FULL_BOARD: u32 = 12;
/// The easier puzzles are spread over bands of ratings this wide.
const BAND: u16 = 200;

/// Print as many hard puzzles as the quotas allow and a spread of easier ones, easiest first
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `verify` printed
    verified: PathBuf,
    /// The most puzzles rated under 1600 to print
    #[arg(long, default_value_t = 1_600)]
    easier: usize,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let puzzles = rows::read(&arguments.verified)?;
    let (mut hard, easier): (Vec<&Puzzle>, _) =
        puzzles.iter().partition(|puzzle| puzzle.rating >= Some(HARD));
    // The long ones are scarce, so they have first call on the other quotas.
    hard.sort_by_key(|puzzle| (is_short(puzzle), Reverse(puzzle.rating)));
    let mut picked =
        (0..=hard.len()).rev().find_map(|count| within_quotas(&hard, count)).unwrap_or_default();
    picked.extend(spread(easier, arguments.easier));
    picked.sort_by_key(|puzzle| puzzle.rating);
    for puzzle in picked {
        writeln!(io::stdout(), "{}", rows::row(puzzle))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The first `count` puzzles that keep to the quotas, if there are so many.
fn within_quotas<'a>(puzzles: &[&'a Puzzle], count: usize) -> Option<Vec<&'a Puzzle>> {
    let mut used: BTreeMap<&str, usize> = BTreeMap::new();
    let mut picked = Vec::new();
    for &puzzle in puzzles {
        let quotas = quotas(puzzle);
        let has_room = |&(name, percent): &(&str, usize)| {
            used.get(name).copied().unwrap_or(0) < count * percent / 100
        };
        if picked.len() < count && quotas.iter().all(has_room) {
            for (name, _) in quotas {
                *used.entry(name).or_default() += 1;
            }
            picked.push(puzzle);
        }
    }
    (picked.len() == count).then_some(picked)
}

/// The name and the percentage of each quota that `puzzle` counts towards.
fn quotas(puzzle: &Puzzle) -> Vec<(&str, usize)> {
    let mut quotas: Vec<_> = puzzle.themes.iter().map(|it| (&**it, ONE_MOTIF_PERCENT)).collect();
    if puzzle.position().occupied().len() < FULL_BOARD {
        quotas.push(("sparse", SPARSE_PERCENT));
    }
    if is_short(puzzle) {
        quotas.push(("short", SHORT_PERCENT));
    }
    quotas
}

fn is_short(puzzle: &Puzzle) -> bool {
    puzzle.solution().len() < 5
}

/// Takes from each motif and band of ratings in turn, so that the rare kinds are all kept. A puzzle
/// of one move counts double.
fn spread(mut puzzles: Vec<&Puzzle>, count: usize) -> Vec<&Puzzle> {
    let mut taken = BTreeMap::new();
    puzzles.sort_by_cached_key(|puzzle| {
        let is_one_move = puzzle.solution().len() == 1;
        let band = puzzle.rating.map(|rating| rating / BAND);
        let turn = taken.entry((puzzle.themes.first().cloned(), band, is_one_move)).or_insert(0);
        *turn += if is_one_move { 2 } else { 1 };
        *turn
    });
    puzzles.truncate(count);
    puzzles
}
