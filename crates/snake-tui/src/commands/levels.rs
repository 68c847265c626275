//! `snake-tui levels`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use cli_support::text::printable;
use snake_core::{Level, campaign};

use super::output::{print, report};
use crate::cli::LevelsAction;
use crate::narration::count;
use crate::storage::files;

pub(super) fn run(action: &LevelsAction) -> Result<ExitCode> {
    let mut code = 0;
    match action {
        LevelsAction::Export { number } => {
            print(&campaign::level(*number).context("there is no such level")?.to_string())?;
        }
        LevelsAction::Check { files: paths } => {
            for path in paths {
                match files::check_level(path) {
                    Ok(level) => print(&format!(
                        "{}: {}\n",
                        printable(&path.to_string_lossy()),
                        summary(&level)
                    ))?,
                    Err(error) => code = code.max(report(&error)),
                }
            }
        }
    }
    Ok(code.into())
}

fn summary(level: &Level) -> String {
    let board = level.board();
    let cells = count(level.apple_cells().count(), "cell");
    let target =
        level.target().map_or("no target".to_owned(), |apples| format!("a target of {apples}"));
    format!(
        "OK, {}x{} with {cells} where the snake can fetch an apple, and {target}",
        board.width(),
        board.height()
    )
}
