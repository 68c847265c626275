//! The full screen for the drill.

use std::time::{Duration, Instant};

use chess_core::tree::Step;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;

use super::command::Command as DrillCommand;
use super::event::{Event, Outcome};
use super::keys::keys;
use super::session::DrillSession;
use super::view;
use crate::board::commands::{BoardCommand, Command};
use crate::board::pane::BoardPane;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::route::Route;
use crate::target::{Hotspots, Input};

/// How long each move stands that is played for the player.
const PACE: Duration = Duration::from_millis(250);

/// Only this many of those moves are played out, however long the way to a question is.
const MOST_PLIES_PLAYED_OUT: usize = 4;

/// One line after another on a board.
#[derive(Debug)]
pub struct DrillScreen {
    pane: BoardPane<DrillSession>,
    /// When the next of the moves that have been played is to be shown. Any key shows them all.
    next_move_time: Option<Instant>,
}

impl DrillScreen {
    /// The screen for `session`.
    pub fn new(session: DrillSession) -> Self {
        Self { pane: BoardPane::new(session), next_move_time: None }
    }

    fn advance(&mut self, context: &mut Context) {
        let mut unseen = 0;
        for event in self.pane.advance(context) {
            match event {
                Event::Began(_) => self.pane.unflip(),
                Event::Passed(_, moves) => unseen = moves.len(),
                Event::Told(turn) if turn.outcome == Outcome::Shown => unseen += 1,
                _ => {}
            }
        }
        if unseen > 0 {
            self.step(Step::End, context);
            self.step(Step::Back(unseen.min(MOST_PLIES_PLAYED_OUT)), context);
            self.next_move_time = Some(context.now + PACE);
        } else if self.next_move_time.take_if(|time| *time <= context.now).is_some() {
            self.step(Step::Forward(1), context);
            if self.pane.session().is_looking_back() {
                self.next_move_time = Some(context.now + PACE);
            }
        }
    }

    fn step(&mut self, step: Step, context: &mut Context) {
        self.pane.execute(Command::Board(BoardCommand::Step(step)), context);
    }
}

impl Screen<Chess> for DrillScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if input == Input::Tick {
            self.advance(context);
            return Route::Stay;
        }
        let was_playing_out = self.next_move_time.take_if(|_| input.is_action()).is_some();
        if was_playing_out {
            self.step(Step::End, context);
        }
        let keys = keys(self.pane.session());
        match self.pane.read(&input, &keys, context) {
            // A new move must not be passed before it has been seen.
            Some(Command::Session(DrillCommand::Next)) if was_playing_out => Route::Stay,
            Some(command) => self.pane.execute(command, context),
            None => Route::Stay,
        }
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let is_playing_out = self.next_move_time.is_some();
        view::draw(&mut self.pane, is_playing_out, frame, &context.app.theme, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.next_move_time
    }

    fn close(&mut self, context: &mut Context) {
        self.pane.close(context);
    }
}
