//! The overview's figures, and its words.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use chess_core::Color;
use chess_files::clock::now;
use chess_files::found::Found;
use chess_files::repertoires::progress::StoredProgress;
use chess_study::repertoire::{Progress, ProgressKey, StageCounts};
use cli_support::text::printable;

use crate::profile::Profile;
use crate::repertoire::openings::{Openings, Part};
use crate::words::{counted, grouped};

/// How far a player has come with their openings.
#[derive(Debug, Default)]
pub struct Overview {
    /// Each colour and then its chapters, under a row for both if there are both.
    pub(super) rows: Vec<Row>,
    /// A sentence for each thing that is wrong with the file of progress.
    pub warnings: Vec<String>,
}

/// The figures of one part. A move that is in several chapters counts in each, but once in all.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) part: Part,
    pub(super) label: String,
    pub(super) counts: StageCounts,
    /// How many of its new moves a drill would bring today.
    new_today: usize,
}

impl Overview {
    /// The figures for `openings`, by the progress in `data_folder`.
    pub fn read(openings: &Openings, data_folder: &Path) -> Self {
        let Found { value: StoredProgress(ref progress), damage } = Found::peek(data_folder);
        let now = now();
        let counts = count_stages(openings, progress, now);
        let row = |part, label: String| {
            let counts = counts.get(&part).copied().unwrap_or_default();
            Row { part, label, counts, new_today: progress.new_today(counts, now) }
        };
        let mut rows = Vec::new();
        if Color::ALL.iter().all(|&side| openings.has_moves(Part::Side(side))) {
            rows.push(row(Part::Everything, "Everything".to_owned()));
        }
        let mut last_side = None;
        for (number, (part, title)) in (1..).zip(openings.chapters()) {
            if let Part::Chapter(side, _) = part
                && last_side.replace(side) != Some(side)
            {
                rows.push(row(Part::Side(side), format!("As {side}")));
            }
            rows.push(row(part, format!("{number:>3}  {title}")));
        }
        Self { rows, warnings: damage }
    }

    /// Whether there is no move to learn.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// How many moves a drill of everything would have today, the new ones included.
    pub(crate) fn moves_today(&self) -> usize {
        self.rows.first().map_or(0, Row::moves_today)
    }

    /// The overview as a table, safe to print. An empty one has not even a heading.
    pub fn lines(&self) -> Vec<String> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![format!("{:>7} {:>7} {:>7}  Chapter", "Learnt", "Due", "New")];
        for Row { label, counts, .. } in &self.rows {
            let [learnt, due, new] =
                [counts.learnt, counts.due, counts.new].map(|it| grouped(it as u64));
            lines.push(format!("{learnt:>7} {due:>7} {new:>7}  {}", printable(label)));
        }
        lines.extend(self.rows.first().map(Row::today));
        lines
    }
}

impl Row {
    pub(super) fn moves_today(&self) -> usize {
        self.counts.due + self.new_today
    }

    /// `Today: 2 due moves and 10 new moves.`
    pub(super) fn today(&self) -> String {
        let count = |count: usize, noun| (count > 0).then(|| counted(count as u64, noun));
        let work = [count(self.counts.due, "due move"), count(self.new_today, "new move")];
        let work: Vec<String> = work.into_iter().flatten().collect();
        if !work.is_empty() {
            format!("Today: {}.", work.join(" and "))
        } else if self.counts.new > 0 {
            "Nothing is due. Tomorrow brings more new moves.".to_owned()
        } else {
            "Nothing is due.".to_owned()
        }
    }
}

fn count_stages(openings: &Openings, progress: &Progress, now: i64) -> HashMap<Part, StageCounts> {
    let mut counts: HashMap<Part, StageCounts> = HashMap::new();
    for side in Color::ALL {
        for entry in openings.books.of(side).questions() {
            let stage = progress.stage(ProgressKey::of(&entry.position), now);
            let chapters: BTreeSet<&usize> =
                entry.moves.iter().flat_map(|it| &it.chapters).collect();
            let chapters = chapters.into_iter().map(|&index| Part::Chapter(side, index));
            for part in chapters.chain([Part::Side(side), Part::Everything]) {
                counts.entry(part).or_default().count(stage);
            }
        }
    }
    counts
}

/// The lines that tell someone with no repertoire, or none for one `side`, how to get one.
pub fn how_to_start(side: Option<Color>, profile: &Profile) -> Vec<String> {
    let missing = side.map_or("repertoire".to_owned(), |side| format!("repertoire as {side}"));
    let colour = side.unwrap_or(Color::White).adjective();
    let command = |verb| profile.command(&format!("repertoire {verb} FILE --as {colour}"));
    vec![
        format!("You have no {missing} yet."),
        format!("Add a PGN file or a lichess study:  {}", command("add")),
        format!("Or make one from your own games:    {}", command("build")),
    ]
}
