//! Where a screen can lead. These are data only: the router turns them into screens.

use std::path::PathBuf;

use chess_core::tree::GameTree;
use chess_files::collection::{ListedGame, Selection};
use chess_files::open_game::OpenGame;
use chess_online::board::{BoardClient, GameId};
use chess_study::players::Computer;
use chess_study::statistics::{Scope, Topic};

use crate::play::setup::Setup;
use crate::repertoire::openings::Lesson;

/// Where to go after a command.
pub type Route = tui_kit::Route<Destination>;

/// A screen, by what it is to show.
#[derive(Debug)]
pub enum Destination {
    /// The title screen.
    Home,
    /// The user's settings.
    Settings,
    /// The choice of a PGN file to open.
    OpenFile,
    /// The questions before a new game.
    NewGameForm(Opponent),
    /// A new game that is saved in the data folder.
    NewGame(Box<Setup>),
    /// A new game from the cursor of this one, with the moves that led there. It is against
    /// the computer, or else between two people.
    PlayOn(Box<GameTree>, Option<Computer>),
    /// A game on lichess, at whatever stage it is.
    OnlineGame(Box<BoardClient>, GameId),
    /// Goes on with the saved game in this file.
    Resume(PathBuf),
    /// The games and challenges on lichess, and the way to a new game there.
    Lobby,
    /// The list of the library: the games that were played here, and those imported.
    SavedGames,
    /// Fetching the user's games from lichess and chess.com.
    Import,
    /// A list of games, under this heading.
    Games(String, Selection, Purpose),
    /// A game of such a list, on the analysis board.
    ListedGame(ListedGame, Purpose),
    /// A game that is in no file, on the analysis board, at its cursor.
    NewAnalysis(Box<GameTree>),
    /// The analysis board, which borrows this game from the screen below.
    Analysis(Box<OpenGame>),
    /// The review, which borrows this game from the screen below.
    Review(Box<OpenGame>),
    /// The review of all the user's games that have none.
    ReviewNew,
    /// The puzzles that the solver is due.
    Puzzles,
    /// The solver's own mistakes as puzzles, due or not: those of a topic, or all.
    Practice(Option<Topic>),
    /// What is learnt, due and new in the user's openings.
    Openings,
    /// The drill of some of them.
    Drill(Lesson),
    /// The user's progress in these games.
    Progress(Scope),
}

impl Destination {
    /// The list of the files that `first` is the first game of, or that game if it is the only one.
    pub fn of_file(first: ListedGame, purpose: Purpose) -> Self {
        let collection = first.collection();
        if collection.len() == 1 {
            return Self::ListedGame(first, purpose);
        }
        Self::Games(collection.name(), collection.clone().into(), purpose)
    }
}

/// Who a new game is against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// Someone at the same keyboard.
    Friend,
    /// The engine.
    Computer,
}

/// What the analysis board is opened for, which decides what letters do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Each is a key, as in `replay`.
    Reading,
    /// They are typed as moves and commands.
    Analysing,
}
