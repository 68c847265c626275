//! Reviews as text for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use chess_app::progress::plain_text;
use chess_app::progress::report::Section;
use chess_app::review::words as review;
use chess_app::theme::ThemeArguments;
use chess_app::words;
use chess_core::Color;
use chess_study::review::Mark;
use cli_support::text::printable;
use tui_kit::ColorDepth;
use tui_kit::text::{pad, width};

use super::game::ReviewedGame;

const BOLD: Style = Style::new().bold();

pub(super) fn write_game(game: &ReviewedGame, output: &mut impl Write) -> io::Result<()> {
    let tags = &game.tree.tags;
    writeln!(output, "{BOLD}{}{BOLD:#}", printable(&review::title(tags)))?;
    let place = format!("{}, game {}", game.file, game.number);
    let occasion = printable(&words::occasion(tags)).into_owned();
    writeln!(output, "{place}{}{occasion}", if occasion.is_empty() { "" } else { ": " })?;
    if let Some(opening) = game.review.opening() {
        writeln!(output, "{opening}")?;
    }
    if let Some(lapse) = game.lapse_in_words() {
        writeln!(output, "{lapse}.")?;
    }
    writeln!(output)?;
    for error in game.errors() {
        let Some(mark) = error.mark() else { continue };
        let style = style(mark);
        let played = review::marked_move(&error);
        writeln!(output, "{style}{played:<14}{}{style:#}: {}", mark.title(), review::cost(&error))?;
        if let Some(reason) = error.explanation() {
            writeln!(output, "    {reason}")?;
        }
        writeln!(output, "    Better: {}\n", review::better_line(&error))?;
    }
    let names = Color::ALL.map(|side| printable(&words::player(tags, side)).into_owned() + ":");
    let widest = names.iter().map(|name| width(name)).max().unwrap_or(0);
    for (side, name) in Color::ALL.into_iter().zip(&names) {
        let figures = game.review.performance(side).map(|it| review::performance(&it));
        writeln!(output, "{} {}", pad(name, widest), figures.as_deref().unwrap_or("no moves"))?;
    }
    Ok(())
}

pub(super) fn write_totals(sections: &[Section], output: &mut impl Write) -> io::Result<()> {
    let theme = ThemeArguments::default().theme(ColorDepth::None);
    write!(output, "\n{}", plain_text(sections, &theme))
}

fn style(mark: Mark) -> Style {
    match mark {
        Mark::Inaccuracy => Style::new(),
        Mark::Mistake => AnsiColor::Magenta.on_default().bold(),
        Mark::Blunder => AnsiColor::Red.on_default().bold(),
    }
}
