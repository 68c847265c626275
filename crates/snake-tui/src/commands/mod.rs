//! What each command line does.

mod autopilot;
mod levels;
mod play;
mod replay;
mod scores;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use cli_support::text::printable;
use jiff::ZonedDateTime;
use tui_kit::{Options, Session};

use crate::PROGRAM;
use crate::app::{self, App};
use crate::cli::{Cli, Command};
use crate::screens::Route;
use crate::session::Profile;
use crate::storage::Choice;
use crate::storage::files::FileError;

pub(crate) fn run(cli: Cli) -> Result<ExitCode> {
    if let Some(code) = cli.manuals.run(|| vec![crate::command()])? {
        return Ok(code);
    }
    let result = match cli.command {
        None => play::solo(&cli.play),
        Some(Command::Campaign(args)) => play::campaign(&args),
        Some(Command::Duel(args)) => play::duel(&args),
        Some(Command::Daily(args)) => play::daily(&args),
        Some(Command::Levels(action)) => levels::run(&action),
        Some(Command::Scores(args)) => scores::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Autopilot(args)) => autopilot::run(&args),
    };
    result.or_else(|error| error.downcast().map(|error| report(&error).into()))
}

/// Says what is wrong with a file, and gives the exit code for that.
fn report(error: &FileError) -> u8 {
    tell(&error.to_string());
    if let FileError::Faulty { .. } = error { 1 } else { 2 }
}

/// Writes a result to standard output.
fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the output")
}

/// Writes a message to standard error, which may have gone with the terminal.
fn tell(message: &str) {
    writeln!(io::stderr(), "{PROGRAM}: {}", printable(message)).ok();
}

fn open_profile(flags: impl IntoIterator<Item = Choice>) -> Result<Profile> {
    Ok(Profile::open(&cli_support::data_folder()?, flags, ZonedDateTime::now))
}

/// Runs the full screen from `route`, which starts with `remark` showing.
fn show(profile: Profile, route: Route, remark: Option<&str>) -> Result<ExitCode> {
    let session = Session::start(Options::default())?;
    let mut app = App::new(profile, route, session.size(), Instant::now());
    remark.inspect(|remark| app.remark(remark));
    let (app, outcome) = app::run(session, app);
    app.exit_messages().iter().for_each(|message| tell(message));
    if let Some(line) = app.share_line() {
        // The terminal may have closed.
        print(&format!("{line}\n")).ok();
    }
    outcome.map(|()| ExitCode::SUCCESS)
}
