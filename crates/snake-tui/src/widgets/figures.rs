//! The numbers in the header.

use std::fmt::Display;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use snake_core::{Duel, Ending, Game, Level};
use tui_kit::text;

use super::theme::{Theme, meter};
use crate::narration::Sides;

/// The length of the bar that shows how long an apple still counts as quick.
const TIME_BAR: usize = 6;

/// A label and its value, for the header.
pub(crate) type Figure = (&'static str, Line<'static>);

/// A figure whose value is padded to `width`, so that the header holds still as it grows.
pub(crate) fn figure(label: &'static str, value: impl Display, width: usize) -> Figure {
    (label, format!("{value:<width$}").bold().into())
}

/// How `game` stands, most telling first.
pub(crate) fn of_game(game: &Game, sides: Sides, theme: Theme) -> Vec<Figure> {
    let snake = game.snake();
    if let Some(duel) = game.duel() {
        let side = |index: usize| {
            let marks = theme.charset.pick(["●", "○"], ["#", "."]);
            let rounds = meter(duel.wins()[index] as usize, Duel::ROUNDS_TO_WIN as usize, marks);
            let apples = game.snakes()[index].apples();
            // The apples change on a duel's busiest ticks, and plain text is the shortest to send.
            let apples = Span::raw(format!(" {apples:>2}/{}", Duel::APPLES_TO_WIN));
            let rounds = Span::styled(rounds, theme.snake(index));
            (sides.labels[index], Line::from_iter([rounds, apples]))
        };
        return vec![side(0), side(1)];
    }
    if let Some(arcade) = game.arcade() {
        let filled = (arcade.time_left() * TIME_BAR as f64).ceil() as usize;
        let bar = meter(filled, TIME_BAR, theme.charset.pick(["■", "·"], ["=", "."]));
        let multiplier =
            Span::styled(format!("x{} {bar}", arcade.multiplier()), theme.gold().bold());
        return vec![figure("Score", game.score(), 5), ("Combo", multiplier.into())];
    }
    let level = game.ruleset().level();
    let Some(target) = level.and_then(Level::target) else {
        return vec![figure("Score", game.score(), 4), figure("Length", snake.length(), 3)];
    };
    let mut figures = vec![
        figure("Apples", format!("{}/{target}", snake.apples()), 5),
        figure("Steps", game.ticks(), 3),
    ];
    if let Some((level, limits)) = level.zip(level.and_then(Level::star_steps)) {
        // The most stars that can still be had, and up to which step.
        let has_crashed = matches!(game.ending(), Some(Ending::Crash(_)));
        let stars = if has_crashed { 0 } else { level.stars_for(game.ticks()).unwrap_or(0) };
        let stars = theme.stars(stars);
        let limit = limits.into_iter().find(|&most| game.ticks() <= most);
        let limit = limit.filter(|_| game.ending().is_none());
        let limit = limit.map_or(String::new(), |most| format!(" to {most}"));
        figures.push((
            "",
            Span::styled(text::pad(&format!("{stars}{limit}"), 10), stars.style).into(),
        ));
    }
    figures
}
