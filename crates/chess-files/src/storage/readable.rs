//! The reader has limits, and a game past one must not replace its last save.

use chess_core::pgn::{Fault, Finding, Reader};

/// Why a game that is about to be written could not be opened again.
#[derive(Debug, thiserror::Error)]
#[error("the game could not be read again: {0}")]
pub struct Unreadable(Box<Finding<Fault>>);

/// Checks that all of the game `text` can be read.
pub(super) fn ensure_readable(text: &str) -> Result<(), Unreadable> {
    let report = Reader::new(text.as_bytes()).flatten().next().map(|game| game.parse().1);
    let fault = report.and_then(|report| report.faults().next().cloned());
    fault.map_or(Ok(()), |fault| Err(Unreadable(Box::new(fault))))
}
