//! `snake-tui replay`.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use cli_support::text::read_text;
use snake_core::{Replay, ReplayError};
use terminal_session::{Options, Session};

use super::{print, remembered_preferences, tell};
use crate::cli::ReplayArgs;
use crate::ui::{self, Watch};

pub(super) fn run(args: &ReplayArgs) -> Result<ExitCode> {
    let path = args.file.display();
    let replay = match read(&args.file).with_context(|| format!("cannot read {path}"))? {
        Ok(replay) => replay,
        Err(fault) => {
            tell(&format!("{path}: {fault}"));
            return Ok(ExitCode::FAILURE);
        }
    };
    if args.verify {
        let (claim, settings, seed) = (replay.claim(), replay.settings(), replay.seed());
        print(&format!("Verified: {claim}, on {settings} with seed {seed}\n"))?;
    } else {
        let charset = remembered_preferences()?.with(args.looks.choice()).charset;
        let session = Session::start(Options::default())?;
        ui::run(session, Watch::replay(replay, charset, Instant::now()));
    }
    Ok(ExitCode::SUCCESS)
}

/// The outer error is about the file, and the inner one about what it holds.
fn read(path: &Path) -> io::Result<Result<Replay, ReplayError>> {
    let text = if path == Path::new("-") {
        read_text(io::stdin(), Replay::MAX_BYTES)
    } else {
        read_text(File::open(path)?, Replay::MAX_BYTES)
    };
    match text {
        Ok(text) => Ok(Replay::from_text(&text)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(Err(ReplayError::TooLarge)),
        Err(error) if error.kind() == ErrorKind::InvalidData => Ok(Err(ReplayError::NotAReplay)),
        Err(error) => Err(error),
    }
}
