//! `repertoire drill`: learning the moves that are due and new.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use chess_app::context::{Audience, Interface};
use chess_app::exit::warn;
use chess_app::launch;
use chess_app::repertoire::{DrillScreen, DrillSession, Lesson, Openings, Part};
use chess_app::route::Destination;
use chess_core::Color;

use super::shared::nothing_to_work_on;
use crate::commands::colour_option::colour;
use crate::commands::launch_options::LaunchOptions;

const EXAMPLES: &str = "\
Without a terminal, every position is asked once, moves are read one a line, and no progress is changed.

Examples:
  chess-cli repertoire drill                      What is due, and the day's new moves
  chess-cli repertoire drill --chapter advance    One chapter
  chess-cli repertoire drill --as black --rehearse";

/// Drill the moves that are due, and learn a few new ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Only this chapter: part of its title, or its number in `repertoire overview`
    #[arg(long, value_name = "NAME")]
    chapter: Option<String>,
    /// Only your repertoire for this colour
    #[arg(long = "as", value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    side: Option<Color>,
    /// Go through all that you have learnt, due or not, and nothing new
    #[arg(long)]
    rehearse: bool,
    /// Use line mode, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    launch: LaunchOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let interface = Interface::detect(arguments.plain);
    let chess = arguments.launch.load(interface);
    let mut openings = Openings::load(chess.data_folder()?);
    let problems = openings.books.problems.clone();
    if interface.audience() == Audience::Person {
        openings = openings.ordered_by(&chess.library());
    }
    let part = match &arguments.chapter {
        Some(name) => {
            openings.find_chapter(name, arguments.side).inspect_err(|_| warn(&problems))?
        }
        None => arguments.side.map_or(Part::Everything, Part::Side),
    };
    let has_moves = openings.has_moves(part);
    let lesson = Lesson { openings: Arc::new(openings), part, is_rehearsal: arguments.rehearse };
    let mut session = DrillSession::new(&lesson, &chess)?;
    if interface == Interface::Screen {
        return launch::screens(chess, |stack| {
            // The overview says why there is nothing to do, and what can be done instead.
            if session.is_empty() {
                return stack.open(Destination::Openings);
            }
            session.warn(&problems);
            stack.push(DrillScreen::new(session));
            Ok(())
        });
    }
    warn(&problems);
    if !has_moves {
        return Ok(nothing_to_work_on(&problems, arguments.side, &chess.profile));
    }
    let code = launch::lines(chess, session)?;
    Ok(if code == ExitCode::SUCCESS && !problems.is_empty() { ExitCode::FAILURE } else { code })
}
