//! Putting figures into words, rows and charts: one file for each subject.

mod clock;
mod errors;
mod overview;
mod phrases;
mod results;
mod trends;

use chess_study::statistics::{Statistics, Totals};
use cli_support::text::printable;

use self::phrases::count;
use super::figures::Figures;
use super::report::{Block, Page, Report, Section};
use crate::profile::Profile;

/// The report of a player's progress. Whatever has no games to rest on is left out.
pub fn describe(statistics: &Statistics, figures: &Figures, profile: &Profile) -> Report {
    let totals = &statistics.totals;
    let pages = [
        ("Overview", overview::sections(statistics, figures, profile)),
        ("Trends", trends::play(statistics)),
        ("Ratings", trends::ratings(statistics, figures)),
        ("Results", results::sections(statistics)),
        ("Openings", results::openings(totals)),
        ("Errors", errors::sections(totals)),
        ("Clock", clock::sections(totals)),
    ];
    let pages = pages.into_iter().map(|(name, sections)| Page { name, sections });
    let mut title = match profile.name() {
        Some(name) => format!("{name}'s progress"),
        None => "Your progress".to_owned(),
    };
    if let Some(speed) = statistics.scope.speed {
        title = format!("{title} in {speed}");
    }
    if let Some(since) = statistics.scope.since {
        title = format!("{title} since {since}");
    }
    Report { title, pages: pages.filter(|page| !page.sections.is_empty()).collect() }
}

/// What ends a review of several games by the player of this `name`.
pub fn describe_totals(name: &str, totals: &Totals) -> Vec<Section> {
    let heading = format!("Totals for {} in {}", printable(name), count(totals.reviewed(), "game"));
    let summary = Section::new(heading, [Block::Text(errors::summary(totals))]);
    let rest = errors::sections(totals).into_iter().chain(errors::by_opening(totals));
    [summary].into_iter().chain(rest).collect()
}
