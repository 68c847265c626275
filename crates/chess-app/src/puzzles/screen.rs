//! The full screen for solving puzzles.

use std::time::{Duration, Instant};

use chess_core::tree::Step;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;

use super::keys::keys;
use super::run::Event;
use super::session::PuzzleSession;
use super::view;
use crate::board::commands::{BoardCommand, Command};
use crate::board::pane::BoardPane;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input};

/// How long the solver's move stands alone before the reply is shown.
const REPLY_DELAY: Duration = Duration::from_millis(400);

/// One puzzle after another on a board.
#[derive(Debug)]
pub struct PuzzleScreen {
    pane: BoardPane<PuzzleSession>,
    /// When the reply, which has been played, is to be shown. Any key shows it at once.
    reply_time: Option<Instant>,
}

impl PuzzleScreen {
    /// The screen for `session`.
    pub fn new(session: PuzzleSession) -> Self {
        Self { pane: BoardPane::new(session), reply_time: None }
    }

    fn advance(&mut self, context: &mut Context) {
        for event in self.pane.advance(context) {
            match event {
                Event::Began => self.pane.unflip(),
                Event::Right(..) => {
                    self.step(Step::Back(1), context);
                    self.reply_time = Some(context.now + REPLY_DELAY);
                }
                _ => {}
            }
        }
    }

    fn step(&mut self, step: Step, context: &mut Context) {
        self.pane.execute(Command::Board(BoardCommand::Step(step)), context);
    }
}

impl Screen<Chess> for PuzzleScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if self.reply_time.take_if(|time| input.is_action() || *time <= context.now).is_some() {
            self.step(Step::End, context);
        }
        match input {
            Input::Tick => self.advance(context),
            // A review, opened from the analysis board, may have kept mistakes.
            Input::Returned => self.pane.session_mut().run.saved.file.reload(),
            _ => {
                let keys = keys(&self.pane.session().run);
                if let Some(command) = self.pane.read(&input, &keys, context) {
                    return self.pane.execute(command, context);
                }
            }
        }
        Route::Stay
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        view::draw(&mut self.pane, self.reply_time, frame, &context.app.theme, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.reply_time
    }

    fn close(&mut self, context: &mut Context) {
        self.pane.close(context);
    }
}
