//! The full screen of a game in progress.

mod keys;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use chess_core::Color;
use chess_core::tree::{GameTree, NodeId};
use ratatui::Frame;
use tui_kit::KeyCode;

use self::keys::Shortcut;
use super::{Destination, Route, Screen};
use crate::board::move_entry::{EntryError, Selection};
use crate::engine::LiveAnalysis;
use crate::exit_message::ExitMessage;
use crate::narration::Reply;
use crate::narration::play::{COMMANDS, Command, PlayController, Request};
use crate::narration::typed::LONGEST_LINE;
use crate::session::play::Action;
use crate::session::review::ReviewRequest;
use crate::widgets::choice::{Answer, Choice};
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::{Mode, MoveInput, Reaction};
use crate::widgets::popup::Popup;
use crate::words::{self, position};

/// A longer answer might not fit under the board.
const LONGEST_MESSAGE: usize = 160;

/// The answers to "Who resigns?". The first is the safe one, for whoever presses Enter twice.
const RESIGNERS: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// A game, and how the player is looking at it.
pub(super) struct PlayScreen {
    game: PlayController,
    input: MoveInput,
    is_flipped: bool,
    analysis: Option<LiveAnalysis>,
    messages: Vec<Message>,
    overlay: Option<Overlay>,
}

/// What lies over the board.
enum Overlay {
    Text(Popup),
    WhoResigns(Choice),
}

impl PlayScreen {
    pub(super) fn new(mut game: PlayController) -> Self {
        // A resumed game waits for its players only if waiting would otherwise cost them time.
        if game.session().live().clock().is_none() {
            game.session_mut().set_paused(false, Instant::now());
        }
        Self {
            game,
            input: MoveInput::new(LONGEST_LINE),
            is_flipped: false,
            analysis: None,
            messages: Vec::new(),
            overlay: None,
        }
    }

    /// The side whose back rank is drawn lowest.
    fn bottom(&self) -> Color {
        let near = self.game.session().near_side();
        if self.is_flipped { !near } else { near }
    }

    fn update_overlay(&mut self, input: &Input, context: &Context) -> Option<Request> {
        let answer = match &mut self.overlay {
            Some(Overlay::WhoResigns(choice)) => choice.update(input)?,
            Some(Overlay::Text(popup)) => {
                (!popup.update(input, context)).then_some(Answer::Dismissed)?
            }
            None => return None,
        };
        self.overlay = None;
        match answer {
            Answer::Chosen(index) => self.act(Action::Resign(Some(RESIGNERS[index]?)), context.now),
            // Whoever starts typing a move has read enough, and should lose no letter.
            Answer::Dismissed if input.is_typing() => self.handle(input, context.now),
            Answer::Dismissed => None,
        }
    }

    fn handle(&mut self, input: &Input, now: Instant) -> Option<Request> {
        let (mode, session) = (self.input.mode(), self.game.session());
        let key = if let Input::Key(key) = input { Some(*key) } else { None };
        let shortcut = key.and_then(|key| keys::shortcut(key, mode));
        let is = |code| key.is_some_and(|key| key.code == code);
        let is_confirming = is(KeyCode::Enter) && mode == Mode::Idle;
        let is_click = matches!(input, Input::Press(_));
        if shortcut.is_some() || is_click || is(KeyCode::Enter) || is(KeyCode::Esc) {
            self.messages.clear();
        }
        match (shortcut, input) {
            (Some(Shortcut::Execute(command)), _) => return self.game.execute(command, now),
            (Some(Shortcut::Browse(plies)), _) | (_, &Input::Scroll(plies)) => {
                self.game.session_mut().step_view(plies);
            }
            (_, &Input::Press(Target::Move(node))) => self.game.session_mut().view(node),
            _ if session.is_looking_back()
                && (is_confirming || is_click || is(KeyCode::Esc) && mode == Mode::Idle) =>
            {
                self.game.session_mut().step_view(isize::MAX);
            }
            _ if is_confirming && session.live().ending().is_some() => {
                return Some(Request::Review);
            }
            _ if is_confirming && session.live().is_paused() => {
                return self.act(Action::Resume, now);
            }
            _ => {
                let reaction = self.input.update(input);
                return self.react(reaction, now);
            }
        }
        None
    }

    fn react(&mut self, reaction: Reaction, now: Instant) -> Option<Request> {
        match reaction {
            Reaction::Line(line) => return self.game.execute_line(&line, now),
            Reaction::Move(chosen) => return self.act(Action::Play(chosen), now),
            Reaction::Refused(error) => self.game.refuse_entry(&error),
            Reaction::Handled
                if self.input.entry().selection() != Selection::None
                    && !self.game.allows_entry() =>
            {
                self.input.put_back();
            }
            Reaction::Handled | Reaction::Ignored => {}
        }
        None
    }

