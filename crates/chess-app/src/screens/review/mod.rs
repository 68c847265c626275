//! The review of a game, which fills in while it is being looked at.

mod keys;
mod panel;
#[cfg(test)]
mod tests;
mod view;

use chess_core::Color;
use chess_core::tree::{GameTree, NodeId};
use chess_study::puzzles::OwnMistake;
use ratatui::Frame;
use tui_kit::KeyCode;

use self::keys::Command;
use super::{Destination, Route, Screen};
use crate::narration::review;
use crate::narration::typed::LONGEST_LINE;
use crate::session::review::{Retry, RetryState, ReviewEvent, ReviewRequest, ReviewSession};
use crate::widgets::choice::{Answer, Choice};
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::{Mode, MoveInput, Reaction};
use crate::widgets::popup::Popup;
use crate::words;
use chess_files::storage::mistakes;

/// A review, and how the user is looking at it.
pub(super) struct ReviewScreen {
    session: ReviewSession,
    focus: Focus,
    /// The side whose errors the keys stop at, or else both.
    side: Option<Color>,
    bottom: Color,
    input: MoveInput,
    /// An answer to the last key, which the next one clears.
    notice: Option<Message>,
    overlay: Option<Overlay>,
    has_asked_to_keep: bool,
    /// A key that came before the mistake that it asks for was found.
    awaited: Option<Command>,
}

/// What the board shows.
enum Focus {
    Game,
    /// A line that was not played, in a tree of its own with the cursor on the move shown.
    Line(LineKind, Box<GameTree>),
    Retry(Retry),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// In place of the move on show; `from_retry` if a retry was given up to see it.
    Better { from_retry: bool },
    /// After the move on show.
    Refutation,
}

enum Overlay {
    Help(Popup),
    WhoseMistakes(Choice),
}

impl ReviewScreen {
    pub(super) fn new(request: ReviewRequest, context: &Context) -> Self {
        Self {
            side: request.player,
            bottom: request.player.unwrap_or(Color::White),
            session: ReviewSession::start(request, context.engine.clone(), &context.waker),
            focus: Focus::Game,
            input: MoveInput::new(LONGEST_LINE),
            notice: None,
            overlay: None,
            has_asked_to_keep: false,
            awaited: None,
        }
    }

    fn wants_move(&self) -> bool {
        matches!(self.focus, Focus::Retry(Retry { state: RetryState::Open(_), .. }))
    }

    fn handle(&mut self, input: &Input, context: &Context) -> Option<Command> {
        if matches!(input, Input::Key(_) | Input::Press(_)) {
            (self.notice, self.awaited) = (None, None);
        }
        let wants_move = self.wants_move();
        match (input, &mut self.focus) {
            (&Input::Press(Target::Move(node)), Focus::Line(_, line)) => line.go_to(node),
            (&Input::Press(Target::Move(node)), _) => {
                self.focus = Focus::Game;
                self.session.go_to_node(node);
            }
            (&(Input::Press(Target::Item(ply)) | Input::Drag(Target::Item(ply))), _)
                if !wants_move || self.input.mode() != Mode::Promoting =>
            {
                self.focus = Focus::Game;
                self.session.go_to(ply);
            }
            _ if wants_move => return self.handle_move(input, context),
            (&Input::Key(key), _) => return keys::browsing(key),
            (&Input::Scroll(distance), _) => return Some(Command::Step(distance)),
            _ => {}
        }
        None
    }

    fn handle_move(&mut self, input: &Input, context: &Context) -> Option<Command> {
        let key = if let Input::Key(key) = input { Some(*key) } else { None };
        if let Some(command) =
            key.filter(|_| self.input.mode() == Mode::Idle).and_then(keys::retrying)
        {
            return Some(command);
        }
        let reaction = match self.input.update(input) {
            Reaction::Line(line) => match keys::typed(&line) {
                Some(command) if self.input.mode() == Mode::Idle => return Some(command),
                _ => self.input.enter(&line),
            },
            reaction => reaction,
        };
        match (reaction, &mut self.focus) {
            (Reaction::Move(tried), Focus::Retry(retry)) => {
                retry.try_move(tried, &mut self.session, &context.waker);
            }
            (Reaction::Refused(error), _) => self.warn(error.to_string()),
            (Reaction::Ignored, _) if key?.code == KeyCode::Esc => return Some(Command::Back),
            _ => {}
        }
        None
    }

