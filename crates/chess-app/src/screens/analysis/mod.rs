//! The analysis board, which is also the screen of `replay`.

mod autoplay;
mod dialogs;
mod engine;
mod keys;
mod requests;
mod setup;
mod side_panel;
mod tag_form;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use chess_core::Color;
use chess_study::analysis::Step;
use ratatui::Frame;
use tui_kit::{KeyCode, KeyEvent};

use self::autoplay::Autoplay;
use self::dialogs::Dialog;
use self::engine::EnginePanel;
use self::keys::Shortcut;
use super::{Purpose, Route, Screen};
use crate::board::move_entry::Selection;
use crate::exit_message::ExitMessage;
use crate::narration::Reply;
use crate::narration::analysis::{self as narrate, MOST_LINES, Request, Typed};
use crate::narration::typed::{self, LONGEST_LINE};
use crate::session::analysis::{AnalysisSession, Command, Refusal};
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::{Mode, MoveInput, Reaction};
use crate::widgets::popup::Popup;
use crate::words::position;
use chess_files::collection::Explorer;
use chess_files::open_game::SaveError;

/// A longer answer might not fit under the board.
const LONGEST_MESSAGE: usize = 160;

/// A game being studied, and how the user is looking at it.
pub(super) struct AnalysisScreen {
    session: AnalysisSession,
    opened_for: Purpose,
    /// What letters do now. Only a screen that was opened for reading can change it.
    purpose: Purpose,
    input: MoveInput,
    bottom: Color,
    autoplay: Autoplay,
    engine: EnginePanel,
    /// While it shows, Up, Down and Enter are its keys.
    explorer: Option<Explorer>,
    /// The explorer's selected row.
    explored: usize,
    messages: Vec<Message>,
    dialog: Option<Dialog>,
    /// About the games that were on this screen before.
    exit_message: ExitMessage,
}

impl AnalysisScreen {
    pub(super) fn new(session: AnalysisSession, purpose: Purpose) -> Self {
        let mut screen = Self {
            session,
            opened_for: purpose,
            purpose,
            input: MoveInput::new(LONGEST_LINE),
            bottom: Color::White,
            autoplay: Autoplay::default(),
            engine: EnginePanel::default(),
            explorer: None,
            explored: 0,
            messages: Vec::new(),
            dialog: None,
            exit_message: ExitMessage::default(),
        };
        screen.show_notices();
        screen
    }

    fn handle(&mut self, input: &Input, context: &Context) -> Route {
        let is_idle = self.input.mode() == Mode::Idle;
        match input {
            Input::Key(key) if is_idle => return self.press_key(*key, context),
            Input::Paste(text) if is_idle => self.paste(text),
            &Input::Scroll(plies) => self.step(keys::step_by(plies)),
            &Input::Press(Target::Move(node)) => self.step(Step::To(node)),
            &Input::Press(Target::Item(index)) if is_idle => match index.checked_sub(MOST_LINES) {
                Some(place) => self.play_explored(place),
                None => return self.grant(Request::Take(Some(index + 1)), context),
            },
            _ => return self.pass_on(input, context),
        }
        Route::Stay
    }

    /// Takes a key that is pressed while nothing is typed.
    fn press_key(&mut self, key: KeyEvent, context: &Context) -> Route {
        let Some(shortcut) = keys::shortcut(key, self.purpose, self.is_pointing()) else {
            return self.pass_on(&Input::Key(key), context);
        };
        self.messages.clear();
        match shortcut {
            Shortcut::Typed(typed) => return self.carry_out(typed, context),
            Shortcut::Step(step) => match (step, &mut self.explorer) {
                (Step::EnterVariation, Some(explorer)) => {
                    self.explored = (self.explored + 1).min(explorer.move_count().saturating_sub(1))
                }
                (Step::LeaveVariation, Some(_)) => {
                    self.explored = self.explored.saturating_sub(1);
                }
                _ => self.step(step),
            },
            Shortcut::Autoplay => self.toggle_autoplay(context.now),
            Shortcut::More(change) if self.engine.is_on() && !self.autoplay.is_on() => {
                self.engine.change_line_count(change);
            }
            Shortcut::More(change) => self.autoplay.change_pace(change),
            Shortcut::Confirm => self.confirm(),
            Shortcut::OpenTypingLine => self.purpose = Purpose::Analysing,
            Shortcut::Escape if self.explorer.is_some() => self.explorer = None,
            Shortcut::Escape if self.purpose != self.opened_for => self.purpose = self.opened_for,
            Shortcut::Escape => return self.grant(Request::Menu, context),
            Shortcut::Unused => {
                self.say(Reply::Answer("Press a to type moves and commands.".into()));
            }
        }
        Route::Stay
    }

    /// Whether the arrows belong to the board: its cursor shows, or a piece has been picked up.
    fn is_pointing(&self) -> bool {
        self.input.has_cursor() || self.input.entry().selection() != Selection::None
    }

    fn pass_on(&mut self, input: &Input, context: &Context) -> Route {
        let is_enter = matches!(input, Input::Key(key) if key.code == KeyCode::Enter);
        if is_enter || matches!(input, Input::Press(_)) {
            self.messages.clear();
        }
        match self.input.update(input) {
            Reaction::Ignored => return Route::Stay,
            Reaction::Line(line) => return self.enter_line(&line, context),
            reaction => self.react(reaction),
        }
        self.autoplay.stop();
        Route::Stay
    }

