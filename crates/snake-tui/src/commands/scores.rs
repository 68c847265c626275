//! `snake-tui scores`.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use cli_support::text::{printable, read_text};
use cli_support::{OutputFile, Overwrite, is_standard_stream, json};
use jiff::civil::Date;
use serde::Serialize;
use snake_core::{GameEntry, NoReplay, Replay, ReplayError, Rival, Scoreboard, TableId};
use tui_kit::{Charset, text};

use super::daily_history;
use super::output::{print, tell};
use crate::cli::{EntryArgs, Listing, ScoresAction, ScoresArgs};
use crate::narration;
use crate::session::MAX_NAME_CHARS;
use crate::storage::{ScoreChange, ScoreFile, Store};

/// Room for the longest name that can be typed, in characters two columns wide.
const WIDEST_NAME: usize = 2 * MAX_NAME_CHARS;

pub(super) fn run(args: &ScoresArgs) -> Result<ExitCode> {
    let mut store = Store::<ScoreFile>::in_folder(&cli_support::data_folder()?);
    let refreshed = store.refresh();
    store.get_mut().set_reversed(args.reverse);
    let outcome = refreshed.and_then(|()| match &args.action {
        None if matches!(args.listing, Some(Listing::DailyHistory)) => {
            print(&daily_history::listing(store.get().daily(), args)?)
        }
        None if args.json => print(&as_json(store.get(), args)),
        None => print(&as_text(store.get(), args)?),
        Some(ScoresAction::Remove(which)) => remove(&mut store, which),
        Some(ScoresAction::Export { entry, file }) => export(store.get(), entry, file),
    });
    let warnings = store.take_warnings();
    for warning in &warnings {
        tell(warning);
    }
    // A script must not take the emptiness left by a damaged file for the truth.
    outcome.map(|()| if warnings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The tables that `args` ask for.
fn tables<'a>(
    scores: &'a ScoreFile,
    args: &ScoresArgs,
) -> impl Iterator<Item = (&'a TableId, &'a Scoreboard)> {
    scores.tables().filter(|&(table, _)| match &args.listing {
        Some(Listing::Table(wanted)) => wanted == table,
        _ => true,
    })
}

fn as_text(scores: &ScoreFile, args: &ScoresArgs) -> Result<String> {
    let entries = tables(scores, args).flat_map(|(_, scoreboard)| scoreboard.ranked());
    let widest = entries.map(|(_, entry)| text::width(&printable(entry.name()))).max();
    let name_width = widest.unwrap_or(0).clamp("Name".len(), WIDEST_NAME);
    let name_title = text::pad("Name", name_width);
    let mut sections = Vec::new();
    for (table, scoreboard) in tables(scores, args) {
        let rounds_title = if let TableId::Duel(..) = table { "  Rounds" } else { "" };
        let mut section = format!(
            "{}\nRank  {name_title}{rounds_title}   Score  Length  Date        Replay\n",
            heading(table)
        );
        for (rank, entry) in scoreboard.ranked() {
            writeln!(section, "{}", entry_line(table, rank, entry, name_width).trim_end())?;
        }
        sections.push(section);
    }
    let tallies = tallies(scores, args)?;
    if !tallies.is_empty() {
        sections.push(tallies);
    }
    Ok(if sections.is_empty() { "No scores yet.\n".to_owned() } else { sections.join("\n") })
}

fn entry_line(table: &TableId, rank: usize, entry: &GameEntry, name_width: usize) -> String {
    let rounds = match table {
        TableId::Duel(..) => format!("{:>8}", narration::rounds(entry)),
        _ => String::new(),
    };
    format!(
        "{rank:>4}  {}{rounds}  {:>6}  {:>6}  {}  {:<7} {}",
        text::fit(entry.name(), name_width, Charset::Ascii),
        entry.score(),
        entry.length(),
        entry.date(),
        narration::replay_status(entry),
        narration::practice_mark(entry.is_practice()),
    )
}

/// A line for each opponent that has been played, among those that `args` ask for.
fn tallies(scores: &ScoreFile, args: &ScoresArgs) -> Result<String> {
    let opponents = match args.listing {
        None => Rival::ALL.map(Some).into_iter().chain([None]).collect(),
        Some(Listing::Table(TableId::Duel(rival, _))) => vec![rival],
        Some(_) => Vec::new(),
    };
    let mut lines = String::new();
    for rival in opponents {
        let matches = scores.matches(rival);
        if !matches.is_empty() {
            let tally = narration::tally(rival, &matches);
            writeln!(lines, "Matches with {}: {tally}", narration::opponent(rival))?;
        }
    }
    Ok(lines)
}

/// The table's title, and the name by which commands know it.
fn heading(table: &TableId) -> String {
    let title = narration::table_title(table);
    let name = table.to_string();
    if title.eq_ignore_ascii_case(&name) { name } else { format!("{title} ({name})") }
}

fn as_json(scores: &ScoreFile, args: &ScoresArgs) -> String {
    #[derive(Serialize)]
    struct Row<'a> {
        table: String,
        rank: usize,
        name: &'a str,
        score: u32,
        length: usize,
        date: Date,
        has_replay: bool,
        practice: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds: Option<[u32; 2]>,
    }

    let rows = tables(scores, args).flat_map(|(table, scoreboard)| {
        scoreboard.ranked().map(move |(rank, entry)| Row {
            table: table.to_string(),
            rank,
            name: entry.name(),
            score: entry.score(),
            length: entry.length(),
            date: entry.date(),
            has_replay: entry.replay().is_ok(),
            practice: entry.is_practice(),
            rounds: entry.rounds().map(|rounds| [rounds.won, rounds.lost]),
        })
    });
    json::text(&rows.collect::<Vec<_>>())
}

