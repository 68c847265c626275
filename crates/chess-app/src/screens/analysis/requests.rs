//! The commands that the full screen carries out in its own way.

use chess_engine::Level;
use chess_study::analysis::NotePlace;
use tui_kit::KeyCode;

use super::dialogs::{Dialog, NoteEditor};
use super::setup::SetupEditor;
use super::tag_form::TagForm;
use super::{AnalysisScreen, keys};
use crate::narration::Reply;
use crate::narration::analysis::{self as narrate, Request};
use crate::screens::{Destination, Route};
use crate::session::analysis::Command;
use crate::session::review::ReviewRequest;
use crate::widgets::event::{Context, Input};
use crate::widgets::popup::Popup;
use crate::words::{self, annotation};
use chess_files::collection::Explorer;

impl AnalysisScreen {
    pub(super) fn grant(&mut self, request: Request, context: &Context) -> Route {
        let tree = self.session.tree();
        match request {
            Request::Note(place) => self.dialog = Some(Dialog::Note(NoteEditor::new(tree, place))),
            Request::Marks => self.choose_mark(),
            Request::EditTags => self.dialog = Some(Dialog::Tags(TagForm::new(&tree.tags))),
            Request::Setup => self.dialog = Some(Dialog::Setup(SetupEditor::new(tree.position()))),
            Request::Board => {}
            Request::Flip => self.bottom = !self.bottom,
            Request::Cursor => {
                let key = if self.is_pointing() { KeyCode::Esc } else { KeyCode::Enter };
                self.input.update(&Input::Key(key.into()));
            }
            Request::Eval if self.engine.is_on() => self.engine.turn_off(),
            Request::Eval => self.engine.turn_on(None, &context.engine),
            Request::Lines(count) => self.engine.turn_on(count, &context.engine),
            Request::Take(number) => self.take_line(number, context),
            Request::Explorer => self.toggle_explorer(),
            Request::Games => return self.list_explored_games(),
            Request::Review => {
                let request = ReviewRequest::new(tree.clone());
                return Route::Open(Destination::Review(Box::new(request)));
            }
            Request::PlayFriend => return self.play_on(None),
            Request::PlayComputer => return self.play_on(Some(context.preferences.level)),
            Request::OtherGame(distance) => self.open_other_game(distance),
            Request::Help => self.show(keys::help(self.purpose)),
            Request::Menu if self.session.document().has_edits() => self.ask_before_leaving(),
            Request::Menu => return Route::Back,
            Request::Quit => return Route::Quit,
        }
        Route::Stay
    }

    /// Enter, with nothing typed.
    pub(super) fn confirm(&mut self) {
        let (tree, comment) = (self.session.tree(), self.comment());
        if self.explorer.is_some() {
            self.play_explored(self.explored);
        } else if self.session.offer().is_some() {
            self.execute(Command::Restore(None));
        } else if !comment.is_empty() {
            let paragraphs = [NotePlace::Before, NotePlace::After]
                .map(|place| ("", annotation::comment(tree.notes(tree.cursor()), place)));
            self.autoplay.stop();
            self.show(Popup::new(
                "Comment",
                paragraphs.into_iter().filter(|(_, text)| !text.is_empty()),
            ));
        }
    }

    /// What is said about the move in view.
    pub(super) fn comment(&self) -> String {
        let tree = self.session.tree();
        annotation::comments(tree.notes(tree.cursor()))
    }

    /// Whether the [comment](Self::comment) may not fit under the board.
    pub(super) fn has_long_comment(&self) -> bool {
        self.comment().len() > 100
    }

    fn take_line(&mut self, number: Option<usize>, context: &Context) {
        let mut lines = self.engine.lines();
        match number {
            _ if !self.engine.is_on() => {
                self.engine.turn_on(number, &context.engine);
                self.say(Reply::Answer("The engine is on. Ask again to play its line.".to_owned()));
            }
            None if lines.len() > 1 => self.choose_line(lines),
            _ if number.unwrap_or(1) > lines.len() => {
                self.refuse(narrate::no_such_line(number.unwrap_or(1)));
            }
            _ => _ = self.execute(Command::Play(lines.swap_remove(number.unwrap_or(1) - 1))),
        }
    }

    fn play_on(&mut self, level: Option<Level>) -> Route {
        match narrate::play_on(&self.session, level) {
            Ok(setup) => return Route::Open(Destination::NewGame(Box::new(setup))),
            Err(reason) => self.refuse(reason),
        }
        Route::Stay
    }

    fn open_other_game(&mut self, direction: isize) {
        match narrate::turn_to_other_game(&mut self.session, direction, &mut self.exit_message) {
            Ok(remarks) => {
                self.show_notices();
                for remark in remarks {
                    self.say(remark);
                }
            }
            Err(reason) => self.refuse(reason),
        }
    }

    fn toggle_explorer(&mut self) {
        match self.session.listed() {
            _ if self.explorer.is_some() => self.explorer = None,
            Some(listed) => self.explorer = Some(Explorer::new(listed.collection().clone())),
            None => self.refuse("the explorer needs some games: `chess-cli analyse FILE`".into()),
        }
    }

    /// Plays the explorer's move at `place`.
    pub(super) fn play_explored(&mut self, place: usize) {
        let Some(explorer) = &self.explorer else { return };
        if let Some(chosen) = explorer.move_at(place) {
            self.execute(Command::Play(vec![chosen]));
        }
    }

    fn list_explored_games(&mut self) -> Route {
        let Some((explorer, games)) = self
            .explorer
            .as_ref()
            .and_then(|it| Some((it, it.games_with(it.move_at(self.explored))?)))
        else {
            self.refuse("`games` lists those behind a move of the explorer, which / opens".into());
            return Route::Stay;
        };
        let position = self.session.tree().position();
        let heading = match explorer.move_at(self.explored) {
            Some(chosen) => format!("Games with {}", words::numbered(position, chosen)),
            None => "Games that ended here".to_owned(),
        };
        Route::Open(Destination::Games(heading, games, self.opened_for))
    }
}
