//! The processor time of other programs, which a busy machine changes far less than the clock's.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// What a command is given to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Input {
    /// It has no fault, so a command that finds one has not done the work that was to be timed.
    Sound,
    /// A public file, which may have faulty games.
    Public,
}

/// The user and system time of `command`, whose output is thrown away.
pub(crate) fn processor_time(command: &mut Command, input: Input) -> Result<Duration> {
    processor_time_of(|| {
        let output = command.stdin(Stdio::null()).stdout(Stdio::null()).output()?;
        let message = String::from_utf8_lossy(&output.stderr);
        let is_excused = input == Input::Public && output.status.code() == Some(1);
        ensure!(output.status.success() || is_excused, "{command:?}: {message}");
        Ok(())
    })
}

/// The user and system time of the programs that `job` runs to their end.
pub(crate) fn processor_time_of(job: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let before = time_of_children()?;
    job()?;
    Ok(time_of_children()?.saturating_sub(before))
}

fn time_of_children() -> Result<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let total = usage.user_time() + usage.system_time();
    Ok(Duration::from_micros(total.num_microseconds().try_into()?))
}
