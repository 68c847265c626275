//! The columns of a score table, for the screen and for `snake-tui scores`.

use snake_core::{GameEntry, KeptReplay};
use tui_kit::{Charset, text};

/// Lays out rows that line up, whatever characters their names hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Columns {
    name_width: usize,
    charset: Charset,
}

impl Columns {
    pub(crate) fn new(name_width: usize, charset: Charset) -> Self {
        Self { name_width: name_width.max("Name".len()), charset }
    }

    pub(crate) fn heading(self) -> String {
        format!("Rank  {}   Score  Length  Date        Replay", text::pad("Name", self.name_width))
    }

    pub(crate) fn row(self, rank: usize, entry: &GameEntry) -> String {
        let replay = match entry.replay() {
            KeptReplay::Missing => "none",
            KeptReplay::Whole(_) => "yes",
            KeptReplay::Damaged(_) => "damaged",
        };
        let (start, practice) =
            (self.short_row(rank, entry), if entry.is_practice() { "practice" } else { "" });
        let row =
            format!("{start}  {:>6}  {}  {replay:<7} {practice}", entry.length(), entry.date());
        row.trim_end().to_owned()
    }

    /// The rank, name and score alone.
    pub(crate) fn short_row(self, rank: usize, entry: &GameEntry) -> String {
        let name = text::fit(entry.name(), self.name_width, self.charset);
        format!("{rank:>4}  {name}  {:>6}", entry.score())
    }
}
