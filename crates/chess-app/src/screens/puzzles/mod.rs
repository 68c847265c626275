//! The full screen for solving puzzles.

mod keys;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use chess_core::Color;
use chess_core::tree::{GameTree, NodeId};
use chess_study::puzzles::Attempt;
use ratatui::Frame;
use tui_kit::KeyCode;

use self::keys::Shortcut;
use super::{Destination, Route, Screen};
use crate::exit_message::ExitMessage;
use crate::narration::puzzle::{self as words, COMMANDS, Command};
use crate::narration::typed::LONGEST_LINE;
use crate::session::puzzle::{Event, PuzzleSession};
use crate::widgets::event::{Context, Hotspots, Input, Target};
use crate::widgets::messages::{Message, Tone};
use crate::widgets::move_input::{Mode, MoveInput, Reaction};
use crate::widgets::popup::Popup;
use crate::words::position;
use chess_files::puzzle_progress;

/// How long the solver's move stands alone before the reply is shown.
const REPLY_DELAY: Duration = Duration::from_millis(400);

/// How many bad rows are named again on the way out.
const BAD_ROWS_LISTED: usize = 100;

/// A run of puzzles, and how the solver is looking at the current one.
pub(super) struct PuzzleScreen {
    session: PuzzleSession,
    input: MoveInput,
    is_flipped: bool,
    /// The position on show, which is the solver's own unless the puzzle is over or a reply waits.
    shown: NodeId,
    /// When the reply, which has been played, is to be shown. Any key shows it at once.
    reply_time: Option<Instant>,
    messages: Vec<Message>,
    popup: Option<Popup>,
    bad_rows: usize,
    exit_message: ExitMessage,
}

impl PuzzleScreen {
    pub(super) fn new(session: PuzzleSession) -> Self {
        Self {
            session,
            input: MoveInput::new(LONGEST_LINE),
            is_flipped: false,
            shown: NodeId::ROOT,
            reply_time: None,
            messages: Vec::new(),
            popup: None,
            bad_rows: 0,
            exit_message: ExitMessage::default(),
        }
    }

    /// The side whose back rank is drawn lowest.
    fn bottom(&self) -> Color {
        let solver = |attempt: &Attempt| attempt.exercise().puzzle.position().turn();
        let solver = self.session.attempt().map_or(Color::White, solver);
        if self.is_flipped { !solver } else { solver }
    }

    fn handle(&mut self, input: &Input) -> Route {
        let mode = self.session.is_solving().then(|| self.input.mode());
        let key = if let Input::Key(key) = input { Some(*key) } else { None };
        match (key.and_then(|key| keys::shortcut(key, mode)), input) {
            (Some(Shortcut::Execute(command)), _) => return self.execute(command),
            (Some(Shortcut::Browse(plies)), _) | (_, &Input::Scroll(plies)) => self.browse(plies),
            (_, &Input::Press(Target::Move(node))) if mode.is_none() => self.shown = node,
            _ if mode.is_none() => {}
            _ => match self.input.update(input) {
                Reaction::Ignored if key.is_some_and(|key| key.code == KeyCode::Esc) => {
                    return Route::Back;
                }
                reaction => return self.react(reaction),
            },
        }
        Route::Stay
    }

    fn react(&mut self, reaction: Reaction) -> Route {
        match reaction {
            Reaction::Line(line) => {
                if let Some(command) = Command::of_line(&line) {
                    return self.execute(command);
                }
                let reaction = self.input.enter(&line);
                self.messages.clear();
                self.react(reaction);
                if self.input.mode() == Mode::Idle {
                    let moves = position::half_made_move(self.input.entry());
                    self.messages.extend(moves.map(|moves| Message(Tone::Plain, moves)));
                }
            }
            Reaction::Move(chosen) => {
                self.messages.clear();
                self.session.play(chosen);
            }
            Reaction::Refused(error) => self.say(Tone::Warning, words::refusal(&error)),
            Reaction::Handled | Reaction::Ignored => {}
        }
        Route::Stay
    }

