//! `repertoire check`: where games left the repertoire.

mod game;
mod json;
mod text;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::theme::stdout;
use chess_app::words::{counted, damaged_library};
use chess_core::Color;
use chess_files::input::scan::{FileErrors, Scan, ScanOptions};
use chess_files::repertoires::Repertoires;
use chess_study::identity::{PlayerName, PlayerSearch};
use cli_support::text::printable;

use self::game::{CheckedGame, Verdict, check};
use super::shared::nothing_to_work_on;
use crate::commands::player::{names, parse_name};

const EXAMPLES: &str = "\
With no file, it checks the games in your library.

Examples:
  chess-cli repertoire check
  chess-cli repertoire check club.pgn --player Vale
  chess-cli repertoire check --json | jq 'select(.left_by == \"you\")'

Exit status: 0 done, 1 a game or a repertoire is faulty or missing, 2 could not run.";

/// See where your games left your repertoire, and who left it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// PGN files, which may be .gz, .zst or .zip; `-` is standard input
    #[arg(value_name = "FILE", requires = "player")]
    files: Vec<PathBuf>,
    /// Your name in the files, or a part of it that nobody else has
    #[arg(long, value_name = "NAME", requires = "files", value_parser = parse_name)]
    player: Option<PlayerName>,
    /// Print one JSON object a game, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scan: ScanOptions,
}

/// What has been made of the player's games.
#[derive(Default)]
struct Findings {
    games: Vec<CheckedGame>,
    variants: u64,
    /// Games of the library in which neither side is the user's.
    unowned: u64,
    faults: Vec<String>,
    file_errors: FileErrors,
}

pub(super) fn run(arguments: &Arguments, profile: &Profile) -> Result<ExitCode> {
    let repertoires = Repertoires::load(&profile.data_folder()?);
    warn(&repertoires.problems);
    if repertoires.is_empty() {
        return Ok(nothing_to_work_on(&repertoires.problems, None, profile));
    }
    let findings = match &arguments.player {
        Some(player) => check_files(arguments, player, &repertoires)?,
        None => check_library(profile, &repertoires)?,
    };
    warn(&findings.faults);

    let mut output = BufWriter::new(stdout::stdout());
    if arguments.json {
        for game in &findings.games {
            writeln!(output, "{}", json::line(game))?;
        }
    } else {
        text::write(&findings.games, &repertoires, profile, &mut output)?;
    }
    output.flush()?;
    warn(&findings.remarks());
    let has_faults = !findings.faults.is_empty() || !repertoires.problems.is_empty();
    Ok(findings.file_errors.exit_code(has_faults))
}

fn check_library(profile: &Profile, repertoires: &Repertoires) -> Result<Findings> {
    let found = profile.library()?.scan(|game, text| {
        let file = game.handle.path().to_string_lossy();
        Some(game.side.map(|side| check(text, &printable(&file), side, repertoires)))
    });
    let faults = found.damage.iter().map(|cause| damaged_library(cause)).collect();
    let mut findings = Findings { faults, ..Findings::default() };
    ensure!(
        !found.value.is_empty() || !findings.faults.is_empty(),
        "your library has no games yet: fetch some with `{}`, or check a file with `{}`",
        profile.command("import --lichess USER"),
        profile.command("repertoire check FILE --player NAME"),
    );
    for verdict in found.value {
        match verdict {
            Some(verdict) => findings.add(verdict),
            None => findings.unowned += 1,
        }
    }
    Ok(findings)
}

/// Only the end of the input shows who is meant by a part of a name, so the games of all who have
/// that part are checked.
fn check_files(
    arguments: &Arguments,
    typed: &PlayerName,
    repertoires: &Repertoires,
) -> Result<Findings> {
    let mut search = PlayerSearch::new(typed.clone());
    let mut candidates = Vec::new();
    let file_errors = Scan::new(&arguments.files, arguments.scan).run(
        |game, batch: &mut Vec<(String, Verdict)>| {
            let [white, black] = names(&game.text);
            // A game against oneself counts once.
            let players = if white == black { 1 } else { 2 };
            for (side, name) in Color::ALL.into_iter().zip([white, black]).take(players) {
                if typed.is_part_of(&name) {
                    batch.push((name, check(&game.text, game.file, side, repertoires)));
                }
            }
        },
        |batch, _| {
            for (name, _) in &*batch {
                search.add(name);
            }
            candidates.append(batch);
            Ok(())
        },
    )?;
    let mut findings = Findings { file_errors, ..Findings::default() };
    let meant = search.finish()?.unwrap_or_else(|| typed.clone());
    candidates.retain(|(name, _)| meant.is(name));
    if candidates.is_empty() && file_errors == FileErrors::default() {
        bail!("no game has a player named `{meant}`");
    }
    for (_, verdict) in candidates {
        findings.add(verdict);
    }
    Ok(findings)
}

impl Findings {
    fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Checked(game) => self.games.push(*game),
            Verdict::Variant => self.variants += 1,
            Verdict::Faulty(reason) => self.faults.push(format!("{reason} (skipped)")),
        }
    }

    /// What was left out for no fault of its own.
    fn remarks(&self) -> Vec<String> {
        let remarks = [
            (self.variants, "of another variant than chess and Chess960"),
            (self.unowned, "in which neither player has a name of yours"),
        ];
        let remarks = remarks.into_iter().filter(|&(games, _)| games > 0);
        remarks.map(|(games, why)| format!("Left out: {} {why}.", counted(games, "game"))).collect()
    }
}
