//! The charts over time.

use chess_study::statistics::{Comparison, ENOUGH_GAMES, Point, RatingHistory, Statistics, Trend};
use cli_support::text::printable;

use super::phrases::{count, figure};
use crate::progress::figures::Figures;
use crate::progress::report::{Block, Chart, Row, Section, Table, Unit};

/// How many ratings are charted, and how many more are listed.
const MOST_CHARTS: usize = 4;
const MOST_ROWS: usize = 8;
/// No chart shows more points than this.
const MOST_POINTS: usize = 300;

pub(super) fn play(statistics: &Statistics) -> Vec<Section> {
    if statistics.accuracy.all.count() == 0 {
        return Vec::new();
    }
    vec![
        trend("Accuracy", &statistics.accuracy, Unit::Percent),
        trend("Blunders a game", &statistics.blunders, Unit::PerGame),
    ]
}

fn trend(name: &str, trend: &Trend, unit: Unit) -> Section {
    let games = trend.all.count();
    let mean = unit.write(trend.all.mean());
    let heading = format!("{name}: {mean} in {}", count(games, "reviewed game"));
    if trend.points.is_empty() {
        let note = format!("A chart takes {ENOUGH_GAMES} reviewed games.");
        return Section::new(heading, [Block::Note(note)]);
    }
    let heading = format!("{heading}, averaged {} at a time", figure(games / trend.points.len()));
    let verdict = match trend.comparison {
        Some(comparison) => Block::Text(change(comparison, unit)),
        None => Block::Note(format!("It takes {} games to tell a change.", 2 * ENOUGH_GAMES)),
    };
    Section::new(heading, [verdict, Block::Chart(Chart { points: trend.points.clone(), unit })])
}

fn change(Comparison { earlier, latest }: Comparison, unit: Unit) -> String {
    let verdict = if !latest.differs_from(earlier) {
        "No clear change"
    } else if latest.mean() > earlier.mean() {
        "Rising"
    } else {
        "Falling"
    };
    format!(
        "{verdict}: {} in your latest {games} games, and {} in the {games} before.",
        unit.write(latest.mean()),
        unit.write(earlier.mean()),
        games = latest.count()
    )
}

pub(super) fn ratings(statistics: &Statistics, figures: &Figures) -> Vec<Section> {
    let mut charted = Vec::new();
    let mut listed = Vec::new();
    for history in &statistics.ratings {
        if history.settled().len() >= ENOUGH_GAMES && charted.len() < MOST_CHARTS {
            charted.push(history);
        } else {
            listed.push(history);
        }
    }
    let mut sections: Vec<Section> = charted.iter().copied().map(rating).collect();
    if !listed.is_empty() {
        let rows = listed.into_iter().take(MOST_ROWS).map(rating_row).collect();
        let table = Table { columns: &["games", "latest"], rows, total: None };
        let heading = if charted.is_empty() { "Ratings" } else { "Other ratings" };
        sections.push(Section::new(heading, [Block::Table(table)]));
    }
    if !sections.is_empty() || figures.puzzles.rated > 0 {
        sections.push(puzzle_rating(&figures.puzzle_ratings(statistics.scope), figures));
    }
    sections
}

fn rating(history: &RatingHistory) -> Section {
    let settled = history.settled();
    let games = count(settled.len(), "game");
    let heading = match history.points.len() - settled.len() {
        0 => format!("Rating, {}: {games}", pool(history)),
        early => format!("Rating, {}: {games}, without the first {early}", pool(history)),
    };
    Section::new(heading, rating_chart(settled))
}

fn rating_row(history: &RatingHistory) -> Row {
    let latest = history.points[history.points.len() - 1].value;
    Row::new(pool(history), [figure(history.points.len()), Unit::Rating.write(latest)])
}

fn puzzle_rating(points: &[Point], figures: &Figures) -> Section {
    let puzzles = &figures.puzzles;
    if puzzles.rated == 0 {
        return Section::new(
            "Puzzle rating",
            [Block::Note("You have tried no rated puzzle yet.".into())],
        );
    }
    let tried = count(puzzles.rated as usize, "puzzle");
    let heading = format!("Puzzle rating: {} after {tried}", puzzles.rating);
    if points.len() < 2 {
        return Section::new(heading, [Block::Note("A chart takes two days of puzzles.".into())]);
    }
    Section::new(heading, rating_chart(points))
}

fn rating_chart(points: &[Point]) -> [Block; 2] {
    let highest = points.iter().map(|point| point.value).fold(0.0, f64::max);
    let [first, highest, latest] =
        [points[0].value, highest, points[points.len() - 1].value].map(|it| Unit::Rating.write(it));
    let shown = points.len().min(MOST_POINTS);
    let point = |index: usize| points[index * (points.len() - 1) / (shown - 1)];
    [
        Block::Text(format!("From {first} to {latest}, and {highest} at its highest.")),
        Block::Chart(Chart { points: (0..shown).map(point).collect(), unit: Unit::Rating }),
    ]
}

/// `lichess.org blitz`.
fn pool(history: &RatingHistory) -> String {
    let site = if history.site.is_empty() { "unknown site" } else { &history.site };
    match history.speed {
        Some(speed) => format!("{} {speed}", printable(site)),
        None => printable(site).into_owned(),
    }
}
