//! Opening the player's files, and the full screen.

use std::process::ExitCode;

use anyhow::Result;
use jiff::ZonedDateTime;
use tui_kit::{Options, Session};

use super::output::{print, tell};
use crate::app;
use crate::screens::{Context, Destination, Shared};
use crate::session::Profile;
use crate::storage::Choice;

pub(super) fn open_profile(flags: impl IntoIterator<Item = Choice>) -> Result<Profile> {
    Ok(Profile::open(&cli_support::data_folder()?, flags, ZonedDateTime::now))
}

/// Runs the full screen from `first`, which starts with `remark` showing.
pub(super) fn show(profile: Profile, first: Destination, remark: Option<&str>) -> Result<ExitCode> {
    let session = Session::start(Options { mouse: true })?;
    let mut shared = Shared::new(profile, session.color_depth(), session.charset());
    if let Some(remark) = remark {
        shared.remark(remark);
    }
    let mut stack = app::start(Context::new(shared, &session), first)?;
    let outcome = stack.run(session);
    for message in app::finish(&mut stack.context) {
        tell(&message);
    }
    if let Some(line) = &stack.context.app.share_line {
        // The terminal may have closed.
        print(&format!("{line}\n")).ok();
    }
    outcome.map(|()| ExitCode::SUCCESS)
}
