//! The `stats` command: the user's progress.

mod json;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_app::context::Interface;
use chess_app::engine::EngineChoice;
use chess_app::exit::warn;
use chess_app::launch;
use chess_app::profile::Profile;
use chess_app::progress::report::Report;
use chess_app::progress::{Figures, describe, plain_text};
use chess_app::route::Destination;
use chess_app::theme::{ThemeArguments, stdout};
use chess_study::filter::{Date, Speed};
use chess_study::statistics::{Scope, Statistics};
use cli_support::{OutputFile, Overwrite, is_standard_stream};
use maud::html;
use tui_kit::ColorDepth;

use super::page;

const EXAMPLES: &str = "\
On a terminal this opens a screen, and into a pipe it writes text.

Examples:
  chess-cli stats
  chess-cli stats --speed blitz --since 2026-09
  chess-cli stats --html progress.html
  chess-cli stats --json | jq .accuracy

Exit status: 0 done, 1 a file of yours could not be read whole, 2 could not run.";

/// Show your progress, and the three things that cost you most
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Only games from this day, month or year on
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Only games at this speed: ultrabullet, bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_name = "SPEED")]
    speed: Option<Speed>,
    /// Write one page, with charts, that needs no network; `-` is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file
    #[arg(long, requires = "html")]
    force: bool,
    /// Print the figures as one JSON object
    #[arg(long, conflicts_with = "plain")]
    json: bool,
    /// Print text, even on a terminal
    #[arg(long, conflicts_with = "html")]
    plain: bool,
    #[command(flatten)]
    display: ThemeArguments,
    #[command(flatten)]
    profile: Profile,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let scope = Scope { since: arguments.since, speed: arguments.speed };
    let wants_output = arguments.plain || arguments.json || arguments.html.is_some();
    if Interface::detect(wants_output) != Interface::Screen {
        return write(arguments, scope);
    }
    let engine = EngineChoice::default();
    let chess = launch::load(Interface::Screen, arguments.display, engine, &arguments.profile);
    launch::screens(chess, |stack| stack.open(Destination::Progress(scope)))
}

fn write(arguments: &Arguments, scope: Scope) -> Result<ExitCode> {
    let profile = &arguments.profile;
    let page_path = arguments.html.as_deref();
    ensure!(
        !(arguments.json && page_path.is_some_and(is_standard_stream)),
        "--json needs standard output to itself"
    );
    cli_support::clean_up_on_interrupt();
    let overwrite = Overwrite::if_forced(arguments.force);
    let page_file = page_path.map(|path| OutputFile::create(path, &[], overwrite)).transpose()?;

    let figures = Figures::read(&profile.library()?, &profile.data_folder()?);
    warn(&figures.warnings);
    let statistics = Statistics::of(&figures.records, scope);
    let report = describe(&statistics, &figures, profile);
    if let Some(mut file) = page_file {
        file.write_all(web_page(&report).as_bytes())?;
        file.commit()?;
    }
    if arguments.json {
        writeln!(stdout::stdout(), "{}", json::text(&statistics, &figures))?;
    } else if page_path.is_none() {
        let text = plain_text(report.sections(), &arguments.display.theme(ColorDepth::None));
        write!(stdout::stdout(), "{}\n\n{text}", report.title)?;
    }
    Ok(if figures.warnings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn web_page(report: &Report) -> String {
    let body = html! { h1 { (report.title) } (page::sections(report.sections())) };
    page::document("stats", &report.title, &body)
}