    fn execute(&mut self, command: Command) -> Route {
        let is_retrying = matches!(
            self.focus,
            Focus::Retry(_) | Focus::Line(LineKind::Better { from_retry: true }, _)
        );
        let wants_error = matches!(command, Command::GoOn | Command::NextError | Command::Retry);
        if wants_error && self.session.ply() == 0 && self.is_before_first_error() {
            self.awaited = Some(command);
            return Route::Stay;
        }
        match (command, &mut self.focus) {
            (Command::Step(distance), Focus::Line(_, line)) => {
                let step = if distance < 0 { GameTree::back } else { GameTree::forward };
                (0..distance.unsigned_abs()).map_while(|_| step(line)).count();
            }
            (Command::Step(distance), _) => {
                self.focus = Focus::Game;
                self.session.go_to(self.session.ply().saturating_add_signed(distance));
            }
            (Command::GoOn | Command::NextError | Command::Retry, _) if is_retrying => {
                self.retry(self.session.next_error(self.side));
            }
            (Command::GoOn | Command::NextError, _) => {
                self.show_error(self.session.next_error(self.side), "later");
            }
            (Command::PreviousError, _) => {
                self.show_error(self.session.previous_error(self.side), "earlier");
            }
            (Command::Retry, _) => {
                let session = &self.session;
                let on_show = session.last_move().filter(|last| last.mark().is_some());
                let first = || session.review().errors(self.side).next().map(|error| error.ply);
                let later = || session.next_error(self.side);
                self.retry(on_show.map(|error| error.ply).or_else(later).or_else(first));
            }
            (Command::BetterLine, _) => {
                self.show_line(LineKind::Better { from_retry: is_retrying });
            }
            (Command::Refutation, _) => self.show_line(LineKind::Refutation),
            (Command::ChooseSide, _) => {
                self.side =
                    self.side.map_or(Some(Color::White), |side| side.pick(Some(!side), None));
                let whose = self.side.map_or("both sides'".to_owned(), |side| format!("{side}'s"));
                self.tell(format!("n, p and r now stop at {whose} mistakes."));
            }
            (Command::Keep, _) => {
                let names = Color::ALL.map(|side| words::player(&self.session.marked().tags, side));
                self.overlay =
                    Some(Overlay::WhoseMistakes(Choice::new("Keep whose mistakes?", names)));
            }
            (Command::Analyse, _) => {
                return Route::Open(Destination::Analysis(Box::new(self.session.annotated())));
            }
            (Command::Train, _) => return Route::Open(Destination::Puzzles(None)),
            (Command::Flip, _) => self.bottom = !self.bottom,
            (Command::Help, _) => {
                self.overlay = Some(Overlay::Help(Popup::new("Help", keys::HELP)));
            }
            (Command::Back, Focus::Game) => return Route::Back,
            (Command::Back, _) => self.focus = Focus::Game,
            (Command::Quit, _) => return Route::Quit,
        }
        Route::Stay
    }

    fn is_before_first_error(&self) -> bool {
        self.session.progress().is_some() && self.session.next_error(self.side).is_none()
    }

    fn show_error(&mut self, ply: Option<usize>, direction: &str) {
        self.focus = Focus::Game;
        match ply {
            Some(ply) => self.session.go_to(ply + 1),
            None => self.tell_no_error(direction),
        }
    }

    fn retry(&mut self, ply: Option<usize>) {
        self.show_error(ply, "further");
        if let Some(ply) = ply {
            self.bottom = self.session.review().position(ply).turn();
            self.input = MoveInput::new(LONGEST_LINE);
            self.focus = Focus::Retry(Retry::new(ply));
        }
    }

    /// Opens a line at its first move or, if it is open already, closes it.
    fn show_line(&mut self, kind: LineKind) {
        if matches!(self.focus, Focus::Line(shown, _) if shown == kind) {
            return self.focus = Focus::Game;
        }
        let Some(last) = self.session.last_move() else {
            return self.tell("Step to a move that has been reviewed, or press n.".to_owned());
        };
        let (start, moves) = match kind {
            LineKind::Better { .. } => (last.position().clone(), last.best_line()),
            LineKind::Refutation => (last.position().after(last.played), last.refutation()),
        };
        let mut line = GameTree::new(start);
        moves.iter().map_while(|&next| line.play(next).ok()).count();
        line.go_to(NodeId::ROOT);
        match line.forward() {
            Some(_) => self.focus = Focus::Line(kind, Box::new(line)),
            None => self.tell("The game is over here.".to_owned()),
        }
    }

    fn tell_no_error(&mut self, direction: &str) {
        let whose = self.side.map(|side| format!(" of {side}'s")).unwrap_or_default();
        let yet = if self.session.progress().is_some() { " yet" } else { "" };
        self.tell(format!("There is no {direction} mistake{whose}{yet}."));
    }

    fn update_overlay(&mut self, input: &Input, context: &Context) {
        let is_open = match &mut self.overlay {
            Some(Overlay::Help(popup)) => popup.update(input, context),
            Some(Overlay::WhoseMistakes(choice)) => {
                let answer = choice.update(input);
                if let Some(Answer::Chosen(index)) = answer {
                    self.session.keep_mistakes(Color::ALL[index]);
                    self.has_asked_to_keep = true;
                }
                answer.is_none()
            }
            None => false,
        };
        self.overlay.take_if(|_| !is_open);
    }

    fn keep(&mut self, puzzles: Vec<OwnMistake>) {
        let found = puzzles.len();
        let puzzles = review::from_game(puzzles, &self.session.marked().tags);
        match cli_support::data_folder().and_then(|folder| mistakes::keep(&folder, puzzles)) {
            Ok(new) if found > 0 => self.tell(review::kept(found, new) + " Press t to train."),
            Ok(new) if self.has_asked_to_keep => self.tell(review::kept(found, new)),
            Ok(_) => {}
            Err(error) => self.warn(format!("The mistakes were not kept: {error:#}")),
        }
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Message(Tone::Important, text));
    }

    fn warn(&mut self, text: String) {
        self.notice = Some(Message(Tone::Warning, text));
    }
}

impl Screen for ReviewScreen {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        let mut route = Route::Stay;
        match input {
            Input::Failure(cause) => self.warn(cause),
            _ if self.overlay.is_some() => self.update_overlay(&input, context),
            _ => {
                route = self.handle(&input, context).map_or(route, |command| self.execute(command));
            }
        }
        match self.session.advance(&context.waker) {
            Some(ReviewEvent::Puzzles(puzzles)) => self.keep(puzzles),
            Some(ReviewEvent::Failed(error)) => self.warn(format!("The review stopped: {error}.")),
            None => {}
        }
        if let Some(command) = self.awaited.take() {
            route = self.execute(command);
        }
        if let Focus::Retry(retry) = &mut self.focus {
            self.input.follow(self.session.review().position(retry.ply), self.bottom);
            if let Err(error) = retry.advance() {
                self.warn(format!("That move was not judged: {error}."));
            }
        }
        route
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, &context.theme)
    }
}
