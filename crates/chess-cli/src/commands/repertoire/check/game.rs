//! One game, held against the repertoire of the player's colour.

use chess_app::words;
use chess_core::Color;
use chess_core::GameResult;
use chess_core::pgn::{GameText, NoMainLine};
use chess_files::input::games::describe;
use chess_files::repertoires::Repertoires;
use chess_study::filter::Header;
use chess_study::repertoire::{Departure, LeftBy};

/// A game, and where it left the repertoire.
pub(super) struct CheckedGame {
    /// What to call its file; safe to print.
    pub(super) file: String,
    pub(super) number: u64,
    /// By side.
    pub(super) names: [Option<String>; 2],
    pub(super) date: Option<String>,
    pub(super) result: GameResult,
    /// The player's.
    pub(super) side: Color,
    /// `None` if it never was in the repertoire.
    pub(super) departure: Option<Departure>,
}

/// What became of a game of the player's.
pub(super) enum Verdict {
    Checked(Box<CheckedGame>),
    Variant,
    /// It is left out, for this reason.
    Faulty(String),
}

/// Checks `game`, of `file`, in which the player had `side`.
pub(super) fn check(
    game: &GameText,
    file: &str,
    side: Color,
    repertoires: &Repertoires,
) -> Verdict {
    let departure = match game.main_line() {
        Ok(line) => Departure::of_line(repertoires.of(side), line),
        Err(NoMainLine::Fault(fault)) => Err(fault),
        Err(NoMainLine::Variant(_)) => return Verdict::Variant,
    };
    let departure = match departure {
        Ok(departure) => departure,
        Err(fault) => return Verdict::Faulty(describe(file, game, &fault, "")),
    };
    let tags = game.tags();
    Verdict::Checked(Box::new(CheckedGame {
        file: file.to_owned(),
        number: game.number(),
        names: ["White", "Black"].map(|tag| tags.known(tag).map(str::to_owned)),
        date: words::date(&tags).map(str::to_owned),
        result: Header::of(game).result().unwrap_or(GameResult::Unfinished),
        side,
        departure,
    }))
}

impl CheckedGame {
    pub(super) fn left_by(&self) -> LeftBy {
        self.departure.as_ref().map_or(LeftBy::Nobody, |departure| departure.left_by)
    }
}
