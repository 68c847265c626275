//! The full screen of a game in progress.

mod keys;
mod mouse;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use chess_core::{Game, Role, Square};
use ratatui::Frame;
use terminal_session::TextInput;

use self::keys::{Action, Mode};
use self::mouse::Grip;
use crate::narration;
use crate::screens::{Context, Farewell, Hotspots, Input, Message, Popup, Screen, Step, Tone};
use crate::session::engine::Analysis;
use crate::session::play::command::{COMMANDS, Command, LONGEST_LINE};
use crate::session::play::table::{Hand, Reply, Request, Table};

/// A longer answer might not fit under the board.
const LONGEST_MESSAGE: usize = 160;

/// A [`Table`], and how the player is looking at it.
pub(crate) struct GameScreen {
    table: Table,
    typed: TextInput,
    /// Hidden until a key asks for it.
    cursor: Option<Square>,
    grip: Option<Grip>,
    /// An index into [`Role::PROMOTIONS`].
    promotion: usize,
    /// The earlier state of the game that is on show, if the present one is not.
    browsed: Option<Game>,
    analysis: Option<Analysis>,
    messages: Vec<Message>,
    sheet: Option<Popup>,
}

impl GameScreen {
    pub(crate) fn new(table: Table) -> Self {
        Self {
            table,
            typed: TextInput::new(LONGEST_LINE),
            cursor: None,
            grip: None,
            promotion: 0,
            browsed: None,
            analysis: None,
            messages: Vec::new(),
            sheet: None,
        }
    }

    fn shown(&self) -> &Game {
        self.browsed.as_ref().unwrap_or(self.table.live().game())
    }

    fn mode(&self) -> Mode {
        match self.table.hand() {
            _ if !self.typed.text().is_empty() => Mode::Typing,
            Hand::Promoting { .. } => Mode::Promoting,
            _ => Mode::Idle,
        }
    }

    fn act(&mut self, action: Action, now: Instant) -> Option<Request> {
        if !matches!(action, Action::Edit(_) | Action::MoveCursor(..)) {
            self.messages.clear();
        }
        match action {
            Action::Edit(key) => _ = self.typed.handle_key(key),
            Action::Submit => {
                let line = self.typed.take();
                let command = self.table.read(&line)?;
                // A move that comes too early is refused, but need not be typed again.
                if matches!(command, Command::Move(_))
                    && self.table.is_computers_turn()
                    && self.table.is_thinking()
                {
                    self.typed.insert(&line);
                }
                return self.obey(command, now);
            }
            Action::Obey(command) => return self.obey(command, now),
            Action::Cancel => {
                self.typed.take();
                self.table.put_back();
                self.browsed = None;
            }
            Action::MoveCursor(right, up) => self.move_cursor(right, up),
            Action::Confirm => match self.cursor {
                _ if self.browsed.take().is_some() => {}
                _ if self.table.live().is_paused() => self.table.set_paused(false, now),
                Some(square) => self.table.touch(square, now),
                None => self.move_cursor(0, 0),
            },
            Action::Browse(plies) => {
                self.browse(self.shown().moves().len().saturating_add_signed(plies));
            }
            Action::CyclePromotion(step) => {
                self.promotion = (self.promotion + step) % Role::PROMOTIONS.len();
            }
            Action::Promote => self.table.promote(Role::PROMOTIONS[self.promotion], now),
        }
        None
    }

    /// Commands are about the game as it stands, so most bring the board back to it.
    fn obey(&mut self, command: Command, now: Instant) -> Option<Request> {
        match command {
            Command::Flip | Command::Eval | Command::Help | Command::Pause => {}
            Command::Fen if self.browsed.is_some() => {
                self.messages.push(Message(Tone::Plain, self.shown().position().to_string()));
                return None;
            }
            // The player was looking at another position, so the move was not meant for this one.
            Command::Move(_) if self.browsed.take().is_some() => {
                let warning = "That was an earlier position. This is the game as it stands.";
                self.messages.push(Message(Tone::Warning, warning.to_owned()));
                return None;
            }
            _ => self.browsed = None,
        }
        self.table.obey(command, now)
    }

    /// The first press only shows the cursor, on the mover's king's pawn.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let direction = self.table.bottom().pick(1, -1);
        self.cursor = match (self.cursor, self.table.hand()) {
            (Some(cursor), _) => cursor.offset(right * direction, up * direction).or(self.cursor),
            (None, Hand::Holding(square)) => Some(square),
            (None, _) => Square::new(4, self.table.live().position().turn().rank_ahead(1)),
        };
    }

    /// Shows the position after `plies` moves, or after them all.
    fn browse(&mut self, plies: usize) {
        let live = self.table.live();
        let mut game = live.game().clone();
        self.browsed = (plies < live.line().len()).then(|| {
            (plies..live.line().len()).for_each(|_| _ = game.undo());
            game
        });
        self.table.put_back();
    }

    fn handle(&mut self, input: Input, now: Instant) -> Option<Request> {
        match input {
            Input::Key(key) => return self.act(keys::action(key, self.mode()), now),
            Input::Paste(text) => self.typed.insert(text.trim_end_matches(['\r', '\n'])),
            Input::Press(target) => self.press(target, now),
            Input::Drag(target) => self.drag(target),
            Input::Release(target) => self.release(target, now),
            Input::Scroll(plies) => return self.act(Action::Browse(plies), now),
            Input::Hidden => self.table.step_away(now),
            Input::Tick => {}
        }
        None
    }

    fn show_replies(&mut self) {
        for reply in self.table.take_replies() {
            match reply {
                Reply::Narration(_) => {}
                Reply::Answer(text) if text.len() > LONGEST_MESSAGE => {
                    self.sheet = Some(Popup::new("", [("", text)]));
                }
                Reply::Answer(text) => self.messages.push(Message(Tone::Plain, text)),
                Reply::Refusal(reason) => self.messages.push(Message(Tone::Warning, reason)),
                Reply::Listing(title, entries) => self.sheet = Some(Popup::new(title, entries)),
            }
        }
    }
}

impl Screen for GameScreen {
    fn update(&mut self, input: Input, context: &Context) -> Step {
        let request = match &mut self.sheet {
            Some(sheet) if input != Input::Hidden => {
                if sheet.update(&input, context) {
                    None
                } else {
                    self.sheet = None;
                    // Whoever starts typing a move has read enough, and should lose no letter.
                    keys::is_typing(&input).then(|| self.handle(input, context.now)).flatten()
                }
            }
            _ => self.handle(input, context.now),
        };
        match request {
            Some(Request::Quit) => return Step::Quit,
            Some(Request::Menu) => return Step::Back,
            Some(Request::Help) => {
                self.sheet = Some(Popup::new("Help", COMMANDS.into_iter().chain(keys::HELP)));
            }
            Some(Request::Evaluation) => {
                self.analysis = self.analysis.is_none().then(Analysis::new);
            }
            Some(Request::Board) | None => {}
        }
        self.table.advance(context.now, &context.waker);
        self.show_replies();
        if self.mode() != Mode::Promoting {
            self.promotion = 0;
        }
        if let Some(analysis) = &mut self.analysis {
            analysis
                .follow(self.browsed.as_ref().unwrap_or(self.table.live().game()), &context.waker);
        }
        Step::Stay
    }

    fn view(&self, frame: &mut Frame, context: &Context) -> Hotspots {
        view::draw(self, frame, context)
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let clock = self.table.live().clock()?;
        Some(now + narration::until_clock_changes(clock.remaining(clock.running()?, now)))
    }

    fn close(&mut self, now: Instant) -> Farewell {
        self.table.close(now)
    }
}
