//! The full screen of a review.

use chess_core::Color;
use chess_files::open_game::OpenGame;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;
use tui_kit::widgets::{Answer, Popup};

use super::command::Command::{GoTo, Keep};
use super::commentary::Event;
use super::keys::keys;
use super::session::ReviewSession;
use super::view;
use crate::board::commands::Command;
use crate::board::pane::BoardPane;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input, Target};
use crate::words;

/// A review on its board, beside the graph and the moves.
#[derive(Debug)]
pub(crate) struct ReviewScreen {
    pub(super) pane: BoardPane<ReviewSession>,
}

impl ReviewScreen {
    /// Starts to review `game`, which goes back to the screen below at the end.
    pub(crate) fn new(game: OpenGame, context: &Context) -> Self {
        Self { pane: BoardPane::new(ReviewSession::start(game, context)) }
    }

    fn advance(&mut self, context: &mut Context) -> Route {
        self.pane.session_mut().lapse.catch_up();
        for event in self.pane.advance(context) {
            match event {
                Event::WhoseMistakes => self.ask_whose_mistakes(),
                Event::RetryStarted => self.pane.unflip(),
                _ => {}
            }
        }
        if !self.pane.is_idle() {
            return Route::Stay;
        }
        let Some(command) = self.pane.session_mut().take_due_command(context) else {
            return Route::Stay;
        };
        self.pane.clear_messages();
        self.pane.execute(Command::Session(command), context)
    }

    fn ask_whose_mistakes(&mut self) {
        let tags = &self.pane.session().live_review.marked.tags;
        let names = Color::ALL.map(|side| words::player(tags, side));
        self.pane.ask(Popup::choice("Which player are you?", names), |answer| {
            let Answer::Chosen(index) = answer else { return None };
            Some(Command::Session(Keep(Some(Color::ALL[index]))))
        });
    }
}

impl Screen<Chess> for ReviewScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        let place_in_graph = match input {
            Input::Tick | Input::Returned => return self.advance(context),
            Input::Press { target: Some(Target::Item(ply)), .. } => Some(ply),
            Input::Drag(Target::Item(ply)) if !self.pane.is_pointing() => Some(ply),
            _ => None,
        };
        let command = match place_in_graph {
            Some(ply) if !self.pane.has_popup() => {
                self.pane.clear_messages();
                Some(Command::Session(GoTo(ply)))
            }
            _ => self.pane.read(&input, &keys(self.pane.session()), context),
        };
        command.map_or(Route::Stay, |command| self.pane.execute(command, context))
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        view::draw(&mut self.pane, frame, context, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn close(&mut self, context: &mut Context) {
        self.pane.close(context);
    }
}
