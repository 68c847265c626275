//! The way from an input to its replies, which the board pane and line mode share:
//! line or move → command → session → events → replies.

use anyhow::{Context as _, Error, Result, anyhow, bail, ensure};
use chess_core::Color;

use super::command_table::{self, Parsed};
use super::commands::{self, BoardCommand, Command, Question};
use super::move_entry::{Entered, EntryError, MoveEntry, Selection};
use super::premove::Premove;
use super::reply::Reply;
use super::session::{NO_HELP, Session};
use super::{answers, diagram};
use crate::context::Context;
use crate::route::Route;
use crate::words::position::Checks;

/// A session, with the move that the user is making on its board and the way that is turned.
pub(super) struct Controller<S: Session> {
    pub(super) session: S,
    pub(super) entry: MoveEntry,
    pub(super) is_flipped: bool,
    events: Vec<S::Event>,
    replies: Vec<Reply>,
}

impl<S: Session> Controller<S> {
    pub(super) fn new(session: S) -> Self {
        let entry = MoveEntry::default();
        Self { session, entry, is_flipped: false, events: Vec::new(), replies: Vec::new() }
    }

    /// The side whose back rank is drawn lowest.
    pub(super) fn bottom(&self) -> Color {
        let near = self.session.near_side();
        if self.is_flipped { !near } else { near }
    }

