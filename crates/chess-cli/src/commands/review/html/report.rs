//! Every game in full, under an index if there are several.

use chess_app::progress::report::Section;
use chess_app::review::words as review;
use chess_app::words;
use chess_core::Color;
use chess_study::review::Mark;
use cli_support::text::printable;
use maud::{Markup, html};

use super::errors::{anchor, diagram, explanation};
use super::moves;
use crate::commands::page;
use crate::commands::review::game::ReviewedGame;

const GRAPH_WIDTH: f64 = 900.0;
const GRAPH_HEIGHT: f64 = 160.0;

/// The parts of a report so far.
#[derive(Default)]
pub(super) struct Report {
    /// One a game.
    index_rows: Vec<Markup>,
    totals_links: Vec<Markup>,
    articles: Vec<Markup>,
}

impl Report {
    pub(super) fn add_game(&mut self, game: &ReviewedGame) {
        let index = self.index_rows.len() + 1;
        self.index_rows.push(index_row(game, index));
        self.articles.push(article(game, index));
    }

    pub(super) fn add_totals(&mut self, sections: &[Section]) {
        let Some(first) = sections.first() else { return };
        let place = format!("totals-{}", self.totals_links.len() + 1);
        self.totals_links.push(html! { a href={ "#" (place) } { (first.heading) } });
        self.articles.push(html! { div id=(place) { (page::sections(sections)) } });
    }

    pub(super) fn render(&self) -> Markup {
        let has_index = self.index_rows.len() > 1;
        html! {
            @if has_index {
                nav id="index" {
                    h1 { (self.index_rows.len()) " games" }
                    table {
                        thead { tr {
                            th { "Game" } th { "White's accuracy" } th { "Black's accuracy" }
                            @for mark in Mark::ALL { th title=(mark.noun(2)) { b class=(mark) { (mark.nag()) } } }
                        } }
                        @for row in &self.index_rows { (row) }
                    }
                    @for link in &self.totals_links { p { (link) } }
                }
            }
            @for contents in &self.articles {
                "\n"
                article {
                    @if has_index { a.back href="#index" { "All games" } }
                    (contents)
                }
            }
        }
    }
}

fn index_row(game: &ReviewedGame, index: usize) -> Markup {
    let tags = &game.tree.tags;
    let opening = game.review.opening().map(|opening| opening.to_string());
    let details: Vec<&str> = words::date(tags).into_iter().chain(opening.as_deref()).collect();
    html! {
        tr {
            th {
                a href={ "#game-" (index) } { (printable(&review::title(tags))) }
                div.quiet { (printable(&details.join(", "))) }
            }
            @for side in Color::ALL {
                td { @if let Some(performance) = game.review.performance(side) { (format!("{:.0}%", performance.accuracy)) } }
            }
            @for mark in Mark::ALL {
                td { (game.errors().filter(|error| error.mark() == Some(mark)).count()) }
            }
        }
    }
}

/// One game, which is the page's `index`th.
fn article(game: &ReviewedGame, index: usize) -> Markup {
    let tags = &game.tree.tags;
    let review = &game.review;
    let opening = review.opening().map(|opening| opening.to_string()).unwrap_or_default();
    // In a game with no worse error, the inaccuracies are the turning points.
    let least_drawn = game.errors().filter_map(|error| error.mark()).max().min(Some(Mark::Mistake));
    html! {
        h1 id={ "game-" (index) } { (printable(&review::title(tags))) }
        p.quiet { (printable(&words::occasion(tags))) }
        p { (opening) }
        @if let Some(lapse) = game.lapse_in_words() { p { b { (lapse) "." } } }
        (figures(game))
        (graph(game, index))
        h2 { "Moves" }
        (moves::render(game, index))
        @if least_drawn.is_some() { h2 { "Turning points" } }
        @for error in game.errors() {
            section.error id=(anchor(index, error.ply)) {
                @if error.mark() >= least_drawn { (diagram(review, &error)) }
                (explanation(&error, error.mark() >= least_drawn))
            }
        }
    }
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
