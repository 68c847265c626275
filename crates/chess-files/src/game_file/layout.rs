//! Laying a game's text out as its neighbours in a file are.

use std::collections::HashSet;

use chess_core::pgn::GameText;

/// `new`, with what `old` has besides its game: its `%` lines, its line ends and the blank lines
/// after it.
pub(super) fn in_place_of(old: &GameText, new: &str) -> String {
    // A draft that 0.2.0 wrote lacks the `%` lines of its game.
    let present: HashSet<&str> = new.lines().collect();
    let missing = old.escape_lines().filter(|line| !present.contains(line));
    let lines: Vec<&str> = [new.trim_end_matches('\n')].into_iter().chain(missing).collect();
    let old = old.text();
    let mut text = with_line_ends_of(old, &lines.join("\n"));
    let blanks = trailing_blanks(old);
    if blanks.contains(['\n', '\r']) {
        text.push_str(blanks);
    } else {
        text.push_str(&with_line_ends_of(old, "\n\n"));
    }
    text
}

/// `new`, with the line ends of the game `last`, and led by what it takes to leave a blank line
/// after that.
pub(super) fn after(last: &str, new: &str) -> String {
    let line_ends = trailing_blanks(last).matches('\n').count();
    let gap = "\n".repeat(2_usize.saturating_sub(line_ends));
    with_line_ends_of(last, &(gap + new))
}

fn trailing_blanks(text: &str) -> &str {
    &text[text.trim_end().len()..]
}

fn with_line_ends_of(old: &str, new: &str) -> String {
    match old.find('\r') {
        Some(at) if old[at..].starts_with("\r\n") => new.replace('\n', "\r\n"),
        Some(_) if !old.contains('\n') => new.replace('\n', "\r"),
        _ => new.to_owned(),
    }
}
