//! Making the screen for a destination. Only this file names the features' screens.

use anyhow::Result;
use chess_core::tree::GameTree;
use chess_files::open_game::OpenGame;
use chess_study::players::Computer;
use tui_kit::Screen;

use crate::analysis::AnalysisScreen;
use crate::context::{Chess, Context};
use crate::exit::Ownership;
use crate::games::GamesScreen;
use crate::home::{HomeScreen, OpenFileScreen, SettingsScreen};
use crate::online::ImportScreen;
use crate::online::lobby::{LobbyScreen, visit};
use crate::play::setup::Setup;
use crate::play::{NewGameScreen, PlayScreen, PlaySession};
use crate::progress::ProgressScreen;
use crate::puzzles::{PuzzleScreen, PuzzleSession};
use crate::repertoire::{DrillScreen, DrillSession, OverviewScreen};
use crate::review::ReviewScreen;
use crate::review::new_games::NewGamesScreen;
use crate::route::{Destination, Purpose};

pub(crate) fn open(
    destination: Destination,
    context: &mut Context,
) -> Result<Box<dyn Screen<Chess>>> {
    if !matches!(destination, Destination::OnlineGame(..))
        && let Err(reason) = visit::ensure_fair_play(context)
    {
        if let Destination::Analysis(lent) | Destination::Review(lent) = destination {
            context.app.returned_game = Some(*lent);
        }
        return Err(reason);
    }
    let chess = &context.app;
    Ok(match destination {
        Destination::Home => Box::new(HomeScreen::new()),
        Destination::Settings => Box::new(SettingsScreen::new(chess)),
        Destination::OpenFile => Box::new(OpenFileScreen::new()),
        Destination::NewGameForm(opponent) => Box::new(NewGameScreen::new(opponent, chess)),
        Destination::NewGame(setup) => {
            Box::new(PlayScreen::new(PlaySession::in_library(*setup, context)?))
        }
        Destination::PlayOn(tree, computer) => {
            Box::new(PlayScreen::new(play_on(&tree, computer, context)?))
        }
        Destination::OnlineGame(client, id) => {
            Box::new(PlayScreen::new(PlaySession::online(&client, id, context)))
        }
        Destination::Resume(path) => {
            Box::new(PlayScreen::new(PlaySession::of_saved_game(&path, context)?))
        }
        Destination::Lobby => Box::new(LobbyScreen::new(context)),

        Destination::SavedGames => Box::new(GamesScreen::of_library(context)),
        Destination::Import => Box::new(ImportScreen::new(chess)?),
        Destination::Games(heading, selection, purpose) => {
            Box::new(GamesScreen::of_files(heading, selection, purpose, context))
        }

        Destination::ListedGame(listed, purpose) => {
            let game = OpenGame::open(listed, &chess.library())?;
            Box::new(AnalysisScreen::new(game, Ownership::Owned, purpose))
        }
        Destination::NewAnalysis(tree) => {
            let game = OpenGame::new(*tree, &chess.library());
            Box::new(AnalysisScreen::new(game, Ownership::Owned, Purpose::Analysing))
        }
        Destination::Analysis(game) => {
            Box::new(AnalysisScreen::new(*game, Ownership::Borrowed, Purpose::Analysing))
        }

        Destination::Review(game) => Box::new(ReviewScreen::new(*game, context)),
        Destination::ReviewNew => Box::new(NewGamesScreen::new(context)?),

        Destination::Puzzles => Box::new(PuzzleScreen::new(PuzzleSession::training(context)?)),
        Destination::Practice(topic) => {
            Box::new(PuzzleScreen::new(PuzzleSession::practice(topic, context)?))
        }

        Destination::Openings => Box::new(OverviewScreen::new(context)?),
        Destination::Drill(lesson) => {
            Box::new(DrillScreen::new(DrillSession::new(&lesson, chess)?))
        }

        Destination::Progress(scope) => Box::new(ProgressScreen::new(scope, context)?),
    })
}

/// The session for [`Destination::PlayOn`], which line mode follows too.
pub(crate) fn play_on(
    tree: &GameTree,
    computer: Option<Computer>,
    context: &Context,
) -> Result<PlaySession> {
    PlaySession::in_library(Setup::from_line(tree, tree.cursor(), computer), context)
}
