//! `snake-tui scores daily`.

use std::fmt::Write as _;

use anyhow::Result;
use cli_support::json;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use snake_core::{Daily, DailyHistory};

use crate::cli::ScoresArgs;
use crate::narration::{count, practice_mark};

#[derive(Serialize)]
struct Row {
    date: Date,
    score: u32,
    length: usize,
    practice: bool,
}

/// Each day's result, in the order and the form that `args` ask for.
pub(super) fn listing(history: &DailyHistory, args: &ScoresArgs) -> Result<String> {
    let rows = history.results().map(|(daily, result)| Row {
        date: daily.date(),
        score: result.score,
        length: result.length,
        practice: result.is_practice,
    });
    let rows: Vec<Row> = if args.reverse { rows.rev().collect() } else { rows.collect() };
    if args.json {
        return Ok(json::text(&rows));
    }
    if rows.is_empty() {
        return Ok("No daily board has been played yet.\n".to_owned());
    }

    let mut listing = "Date         Score  Length\n".to_owned();
    for Row { date, score, length, practice } in rows {
        let line = format!("{date}  {score:>6}  {length:>6}  {}", practice_mark(practice));
        writeln!(listing, "{}", line.trim_end())?;
    }
    let today = Daily::at(Timestamp::now());
    let streak = count(history.streak(today), "day");
    let longest = count(history.longest_streak(), "day");
    writeln!(listing, "\nStreak: {streak}. Longest: {longest}.")?;
    Ok(listing)
}
