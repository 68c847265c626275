//! Changing the name on a score.

use snake_core::{GameEntry, TableId};
use tui_kit::widgets::TextBox;

use crate::session::MAX_NAME_CHARS;
use crate::storage::ScoreChange;

/// A box with the entry's name selected: typing replaces it, and Enter keeps it.
pub(super) fn name_box(entry: &GameEntry) -> TextBox {
    TextBox::new(MAX_NAME_CHARS).suggesting(entry.name())
}

/// The change that gives `entry` the `typed` name, unless that is empty or the same.
pub(super) fn renaming(table: &TableId, entry: &GameEntry, typed: &str) -> Option<ScoreChange> {
    let name = typed.trim();
    if name.is_empty() || name == entry.name() {
        return None;
    }
    Some(ScoreChange::rename(table, entry, name))
}
