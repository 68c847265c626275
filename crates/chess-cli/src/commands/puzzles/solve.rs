//! Setting puzzles, on the screen or in line mode.

use std::collections::HashSet;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_app::context::{Audience, Chess, Interface};
use chess_app::exit::warn;
use chess_app::puzzles::{PuzzleScreen, PuzzleSession, Rows, SavedProgress, Source};
use chess_app::{launch, preferences};
use chess_files::input::Showing;
use chess_files::input::puzzles::Row;
use chess_study::puzzles::Progress;
use cli_support::is_standard_stream;

use super::arguments::Arguments;
use super::stock::ensure_some_match;

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let interface = interface(arguments)?;
    let audience = interface.audience();
    let chess = arguments.launch.load(interface);
    let saved = match chess.data_folder() {
        Ok(folder) => SavedProgress::open(folder, audience),
        Err(_) if audience == Audience::Script => SavedProgress::default(),
        Err(error) => return Err(error),
    };
    let session = PuzzleSession::new(source(arguments, saved.progress(), &chess)?, saved);
    if interface != Interface::Screen {
        return launch::lines(chess, session);
    }
    launch::screens(chess, |stack| {
        stack.push(PuzzleScreen::new(session));
        Ok(())
    })
}

fn interface(arguments: &Arguments) -> Result<Interface> {
    if !arguments.file.as_deref().is_some_and(is_standard_stream) {
        return Ok(Interface::detect(arguments.plain));
    }
    // The full screen reads its keys from the terminal itself.
    ensure!(
        !arguments.plain && Interface::has_screen(),
        "line mode reads moves from standard input, so name a file"
    );
    Ok(Interface::Screen)
}

fn source(arguments: &Arguments, progress: &Progress, chess: &Chess) -> Result<Source> {
    if let Some(path) = &arguments.file {
        let rows = arguments.open(path, Showing::Nothing)?;
        let sets_all = arguments.again || chess.audience() == Audience::Script;
        return Ok(Source::of_rows(if sets_all { rows } else { untried(rows, progress) }));
    }
    if !arguments.wants_own()
        && let Some(path) = remembered_file(chess)
    {
        return Ok(Source::remembered(
            path.as_ref(),
            arguments.filter(),
            &arguments.launch.profile,
        ));
    }
    ensure_some_match(arguments, progress)?;
    let filter = arguments.filter();
    Ok(if arguments.wants_own() {
        Source::own_mistakes(filter, arguments.topic())
    } else {
        Source::training(filter)
    })
}

/// A script has no other settings, but it gets the same puzzles as a person.
fn remembered_file(chess: &Chess) -> Option<String> {
    if chess.audience() == Audience::Person {
        return chess.preferences.puzzle_file.clone();
    }
    let (preferences, warnings) = preferences::load(chess.data_folder().ok()?);
    warn(&warnings);
    preferences.puzzle_file
}

/// Passes over the puzzles that have been tried, so that a file goes on where it was left.
fn untried(mut rows: Rows, progress: &Progress) -> Rows {
    let seen: HashSet<u64> = progress.seen.iter().copied().collect();
    let mut has_tried = false;
    let mut has_new = false;
    Box::new(std::iter::from_fn(move || {
        for row in &mut rows {
            match &row {
                Ok(Row::Good(exercise)) if seen.contains(&exercise.key()) => has_tried = true,
                _ => {
                    has_new |= matches!(row, Ok(Row::Good(..)));
                    return Some(row);
                }
            }
        }
        if has_new || !std::mem::take(&mut has_tried) {
            return None;
        }
        let advice = "You have tried all of these puzzles; --again sets them again.";
        Some(Ok(Row::Notice(advice.to_owned())))
    }))
}
