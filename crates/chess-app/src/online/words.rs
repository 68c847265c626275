//! An import in words, the same for the command and on the screen.

use chess_online::import::{ImportError, Status};
use chess_online::{Account, Cause, Error, Skip};
use jiff::Timestamp;

use super::job::Report;
use crate::words::counted;

/// `Odile on lichess: 120 games so far, back to 2026.03.14`.
pub fn progress(account: &Account, status: &Status) -> String {
    if let Some(pause) = status.pause {
        let seconds = counted(pause.as_secs() + 1, "second");
        return format!("{account}: waiting {seconds}, as the site has had too many requests");
    }
    match status.reached.and_then(|time| Timestamp::from_millisecond(time).ok()) {
        Some(time) => {
            let games = counted(status.received as u64, "game");
            format!("{account}: {games} so far, back to {}", time.strftime("%Y.%m.%d"))
        }
        None => format!("{account}: asking for games"),
    }
}

/// `Odile on lichess: imported 12 new games; 1 variant game skipped`. There is nothing to say of an
/// import that failed before any game came.
pub fn tally(report: &Report) -> Option<String> {
    let status = &report.status;
    if report.error.is_some() && status.received == 0 {
        return None;
    }
    let mut parts = vec![format!("imported {}", counted(status.new as u64, "new game"))];
    for (reason, &count) in &status.skipped {
        let count = count as u64;
        parts.push(match reason {
            Skip::Variant => format!("{} skipped", counted(count, "variant game")),
            Skip::Aborted => format!("{} skipped", counted(count, "aborted game")),
            Skip::NoMoves => format!("{} with no moves skipped", counted(count, "game")),
            Skip::Unreadable => format!("{} left out", counted(count, "faulty game")),
        });
    }
    if status.ongoing > 0 {
        parts.push(format!("{} still in play", counted(status.ongoing as u64, "game")));
    }
    Some(format!("{}: {}", report.account, parts.join("; ")))
}

/// Why the import ended early, and what becomes of the rest.
pub fn failure(report: &Report) -> Option<String> {
    let error = report.error.as_ref()?;
    let rest = if report.is_remembered { " The next import fetches what is missing." } else { "" };
    let names_user = matches!(error, ImportError::Site(Error { cause: Cause::UnknownUser(_), .. }));
    let whose = if names_user { String::new() } else { format!("{}: ", report.account.user) };
    Some(format!("{whose}{}.{rest}", error.to_string().trim_end_matches('.')))
}
