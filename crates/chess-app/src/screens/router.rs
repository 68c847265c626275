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
use chess_files::storage::drafts::Drafts;
use chess_files::storage::game_file::{Audience, GameFile, Resumed};

pub(super) fn open(destination: Destination, context: &Context) -> Result<Box<dyn Screen>> {
    let options = || ComputerOptions::on_screen(context.engine.clone());
    let play = |session, file| PlayScreen::new(PlayController::new(session, file, context.now));
    Ok(match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::NewGameForm { against_computer } => {
            Box::new(NewGameForm::new(against_computer, &context.preferences))
        }
        Destination::NewGame(setup) => {
            let session = PlaySession::start(*setup, options());
            let mut file = GameFile::by_default(Audience::Person);
            file.expect_unchanged(session.live().to_record(context.now));
            Box::new(play(session, file))
        }
        Destination::Review(request) => Box::new(ReviewScreen::new(*request, context)),
        Destination::Game(game) => Box::new(PlayScreen::new(*game)),
        Destination::SavedGame(path) => {
            let address =
                GameAddress { path: &path, number: None, encoding: EncodingOption::default() };
            let Resumed { live, file, .. } =
                GameFile::resume(address, None, Audience::Person, context.now)?;
            Box::new(play(PlaySession::resume(live, options()), file))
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
            let session = AnalysisSession::new(*tree, Drafts::in_data_folder());
            Box::new(AnalysisScreen::new(session, Purpose::Analysing))
        }
        Destination::ListedGame(game, purpose) => {
            let session = AnalysisSession::open(game, Drafts::in_data_folder())?;
            Box::new(AnalysisScreen::new(session, purpose))
        }
        Destination::Games(heading, games, purpose) => {
            Box::new(GameList::of_files(heading, games, purpose, context))
        }
    })
}
