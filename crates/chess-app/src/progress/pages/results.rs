//! Results by colour, level and opening, and the won positions that were not won.

use chess_core::{Color, Score};
use chess_study::statistics::{
    ENOUGH_GAMES, GameOutcome, OpeningTotals, Record, Statistics, Tally, Totals,
};
use cli_support::text::printable;

use super::phrases::{count, figure, percent, score};
use crate::progress::report::{Block, Row, Section, Table};
use crate::words;

const COLUMNS: &[&str] = &["games", "won", "drawn", "lost", "score"];
const OPENING_COLUMNS: &[&str] = &["games", "won", "drawn", "lost", "score", "reviewed", "errors"];

const MOST_OPENINGS: usize = 8;
const MOST_GAMES: usize = 5;

pub(super) fn sections(statistics: &Statistics) -> Vec<Section> {
    let totals = &statistics.totals;
    if totals.results.games() == 0 {
        return Vec::new();
    }
    [by_colour(totals), by_level(totals)].into_iter().chain(won_positions(statistics)).collect()
}

fn by_colour(totals: &Totals) -> Section {
    let sides = Color::ALL.into_iter().zip(totals.sides).filter(|(_, tally)| tally.games() > 0);
    let rows = sides.map(|(side, tally)| row(format!("As {side}"), tally)).collect();
    let mut blocks = vec![Block::Table(Table { columns: COLUMNS, rows, total: None })];
    let [white, black] = totals.sides.map(Tally::score);
    if white.differs_from(black) {
        let better = if white.mean() > black.mean() { Color::White } else { Color::Black };
        blocks.push(Block::Text(format!("You score clearly better as {better}.")));
    }
    Section::new("Results by colour", blocks)
}

fn by_level(totals: &Totals) -> Section {
    let levels = totals.levels.iter();
    let rows: Vec<Row> = levels.map(|(&level, &tally)| row(words::level(level), tally)).collect();
    let block = if rows.is_empty() {
        Block::Note("None of these games was against one of this program's levels.".into())
    } else {
        Block::Table(Table { columns: COLUMNS, rows, total: None })
    };
    Section::new("Against the computer", [block])
}

fn row(label: String, tally: Tally) -> Row {
    let counts = [tally.games(), tally.wins, tally.draws, tally.losses].map(figure);
    let cells = counts.into_iter().chain([score(tally)]).collect();
    Row { label, cells, bar: (tally.games() >= ENOUGH_GAMES).then(|| tally.score().mean()) }
}

fn won_positions(statistics: &Statistics) -> Option<Section> {
    let totals = &statistics.totals;
    if totals.reviewed() == 0 {
        return None;
    }
    let tally = totals.won_positions;
    let mut text = format!(
        "You stood three pawns better, or had a mate, in {} of {}.",
        figure(tally.games()),
        count(totals.reviewed(), "reviewed game")
    );
    if tally.games() > 0 {
        let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(figure);
        text = format!("{text} Of those you won {wins}, drew {draws} and lost {losses}.");
    }
    let mut blocks = vec![Block::Text(text)];
    let latest = statistics.not_won.iter().take(MOST_GAMES);
    let rows: Vec<Row> = latest.filter_map(|record| game_not_won(record)).collect();
    if !rows.is_empty() {
        let columns = &["best lead", "at move", "result"];
        blocks.push(Block::Table(Table { columns, rows, total: None }));
    }
    if statistics.not_won.len() > MOST_GAMES {
        let all = figure(statistics.not_won.len());
        blocks.push(Block::Note(format!("These are the latest {MOST_GAMES} of {all}.")));
    }
    Some(Section::new("Won positions not won", blocks))
}

fn game_not_won(record: &Record) -> Option<Row> {
    let peak = record.play.as_ref()?.peak;
    let lead = match peak.lead {
        Score::Mate(moves) => format!("mate in {moves}"),
        Score::Centipawns(lead) => format!("{:+.1}", f64::from(lead) / 100.0),
    };
    let result = match record.outcome? {
        GameOutcome::Draw => "drawn",
        _ if record.ended_on_time => "lost on time",
        _ => "lost",
    };
    let label = format!("{} against {}", record.date, printable(&record.opponent));
    Some(Row::new(label.trim_start(), [lead, peak.move_number.to_string(), result.to_owned()]))
}

pub(super) fn openings(totals: &Totals) -> Vec<Section> {
    let mut sections: Vec<Section> =
        Color::ALL.into_iter().filter_map(|side| openings_as(side, totals)).collect();
    if let Some(last) = sections.last_mut() {
        let note = "The errors are those made in the opening itself, in the reviewed games.";
        last.blocks.push(Block::Note(note.into()));
    }
    sections
}

fn openings_as(side: Color, totals: &Totals) -> Option<Section> {
    let openings = totals.openings(side);
    if openings.is_empty() {
        return None;
    }
    let all = totals.sides[side.index()];
    let (listed, others) = openings.split_at(openings.len().min(MOST_OPENINGS));
    let mut rows: Vec<Row> = listed.iter().map(|(family, it)| opening_row(family, it)).collect();
    let mut rest = OpeningTotals { results: all, ..OpeningTotals::default() };
    for (_, opening) in listed {
        rest.results = rest.results.without(opening.results);
    }
    for (_, opening) in others {
        rest.reviewed += opening.reviewed;
        rest.cost.errors += opening.cost.errors;
    }
    if rest.results.games() > 0 {
        rows.push(opening_row("All others", &rest));
    }
    let table = Block::Table(Table { columns: OPENING_COLUMNS, rows, total: None });
    let findings = listed.iter().filter_map(|(family, it)| finding(family, it.results, all));
    let heading = format!("Openings as {side}: {}", count(all.games(), "game"));
    Some(Section::new(heading, [table].into_iter().chain(findings)))
}

fn opening_row(label: &str, opening: &OpeningTotals) -> Row {
    let mut cells = row(String::new(), opening.results).cells;
    cells.push(figure(opening.reviewed));
    cells.push(if opening.reviewed == 0 { "-".to_owned() } else { figure(opening.cost.errors) });
    Row::new(label, cells)
}

/// What to say of an opening whose `results` stand out among `all` with the same colour.
fn finding(family: &str, results: Tally, all: Tally) -> Option<Block> {
    let inside = results.score();
    let outside = all.without(results).score();
    let verdict = if inside.mean() > outside.mean() { "better" } else { "worse" };
    inside.differs_from(outside).then(|| {
        Block::Text(format!(
            "You score clearly {verdict} in the {family}: {} against {} in the rest.",
            percent(inside.mean()),
            percent(outside.mean())
        ))
    })
}
