//! The statistics for a person to read.

use anstyle::{Ansi256Color, Style};
use chess_app::words::statistics::{BAR_SHADES, bar_symbols, opening_after, rating};
use chess_app::words::{counted, grouped};
use chess_study::explorer::{Statistics, Tally};
use chess_study::openings;
use tui_kit::{Charset, ColorDepth};

use crate::commands::selection::Counts;

const BAR_WIDTH: u16 = 16;

/// A heading, a row for each move, and their total.
pub(super) fn text(
    statistics: &Statistics,
    counts: &Counts,
    charset: Charset,
    depth: ColorDepth,
) -> String {
    let position = statistics.position();
    let total = statistics.total();
    let name = openings::at(position);
    let mut lines = Vec::from_iter(name.map(|opening| opening.to_string()));
    let reached = grouped(total.games);
    let read = counted(counts.read, "game");
    lines.push(format!("{reached} of {read}{}", counts.remarks()));
    let played_on: u64 = statistics.continuations().iter().map(|next| next.tally.games).sum();
    if played_on < total.games {
        lines.push(format!("{} ended here", counted(total.games - played_on, "game")));
    }
    if played_on == 0 {
        return lines.join("\n") + "\n";
    }

    let label = |san: &str| format!("{} {san}", position.move_number());
    let labels = statistics.continuations().iter().map(|next| label(&next.san).len());
    let label_width = labels.max().unwrap_or(0);
    let games_width = reached.len().max("Games".len());
    let row = |label: &str, games: &str, results: &str, rating: &str, opening: &str| {
        let row = format!(
            "{label:label_width$}  {games:>games_width$}  {results}  {rating:>4}  {opening}"
        );
        row.trim_end().to_owned()
    };
    let heading = format!("{:1$} White Draw Black", "", BAR_WIDTH.into());
    lines.extend([String::new(), row("Move", "Games", &heading, "Elo", "Opening")]);
    let mut add = |label: &str, tally: &Tally, opening: &str| {
        let results = results(tally, charset, depth);
        lines.push(row(label, &grouped(tally.games), &results, &rating(tally), opening));
    };
    for next in statistics.continuations() {
        let opening = opening_after(statistics, next).map(|opening| opening.to_string());
        add(&label(&next.san), &next.tally, &opening.unwrap_or_default());
    }
    add("All", total, "");
    lines.join("\n") + "\n"
}

/// The bar, and the same in percent. Where there are greys enough, they hide the bar's characters.
fn results(tally: &Tally, charset: Charset, depth: ColorDepth) -> String {
    let (Some(widths), Some([white, draws, black])) = (tally.shares(BAR_WIDTH), tally.shares(100))
    else {
        return format!("{:1$}", "no result", usize::from(BAR_WIDTH) + " White Draw Black".len());
    };
    let parts = [0, 1, 2].map(|part| {
        let shade = (depth > ColorDepth::Ansi16).then(|| Ansi256Color(BAR_SHADES[part]).into());
        let style = Style::new().fg_color(shade).bg_color(shade);
        format!("{style}{}{style:#}", bar_symbols(charset)[part].repeat(widths[part].into()))
    });
    format!("{} {white:>4}% {draws:>3}% {black:>4}%", parts.concat())
}
