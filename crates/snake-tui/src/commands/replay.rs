//! `snake-tui replay`.

use std::process::ExitCode;

use anyhow::Result;
use cli_support::text::printable;
use snake_core::TableId;

use super::launch::{open_profile, show};
use super::output::print;
use crate::cli::ReplayArgs;
use crate::screens::Destination;
use crate::session::PastGame;
use crate::storage::files;

pub(super) fn run(args: &ReplayArgs) -> Result<ExitCode> {
    let replay = files::read_replay(&args.file)?;
    if !args.verify {
        let mut profile = open_profile(args.display.choices())?;
        profile.refresh();
        let table = TableId::of(replay.ruleset(), None);
        let game = PastGame::look_up(replay, table, &profile);
        return show(profile, Destination::Watch(Box::new(game)), None);
    }
    let result = replay.result();
    let ruleset = replay.ruleset().to_string();
    let seed = replay.seed();
    print(&format!("Verified: {result}, on {} with seed {seed}\n", printable(&ruleset)))?;
    Ok(ExitCode::SUCCESS)
}