    fn react(&mut self, reaction: Reaction) {
        match reaction {
            Reaction::Move(chosen) => _ = self.execute(Command::Play(vec![chosen])),
            Reaction::Refused(error) => self.refuse(typed::refusal(&error, Typed::words())),
            _ => {}
        }
    }

    fn enter_line(&mut self, line: &str, context: &Context) -> Route {
        match Typed::read(line, self.input.entry()) {
            // The typing of a long line is not lost for one slip in it.
            Ok(Typed::Command(command @ (Command::Paste(_) | Command::Save(Some(_))))) => {
                if !self.execute(command) {
                    self.input.insert(line);
                }
            }
            Ok(typed) => return self.carry_out(typed, context),
            Err(reason) => self.refuse(reason),
        }
        Route::Stay
    }

    fn carry_out(&mut self, typed: Typed, context: &Context) -> Route {
        self.autoplay.stop();
        match typed {
            Typed::Command(command) => _ = self.execute(command),
            Typed::Question(question) => self.say(narrate::answer(question, &self.session)),
            Typed::Request(request) => return self.grant(request, context),
            Typed::Entry(text) => {
                let reaction = self.input.enter(&text);
                self.react(reaction);
                if self.input.mode() == Mode::Idle {
                    let moves = position::half_made_move(self.input.entry());
                    self.messages.extend(moves.map(|moves| Message(Tone::Plain, moves)));
                }
            }
        }
        Route::Stay
    }

    /// Chess is loaded at once. Any other line waits on the typing line, so a stray paste does nothing.
    fn paste(&mut self, text: &str) {
        self.messages.clear();
        self.autoplay.stop();
        let typed = Typed::read(text, self.input.entry());
        if text.trim().contains(['\n', '\r'])
            || matches!(typed, Ok(Typed::Command(Command::Paste(_))))
        {
            self.execute(Command::Paste(text.to_owned()));
        } else {
            self.input.insert(text.trim());
        }
    }

    /// Says whether it was done.
    fn execute(&mut self, command: Command) -> bool {
        let outcome = self.session.execute(command);
        if matches!(
            outcome,
            Err(Refusal::Save(SaveError::NoFile | SaveError::InPipe | SaveError::InArchive(_)))
        ) {
            self.input.insert("save ");
            self.say(Reply::Answer("This game has no file yet. Name a new one.".to_owned()));
        } else if let Some(reply) = narrate::reply(&outcome, &self.session) {
            self.say(reply);
        }
        outcome.is_ok()
    }

    /// A key that leads nowhere does nothing, and needs no word about it.
    fn step(&mut self, step: Step) {
        self.messages.clear();
        self.autoplay.stop();
        self.session.execute(Command::Go(step)).ok();
    }

    fn toggle_autoplay(&mut self, now: Instant) {
        if self.autoplay.is_on() {
            return self.autoplay.stop();
        }
        if self.is_at_end_of_line() {
            self.step(Step::Start);
        }
        self.autoplay.start(now);
    }

    fn is_at_end_of_line(&self) -> bool {
        let tree = self.session.tree();
        tree.children(tree.cursor()).is_empty()
    }

    fn say(&mut self, reply: Reply) {
        match reply {
            Reply::Narration(_) => {}
            Reply::Answer(text) if text.len() > LONGEST_MESSAGE => {
                self.show(Popup::new("", [("", text)]));
            }
            Reply::Answer(text) => self.messages.push(Message(Tone::Important, text)),
            Reply::Warning(reason) | Reply::Refusal(reason) => self.refuse(reason),
            Reply::Listing(title, entries) => self.show(Popup::new(title, entries)),
        }
    }

    fn refuse(&mut self, reason: String) {
        self.messages.push(Message(Tone::Warning, reason));
    }

    fn show(&mut self, popup: Popup) {
        self.dialog = Some(Dialog::Text(popup));
    }

    fn show_notices(&mut self) {
        let notices = self.session.document().notices().iter();
        self.messages = notices.map(|notice| Message(Tone::Warning, notice.clone())).collect();
    }
}

impl Screen for AnalysisScreen {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        self.input.follow(self.session.tree().position(), self.bottom);
        let mut route = Route::Stay;
        match input {
            Input::Hidden => self.autoplay.stop(),
            Input::Failure(cause) => self.refuse(cause),
            Input::Tick | Input::Returned => {}
            _ => {
                route = match self.dialog.take() {
                    Some(dialog) => self.update_dialog(dialog, &input, context),
                    None => self.handle(&input, context),
                };
            }
        }
        if self.autoplay.is_due(context.now) {
            self.step(Step::Forward(1));
            if !self.is_at_end_of_line() {
                self.autoplay.schedule(context.now);
            }
        }
        self.input.follow(self.session.tree().position(), self.bottom);
        if let Some(explorer) = &mut self.explorer
            && explorer.follow(self.session.tree().position(), &context.waker)
        {
            self.explored = 0;
        }
        if matches!(route, Route::Stay) {
            self.engine.follow(self.session.game(), &context.waker);
        } else {
            self.engine.rest();
        }
        route
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, &context.theme)
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.autoplay.due()
    }

    fn close(&mut self, _: Instant) -> ExitMessage {
        if let Some(dialog) = self.dialog.take() {
            self.keep_typing(dialog);
        }
        self.exit_message.extend(narrate::close(&mut self.session));
        std::mem::take(&mut self.exit_message)
    }
}
