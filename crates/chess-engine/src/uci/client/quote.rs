//! Showing an engine's own words.

use chess_core::excerpt;

/// An engine's text, cut short and without control codes, since it ends up on screens and in files.
pub(super) fn quote(text: &str) -> String {
    excerpt(text.as_bytes()).replace(char::is_control, "?")
}
