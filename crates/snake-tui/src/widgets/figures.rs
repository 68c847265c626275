//! The numbers in the header.

use std::fmt::Display;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use snake_core::{Arcade, Duel, Ending, Game};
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
        let side = |index| (sides.labels[index], rounds_and_apples(game, duel, index, theme));
        return vec![side(0), side(1)];
    }
    if let Some(arcade) = game.arcade() {
        return vec![figure("Score", game.score(), 5), ("Combo", multiplier(arcade, theme))];
    }
    let Some(target) = game.ruleset().target() else {
        return vec![figure("Score", game.score(), 4), figure("Length", snake.length(), 3)];
    };
    let mut figures = vec![
        figure("Apples", format!("{}/{target}", snake.apples()), 5),
        figure("Steps", game.ticks(), 3),
    ];
    figures.extend(stars_in_reach(game, theme).map(|stars| ("", stars)));
    figures
}

/// How the snake with that `index` stands in the match, and in this round.
fn rounds_and_apples(game: &Game, duel: &Duel, index: usize, theme: Theme) -> Line<'static> {
    let marks = theme.charset.pick(["●", "○"], ["#", "."]);
    let rounds = meter(duel.wins()[index] as usize, Duel::ROUNDS_TO_WIN as usize, marks);
    let apples = game.snakes()[index].apples();
    // The apples change on a duel's busiest ticks, and plain text is the shortest to send.
    let apples = Span::raw(format!(" {apples:>2}/{}", Duel::APPLES_TO_WIN));
    Line::from_iter([Span::styled(rounds, theme.snake(index)), apples])
}

/// The multiplier, and the time that is left to raise it.
fn multiplier(arcade: &Arcade, theme: Theme) -> Line<'static> {
    let filled = (arcade.time_left() * TIME_BAR as f64).ceil() as usize;
    let bar = meter(filled, TIME_BAR, theme.charset.pick(["■", "·"], ["=", "."]));
    Span::styled(format!("x{} {bar}", arcade.multiplier()), theme.gold().bold()).into()
}

/// The most stars that can still be had, and up to which step, if the level gives stars.
fn stars_in_reach(game: &Game, theme: Theme) -> Option<Line<'static>> {
    let level = game.ruleset().level()?;
    let limits = level.star_steps()?;
    let has_crashed = matches!(game.ending(), Some(Ending::Crash(_)));
    let stars = theme.stars(if has_crashed { 0 } else { level.stars_for(game.ticks())? });
    let shown = match limits.into_iter().find(|&most| game.ticks() <= most) {
        Some(most) if game.ending().is_none() => format!("{stars} to {most}"),
        _ => stars.to_string(),
    };
    Some(Span::styled(text::pad(&shown, 10), stars.style).into())
}
