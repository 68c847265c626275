//! The full screen of a game in progress.

use std::time::Instant;

use chess_core::Color;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;
use tui_kit::widgets::{Answer, Popup};

use super::command::Command::{Analyse, Evaluate, Resign, Review};
use super::event::Event;
use super::keys::keys;
use super::session::PlaySession;
use super::view;
use crate::board::commands::Command;
use crate::board::pane::BoardPane;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::engine::LiveAnalysis;
use crate::route::Route;
use crate::target::{Hotspots, Input};
use crate::words;

/// The answers to "Who resigns?". The first is the safe one, for whoever presses Enter twice.
const RESIGNERS: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// A game on its board, with the engine's opinion if that is wanted.
#[derive(Debug)]
pub struct PlayScreen {
    pane: BoardPane<PlaySession>,
    analysis: Option<LiveAnalysis>,
}

impl PlayScreen {
    /// The screen for `session`.
    pub fn new(session: PlaySession) -> Self {
        Self { pane: BoardPane::new(session), analysis: None }
    }

    fn advance(&mut self, context: &mut Context) {
        let events = self.pane.advance(context);
        if events.iter().any(|event| matches!(event, Event::WhoResigns)) {
            self.ask_who_resigns();
        }
        if let Some(analysis) = &mut self.analysis {
            analysis.follow(&self.pane.session().game.open.tree().game(), 1, &context.waker);
        }
    }

    fn ask_who_resigns(&mut self) {
        let tags = &self.pane.session().game.open.tree().tags;
        let label = |side: Color| match tags.known(side.pick("White", "Black")) {
            Some(name) => format!("{side} ({name})"),
            None => side.to_string(),
        };
        let options = RESIGNERS.map(|side| side.map_or("Nobody: play on".to_owned(), label));
        self.pane.ask(Popup::choice("Who resigns?", options), |answer| {
            let Answer::Chosen(index) = answer else { return None };
            Some(Command::Session(Resign(Some(RESIGNERS[index]?))))
        });
    }
}

impl Screen<Chess> for PlayScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if matches!(input, Input::Tick | Input::Returned) {
            self.advance(context);
            return Route::Stay;
        }
        let keys = keys(&self.pane.session().game);
        let Some(command) = self.pane.read(&input, &keys, context) else { return Route::Stay };
        match command {
            Command::Session(Evaluate) => {
                if self.analysis.take().is_none() {
                    self.analysis = Some(LiveAnalysis::new(context.app.engine.clone()));
                }
                return Route::Stay;
            }
            // The next screen needs the processor.
            Command::Session(Review | Analyse) => self.analysis = None,
            _ => {}
        }
        self.pane.execute(command, context)
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        view::draw(&mut self.pane, self.analysis.as_ref(), frame, context, hotspots);
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn deadline(&self, context: &Context) -> Option<Instant> {
        let clock = self.pane.session().game.live().clock()?;
        let remaining = clock.remaining(clock.running()?, context.now);
        Some(context.now + words::until_clock_changes(remaining))
    }

    fn close(&mut self, context: &mut Context) {
        self.pane.close(context);
    }
}
