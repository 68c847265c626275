//! `snake-tui replay`.

use std::process::ExitCode;

use anyhow::Result;
use cli_support::text::printable;

use super::launch::{open_profile, show};
use super::output::print;
use crate::cli::ReplayArgs;
use crate::screens::Destination;
use crate::storage::files;

pub(super) fn run(args: &ReplayArgs) -> Result<ExitCode> {
    let replay = files::read_replay(&args.file)?;
    if !args.verify {
        return show(
            open_profile(args.display.choices())?,
            Destination::Watch(Box::new(replay)),
            None,
        );
    }
    let result = replay.result();
    let ruleset = replay.ruleset().to_string();
    let seed = replay.seed();
    print(&format!("Verified: {result}, on {} with seed {seed}\n", printable(&ruleset)))?;
    Ok(ExitCode::SUCCESS)
}
