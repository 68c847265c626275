//! Reviews as one page that needs no network and runs no script.

mod errors;
mod moves;
mod report;
mod worksheet;

use chess_app::progress::report::Section;
use chess_app::review::words as review;
use cli_support::text::printable;
use maud::html;

use self::report::Report;
use self::worksheet::Worksheet;
use super::game::ReviewedGame;
use crate::commands::{page, svg};

/// A page that grows game by game. It is written at the end, since its index comes first.
pub(super) struct Page {
    /// The title of each game so far.
    titles: Vec<String>,
    body: Body,
}

enum Body {
    Report(Report),
    Worksheet(Worksheet),
}

impl Page {
    /// A page with every game in full.
    pub(super) fn report() -> Self {
        Self { titles: Vec::new(), body: Body::Report(Report::default()) }
    }

    /// A page of exercises, with the answers at its end.
    pub(super) fn worksheet() -> Self {
        Self { titles: Vec::new(), body: Body::Worksheet(Worksheet::default()) }
    }

    pub(super) fn add_game(&mut self, game: &ReviewedGame) {
        self.titles.push(review::title(&game.tree.tags));
        match &mut self.body {
            Body::Report(report) => report.add_game(game),
            Body::Worksheet(worksheet) => worksheet.add_game(game),
        }
    }

    /// A worksheet has no place for these.
    pub(super) fn add_totals(&mut self, sections: &[Section]) {
        if let Body::Report(report) = &mut self.body {
            report.add_totals(sections);
        }
    }

    /// The whole document.
    pub(super) fn into_text(self) -> String {
        let subject = match &self.titles[..] {
            [only] => printable(only).into_owned(),
            titles => format!("{} games", titles.len()),
        };
        let (kind, body) = match self.body {
            Body::Report(report) => ("Review", report.render()),
            Body::Worksheet(worksheet) => ("Worksheet", worksheet.render()),
        };
        let body = html! { svg.definitions aria-hidden="true" { (svg::definitions()) } (body) };
        page::document("review", &format!("{kind}: {subject}"), &body)
    }
}
