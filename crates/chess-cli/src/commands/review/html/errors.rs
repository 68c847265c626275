//! One error of a game: its diagram, and what is said about it.

use chess_app::review::words as review;
use chess_app::words;
use chess_core::tree::{Arrow, Brush};
use chess_core::{Bitboard, Move};
use chess_study::review::{Judgement, Review};
use maud::{Markup, html};

use crate::commands::svg::{self, SvgDiagram};

/// The name of the place where the page's `index`th game explains its move at `ply`.
pub(super) fn anchor(index: usize, ply: usize) -> String {
    format!("game-{index}-ply-{}", ply + 1)
}

/// The position before `error`, with no sign of what came next.
pub(super) fn bare_diagram<'a>(review: &Review, error: &Judgement<'a>) -> SvgDiagram<'a> {
    let last = error.ply.checked_sub(1).map(|ply| review.game().moves()[ply]);
    SvgDiagram {
        position: error.position(),
        bottom: error.mover(),
        tinted: last.into_iter().flat_map(|last| [last.from(), last.landing()]).collect(),
        ringed: Bitboard::EMPTY,
        arrows: Vec::new(),
    }
}

/// The same with an arrow for the move played, and one for the better move.
pub(super) fn diagram(review: &Review, error: &Judgement) -> Markup {
    let mut diagram = bare_diagram(review, error);
    diagram.arrows.push(arrow(Brush::Red, error.played));
    diagram.arrows.extend(error.best().map(|best| arrow(Brush::Green, best)));
    diagram.inline()
}

pub(super) fn arrow(brush: Brush, shown: Move) -> Arrow {
    Arrow { brush, from: shown.from(), to: shown.landing() }
}

/// The reason, the cost and the better line.
pub(super) fn explanation(error: &Judgement, has_diagram: bool) -> Markup {
    let key = |brush| html! { @if has_diagram { span.key style={ "background:" (svg::color(brush)) } {} } };
    let played = [error.played].into_iter().chain(error.refutation().iter().copied());
    html! {
        div {
            @if let Some(mark) = error.mark() {
                h3 class=(mark) { (review::marked_move(error)) " " span.quiet { (mark.title()) } }
            }
            p { (error.explanation().unwrap_or_default()) }
            p.quiet { "Here " (review::cost(error)) "." }
            p { (key(Brush::Green)) b { "Better: " } (unbroken(&review::better_line(error))) }
            @if has_diagram {
                p { (key(Brush::Red)) b { "Played, with best play after: " } (unbroken(&words::line(error.position(), played))) }
            }
        }
    }
}

/// A line of moves in which no move, such as `O-O`, is broken between two rows.
pub(super) fn unbroken(line: &str) -> Markup {
    html! { @for word in line.split(' ') { span.word { (word) } " " } }
}
