//! `repertoire remove`: forgetting a file or a study.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chess_app::exit::warn;
use chess_app::profile::Profile;
use chess_files::repertoires::Sources;
use cli_support::text::printable;

use super::shared::study_at;

/// Forget a repertoire; its file and your progress stay
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Its path or address, its name, or its number in the list
    #[arg(value_name = "REPERTOIRE")]
    name: PathBuf,
}

pub(super) fn run(arguments: &Arguments, profile: &Profile) -> Result<ExitCode> {
    let mut sources = Sources::open(&profile.data_folder()?)?;
    warn(&sources.take_warnings());
    let name = &arguments.name;
    let study = study_at(name)?.map(|id| PathBuf::from(id.to_string()));
    let source = sources.find(study.as_ref().unwrap_or(name))?.cloned().with_context(|| {
        let list = profile.command("repertoire list");
        format!("{} is none of your repertoires; `{list}` shows them", name.display())
    })?;
    sources.remove(&source.origin)?;
    let origin = source.origin.to_string();
    writeln!(
        io::stdout(),
        "Removed {} from your repertoire. The file and your progress stay.",
        printable(&origin)
    )?;
    Ok(ExitCode::SUCCESS)
}
