//! Where a screen can lead. These are data only: the router turns them into screens.

use std::path::PathBuf;

use chess_core::tree::GameTree;

use crate::narration::play::PlayController;
use crate::preferences::Preference;
use crate::session::play::setup::Setup;
use crate::session::puzzle::PuzzleSession;
use crate::session::review::ReviewRequest;
use chess_files::collection::{ListedGame, Selection};

/// Where to go after an update.
pub enum Route {
    Stay,
    Open(Destination),
    /// Opens a screen in place of this one.
    Replace(Destination),
    /// To the screen that opened this one, or else out of the program.
    Back,
    /// Stays, with a setting changed for every screen and for later launches.
    Prefer(Preference),
    Quit,
}

/// A screen, by what it is to show.
pub enum Destination {
    Title,
    /// The questions before a new game.
    NewGameForm {
        against_computer: bool,
    },
    /// A new game that is saved in the data folder.
    NewGame(Box<Setup>),
    /// A game that the command line has set up.
    Game(Box<PlayController>),
    /// Goes on with the saved game in this file.
    SavedGame(PathBuf),
    SavedGames,
    /// Puzzles that the command line has picked, or else those that the solver is due.
    Puzzles(Option<Box<PuzzleSession>>),
    Review(Box<ReviewRequest>),
    Settings,
    /// A game that is in no file, on the analysis board, at its cursor.
    Analysis(Box<GameTree>),
    /// A game of some open files, on the analysis board.
    ListedGame(ListedGame, Purpose),
    /// A list of games, under this heading.
    Games(String, Selection, Purpose),
}

/// What the analysis board is opened for, which decides what letters do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Each is a key, as in `replay`.
    Reading,
    /// They are typed as moves and commands.
    Analysing,
}
