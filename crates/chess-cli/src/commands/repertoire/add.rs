//! `repertoire add`: remembering a file or a study.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use chess_app::exit::warn;
use chess_app::online::Studies;
use chess_app::profile::Profile;
use chess_app::words::{disputed_moves, repertoire_contents, repertoire_warnings};
use chess_core::Color;
use chess_files::repertoires::{Added, Repertoires, Sources};
use chess_online::http::Network;
use cli_support::text::printable;

use super::shared::study_at;
use crate::commands::colour_option::colour;

/// Remember a PGN file or a lichess study as a repertoire
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A PGN file, or the address of a lichess study
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The colour that you play in it
    #[arg(long = "as", value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    side: Color,
}

pub(super) fn run(arguments: &Arguments, profile: &Profile) -> Result<ExitCode> {
    let folder = profile.data_folder()?;
    let mut sources = Sources::open(&folder)?;
    warn(&sources.take_warnings());
    let added = match study_at(&arguments.file)? {
        Some(id) => Studies::new(&folder, Network::from_environment()).add(&id, arguments.side)?,
        None => sources.add_file(&arguments.file, arguments.side)?,
    };
    warn(&repertoire_warnings(&added.summary));
    warn(&disputed_moves(Repertoires::load(&folder).of(arguments.side)));
    let mut stdout = io::stdout();
    writeln!(stdout, "{}", printable(&headline(&added)))?;
    writeln!(stdout, "It has {}.", repertoire_contents(&added.summary))?;
    writeln!(stdout, "To learn it: {}", profile.command("repertoire drill"))?;
    Ok(ExitCode::from(u8::from(!added.summary.faults.is_empty())))
}

fn headline(added: &Added) -> String {
    let origin = &added.source.origin;
    let side = added.source.side;
    match added.earlier_side {
        None => format!("Added {origin} to your repertoire as {side}."),
        Some(earlier) if earlier == side => {
            format!("{origin} is in your repertoire as {side} already.")
        }
        Some(earlier) => format!("{origin} is now for {side}, and no longer for {earlier}."),
    }
}