fn find<'a>(scores: &'a ScoreFile, EntryArgs { table, rank }: &EntryArgs) -> Result<&'a GameEntry> {
    let scoreboard = scores.table(table);
    match scoreboard.get((*rank).into()) {
        Some(entry) => Ok(entry),
        None if scoreboard.is_empty() => bail!("table {table} has no scores"),
        None => bail!("table {table} has no rank {rank}: its last is {}", scoreboard.len()),
    }
}

fn remove(store: &mut Store<ScoreFile>, which: &EntryArgs) -> Result<()> {
    let entry = find(store.get(), which)?.clone();
    store.change([ScoreChange::remove(&which.table, &entry)])?;
    store.save()?;
    print(&format!(
        "Removed from {}: {}\n",
        which.table,
        printable(&narration::entry_title(&entry))
    ))
}

fn export(scores: &ScoreFile, which: &EntryArgs, path: &Path) -> Result<()> {
    let place = format!("rank {} of {}", which.rank, which.table);
    let replay = match find(scores, which)?.replay() {
        Ok(replay) => replay,
        Err(NoReplay::Missing) => bail!("{place} has no replay"),
        Err(NoReplay::Damaged) => {
            bail!("{place} has a damaged replay, whose text is kept in the score file")
        }
    };
    replay.verify().context(place)?;
    ensure!(
        is_standard_stream(path) || !holds_something_else(path),
        "{} is not a replay, so it will not be overwritten",
        path.display()
    );
    let mut output = OutputFile::create(path, &[], Overwrite::Always)?;
    output.write_all(replay.to_text().as_bytes())?;
    output.commit()
}

/// A slip of the Tab key must not cost some other file, least of all the scores.
fn holds_something_else(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    match File::open(path).and_then(|file| read_text(file, Replay::MAX_BYTES)) {
        Ok(text) if text.is_empty() => false,
        Ok(text) => Replay::from_text_unverified(&text) == Err(ReplayError::NotAReplay),
        Err(_) => true,
    }
}