    fn act(&mut self, action: Action, now: Instant) -> Option<Request> {
        self.game.execute(Command::Act(action), now)
    }

    /// Takes a typed line that is no command.
    fn enter(&mut self, text: &str, now: Instant) {
        let reaction = self.input.enter(text);
        let session = self.game.session();
        if session.is_looking_back()
            && !matches!(reaction, Reaction::Refused(EntryError::Unreadable { .. }))
        {
            // The player was looking at another position, so the move was not meant for this one.
            self.game.session_mut().step_view(isize::MAX);
            let warning = "That was an earlier position. This is the game as it stands; Ctrl-A lets you try other moves.";
            return self.messages.push(Message(Tone::Warning, warning.to_owned()));
        }
        // A move that comes too early is refused, but need not be typed again.
        if session.is_computers_turn() && session.is_thinking() {
            self.input.insert(text);
        }
        self.react(reaction, now);
        if self.input.mode() == Mode::Idle {
            let moves = position::half_made_move(self.input.entry());
            self.messages.extend(moves.map(|moves| Message(Tone::Plain, moves)));
        }
    }

    fn grant(&mut self, request: Request, context: &Context) -> Route {
        match request {
            Request::Enter(text) => self.enter(&text, context.now),
            Request::WhoResigns => {
                let tags = &self.game.session().live().tree().tags;
                let label = |side| match tags.known(Color::pick(side, "White", "Black")) {
                    Some(name) => format!("{side} ({name})"),
                    None => side.to_string(),
                };
                let options =
                    RESIGNERS.map(|side| side.map_or("Nobody: play on".to_owned(), label));
                self.overlay = Some(Overlay::WhoResigns(Choice::new("Who resigns?", options)));
            }
            Request::Evaluation => {
                self.analysis =
                    self.analysis.is_none().then(|| LiveAnalysis::new(context.engine.clone()));
            }
            Request::Flip => self.is_flipped = !self.is_flipped,
            Request::Board => {}
            Request::Help => self.show(Popup::new("Help", COMMANDS.into_iter().chain(keys::HELP))),
            Request::Review if self.game.session().live().node() == NodeId::ROOT => {
                self.messages.push(Message(Tone::Warning, "There are no moves to review.".into()));
            }
            Request::Review => {
                let request = ReviewRequest::new(self.leave_with_game(context.now));
                return Route::Open(Destination::Review(Box::new(request)));
            }
            Request::Analyse => {
                let tree = self.leave_with_game(context.now);
                return Route::Open(Destination::Analysis(Box::new(tree)));
            }
            Request::Menu => return Route::Back,
            Request::Quit => return Route::Quit,
        }
        Route::Stay
    }

    /// Lets the clocks and the engine rest, and returns the game for another screen to show.
    fn leave_with_game(&mut self, now: Instant) -> GameTree {
        self.game.step_away(now);
        self.analysis = None;
        let session = self.game.session();
        let mut tree =
            session.live().to_record(now).unwrap_or_else(|| session.live().tree().clone());
        tree.go_to(session.in_view());
        tree
    }

    fn show_replies(&mut self) {
        for reply in self.game.take_replies() {
            match reply {
                Reply::Narration(_) => {}
                Reply::Answer(text) if text.len() > LONGEST_MESSAGE => {
                    self.show(Popup::new("", [("", text)]));
                }
                Reply::Answer(text) => self.messages.push(Message(Tone::Plain, text)),
                Reply::Warning(reason) | Reply::Refusal(reason) => {
                    self.messages.push(Message(Tone::Warning, reason));
                }
                Reply::Listing(title, entries) => self.show(Popup::new(title, entries)),
            }
        }
    }

    fn show(&mut self, popup: Popup) {
        self.overlay = Some(Overlay::Text(popup));
    }
}

impl Screen for PlayScreen {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        let request = match input {
            Input::Hidden => {
                self.game.step_away(context.now);
                None
            }
            Input::Failure(cause) => {
                self.messages.push(Message(Tone::Warning, cause));
                None
            }
            _ if self.overlay.is_some() => self.update_overlay(&input, context),
            _ => self.handle(&input, context.now),
        };
        let route = request.map_or(Route::Stay, |request| self.grant(request, context));
        self.game.advance(context.now, &context.waker);
        self.show_replies();
        let (tree, node) = (self.game.session().live().tree(), self.game.session().in_view());
        self.input.follow(tree.position_at(node), self.bottom());
        if let Some(analysis) = &mut self.analysis {
            analysis.follow(&tree.game_at(node), 1, &context.waker);
        }
        route
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, context)
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let clock = self.game.session().live().clock()?;
        Some(now + words::until_clock_changes(clock.remaining(clock.running()?, now)))
    }

    fn close(&mut self, now: Instant) -> ExitMessage {
        self.game.close(now)
    }
}
