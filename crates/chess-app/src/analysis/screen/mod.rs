//! The analysis board on the full screen.

mod autoplay;
mod editors;
mod engine_panel;
mod explorer;
mod keys;
mod palette;
mod pen;
mod popups;
mod set_up;
mod side_panel;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use anyhow::{Context as _, Result};
use chess_core::tree::Step;
use chess_files::open_game::OpenGame;
use ratatui::Frame;
use ratatui::layout::Size;
use tui_kit::{Hidden, Screen};

use self::editors::Editor;
use self::explorer::ExplorerPanel;
use self::keys::keys;
use self::pen::Outcome;
use self::state::ScreenState;
use super::command::{Command, Tool};
use super::event::Event;
use super::session::AnalysisSession;
use super::{engine, free_text};
use crate::board::commands::{BoardCommand, Command as AnyCommand};
use crate::board::pane::BoardPane;
use crate::board::reply::Reply;
use crate::board::session::Session;
use crate::context::{Chess, Context, Interface, SMALLEST_WINDOW};
use crate::exit::Ownership;
use crate::route::{Destination, Purpose, Route};
use crate::target::{Hotspots, Input, Target};

/// A game being studied, and how the user is looking at it.
#[derive(Debug)]
pub(crate) struct AnalysisScreen {
    pane: BoardPane<AnalysisSession>,
    state: ScreenState,
}

impl AnalysisScreen {
    pub(crate) fn new(game: OpenGame, ownership: Ownership, purpose: Purpose) -> Self {
        Self {
            pane: BoardPane::new(AnalysisSession::new(game, ownership, Interface::Screen)),
            state: ScreenState::new(purpose),
        }
    }

    fn advance(&mut self, context: &mut Context) {
        let events = self.pane.advance(context);
        if events.iter().any(|event| matches!(event, Event::NeedsFileName)) {
            self.pane.set_typed("save ");
        }
        if self.state.autoplay.is_due(context.now) {
            self.pane.clear_messages();
            self.pane.execute(AnyCommand::Board(BoardCommand::Step(Step::Forward(1))), context);
            if self.is_at_end_of_line() {
                self.state.autoplay.stop();
            } else {
                self.state.autoplay.schedule(context.now);
            }
        }
        let game = self.pane.session().games.current.game();
        self.state.engine.follow(game, &context.waker);
        if let Some(explorer) = &mut self.state.explorer {
            explorer.follow(game.position(), &context.waker);
        }
    }

    fn read(&mut self, input: &Input, context: &mut Context) -> Option<AnyCommand<Command>> {
        if self.pane.session().setup.is_some() {
            return set_up::read(input, &mut self.pane, context);
        }
        if self.state.editor.is_some() {
            editors::update(&mut self.state.editor, input, &mut self.pane, context);
            return None;
        }
        if self.pane.is_idle() {
            match self.state.pen.update(input, self.pane.bottom()) {
                Outcome::Ignored => {}
                Outcome::Used => {
                    self.pane.clear_messages();
                    return None;
                }
                Outcome::Edit(edit) => {
                    self.pane.clear_messages();
                    return Some(AnyCommand::Session(edit.into()));
                }
            }
        }
        if let Some(command) = self.read_paste_or_click(input) {
            self.pane.clear_messages();
            return Some(AnyCommand::Session(command));
        }
        let command = self.pane.read(input, &keys(self.pane.session(), &self.state), context);
        // The board has one cursor, which either draws or moves.
        if self.pane.is_pointing() && input.is_action() {
            self.state.pen.put_down();
        }
        // A command may change the position, and a half-drawn arrow belongs to the old one.
        if command.is_some() {
            self.state.pen.cancel_stroke();
        }
        command
    }

    fn read_paste_or_click(&mut self, input: &Input) -> Option<Command> {
        if !self.pane.is_idle() {
            return None;
        }
        match input {
            // Chess is loaded at once. Any other line waits on the typing line, so that a stray
            // paste does nothing.
            Input::Paste(text) => {
                let command = free_text::parse(text, self.pane.session().tree().position());
                let has_lines = text.trim().contains(['\n', '\r']);
                let is_chess = has_lines || matches!(command, Some(Command::Paste(_)));
                is_chess.then(|| Command::Paste(text.clone()))
            }
            Input::Press { target: Some(Target::Item(line)), .. } => {
                Some(Tool::Take(Some(line + 1)).into())
            }
            Input::Press { .. } => self.state.explorer.as_mut()?.click(input).map(Command::from),
            _ => None,
        }
    }

    fn execute(&mut self, command: AnyCommand<Command>, context: &mut Context) -> Route {
        match command {
            AnyCommand::Session(Command::Tool(tool)) => {
                self.use_tool(tool, context).unwrap_or_else(|reason| {
                    self.pane.show(Reply::Refusal(reason.to_string()));
                    Route::Stay
                })
            }
            AnyCommand::Board(BoardCommand::Back)
                if self.pane.session().games.current.has_edits() =>
            {
                popups::ask_before_leaving(&mut self.pane);
                Route::Stay
            }
            command => self.pane.execute(command, context),
        }
    }

