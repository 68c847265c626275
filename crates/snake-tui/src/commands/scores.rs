//! `snake-tui scores`.

use std::fmt::Write;
use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use cli_support::text::read_text;
use cli_support::{AtomicFile, DataFile, json};
use jiff::civil::Date;
use serde::Serialize;
use snake_core::{GameEntry, Replay, ReplayError, Scoreboard, Table};
use terminal_session::{Charset, text};

use super::{print, tell};
use crate::cli::{EntryArgs, ScoresAction, ScoresArgs};
use crate::storage::ScoreFile;
use crate::ui::score_columns::Columns;

/// Room for the longest name that can be typed, in characters two columns wide.
const WIDEST_NAME: usize = 2 * crate::scorekeeper::MAX_NAME_CHARS;

pub(super) fn run(args: &ScoresArgs) -> Result<ExitCode> {
    let mut file = DataFile::in_folder(&cli_support::data_folder()?);
    let outcome = file.read().and_then(|scores| match &args.action {
        None if args.json => print(&as_json(&scores, args)),
        None => print(&as_text(&scores, args)?),
        Some(ScoresAction::Remove(which)) => remove(&mut file, &scores, which),
        Some(ScoresAction::Export { entry, file }) => export(&scores, entry, file),
    });
    let warnings = file.take_warnings();
    for warning in &warnings {
        tell(warning);
    }
    // A script must not take the emptiness left by a damaged file for the truth.
    outcome.map(|()| if warnings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn in_order<'a>(
    board: &'a Scoreboard,
    args: &ScoresArgs,
) -> impl Iterator<Item = (usize, &'a GameEntry)> + use<'a> {
    if args.reverse { board.lowest_first() } else { board.best_first() }.into_iter()
}

fn as_text(scores: &ScoreFile, args: &ScoresArgs) -> Result<String> {
    let entries = scores.tables().flat_map(|(_, board)| board.best_first());
    let Some(widest) =
        entries.map(|(_, entry)| text::width(&cli_support::text::printable(entry.name()))).max()
    else {
        return Ok("No scores yet.\n".to_owned());
    };
    let columns = Columns::new(widest.min(WIDEST_NAME), Charset::Ascii);
    let mut listing = String::new();
    for (table, board) in scores.tables() {
        let gap = if listing.is_empty() { "" } else { "\n" };
        writeln!(listing, "{gap}{table}\n{}", columns.heading())?;
        for (rank, entry) in in_order(board, args) {
            writeln!(listing, "{}", columns.row(rank, entry))?;
        }
    }
    Ok(listing)
}

fn as_json(scores: &ScoreFile, args: &ScoresArgs) -> String {
    #[derive(Serialize)]
    struct Row<'a> {
        #[serde(with = "json::as_text")]
        table: Table,
        rank: usize,
        name: &'a str,
        score: u32,
        length: usize,
        date: Date,
        has_replay: bool,
    }

    let rows = scores.tables().flat_map(|(table, board)| {
        in_order(board, args).map(move |(rank, entry)| Row {
            table,
            rank,
            name: entry.name(),
            score: entry.score(),
            length: entry.length(),
            date: entry.date(),
            has_replay: entry.replay().is_some(),
        })
    });
    json::text(&rows.collect::<Vec<_>>())
}

fn find<'a>(
    scores: &'a ScoreFile,
    &EntryArgs { table, rank }: &EntryArgs,
) -> Result<&'a GameEntry> {
    let board = scores.table(table);
    match board.get(rank.into()) {
        Some(entry) => Ok(entry),
        None if board.is_empty() => bail!("table {table} has no scores"),
        None => bail!("table {table} has no rank {rank}: its last is {}", board.len()),
    }
}

fn remove(file: &mut DataFile<ScoreFile>, scores: &ScoreFile, which: &EntryArgs) -> Result<()> {
    let entry = find(scores, which)?;
    file.change(|scores| scores.remove(which.table, entry))?;
    let name = cli_support::text::printable(entry.name());
    print(&format!("Removed from {}: {} points by {name}\n", which.table, entry.score()))
}

fn export(scores: &ScoreFile, which: &EntryArgs, path: &Path) -> Result<()> {
    let place = format!("rank {} of {}", which.rank, which.table);
    let replay = find(scores, which)?.replay().with_context(|| format!("{place} has no replay"))?;
    replay.verify().context(place)?;
    if path == Path::new("-") {
        return print(&replay.to_text());
    }
    ensure!(
        !holds_something_else(path),
        "{} is not a replay, so it will not be overwritten",
        path.display()
    );
    AtomicFile::replace(path, replay.to_text().as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A slip of the Tab key must not cost some other file, least of all the scores.
fn holds_something_else(path: &Path) -> bool {
    let read = || File::open(path).and_then(|file| read_text(file, Replay::MAX_BYTES));
    path.is_file()
        && !read().is_ok_and(|text| {
            text.is_empty() || Replay::from_text(&text) != Err(ReplayError::NotAReplay)
        })
}