    fn execute(&mut self, command: Command) -> Route {
        self.messages.clear();
        match (command, self.session.attempt()) {
            (Command::Hint, _) => self.session.hint(),
            (Command::Solution, _) => self.session.give_up(),
            (Command::Next, None) if !self.session.is_searching() => return Route::Back,
            (Command::Next, _) => self.session.next(),
            (Command::Analyse, Some(attempt)) if attempt.is_over() => {
                return Route::Open(Destination::Analysis(Box::new(attempt.to_game())));
            }
            (Command::Analyse, Some(_)) => {
                self.say(Tone::Warning, "Solve it first, or press . for the solution.");
            }
            (Command::Stats, _) => {
                let stats = words::stats(self.session.progress(), puzzle_progress::now());
                self.popup = Some(Popup::new("Your puzzles", stats));
            }
            (Command::Fen, Some(attempt)) => {
                self.say(Tone::Plain, attempt.tree().position().to_string());
            }
            (Command::Pieces, Some(attempt)) => {
                self.popup = Some(Popup::new("Pieces", position::pieces(&attempt.tree().game())));
            }
            (Command::Flip, _) => self.is_flipped = !self.is_flipped,
            (Command::Help, _) => {
                self.popup = Some(Popup::new("Help", COMMANDS.into_iter().chain(keys::HELP)));
            }
            (Command::Menu, _) => return Route::Back,
            (Command::Quit, _) => return Route::Quit,
            (Command::Board | Command::Analyse | Command::Fen | Command::Pieces, _) => {}
        }
        Route::Stay
    }

    /// Steps through a puzzle that is over.
    fn browse(&mut self, plies: isize) {
        let Some(tree) = self.session.attempt().filter(|it| it.is_over()).map(Attempt::tree) else {
            return;
        };
        let steps = plies.unsigned_abs();
        let reached = if plies < 0 {
            tree.ancestors(self.shown).skip(1).take(steps).last()
        } else {
            tree.line_after(self.shown).take(steps).last()
        };
        self.shown = reached.unwrap_or(self.shown);
    }

    fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.messages = vec![Message(tone, text.into())];
    }

    fn take_event(&mut self, event: Event, now: Instant) {
        let tree = self.session.attempt().map(Attempt::tree);
        let cursor = tree.map_or(NodeId::ROOT, GameTree::cursor);
        match event {
            Event::Began => (self.shown, self.is_flipped) = (cursor, false),
            Event::Over => self.shown = cursor,
            Event::Right(..) => {
                self.shown = tree.and_then(|tree| tree.parent(cursor)).unwrap_or(cursor);
                self.reply_time = Some(now + REPLY_DELAY);
            }
            Event::BadRow(cause) => {
                self.bad_rows += 1;
                self.exit_message
                    .lines
                    .extend((self.bad_rows <= BAD_ROWS_LISTED).then(|| cause.clone()));
                self.say(Tone::Warning, cause);
            }
            Event::Failed(error) => {
                self.exit_message.extend(ExitMessage::new(vec![format!("{error:#}")], true));
                self.say(Tone::Warning, format!("{error:#}"));
            }
            Event::Warning(text) => self.messages.push(Message(Tone::Warning, text)),
            // The view reads these from the attempt.
            Event::Hinted(_) | Event::Exhausted => {}
        }
    }
}

impl Screen for PuzzleScreen {
    fn update(&mut self, input: Input, context: &Context) -> Route {
        let is_action = matches!(input, Input::Key(_) | Input::Press(_) | Input::Paste(_));
        if self.reply_time.take_if(|time| is_action || *time <= context.now).is_some() {
            self.shown = self.session.attempt().map_or(NodeId::ROOT, |it| it.tree().cursor());
        }
        let mut route = Route::Stay;
        match (&input, &mut self.popup) {
            (Input::Failure(cause), _) => self.say(Tone::Warning, cause),
            (Input::Returned, _) => self.session.reload(),
            (Input::Tick | Input::Hidden, _) => {}
            (_, Some(popup)) => {
                if !popup.update(&input, context) {
                    self.popup = None;
                    // Whoever starts typing a move has read enough, and should lose no letter.
                    if input.is_typing() && self.session.is_solving() {
                        route = self.handle(&input);
                    }
                }
            }
            (_, None) => route = self.handle(&input),
        }
        self.session.advance(&context.waker);
        for event in self.session.take_events() {
            self.take_event(event, context.now);
        }
        if let Some(attempt) = self.session.attempt() {
            self.input.follow(attempt.tree().position(), self.bottom());
        }
        route
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, &context.theme)
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.reply_time
    }

    fn close(&mut self, _: Instant) -> ExitMessage {
        let mut message = std::mem::take(&mut self.exit_message);
        let unlisted = self.bad_rows.saturating_sub(BAD_ROWS_LISTED);
        message.lines.extend((unlisted > 0).then(|| format!("and {unlisted} more were skipped")));
        message.extend(words::close(&mut self.session));
        message
    }
}