    /// The command that a typed line amounts to. If there is none, any reason is among the replies.
    pub(super) fn read_line(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Option<Command<S::Command>> {
        let is_used_up = self.session.intercept_line(line, context);
        self.collect_events(context);
        if is_used_up || line.trim().is_empty() {
            return None;
        }
        // While a pawn waits, `q` is its queen and not a command.
        let parsed = if self.entry.names_promotion(line) { None } else { self.parse(line) };
        if let Some(parsed) = parsed {
            return parsed.map_err(|reason| self.refuse(&reason)).ok();
        }
        let entered = self.entry.enter(line);
        if entered.is_err() {
            self.session.note_unplayable(line);
        }
        let is_half_made = matches!(entered, Ok(None));
        let command = self.read_move(entered);
        if is_half_made {
            self.replies.extend(self.ways_to_go_on());
        }
        command
    }

    /// Whether `line` can only be a move, and the user's turn is yet to come.
    pub(super) fn is_early(&self, line: &str) -> bool {
        self.session.is_turn_to_come() && self.can_only_be_move(line)
    }

    /// Whether `line` is neither blank nor a command.
    pub(super) fn can_only_be_move(&self, line: &str) -> bool {
        !line.trim().is_empty() && self.parse(line).is_none()
    }

    /// The command for a move, once that is complete.
    pub(super) fn read_move(&mut self, entered: Entered) -> Option<Command<S::Command>> {
        let reason = match (entered, self.ensure_may_enter()) {
            (Err(EntryError::Unreadable { text, refusal }), _) => {
                let own = self.session.commands();
                let shared = commands::table();
                match command_table::suggestion(&text, own.names().chain(shared.names())) {
                    Some(meant) => anyhow!("{refusal}; did you mean `{meant}`?"),
                    None => anyhow!("{refusal} or a command; `help` lists those"),
                }
            }
            (_, Err(reason)) => {
                self.entry.put_back();
                reason
            }
            (Err(error), Ok(())) => error.with_checks(self.checks()).into(),
            (Ok(chosen), Ok(())) => return chosen.map(|chosen| Command::Session(chosen.into())),
        };
        self.refuse(&reason);
        None
    }

    /// Checks that the user may make a move, now or as a premove.
    pub(super) fn ensure_may_enter(&self) -> Result<()> {
        if self.entry.is_ahead() { Ok(()) } else { self.session.ensure_may_move() }
    }

    /// Carries out `command`, or refuses it with a reason.
    pub(super) fn execute(&mut self, command: Command<S::Command>, context: &mut Context) -> Route {
        let outcome = match command {
            Command::Board(command) => self.execute_board_command(command, context),
            Command::Session(command) => self.session.execute(command, context),
        };
        self.collect_events(context);
        outcome.unwrap_or_else(|reason| {
            self.refuse(&reason);
            Route::Stay
        })
    }

    /// Lets the session do what is due, and returns its events since the last call.
    pub(super) fn advance(&mut self, context: &mut Context) -> Vec<S::Event> {
        self.collect_events(context);
        self.session.advance(context);
        self.collect_events(context);
        self.replies.extend(context.app.lobby_news(context.now));
        if self.play_premove(context) {
            self.session.advance(context);
            self.collect_events(context);
        }
        std::mem::take(&mut self.events)
    }

    /// Plays the premove if the opponent has moved and it is still possible, and says whether it did.
    fn play_premove(&mut self, context: &mut Context) -> bool {
        let Some((premove, chosen)) = self.entry.take_due_premove() else { return false };
        if self.session.ensure_may_move().is_err() {
            return false;
        }
        let Some(chosen) = chosen else {
            self.replies.push(Reply::Answer(format!("Your premove {premove} is not possible.")));
            return false;
        };
        self.execute(Command::Session(chosen.into()), context);
        true
    }

    pub(super) fn close(&mut self, context: &mut Context) {
        self.session.close(context);
        self.collect_events(context);
    }

    /// What has been said since the last call.
    pub(super) fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// The typed commands and their meanings.
    pub(super) fn help(&self) -> Vec<(String, String)> {
        let mut shared = match self.session.in_view() {
            Some(_) if self.session.forbids_help() => commands::table_without_opening(),
            Some(_) => commands::table(),
            None => commands::table_without_game(),
        };
        if self.entry.is_ahead() {
            shared = commands::premove_table().chain(shared);
        }
        [self.session.commands().help(), shared.help()].concat()
    }

    /// The command on `line`, or why it is wrong; `None` if the line must be a move.
    fn parse(&self, line: &str) -> Option<Result<Command<S::Command>>> {
        let shared = commands::table().chain(commands::premove_table());
        // A word may be in both tables: `fen` asks every board, and `fen FEN` sets up one of them.
        Some(match (self.session.commands().parse(line), shared.parse(line)) {
            (Parsed::Command(own), _) => own.map(Command::Session),
            (_, Parsed::Command(shared)) => shared.map(Command::Board),
            (Parsed::Misused(reason), _) | (_, Parsed::Misused(reason)) => Err(reason),
            (Parsed::Unknown, Parsed::Unknown) => {
                Ok(Command::Session(self.session.parse_other(line)?))
            }
        })
    }

    fn execute_board_command(&mut self, command: BoardCommand, context: &Context) -> Result<Route> {
        match command {
            BoardCommand::Ask(question) => self.replies.push(self.answer(question)?),
            BoardCommand::Step(step) => self.session.step(step),
            BoardCommand::Flip => {
                self.is_flipped = !self.is_flipped;
                self.draw_diagram(context);
            }
            BoardCommand::Diagram => self.draw_diagram(context),
            BoardCommand::CancelPremove => {
                let premove = self.entry.take_premove().context("there is no premove to cancel")?;
                self.replies.push(cancelled(&premove));
            }
            BoardCommand::Cursor | BoardCommand::TypingLine => {
                bail!("that is on the full screen only");
            }
            BoardCommand::Help => self.replies.push(Reply::Help(self.help())),
            BoardCommand::Back => return Ok(Route::Back),
            BoardCommand::Quit => return Ok(Route::Quit),
        }
        Ok(Route::Stay)
    }

    fn answer(&self, question: Question) -> Result<Reply> {
        let (tree, node) = self.session.in_view().context(S::NO_GAME)?;
        ensure!(question != Question::Opening || !self.session.forbids_help(), NO_HELP);
        answers::answer(question, tree, node, self.checks())
    }

    fn checks(&self) -> Checks {
        if self.session.is_quizzing() || self.session.forbids_help() {
            Checks::Hidden
        } else {
            Checks::Marked
        }
    }

    fn draw_diagram(&mut self, context: &Context) {
        let Some((tree, node)) = self.session.in_view() else { return };
        let mut lines = diagram::of_game(&tree.game_at(node), self.bottom(), &context.app.theme);
        lines.extend(self.session.status(context));
        self.replies.extend(lines.into_iter().map(Reply::Narration));
    }

    /// How a move that is half made can be finished.
    fn ways_to_go_on(&self) -> Option<Reply> {
        match self.entry.selection() {
            Selection::None => self.entry.premove().map(|premove| {
                Reply::Narration(format!("Premove: {premove}. `cancel` cancels it."))
            }),
            Selection::Piece(_) if self.entry.is_ahead() => None,
            Selection::Piece(square) => self.answer(Question::Moves(Some(square))).ok(),
            Selection::Promotion { .. } => {
                Some(Reply::Narration("Promote to which piece: q, r, b or n?".to_owned()))
            }
        }
    }

    /// Puts the session's new events into words, and turns to the position that is now in view.
    fn collect_events(&mut self, context: &Context) {
        for event in self.session.take_events() {
            self.replies.extend(self.session.describe(&event, context));
            self.events.push(event);
        }
        let Some((tree, node)) = self.session.in_view() else { return };
        let premove = self.entry.premove().cloned();
        self.entry.follow(tree.position_at(node), self.session.waiting_side().is_some());
        if let (Some(premove), None) = (premove, self.entry.premove()) {
            self.replies.push(cancelled(&premove));
        }
    }

    fn refuse(&mut self, reason: &Error) {
        self.replies.push(Reply::Refusal(format!("{reason:#}")));
    }
}

fn cancelled(premove: &Premove) -> Reply {
    Reply::Answer(format!("Your premove {premove} is cancelled."))
}
