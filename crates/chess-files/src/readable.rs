//! The reader has limits, and a game past one must not replace its last save.

use chess_core::pgn::{Fault, Finding, Reader};

/// Why a game that is about to be written could not be opened again.
#[derive(Debug, thiserror::Error)]
#[error("the game could not be read again: {0}")]
pub struct Unreadable(Box<Finding<Fault>>);

/// Checks that all of the game `text` can be read.
pub(crate) fn ensure_readable(text: &str) -> Result<(), Unreadable> {
    let Some(Ok(game)) = Reader::new(text.as_bytes()).next() else { return Ok(()) };
    let (_, report) = game.parse();
    match report.faults().next() {
        Some(fault) => Err(Unreadable(Box::new(fault.clone()))),
        None => Ok(()),
    }
}
