//! `repertoire overview`: what is learnt, due and new in each chapter.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::context::Interface;
use chess_app::exit::warn;
use chess_app::launch;
use chess_app::repertoire::{Openings, Overview, how_to_start};
use chess_app::route::Destination;

use crate::commands::launch_options::LaunchOptions;

/// Show what is learnt, due and new in each chapter
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Print it as text, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let interface = Interface::detect(arguments.plain);
    if interface == Interface::Screen {
        let chess = arguments.launch.load(interface);
        return launch::screens(chess, |stack| stack.open(Destination::Openings));
    }
    let profile = &arguments.launch.profile;
    let data_folder = profile.data_folder()?;
    let openings = Openings::load(&data_folder);
    let overview = Overview::read(&openings, &data_folder);
    let problems = [openings.books.problems, overview.warnings.clone()].concat();
    warn(&problems);
    let is_newcomer = overview.is_empty() && problems.is_empty();
    let lines = if is_newcomer { how_to_start(None, profile) } else { overview.lines() };
    for line in lines {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::from(u8::from(!problems.is_empty())))
}
