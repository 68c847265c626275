//! A player's figures as one JSON object.

use chess_app::progress::Figures;
use chess_core::Color;
use chess_study::filter::Speed;
use chess_study::review::Mark;
use chess_study::statistics::{Cost, Point, Sample, Statistics, Tally, TimeLeft, Topic, Totals};
use cli_support::json;
use serde::Serialize;

#[derive(Serialize)]
struct JsonStatistics<'a> {
    #[serde(flatten)]
    results: JsonTally,
    reviewed: usize,
    unfinished: usize,
    unclaimed: usize,
    accuracy: Option<f64>,
    acpl: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    lost_on_time: usize,
    weaknesses: Vec<JsonCost>,
    causes: Vec<JsonCost>,
    phases: Vec<JsonCost>,
    white: JsonSide,
    black: JsonSide,
    levels: Vec<JsonLevel>,
    won_positions: JsonTally,
    time_left: Vec<JsonTimeLeft>,
    accuracy_trend: Vec<JsonPoint>,
    blunder_trend: Vec<JsonPoint>,
    ratings: Vec<JsonRating<'a>>,
    puzzle_rating: Option<u16>,
    puzzle_ratings: Vec<JsonPoint>,
}

#[derive(Serialize)]
struct JsonTally {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
}

#[derive(Serialize)]
struct JsonCost {
    name: String,
    errors: usize,
    games: usize,
    lost_games: usize,
    share: f64,
}

#[derive(Serialize)]
struct JsonSide {
    #[serde(flatten)]
    results: JsonTally,
    openings: Vec<JsonOpening>,
}

#[derive(Serialize)]
struct JsonOpening {
    name: String,
    #[serde(flatten)]
    results: JsonTally,
    reviewed: usize,
    errors: usize,
}

#[derive(Serialize)]
struct JsonLevel {
    level: Option<u8>,
    rating: Option<u16>,
    #[serde(flatten)]
    results: JsonTally,
}

#[derive(Serialize)]
struct JsonTimeLeft {
    name: String,
    games: usize,
    moves: usize,
    errors: usize,
}

#[derive(Serialize)]
struct JsonRating<'a> {
    site: &'a str,
    speed: Option<&'static str>,
    points: Vec<JsonPoint>,
}

#[derive(Serialize)]
struct JsonPoint {
    date: String,
    value: f64,
}

pub(super) fn text(statistics: &Statistics, figures: &Figures) -> String {
    let totals = &statistics.totals;
    let cost = |name: String, cost: Cost| JsonCost {
        name,
        errors: cost.errors,
        games: cost.games,
        lost_games: cost.lost_games,
        share: rounded(100.0 * cost.points / totals.cost.points.max(1.0)),
    };
    let ratings = statistics.ratings.iter().map(|history| JsonRating {
        site: &history.site,
        speed: history.speed.map(Speed::name),
        points: points(&history.points),
    });
    let object = JsonStatistics {
        results: totals.results.into(),
        reviewed: totals.reviewed(),
        unfinished: statistics.unfinished,
        unclaimed: figures.unclaimed,
        accuracy: mean(totals.accuracy),
        acpl: mean(totals.acpl),
        inaccuracies: totals.count(Mark::Inaccuracy),
        mistakes: totals.count(Mark::Mistake),
        blunders: totals.count(Mark::Blunder),
        lost_on_time: totals.lost_on_time,
        weaknesses: totals.weaknesses().into_iter().map(|(it, sum)| cost(name(it), sum)).collect(),
        causes: totals.kinds().into_iter().map(|(it, sum)| cost(it.name(), sum)).collect(),
        phases: totals.phases().into_iter().map(|(it, sum)| cost(it.to_string(), sum)).collect(),
        white: side(totals, Color::White),
        black: side(totals, Color::Black),
        levels: levels(totals),
        won_positions: totals.won_positions.into(),
        time_left: time_left(totals),
        accuracy_trend: points(&statistics.accuracy.points),
        blunder_trend: points(&statistics.blunders.points),
        ratings: ratings.collect(),
        puzzle_rating: (figures.puzzles.rated > 0).then_some(figures.puzzles.rating),
        puzzle_ratings: points(&figures.puzzle_ratings(statistics.scope)),
    };
    json::line(&object)
}

impl From<Tally> for JsonTally {
    fn from(tally: Tally) -> Self {
        Self { games: tally.games(), wins: tally.wins, draws: tally.draws, losses: tally.losses }
    }
}

fn name(topic: Topic) -> String {
    match topic {
        Topic::Kind(kind) => kind.name(),
        Topic::Opening(family) => family,
    }
}

fn side(totals: &Totals, side: Color) -> JsonSide {
    let openings = totals.openings(side).into_iter().map(|(name, opening)| JsonOpening {
        name: name.to_owned(),
        results: opening.results.into(),
        reviewed: opening.reviewed,
        errors: opening.cost.errors,
    });
    JsonSide { results: totals.sides[side.index()].into(), openings: openings.collect() }
}

fn levels(totals: &Totals) -> Vec<JsonLevel> {
    let levels = totals.levels.iter().map(|(level, &tally)| JsonLevel {
        level: level.number(),
        rating: level.rating(),
        results: tally.into(),
    });
    levels.collect()
}

fn time_left(totals: &Totals) -> Vec<JsonTimeLeft> {
    let bands = TimeLeft::ALL.into_iter().zip(totals.clock).map(|(name, band)| JsonTimeLeft {
        name: name.to_string(),
        games: band.games,
        moves: band.moves,
        errors: band.errors,
    });
    bands.collect()
}

fn points(points: &[Point]) -> Vec<JsonPoint> {
    let point = |point: &Point| JsonPoint {
        date: point.date.to_string().replace('.', "-"),
        value: rounded(point.value),
    };
    points.iter().map(point).collect()
}

fn mean(sample: Sample) -> Option<f64> {
    (sample.count() > 0).then(|| rounded(sample.mean()))
}

fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
