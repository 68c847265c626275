//! The puzzles that need no file, and why none of them may match.

use std::collections::BTreeSet;
use std::mem;

use anyhow::{Result, bail, ensure};
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_files::puzzle_progress::StoredProgress;
use chess_study::puzzles::{Exercise, Progress, PuzzleFilter, built_in};
use cli_support::Store;

use super::arguments::Arguments;

/// The solver's progress. A damaged file is set aside, with a warning.
pub(super) fn read_progress(profile: &Profile) -> Result<Progress> {
    let mut store = Store::<StoredProgress>::in_folder(&profile.data_folder()?);
    store.refresh()?;
    warn(&store.take_warnings());
    Ok(mem::take(&mut store.get_mut().0))
}

/// The built-in puzzles or the solver's own, before they are filtered.
pub(super) fn stock(arguments: &Arguments, progress: &Progress) -> Vec<Exercise> {
    if arguments.wants_own() {
        let repeats = progress.repeats.iter().map(|repeat| &repeat.exercise);
        repeats.filter(|exercise| exercise.is_own_in(arguments.topic().as_ref())).cloned().collect()
    } else {
        built_in().map(Exercise::from).collect()
    }
}

pub(super) fn ensure_some_match(arguments: &Arguments, progress: &Progress) -> Result<()> {
    let stock = stock(arguments, progress);
    if let Some(topic) = arguments.topic() {
        ensure!(!stock.is_empty(), "none of your mistakes that are kept comes under \"{topic}\"");
    }
    ensure!(
        !stock.is_empty(),
        "none of your mistakes is kept yet; `{}` finds them, or `{}`",
        arguments.launch.profile.command("review --new"),
        arguments.launch.profile.command("review FILE --player NAME --train")
    );
    let filter = arguments.filter();
    let is_match = |exercise: &Exercise| filter.accepts(&exercise.puzzle);
    let has_repeat = progress.repeats.iter().any(|repeat| is_match(&repeat.exercise));
    if stock.iter().any(is_match) || (has_repeat && !arguments.wants_own()) {
        return Ok(());
    }
    let puzzles = stock.iter().map(|exercise| &exercise.puzzle);
    let ratings = puzzles.clone().filter_map(|puzzle| puzzle.rating);
    let range = match (ratings.clone().min(), ratings.max()) {
        (Some(low), Some(high)) => format!("{low}..{high}"),
        _ => "none".to_owned(),
    };
    let themes = puzzles.flat_map(|puzzle| &puzzle.themes).map(String::as_str);
    let themes: BTreeSet<&str> = themes.chain(PuzzleFilter::PHASES).collect();
    let themes = Vec::from_iter(themes).join(", ");
    bail!("no puzzle matches; the ratings are {range}, and the themes {themes}")
}
