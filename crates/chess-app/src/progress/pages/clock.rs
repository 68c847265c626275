//! Errors against the time left, and games lost on time.

use chess_study::statistics::{ClockTotals, ENOUGH_GAMES, TimeLeft, Totals};

use super::phrases::{capitalised, count, figure};
use crate::progress::report::{Block, Row, Section, Table};

pub(super) fn sections(totals: &Totals) -> Vec<Section> {
    let mut sections = Vec::from_iter(errors(totals));
    if totals.lost_on_time > 0 {
        let text = format!(
            "Your time ran out in {} of {}.",
            figure(totals.lost_on_time),
            count(totals.results.losses, "lost game")
        );
        sections.push(Section::new("Lost on time", [Block::Text(text)]));
    }
    sections
}

fn errors(totals: &Totals) -> Option<Section> {
    let is_enough = |band: &ClockTotals| band.games >= ENOUGH_GAMES;
    let rates = totals.clock.into_iter().filter(is_enough).map(ClockTotals::rate);
    let highest = rates.fold(1.0, f64::max);
    let row = |(time_left, band): (TimeLeft, ClockTotals)| {
        let rate = is_enough(&band).then(|| band.rate());
        let written = rate.map_or("-".to_owned(), |rate| format!("{rate:.1}"));
        let cells = [figure(band.games), figure(band.moves), figure(band.errors), written];
        Row {
            bar: rate.map(|it| it / highest),
            ..Row::new(capitalised(&time_left.to_string()), cells)
        }
    };
    let bands = TimeLeft::ALL.into_iter().zip(totals.clock).filter(|(_, band)| band.moves > 0);
    let rows: Vec<Row> = bands.map(row).collect();
    if rows.is_empty() {
        return None;
    }
    let table = Table { columns: &["games", "moves", "errors", "per 100"], rows, total: None };
    let note = "Time left is a share of the starting time. These errors are the mistakes and \
                blunders of the reviewed games that have clock times.";
    let blocks = [Block::Table(table), Block::Text(verdict(totals)), Block::Note(note.into())];
    Some(Section::new("Errors against time left", blocks))
}

fn verdict(totals: &Totals) -> String {
    let Totals { hurried, unhurried, .. } = *totals;
    if hurried.games.min(unhurried.games) < ENOUGH_GAMES {
        return "Too few games ran short of time to tell what that costs.".to_owned();
    }
    let verdict = if !hurried.differs_from(unhurried) {
        "The clock makes no clear difference"
    } else if hurried.rate() > unhurried.rate() {
        "You err more when time is short"
    } else {
        "You err less when time is short"
    };
    format!(
        "{verdict}: {:.1} errors in 100 moves in the last quarter of your time, and {:.1} before it.",
        hurried.rate(),
        unhurried.rate()
    )
}
