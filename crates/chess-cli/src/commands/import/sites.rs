//! Importing from lichess and chess.com, and looking after the remembered accounts.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};
use chess_app::exit::warn;
use chess_app::online::{ImportJob, Report, Studies, words};
use chess_app::profile::Profile;
use chess_online::http::Network;
use chess_online::import::Reach;
use chess_online::{Account, Site, Skip, UnixMillis, UserName};
use chess_study::filter::Date;
use cli_support::Progress;
use cli_support::text::printable;
use jiff::civil;
use jiff::tz::TimeZone;

use super::advice::{advise_drill, advise_review};

#[derive(Debug, clap::Args)]
#[group(id = "sites", conflicts_with_all = ["files", "player"])]
pub(super) struct Options {
    /// Fetch this lichess user's latest 200 games, and remember the account
    #[arg(long, value_name = "USER")]
    lichess: Vec<UserName>,
    /// Fetch this chess.com user's latest 200 games, and remember the account
    #[arg(long, value_name = "USER")]
    chesscom: Vec<UserName>,
    /// Fetch the games from this day on: 2026, 2026-03 or 2026-03-14
    #[arg(long, value_name = "DATE", value_parser = start_of_day)]
    since: Option<UnixMillis>,
    /// Fetch every game, which can take many minutes
    #[arg(long, conflicts_with = "since")]
    all: bool,
    /// List the remembered accounts, and fetch nothing
    #[arg(long, conflicts_with_all = ["lichess", "chesscom", "since", "all", "forget"])]
    accounts: bool,
    /// Forget the account that --lichess or --chesscom names; its games stay
    #[arg(long, conflicts_with_all = ["since", "all"])]
    forget: bool,
}

/// In UTC, as the sites date their games.
fn start_of_day(text: &str) -> Result<UnixMillis> {
    let (year, month, day) = text.parse::<Date>()?.first_day();
    let day = civil::Date::new(year.try_into()?, month.try_into()?, day.try_into()?)?;
    Ok(day.to_zoned_datetime(TimeZone::UTC)?.timestamp().as_millisecond())
}

impl Options {
    fn named_accounts(&self) -> Vec<Account> {
        let lichess = self.lichess.iter().map(|user| (Site::Lichess, user));
        let chesscom = self.chesscom.iter().map(|user| (Site::ChessCom, user));
        lichess.chain(chesscom).map(|(site, user)| Account { site, user: user.clone() }).collect()
    }

    fn reach(&self) -> Reach {
        match self.since {
            Some(time) => Reach::Since(time),
            None if self.all => Reach::Since(0),
            None if self.named_accounts().is_empty() => Reach::Owed,
            None => Reach::Latest,
        }
    }
}

pub(super) fn run(options: &Options, profile: &Profile) -> Result<ExitCode> {
    let library = profile.library()?;
    let mut job = ImportJob::new(&library, &profile.data_folder()?, Network::from_environment())?;
    warn(&job.take_warnings());
    if options.accounts {
        if job.accounts().is_empty() {
            warn(&["No account is remembered.".to_owned()]);
        }
        for account in job.accounts() {
            writeln!(io::stdout(), "{account}")?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let named = options.named_accounts();
    if options.forget {
        ensure!(!named.is_empty(), "--forget needs --lichess USER or --chesscom USER");
        for account in &named {
            job.forget(account)?;
            writeln!(io::stdout(), "{account} is forgotten. The games stay in your library.")?;
        }
        return Ok(ExitCode::SUCCESS);
    }

    let studies = Studies::new(&profile.data_folder()?, Network::from_environment());
    let wants_studies = named.is_empty() && !studies.is_empty();
    let accounts = if named.is_empty() { job.accounts() } else { named };
    ensure!(
        wants_studies || !accounts.is_empty(),
        "no account is remembered yet: name one with `{}` or `--chesscom USER`",
        profile.command("import --lichess USER")
    );
    cli_support::clean_up_on_interrupt();
    // Studies come first, so that the new games are held against the new lines.
    let mut exit_status = if wants_studies { refresh(&studies) } else { 0 };
    for account in &accounts {
        let report = import(&mut job, account, options.reach());
        // A closed pipe is no reason to leave the other accounts out.
        if let Some(tally) = words::tally(&report) {
            writeln!(io::stdout(), "{tally}").ok();
        }
        if let Some(failure) = words::failure(&report) {
            warn(&[format!("chess-cli: {failure}")]);
            exit_status = 2;
        } else if report.status.skipped.contains_key(&Skip::Unreadable) {
            exit_status = exit_status.max(1);
        }
    }
    warn(&job.take_warnings());
    advise_drill(&job.take_lapses(), profile).ok();
    advise_review(&library, profile).ok();
    Ok(ExitCode::from(exit_status))
}

/// Fetches every study again, and returns the exit status.
fn refresh(studies: &Studies) -> u8 {
    let mut exit_status = 0;
    for outcome in studies.refresh(|_| true) {
        match outcome {
            Ok(news) => drop(writeln!(io::stdout(), "{}", printable(&news))),
            Err(failure) => {
                warn(&[format!("chess-cli: {failure}")]);
                exit_status = 2;
            }
        }
    }
    exit_status
}

fn import(job: &mut ImportJob, account: &Account, reach: Reach) -> Report {
    let progress = Progress::of_words();
    let mut has_told_of_pause = false;
    job.import(account, reach, &AtomicBool::new(false), |status| {
        let words = words::progress(account, status);
        // Without a terminal there is no progress, and a minute's silence would look like a hang.
        if status.pause.is_some() && !has_told_of_pause {
            progress.suspend(|| writeln!(io::stderr(), "{words}").ok());
            has_told_of_pause = true;
        }
        progress.say(words);
    })
}
