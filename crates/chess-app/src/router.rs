//! Making the screen for a destination. Only this file names the features' screens.

use anyhow::{Result, bail};
use chess_core::tree::GameTree;
use chess_engine::Level;
use tui_kit::Screen;

use crate::context::{Chess, Context};
use crate::games::GamesScreen;
use crate::home::{HomeScreen, SettingsScreen};
use crate::play::setup::Setup;
use crate::play::{NewGameScreen, PlayScreen, PlaySession};
use crate::review::ReviewScreen;
use crate::route::Destination;

pub(crate) fn open(
    destination: Destination,
    context: &mut Context,
) -> Result<Box<dyn Screen<Chess>>> {
    let chess = &context.app;
    Ok(match destination {
        Destination::Home => Box::new(HomeScreen::new()),
        Destination::Settings => Box::new(SettingsScreen::new(chess)),
        Destination::NewGameForm(opponent) => Box::new(NewGameScreen::new(opponent, chess)),
        Destination::NewGame(setup) => {
            Box::new(PlayScreen::new(PlaySession::in_library(*setup, context)?))
        }
        Destination::PlayOn(tree, level) => {
            Box::new(PlayScreen::new(play_on(&tree, level, context)?))
        }
        Destination::Resume(path) => {
            Box::new(PlayScreen::new(PlaySession::of_saved_game(&path, context)?))
        }

        Destination::SavedGames => Box::new(GamesScreen::of_saved_games(context)),
        Destination::Games(heading, selection, purpose) => {
            Box::new(GamesScreen::of_files(heading, selection, purpose, context))
        }

        Destination::ListedGame(..) | Destination::NewAnalysis(_) | Destination::Analysis(_) => {
            bail!("TODO analysis")
        }

        Destination::Review(game) => Box::new(ReviewScreen::new(*game, context)),

        Destination::Puzzles => bail!("TODO puzzles"),
    })
}

/// The session for [`Destination::PlayOn`], which line mode follows too.
pub(crate) fn play_on(
    tree: &GameTree,
    level: Option<Level>,
    context: &Context,
) -> Result<PlaySession> {
    PlaySession::in_library(Setup::from_line(tree, tree.cursor(), level), context)
}
