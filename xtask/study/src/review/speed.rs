//! How long a review takes, and how soon it has something to show.

use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use chess_study::review::Review;

use super::reviewer::{ReviewOptions, Reviewer, main_line, read_games};

/// About 40 moves.
const PLIES: RangeInclusive<usize> = 70..=90;

const FIRST_MARK_TARGET: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Any games
    file: PathBuf,
    /// Review at most this many of those that have 35 to 45 moves
    #[arg(long, default_value_t = 7)]
    games: usize,
    /// Use lichess's evaluations where a game has them, as a review does; by default all is searched
    #[arg(long)]
    use_evaluations: bool,
    #[command(flatten)]
    options: ReviewOptions,
}

pub(super) fn measure(arguments: &Arguments) -> Result<bool> {
    let games = read_games(&arguments.file)?;
    let games = games.iter().filter(|tree| PLIES.contains(&main_line(tree).moves().len()));
    let mut totals = Vec::new();
    let mut first_marks = Vec::new();
    for tree in games.take(arguments.games) {
        let start = Instant::now();
        let mut first_mark = None;
        let mut reviewer = Reviewer::new(&arguments.options)?;
        let mut shown = if arguments.use_evaluations {
            Review::of(tree, reviewer.effort)
        } else {
            Review::new(main_line(tree))
        };
        reviewer.review(shown.clone(), |findings| {
            shown.record(findings);
            first_mark = first_mark.or_else(|| shown.errors(None).next().map(|_| start.elapsed()));
        })?;
        totals.push(start.elapsed());
        first_marks.extend(first_mark);
    }
    ensure!(!first_marks.is_empty(), "no game of about 40 moves has an error");
    let total = report("the whole review", &mut totals)?;
    let first_mark = report("the first mark", &mut first_marks)?;
    Ok(total.as_secs_f64() <= arguments.options.time && first_mark <= FIRST_MARK_TARGET)
}

/// Prints the spread of some times, and returns their median.
fn report(what: &str, times: &mut [Duration]) -> Result<Duration> {
    times.sort_unstable();
    let count = times.len();
    let median = times[times.len() / 2];
    let least = times[0];
    let most = times[count - 1];
    writeln!(stdout(), "{what}: median {median:.2?}, {least:.2?} to {most:.2?} in {count} games")?;
    Ok(median)
}
