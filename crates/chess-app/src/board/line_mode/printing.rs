//! Replies as plain text.

use std::io::{self, Write};

use cli_support::text::printable;
use tui_kit::text::{pad, width};

use crate::board::reply::Reply;
use crate::exit::warn;

/// Prints `replies`, one a line. Notices go to standard error.
///
/// # Errors
///
/// If `output` cannot be written.
pub fn print_replies(
    replies: impl IntoIterator<Item = Reply>,
    output: &mut impl Write,
) -> io::Result<()> {
    for reply in replies {
        let lines = match reply {
            Reply::Narration(text) | Reply::Answer(text) | Reply::Warning(text) => vec![text],
            Reply::Refusal(reason) => vec![format!("Refused: {reason}")],
            Reply::Listing(_, entries) => {
                entries.iter().map(|(label, text)| format!("{label}: {text}")).collect()
            }
            Reply::Help(rows) => in_columns(&rows),
            Reply::Notice(text) => {
                warn(&[text]);
                continue;
            }
        };
        for line in lines {
            writeln!(output, "{}", printable(&line))?;
        }
    }
    Ok(())
}

fn in_columns(rows: &[(String, String)]) -> Vec<String> {
    let widest = rows.iter().map(|(label, _)| width(label)).max().unwrap_or_default();
    rows.iter().map(|(label, text)| format!("{}  {text}", pad(label, widest))).collect()
}
