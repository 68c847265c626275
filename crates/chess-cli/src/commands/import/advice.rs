//! What to do after an import.

use std::io::{self, Write};

use chess_app::profile::Profile;
use chess_app::words::counted;
use chess_files::library::Library;

/// Says how many games await a review, if any do, and how to start on them.
pub(super) fn advise_review(library: &Library, profile: &Profile) -> io::Result<()> {
    let to_review = library.summary().to_review as u64;
    if to_review == 0 {
        return Ok(());
    }
    let command = profile.command("review --new");
    writeln!(io::stdout(), "{} to review: {command}", counted(to_review, "game"))
}
