//! `repertoire list`: what is remembered, and what each file holds today.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_app::repertoire::how_to_start;
use chess_app::words::{disputed_moves, repertoire_contents, repertoire_warnings};
use chess_core::Color;
use chess_files::repertoires::{Repertoires, Sources};
use cli_support::text::printable;

pub(super) fn run(profile: &Profile) -> Result<ExitCode> {
    let folder = profile.data_folder()?;
    let mut sources = Sources::open(&folder)?;
    warn(&sources.take_warnings());
    let mut stdout = io::stdout();
    if sources.list().is_empty() {
        writeln!(stdout, "{}", how_to_start(None, profile).join("\n"))?;
    }
    let mut has_faults = false;
    for (number, source) in (1..).zip(sources.list()) {
        let origin = source.origin.to_string();
        writeln!(stdout, "{number:>2}  {}  {}", source.side, printable(&origin))?;
        let contents = match sources.read(source) {
            Ok(file) => {
                let summary = file.summary(source.side);
                warn(&repertoire_warnings(&summary));
                has_faults |= !summary.faults.is_empty();
                repertoire_contents(&summary)
            }
            Err(error) => {
                has_faults = true;
                format!("{error:#}")
            }
        };
        writeln!(stdout, "    {}", printable(&contents))?;
    }
    let repertoires = Repertoires::load(&folder);
    for side in Color::ALL {
        warn(&disputed_moves(repertoires.of(side)));
    }
    Ok(ExitCode::from(u8::from(has_faults)))
}
