//! The mistakes and blunders as numbered exercises, with the answers on pages of their own.

use chess_app::review::words as review;
use chess_app::words;
use chess_core::Color;
use chess_core::tree::Brush;
use chess_study::review::{Judgement, Mark};
use cli_support::text::printable;
use maud::{Markup, html};

use super::errors::{arrow, bare_diagram, unbroken};
use crate::commands::review::game::ReviewedGame;

/// The exercises so far, and the answer to each.
#[derive(Default)]
pub(super) struct Worksheet {
    exercises: Vec<Markup>,
    answers: Vec<Markup>,
}

impl Worksheet {
    pub(super) fn add_game(&mut self, game: &ReviewedGame) {
        for error in game.errors().filter(|error| error.mark() >= Some(Mark::Mistake)) {
            let number = self.exercises.len() + 1;
            self.exercises.push(exercise(game, &error, number));
            self.answers.push(answer(game, &error, number));
        }
    }

    pub(super) fn render(&self) -> Markup {
        html! {
            header.sheet { h1 { "Find a better move" } span.blank { "Name" } }
            @if self.exercises.is_empty() {
                p { "There is no mistake or blunder to set as an exercise." }
            } @else {
                div.exercises { @for exercise in &self.exercises { "\n" (exercise) } }
                article.answers {
                    h1 { "Answers" }
                    p.quiet { "Each is the engine's choice. Another move may be as good." }
                    @for answer in &self.answers { "\n" (answer) }
                }
            }
        }
    }
}

fn exercise(game: &ReviewedGame, error: &Judgement, number: usize) -> Markup {
    html! {
        section.exercise id={ "exercise-" (number) } {
            h3 { (number) ". " (error.mover()) " to move" }
            (bare_diagram(&game.review, error).inline())
            p { "The game went " span.word { (review::marked_move(error)) } }
            p.blank { "Better" a.back href={ "#answer-" (number) } { "Answer" } }
        }
    }
}

fn answer(game: &ReviewedGame, error: &Judgement, number: usize) -> Markup {
    let tags = &game.tree.tags;
    let players = Color::ALL.map(|side| words::player(tags, side)).join(" - ");
    let source: Vec<&str> = [players.as_str()].into_iter().chain(words::date(tags)).collect();
    // On paper, a second arrow might differ from it in nothing.
    let mut diagram = bare_diagram(&game.review, error);
    diagram.arrows.extend(error.best().map(|best| arrow(Brush::Green, best)));
    html! {
        section.error id={ "answer-" (number) } {
            (diagram.inline())
            div {
                h3 { a href={ "#exercise-" (number) } { "Exercise " (number) } ": " (error.best_san().unwrap_or_default()) }
                p { (unbroken(&review::better_line(error))) }
                p { (error.explanation().unwrap_or_default()) }
                p.quiet { (printable(&source.join(", "))) }
            }
        }
    }
}
