//! What several of the subcommands need.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::repertoire::how_to_start;
use chess_core::Color;
use chess_online::lichess::StudyId;

/// The study that `name` is the address of, unless it is a file's name.
pub(super) fn study_at(name: &Path) -> Result<Option<StudyId>> {
    let text = name.to_string_lossy();
    let is_address = text.contains("://") || text.to_lowercase().contains("lichess.org/");
    if name.exists() || !is_address {
        return Ok(None);
    }
    StudyId::in_address(&text).map(Some).with_context(|| format!("cannot use {text}"))
}

/// Tells someone who lacks a repertoire how to get one, unless `problems` say where theirs went.
pub(super) fn nothing_to_work_on(
    problems: &[String],
    side: Option<Color>,
    profile: &Profile,
) -> ExitCode {
    if problems.is_empty() {
        warn(&how_to_start(side, profile));
    }
    ExitCode::FAILURE
}
