//! A Unix process group that cannot outlive this program.
//!
//! In a group of its own, an engine can be ended together with whatever it has started. But Ctrl-C
//! and a closed terminal then pass it by, and some engines never notice the end of their input. So
//! the group has a *guard*: a shell that waits on a pipe from us, and kills the group once that closes.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

const GUARD_SCRIPT: &str = "read -r line; kill -s KILL 0";

/// Dropping it kills every process in it.
#[derive(Debug)]
pub(super) struct ProcessGroup {
    /// The leader. Until it is waited for, no other group can get its number.
    guard: Child,
}

impl ProcessGroup {
    /// A new group, in which the process of `command` will start.
    pub(super) fn for_command(command: &mut Command) -> io::Result<Self> {
        let guard = Command::new("/bin/sh")
            .args(["-c", GUARD_SCRIPT])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| io::Error::other(format!("/bin/sh: {cause}")))?;
        command.process_group(Pid::from_child(&guard).as_raw_nonzero().get());
        Ok(Self { guard })
    }

    pub(super) fn kill(&self) {
        kill_process_group(Pid::from_child(&self.guard), Signal::KILL).ok();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        self.guard.wait().ok();
    }
}