    fn use_tool(&mut self, tool: Tool, context: &mut Context) -> Result<Route> {
        let state = &mut self.state;
        let tree = self.pane.session().tree();
        match tool {
            Tool::Note(place) => state.editor = Some(Editor::of_note(tree, place)),
            Tool::Tags => state.editor = Some(Editor::of_tags(&tree.tags)),
            Tool::Pen => {
                state.pen.take_up();
                self.pane.stop_pointing();
            }
            Tool::Marks => popups::choose_mark(&mut self.pane)?,
            Tool::TypeMark(start) => self.pane.set_typed(&format!("mark {start}")),
            Tool::ReadComment => popups::show_comment(&mut self.pane),
            Tool::Engine if state.engine.is_on() => state.engine.turn_off(),
            Tool::Engine => state.engine.turn_on(None, &context.app.engine),
            Tool::Lines(count) => state.engine.turn_on(count, &context.app.engine),
            Tool::MoreLines(change) => state.engine.change_line_count(change),
            Tool::Take(number) => self.take_line(number, context)?,
            Tool::Explorer if state.explorer.is_some() => state.explorer = None,
            Tool::Explorer => {
                let listed = self.pane.session().games.opened().listed();
                let listed =
                    listed.context("the explorer needs some games: `chess-cli analyse FILE`")?;
                state.explorer = Some(ExplorerPanel::new(listed.collection().clone()));
            }
            Tool::SelectExplored(rows) => {
                if let Some(explorer) = &mut state.explorer {
                    explorer.move_selection(rows);
                }
            }
            Tool::PlayExplored => {
                if let Some(chosen) = state.explorer.as_ref().and_then(ExplorerPanel::selected) {
                    self.pane.execute(AnyCommand::Session(chosen.into()), context);
                }
            }
            Tool::ExploredGames => {
                let games = state.explorer.as_ref().and_then(|panel| panel.games(tree.position()));
                let (heading, games) = games
                    .context("`games` lists those behind a move of the explorer, which / opens")?;
                return Ok(Route::Open(Destination::Games(heading, games, state.opened_for)));
            }
            Tool::Autoplay => self.toggle_autoplay(context),
            Tool::Faster(change) => state.autoplay.change_pace(change),
            Tool::Step(step) => self.pane.session_mut().step(step),
            Tool::ToggleLetters if state.purpose == state.opened_for => {
                state.purpose = Purpose::Analysing;
            }
            Tool::ToggleLetters => state.purpose = state.opened_for,
        }
        Ok(Route::Stay)
    }

    fn take_line(&mut self, number: Option<usize>, context: &mut Context) -> Result<()> {
        if !self.state.engine.is_on() {
            self.state.engine.turn_on(number, &context.app.engine);
            self.pane.show(Reply::Answer("The engine is on. Ask again to play its line.".into()));
            return Ok(());
        }
        let lines = self.state.engine.lines(self.pane.session().tree().position());
        if number.is_none() && lines.len() > 1 {
            popups::choose_line(lines, &mut self.pane);
        } else {
            let moves = engine::moves_of(&lines, number.unwrap_or(1))?;
            self.pane.execute(AnyCommand::Session(Command::Play(moves)), context);
        }
        Ok(())
    }

    fn toggle_autoplay(&mut self, context: &Context) {
        if self.state.autoplay.is_on() {
            return self.state.autoplay.stop();
        }
        if self.is_at_end_of_line() {
            self.pane.session_mut().step(Step::Start);
        }
        self.state.autoplay.start(context.now);
    }

    fn is_at_end_of_line(&self) -> bool {
        let tree = self.pane.session().tree();
        tree.children(tree.cursor()).is_empty()
    }
}

/// Whether autoplay stops for `input`, which has given `command`.
fn interrupts_autoplay(input: &Input, command: Option<&AnyCommand<Command>>) -> bool {
    match command {
        Some(AnyCommand::Session(Command::Tool(Tool::Autoplay | Tool::Faster(_)))) => false,
        _ => {
            input.is_action()
                || matches!(input, Input::RightPress(_))
                || matches!(input, Input::Hidden(Hidden::Suspended | Hidden::TooSmall))
        }
    }
}

impl Screen<Chess> for AnalysisScreen {
    fn update(&mut self, input: Input, context: &mut Context) -> Route {
        if matches!(input, Input::Tick | Input::Returned) {
            self.advance(context);
            return Route::Stay;
        }
        let command = self.read(&input, context);
        if interrupts_autoplay(&input, command.as_ref()) {
            self.state.autoplay.stop();
        }
        let Some(command) = command else { return Route::Stay };
        let route = self.execute(command, context);
        if !matches!(route, Route::Stay) {
            // The next screen needs the processor.
            self.state.engine.rest();
        }
        route
    }

    fn view(&mut self, frame: &mut Frame, context: &Context, hotspots: &mut Hotspots) {
        let theme = &context.app.theme;
        if self.pane.session().setup.is_some() {
            set_up::draw(&mut self.pane, frame, theme, hotspots);
        } else {
            view::draw(&mut self.pane, &mut self.state, frame, theme, hotspots);
        }
    }

    fn minimum_size(&self, _: &Context) -> Size {
        SMALLEST_WINDOW
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.state.autoplay.due()
    }

    fn close(&mut self, context: &mut Context) {
        // What was being typed into an editor goes to the draft.
        if let Some(edit) = self.state.editor.as_ref().and_then(Editor::edit) {
            self.pane.execute(AnyCommand::Session(edit.into()), context);
        }
        self.pane.close(context);
    }
}
