//! All that the figures need of one game.

use chess_core::Color;
use chess_core::pgn::{GameText, Tags};
use chess_engine::Level;

use super::play::Play;
use super::tally::GameOutcome;
use crate::filter::{Date, DateRange, Header, Speed, opening_of};
use crate::openings::Opening;
use crate::players::Players;
use crate::review::Review;

/// One game, from one player's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The player's pieces.
    pub side: Color,
    /// `None` if the game is unfinished.
    pub outcome: Option<GameOutcome>,
    /// Whether a flag fell.
    pub ended_on_time: bool,
    /// When it was played.
    pub date: Date,
    /// The other player's name, as the game gives it.
    pub opponent: String,
    /// The level of our own engine, if that was the other player.
    pub level: Option<Level>,
    /// Where it was played: a site's name such as `lichess.org`, or else what the game says.
    pub site: String,
    /// `None` without a clock.
    pub speed: Option<Speed>,
    /// The player's rating when it began.
    pub rating: Option<u16>,
    /// The [family](Opening::family) of its opening.
    pub opening: Option<String>,
    /// How the player played; `None` if it has no review, or they made no move.
    pub play: Option<Play>,
}

impl Record {
    /// The record of a `game` with these `tags`, and of the review stored in it. No tree is built.
    pub fn read(game: &GameText, tags: &Tags, side: Color) -> Self {
        let header = Header::of(game);
        // Chess960 has ratings of its own.
        let is_from_start = tags.get("FEN").is_none();
        Self {
            outcome: header.result().ok().and_then(|result| GameOutcome::of(result, side)),
            date: header.date(),
            rating: header.rating(side).filter(|_| is_from_start),
            opening: family_in(tags).or_else(|| opening_of(game).ok().flatten().map(family)),
            play: Play::read(game, tags, side),
            ..Self::of_tags(tags, side)
        }
    }

    /// The record of a fresh `review`, as far as [`Totals`](super::Totals) needs it: it has no date,
    /// rating or clock times.
    pub fn of_review(review: &Review, tags: &Tags, side: Color) -> Self {
        Self {
            opening: family_in(tags).or_else(|| review.opening().map(family)),
            play: Play::of_review(review, side),
            ..Self::of_tags(tags, side)
        }
    }

    fn of_tags(tags: &Tags, side: Color) -> Self {
        let opponent = tags.known(side.pick("Black", "White")).unwrap_or("?");
        let termination = tags.get("Termination").unwrap_or_default().to_lowercase();
        Self {
            side,
            outcome: GameOutcome::of(tags.result(), side),
            ended_on_time: termination == "time forfeit" || termination.ends_with(" on time"),
            date: Date::default(),
            opponent: opponent.to_owned(),
            level: Players::own_engine(tags).filter(|it| it.side != side).map(|it| it.level),
            site: site(tags.known("Site").unwrap_or_default()),
            speed: Speed::of(tags),
            rating: None,
            opening: None,
            play: None,
        }
    }
}

fn family(opening: Opening) -> String {
    opening.family().to_owned()
}

/// The family that the tags of a site's game name. Those names are our catalogue's, and asking the
/// catalogue takes as long as reading the game. Other files have names of their own.
fn family_in(tags: &Tags) -> Option<String> {
    if !is_playing_site(&site(tags.known("Site")?)) {
        return None;
    }
    let family = tags.known("Opening")?.split(':').next()?;
    // It is printed, even inside a command line, so it may have only what the catalogue's names have.
    let is_plain = |letter: char| letter.is_alphanumeric() || " '-,.".contains(letter);
    family.chars().all(is_plain).then(|| family.to_owned())
}

/// Whether a [`Record::site`] is one that games are imported from.
pub(super) fn is_playing_site(site: &str) -> bool {
    matches!(site, "lichess.org" | "chess.com")
}

/// The host of an address, since each game has its own page there. Any other `tag` stays as it is.
fn site(tag: &str) -> String {
    let address = tag.split_once("://").map_or(tag, |(_, address)| address);
    let host = address.split_once('/').map_or(address, |(host, _)| host);
    if host.contains('.') && !host.contains(' ') {
        host.to_lowercase().trim_start_matches("www.").to_owned()
    } else {
        tag.to_owned()
    }
}

/// Which games count. The default takes all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// Only those from the start of this day, month or year.
    pub since: Option<Date>,
    /// Only those at this speed.
    pub speed: Option<Speed>,
}

impl Scope {
    /// Whether the game of `record` counts.
    pub fn contains(self, record: &Record) -> bool {
        self.contains_date(record.date) && self.speed.is_none_or(|it| record.speed == Some(it))
    }

    /// Whether `date` is late enough.
    pub fn contains_date(self, date: Date) -> bool {
        self.since.is_none_or(|since| DateRange::since(since).contains(date))
    }
}
