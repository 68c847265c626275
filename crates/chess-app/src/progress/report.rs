//! What a report says, with nothing of how it looks. All its text is safe to print.

use chess_study::statistics::{Point, Topic};

/// A whole report.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Whose it is, and of which games.
    pub title: String,
    /// At least one.
    pub pages: Vec<Page>,
}

/// Sections that the screen shows together.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// One word.
    pub name: &'static str,
    /// At least one.
    pub sections: Vec<Section>,
}

/// What is said under one heading.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// The heading.
    pub heading: String,
    /// What follows it.
    pub blocks: Vec<Block>,
}

/// One part of a section.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A finding.
    Text(String),
    /// What a figure means, or rests on.
    Note(String),
    /// A command line, to be copied whole.
    Command(String),
    /// Figures in columns.
    Table(Table),
    /// A figure over time.
    Chart(Chart),
    /// Something to do.
    Step(Step),
}

/// Figures in columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The title of each column of cells. The labels have none.
    pub columns: &'static [&'static str],
    /// The rows.
    pub rows: Vec<Row>,
    /// What they add up to, if they do.
    pub total: Option<Row>,
}

/// A row of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What it is of.
    pub label: String,
    /// One for each column.
    pub cells: Vec<String>,
    /// The length of a bar for its last figure, from 0 to 1.
    pub bar: Option<f64>,
}

/// A line through two or more evenly spaced points.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// The oldest first.
    pub points: Vec<Point>,
    /// How its values are written.
    pub unit: Unit,
}

/// What kind of figure a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// `81%`.
    Percent,
    /// `1.4`.
    PerGame,
    /// `1250`.
    Rating,
}

/// Something that the player can do next.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The key that does it on the screen. A digit is also its rank.
    pub key: char,
    /// What it is about.
    pub title: String,
    /// What more there is to say; it may be empty.
    pub detail: String,
    /// What it does, and the command line that does the same; `None` if it cannot be done yet.
    pub action: Option<(Action, String)>,
}

/// What a [`Step`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Sets the player's own mistakes as puzzles: those of a topic, or all.
    Practise(Option<Topic>),
    /// Reviews the games that have no review.
    Review,
    /// Fetches games from a site.
    Import,
    /// Starts a game against the computer.
    Play,
}

impl Report {
    /// Every section, in order.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        self.pages.iter().flat_map(|page| &page.sections)
    }

    /// Every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let blocks = self.sections().flat_map(|section| &section.blocks);
        blocks.filter_map(|block| if let Block::Step(step) = block { Some(step) } else { None })
    }
}

impl Section {
    pub(super) fn new(heading: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading: heading.into(), blocks: blocks.into_iter().collect() }
    }
}

impl Row {
    pub(super) fn new(label: impl Into<String>, cells: impl Into<Vec<String>>) -> Self {
        Self { label: label.into(), cells: cells.into(), bar: None }
    }
}

impl Chart {
    /// The values at the bottom and the top of a scale that has this many equal `steps`. Each step
    /// is round, and none is so small that noise would fill the chart.
    pub fn scale(&self, steps: usize) -> (f64, f64) {
        let values = || self.points.iter().map(|point| point.value);
        let lowest = values().fold(f64::INFINITY, f64::min);
        let highest = values().fold(lowest, f64::max);
        let (grain, least_span, ceiling) = match self.unit {
            Unit::Percent => (1.0, 15.0, 100.0),
            Unit::PerGame => (0.1, 1.0, f64::INFINITY),
            Unit::Rating => (10.0, 100.0, f64::INFINITY),
        };
        let bottom = (lowest / grain).floor() * grain;
        let needed = f64::max(highest - bottom, least_span);
        let span = (needed / steps as f64 / grain).ceil() * grain * steps as f64;
        let spare = ((bottom + span - highest) / 2.0 / grain).floor() * grain;
        let bottom = (bottom - spare).min(ceiling - span).max(0.0);
        (bottom, bottom + span)
    }
}

impl Unit {
    /// `value` as it is written.
    pub fn write(self, value: f64) -> String {
        match self {
            Self::Percent => format!("{value:.0}%"),
            Self::PerGame => format!("{value:.1}"),
            Self::Rating => format!("{value:.0}"),
        }
    }
}
