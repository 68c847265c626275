//! The full screen of a game in progress.

use std::time::Instant;

use chess_core::Color;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::Screen;
use tui_kit::widgets::{Answer, Popup};

use super::command::Command::{Analyse, Evaluate, Resign, ReturnToGame, Review};
use super::session::{Event, PlaySession};
use super::{event, remote, view};
use crate::board::commands::Command;
use crate::board::pane::BoardPane;
use crate::board::session::Session;
use crate::context::{Chess, Context, SMALLEST_WINDOW};
use crate::engine::LiveAnalysis;
use crate::route::Route;
use crate::target::{Hotspots, Input};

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

    fn advance(&mut self, context: &mut Context) -> Route {
        for event in self.pane.advance(context) {
            match event {
                Event::Local(event::Event::WhoResigns) => self.ask_who_resigns(),
                Event::Remote(remote::Event::ResignationAsked) => self.ask_whether_to_resign(),
                Event::Remote(remote::Event::Retracted(..) | remote::Event::TookBack { .. }) => {
                    self.pane.mark_typed_stale();
                }
                _ => {}
            }
        }
        if let Some((analysis, tree)) =
            self.analysis.as_mut().zip(self.pane.session().open_to_engines())
        {
            analysis.follow(&tree.game(), 1, &context.waker);
        }
        match self.pane.session_mut().take_due_command() {
            Some(command) => self.pane.execute(Command::Session(command), context),
            None => Route::Stay,
        }
    }

    fn ask_whether_to_resign(&mut self) {
        let side = self.pane.session().near_side();
        self.pane.ask_or_type(
            Popup::confirmation("Resign", "Give up this game?"),
            move |answer, typed| {
                match (answer, typed) {
                    (Answer::Confirmed, _) => Some(Command::Session(Resign(Some(side)))),
                    // This `n` is the answer, and not the start of a move.
                    (_, Some('n')) => Some(Command::Session(ReturnToGame)),
                    _ => None,
                }
            },
        );
    }

    fn ask_who_resigns(&mut self) {
        let Some((tree, _)) = self.pane.session().in_view() else { return };
        let tags = &tree.tags;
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
            return self.advance(context);
        }
        let keys = self.pane.session().keys();
        let Some(command) = self.pane.read(&input, &keys, context) else { return Route::Stay };
        match command {
            Command::Session(Evaluate) if self.pane.session().open_to_engines().is_some() => {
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
        view::next_change(self.pane.session(), context.now)
    }

    fn close(&mut self, context: &mut Context) {
        self.pane.close(context);
    }
}
