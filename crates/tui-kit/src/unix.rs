//! Signals, hang-ups and job control.

use std::sync::mpsc::Sender;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Signal};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::Event;

/// Starts the threads that report signals and a closed terminal.
///
/// The input thread cannot report either: after a hang-up crossterm's `read` never returns.
pub(crate) fn watch(sender: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let signal_sender = sender.clone();
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in &mut signals {
            let event = match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Resume,
                _ => Event::Terminate,
            };
            signal_sender.send(event).ok();
        }
    })?;

    // SIGHUP goes to the shell, and not every shell passes it on.
    let hang_up_sender = sender.clone();
    thread::Builder::new().name("hang-up".into()).spawn(move || {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().contains(PollFlags::HUP)
        {
            hang_up_sender.send(Event::Terminate).ok();
        }
    })?;
    Ok(())
}

/// Stops the process until it is continued, unless nothing could continue it.
///
/// Like the terminal's own Ctrl-Z, it stops the whole foreground job: the shell would otherwise go
/// on waiting for the script or `make` that started us.
pub(crate) fn stop() -> bool {
    // A shell puts each job in a process group of its own, so the group that leads the session is
    // no job. The kernel would spare it SIGTSTP, but a caught SIGTSTP can only be followed by SIGSTOP.
    let group = process::getpgrp();
    if process::getsid(None) == Ok(group) {
        false
    } else if tcgetpgrp(io::stdout()) == Ok(group) {
        process::kill_current_process_group(Signal::STOP).is_ok()
    } else {
        process::kill_process(process::getpid(), Signal::STOP).is_ok()
    }
}
