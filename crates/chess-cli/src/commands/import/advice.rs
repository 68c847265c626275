//! What to do after an import.

use std::io::{self, Write};

use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::words::{counted, departure};
use chess_files::library::{Lapses, Library};

/// Says how many games await a review, if any do, and how to start on them.
pub(super) fn advise_review(library: &Library, profile: &Profile) -> io::Result<()> {
    let to_review = library.summary().to_review as u64;
    if to_review == 0 {
        return Ok(());
    }
    let command = profile.command("review --new");
    writeln!(io::stdout(), "{} to review: {command}", counted(to_review, "game"))
}

/// Says how many moves of the repertoire the new games have made due, if any, and how to drill them.
pub(super) fn advise_drill(lapses: &Lapses, profile: &Profile) -> io::Result<()> {
    warn(&lapses.warnings);
    let Some(news) = departure::lapses_made_due(lapses) else { return Ok(()) };
    writeln!(io::stdout(), "{news}: {}", profile.command("repertoire drill"))
}
