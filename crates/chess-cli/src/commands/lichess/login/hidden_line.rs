//! Reading a secret from the terminal, without showing it.

use std::io::{self, Read, Write};

use anyhow::{Result, bail};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7f;
const MAX_BYTES: u64 = 4096;

/// The line that the user types or pastes after `prompt`.
pub(super) fn ask(prompt: &str) -> Result<String> {
    #[cfg(unix)]
    restore_on_termination()?;
    // The echo is off before the prompt shows, so that no paste is too early.
    enable_raw_mode()?;
    write!(io::stderr(), "{prompt}").ok();
    let line = read_line(io::stdin().lock());
    disable_raw_mode()?;
    writeln!(io::stderr()).ok();
    line
}

fn read_line(keys: impl io::BufRead) -> Result<String> {
    let mut line = Vec::new();
    for key in keys.take(MAX_BYTES).bytes() {
        match key? {
            b'\r' | b'\n' | CTRL_D => break,
            CTRL_C => bail!("the login was cancelled"),
            BACKSPACE | DELETE => drop(line.pop()),
            CTRL_U => line.clear(),
            byte => line.push(byte),
        }
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}

#[cfg(unix)]
fn restore_on_termination() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        disable_raw_mode().ok();
        signal_hook::low_level::emulate_default_handler(signal).ok();
    });
    Ok(())
}
