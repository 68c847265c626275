//! Reviews as one page that needs no network and runs no script.

use chess_core::tree::{Arrow, Brush, NodeId};
use chess_core::{Bitboard, Color, Move};
use chess_study::review::{Judgement, Mark, Review, Totals};
use cli_support::text::printable;
use maud::{Markup, PreEscaped, html};

use super::game::ReviewedGame;
use super::totals;
use crate::commands::svg::{self, SvgDiagram};
use chess_app::review::words as review;
use chess_app::words;

const START: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n\
    <meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"chess-cli review\">\n";
pub(super) const END: &str = "</body>\n</html>\n";

const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 160.0;

/// All that comes before the first game, whose `title` the page takes.
pub(super) fn opening(title: &str) -> String {
    let head = html! {
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { "Review: " (printable(title)) }
        style { (PreEscaped(include_str!("page.css"))) }
    };
    let pieces = html! { svg.definitions aria-hidden="true" { (svg::definitions()) } };
    format!("{START}{}\n<body>\n{}\n", head.0, pieces.0)
}

/// One game, which is the page's `index`th.
pub(super) fn article(game: &ReviewedGame, index: usize) -> String {
    let tags = &game.tree.tags;
    let review = &game.review;
    let opening = review.opening().map(|opening| opening.to_string()).unwrap_or_default();
    // In a game with no worse error, the inaccuracies are the turning points.
    let least_drawn = game.errors().filter_map(|error| error.mark()).max().min(Some(Mark::Mistake));
    let article = html! {
        article {
            h1 { (printable(&review::title(tags))) }
            p.quiet { (printable(&words::occasion(tags))) }
            p { (opening) }
            (figures(game))
            (graph(game, index))
            h2 { "Moves" }
            (moves(game, index))
            @if least_drawn.is_some() { h2 { "Turning points" } }
            @for error in game.errors() {
                section.error id=(anchor(index, error.ply)) {
                    @if error.mark() >= least_drawn { (diagram(review, &error)) }
                    (explanation(&error, error.mark() >= least_drawn))
                }
            }
        }
    };
    article.0 + "\n"
}

/// A player's totals.
pub(super) fn totals(name: &str, totals: &Totals) -> String {
    let article = html! {
        article {
            h1 { (printable(&totals::title(name, totals))) }
            p { (totals::summary(totals)) }
            @for (heading, rows) in totals::tables(totals) {
                table {
                    thead { tr { th { (heading) } @for column in totals::COLUMNS { th { (column) } } } }
                    @for (label, figures) in rows {
                        tr { th { (label) } @for figure in figures { td { (figure) } } }
                    }
                }
            }
        }
    };
    article.0 + "\n"
}

fn anchor(index: usize, ply: usize) -> String {
    format!("game-{index}-ply-{}", ply + 1)
}

fn figures(game: &ReviewedGame) -> Markup {
    html! {
        table {
            thead { tr {
                th { "Player" } th { "Accuracy" }
                @for mark in Mark::ALL { th { (mark.noun(2)) " " b class=(mark) { (mark.nag()) } } }
            } }
            @for side in Color::ALL {
                @if let Some(performance) = game.review.performance(side) {
                    tr {
                        th { (printable(&words::player(&game.tree.tags, side))) " " span.quiet { (side) } }
                        td { b { (format!("{:.0}%", performance.accuracy)) } }
                        @for mark in Mark::ALL { td { (performance.count(mark)) } }
                    }
                }
            }
        }
    }
}

fn graph(game: &ReviewedGame, index: usize) -> Markup {
    let review = &game.review;
    let x = |ply: usize| (GRAPH_WIDTH * ply as f64 / review.plies().max(1) as f64).round();
    let y =
        |ply| (GRAPH_HEIGHT * (1.0 - review.white_chances(ply).unwrap_or(50.0) / 100.0)).round();
    let points: Vec<String> =
        (0..=review.plies()).map(|ply| format!("L{} {}", x(ply), y(ply))).collect();
    let label_every = 10 * (1 + review.plies() / 200);
    html! {
        svg.graph viewBox={ "-10 -10 " (GRAPH_WIDTH + 20.0) " " (GRAPH_HEIGHT + 34.0) } role="img" {
            title { "White's winning chances, move by move" }
            rect width=(GRAPH_WIDTH) height=(GRAPH_HEIGHT) fill="#45423d" {}
            path d={ "M0 " (GRAPH_HEIGHT) (points.concat()) "V" (GRAPH_HEIGHT) "z" } fill="#e9e5dd" {}
            path d={ "M0 " (GRAPH_HEIGHT / 2.0) "H" (GRAPH_WIDTH) } stroke="#918b80" stroke-dasharray="4" {}
            @for ply in (label_every - 1..review.plies()).step_by(label_every) {
                text x=(x(ply)) y=(GRAPH_HEIGHT + 20.0) { (review.position(ply - 1).move_number().number) }
            }
            @for error in game.errors() {
                @if let Some(mark) = error.mark() {
                    a href={ "#" (anchor(index, error.ply)) } {
                        circle class=(mark) cx=(x(error.ply + 1)) cy=(y(error.ply + 1)) r=(4 + 2 * mark as u8) {
                            title { (review::marked_move(&error)) }
                        }
                    }
                }
            }
        }
    }
}

/// The main line with its own comments, and each error as a link.
fn moves(game: &ReviewedGame, index: usize) -> Markup {
    let tree = &game.tree;
    let review = &game.review;
    let comment = |node| {
        let prose = words::annotation::prose(tree.notes(node));
        html! { @if !prose.is_empty() { span.quiet { (printable(&prose)) } " " } }
    };
    html! {
        p.moves {
            (comment(NodeId::ROOT))
            @for (judgement, node) in review.judgements().zip(tree.line_after(NodeId::ROOT)) {
                @let is_numbered = judgement.ply == 0 || judgement.mover() == Color::White;
                @let number = is_numbered.then(|| format!("{} ", judgement.position().move_number()));
                @let text = number.unwrap_or_default() + &judgement.san();
                @match judgement.mark().filter(|_| game.sides.contains(&judgement.mover())) {
                    Some(mark) => a class=(mark) href={ "#" (anchor(index, judgement.ply)) } { (text) (mark.nag()) },
                    None => span { (text) },
                }
                " " (comment(node))
            }
            b { (tree.tags.result()) }
        }
    }
}

fn diagram(review: &Review, error: &Judgement) -> Markup {
    let arrow = |(brush, it): (Brush, Move)| Arrow { brush, from: it.from(), to: it.landing() };
    let arrows = [(Brush::Red, Some(error.played)), (Brush::Green, error.best())];
    let last = error.ply.checked_sub(1).map(|ply| review.game().moves()[ply]);
    let diagram = SvgDiagram {
        position: error.position(),
        bottom: error.mover(),
        tinted: last.into_iter().flat_map(|last| [last.from(), last.landing()]).collect(),
        ringed: Bitboard::EMPTY,
        arrows: arrows.into_iter().filter_map(|(brush, it)| Some(arrow((brush, it?)))).collect(),
    };
    diagram.inline()
}

fn explanation(error: &Judgement, has_diagram: bool) -> Markup {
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
fn unbroken(line: &str) -> Markup {
    html! { @for word in line.split(' ') { span.word { (word) } " " } }
}
