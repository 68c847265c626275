//! Making the screen for a destination. Only this file names the screens.

use anyhow::Result;

use super::analysis::AnalysisScreen;
use super::list::GameList;
use super::new_game::NewGameForm;
use super::play::PlayScreen;
use super::puzzles::PuzzleScreen;
use super::review::ReviewScreen;
use super::settings::Settings;
use super::title::Title;
use super::{Destination, Purpose, Screen};
use crate::narration::play::PlayController;
use crate::session::analysis::AnalysisSession;
use crate::session::play::{ComputerOptions, PlaySession};
use crate::session::puzzle::PuzzleSession;
use crate::widgets::event::Context;
use chess_files::input::encoding::EncodingOption;
use chess_files::input::games::GameAddress;
use chess_files::open_game::{Audience, OpenGame};

pub(super) fn open(destination: Destination, context: &Context) -> Result<Box<dyn Screen>> {
    let options = || ComputerOptions::on_screen(context.engine.clone());
    let play =
        |game| PlayScreen::new(PlayController::new(PlaySession::new(game, options()), context.now));
    let library = &context.library;
    Ok(match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::NewGameForm { against_computer } => {
            Box::new(NewGameForm::new(against_computer, &context.preferences))
        }
        Destination::NewGame(setup) => {
            let live = setup.into_game(context.engine.name());
            Box::new(play(OpenGame::start(live, None, Audience::Person, library, context.now)?))
        }
        Destination::Review(request) => Box::new(ReviewScreen::new(*request, context)),
        Destination::Game(game) => Box::new(PlayScreen::new(*game)),
        Destination::SavedGame(path) => {
            let address =
                GameAddress { path: &path, number: None, encoding: EncodingOption::default() };
            Box::new(play(OpenGame::resume(address, None, Audience::Person, library, context.now)?))
        }
        Destination::Puzzles(session) => {
            let session = match session {
                Some(session) => *session,
                None => PuzzleSession::training(&cli_support::data_folder()?),
            };
            Box::new(PuzzleScreen::new(session))
        }
        Destination::Settings => Box::new(Settings::new(&context.preferences)),
        Destination::SavedGames => Box::new(GameList::of_saved_games(context)),
        Destination::Analysis(tree) => {
            let session = AnalysisSession::new(OpenGame::new(*tree, library));
            Box::new(AnalysisScreen::new(session, Purpose::Analysing))
        }
        Destination::ListedGame(game, purpose) => {
            let session = AnalysisSession::new(OpenGame::open(game, library)?);
            Box::new(AnalysisScreen::new(session, purpose))
        }
        Destination::Games(heading, games, purpose) => {
            Box::new(GameList::of_files(heading, games, purpose, context))
        }
    })
}
