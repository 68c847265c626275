//! One sitting at the board: what each command does, whichever way it was given.
//!
//! The full screen and line mode both drive a [`Table`], and differ only in how they show its
//! [`Reply`]s.

mod computer;
mod moving;
mod telling;

use std::path::Path;
use std::time::Instant;

use chess_core::live::LiveGame;
use chess_core::{Color, Move, Refusal};

pub(crate) use self::computer::Temperament;
use self::computer::Thinking;
pub(crate) use self::moving::{Hand, promotion_named};
use super::command::Command;
use super::setup::{Computer, Players, Setup};
use crate::narration;
use crate::screens::Farewell;
use crate::storage::autosave::Keeper;

/// What the table says. The text may be anyone's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// Something that a screen shows anyway, such as a move.
    Narration(String),
    Answer(String),
    /// Why nothing was done.
    Refusal(String),
    /// Labelled paragraphs under a title.
    Listing(&'static str, Vec<(String, String)>),
}

/// What a command leaves to whoever shows the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Help,
    Board,
    Evaluation,
    Menu,
    Quit,
}

/// A game with its players and its file.
pub(crate) struct Table {
    live: LiveGame,
    keeper: Keeper,
    computer: Option<Computer>,
    thinking: Thinking,
    /// The side whose back rank is drawn lowest.
    bottom: Color,
    hand: Hand,
    suggestion: Option<Move>,
    is_draw_offered: bool,
    replies: Vec<Reply>,
    /// About the earlier games of this sitting.
    farewell: Farewell,
}

impl Table {
    /// Sits down at `live`, whose tags say who plays.
    pub(crate) fn new(live: LiveGame, keeper: Keeper, temperament: Temperament) -> Self {
        let computer = Players::of(&live.record().tags).computer;
        Self {
            live,
            keeper,
            computer,
            thinking: Thinking::new(computer, temperament),
            bottom: computer.map_or(Color::White, |computer| !computer.side),
            hand: Hand::Empty,
            suggestion: None,
            is_draw_offered: false,
            replies: Vec::new(),
            farewell: Farewell::default(),
        }
    }

    pub(crate) fn live(&self) -> &LiveGame {
        &self.live
    }

    pub(crate) fn bottom(&self) -> Color {
        self.bottom
    }

    pub(crate) fn hand(&self) -> Hand {
        self.hand
    }

    /// The move of the last hint, until the position changes.
    pub(crate) fn suggestion(&self) -> Option<Move> {
        self.suggestion
    }

    pub(crate) fn is_draw_offered(&self) -> bool {
        self.is_draw_offered
    }

    pub(crate) fn save_failure(&self) -> Option<&str> {
        self.keeper.failure()
    }

    /// What has been said since the last call.
    pub(crate) fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// The command on a typed line. A blank line has none, and a faulty one is refused.
    pub(crate) fn read(&mut self, line: &str) -> Option<Command> {
        if line.trim().is_empty() {
            return None;
        }
        Command::parse(line).map_err(|reason| self.refuse(reason)).ok()
    }

    /// Carries out `command`, or refuses it with a reason.
    pub(crate) fn obey(&mut self, command: Command, now: Instant) -> Option<Request> {
        self.check_flag(now);
        self.try_obey(command, now).map_err(|reason| self.refuse(reason)).ok().flatten()
    }

    fn try_obey(&mut self, command: Command, now: Instant) -> Outcome<Option<Request>> {
        match command {
            Command::Help => return Ok(Some(Request::Help)),
            Command::Board => return Ok(Some(Request::Board)),
            Command::Eval => return Ok(Some(Request::Evaluation)),
            Command::Menu => return Ok(Some(Request::Menu)),
            Command::Quit => return Ok(Some(Request::Quit)),
            Command::Flip => {
                self.bottom = !self.bottom;
                return Ok(Some(Request::Board));
            }
            Command::Move(text) => self.enter_move(&text, now)?,
            Command::Moves(square) => self.list_moves(square)?,
            Command::Undo => self.undo(now)?,
            Command::Redo => self.redo(now)?,
            Command::Note(text) => self.note(&text, now),
            Command::Notes => self.list_notes(),
            Command::Draw => self.draw(now)?,
            Command::Accept => self.accept(now)?,
            Command::Decline => self.decline()?,
            Command::Resign => self.resign(now)?,
            Command::Rematch => self.rematch(now)?,
            Command::Pause => self.pause_by_request(!self.live.is_paused(), now)?,
            Command::Resume => self.pause_by_request(false, now)?,
            Command::Hint => self.ask_for_hint()?,
            Command::Pieces => self.list_pieces(),
            Command::Fen => self.answer(self.live.position().to_string()),
            Command::Save(path) => self.save_by_request(path.as_deref(), now)?,
        }
        Ok(None)
    }

    /// Stops or starts the clocks, and the computer with them.
    pub(crate) fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.check_flag(now);
        if is_paused != self.live.is_paused() {
            self.live.set_paused(is_paused, now);
            self.thinking.stop();
            self.save(now);
        }
    }

    /// Stops the clocks of a game that has them, because the players have gone.
    pub(crate) fn step_away(&mut self, now: Instant) {
        if self.live.clock().is_some_and(|clock| clock.running().is_some()) {
            self.set_paused(true, now);
        }
    }

    /// Saves the game with its running clock, and says where this sitting's games are.
    pub(crate) fn close(&mut self, now: Instant) -> Farewell {
        self.live.check_flag(now);
        self.thinking.stop();
        self.farewell.extend(self.keeper.close(self.live.to_record(now)));
        std::mem::take(&mut self.farewell)
    }

    fn check_flag(&mut self, now: Instant) {
        if self.live.check_flag(now).is_some() {
            self.after_change(now);
        }
    }

    fn undo(&mut self, now: Instant) -> Outcome {
        if let Some(ending) = self.live.reopen(now) {
            self.answer(format!("Withdrawn: {ending}."));
        } else {
            // Against the computer, the player's own move is the one to take back.
            let plies = if self.computer.is_some() && !self.is_computers_turn() { 2 } else { 1 };
            let game = self.live.game();
            let from =
                game.moves().len().checked_sub(plies).ok_or("there is no move to take back")?;
            let line =
                narration::line(&game.earlier_positions()[from], game.moves()[from..].to_vec());
            (0..plies).for_each(|_| _ = self.live.undo(now));
            self.answer(format!("Took back {line}."));
        }
        self.after_change(now);
        Ok(())
    }

    fn redo(&mut self, now: Instant) -> Outcome {
        self.ensure_unfinished()?;
        self.live.redo(now).ok_or("there is no move to play again")?;
        self.narrate_move(now);
        if self.is_computers_turn() && self.live.redo(now).is_some() {
            self.narrate_move(now);
        }
        self.after_change(now);
        Ok(())
    }

    fn note(&mut self, text: &str, now: Instant) {
        self.live.note(text);
        let subject =
            narration::last_move(self.live.game()).unwrap_or_else(|| "the game".to_owned());
        self.answer(format!("Noted on {subject}."));
        self.save(now);
    }

    fn draw(&mut self, now: Instant) -> Outcome {
        self.ensure_unfinished()?;
        if self.live.claim_draw(now).is_some() {
            self.after_change(now);
        } else if let Some(computer) = self.computer {
            self.offer_draw_to(computer, now);
        } else {
            self.is_draw_offered = true;
            self.narrate("A draw is offered: `accept` agrees, and a move declines.");
        }
        Ok(())
    }

    fn accept(&mut self, now: Instant) -> Outcome {
        self.take_offer()?;
        self.live.agree_draw(now);
        self.after_change(now);
        Ok(())
    }

    fn decline(&mut self) -> Outcome {
        self.take_offer()?;
        self.answer("The draw is declined.");
        Ok(())
    }

    fn take_offer(&mut self) -> Outcome {
        self.ensure_unfinished()?;
        let was_offered = std::mem::take(&mut self.is_draw_offered);
        was_offered.then_some(()).ok_or_else(|| "no draw is on offer".to_owned())
    }

    fn resign(&mut self, now: Instant) -> Outcome {
        self.ensure_unfinished()?;
        let loser = self.computer.map_or(self.live.position().turn(), |computer| !computer.side);
        self.live.resign(loser, now);
        self.after_change(now);
        Ok(())
    }

    fn rematch(&mut self, now: Instant) -> Outcome {
        self.live.game().ending().ok_or("this game is not over; `resign` ends it")?;
        let (keeper, live) = (self.keeper.next(), Setup::rematch(&self.live).into_game());
        let (farewell, replies) = (self.close(now), self.take_replies());
        *self =
            Self { replies, farewell, ..Self::new(live, keeper, self.thinking.next_temperament()) };
        self.introduce(now);
        Ok(())
    }

    fn pause_by_request(&mut self, is_paused: bool, now: Instant) -> Outcome {
        self.ensure_unfinished()?;
        self.set_paused(is_paused, now);
        self.narrate(if is_paused {
            "Paused: `resume` or a move goes on."
        } else {
            "Play goes on."
        });
        Ok(())
    }

    fn save_by_request(&mut self, path: Option<&Path>, now: Instant) -> Outcome {
        let record =
            self.live.to_record(now).ok_or("there is nothing to save before the first move")?;
        if let Some(path) = path {
            self.keeper.save_copy(record, path).map_err(|error| format!("{error:#}"))?;
        } else {
            self.keeper.save(Some(record));
            self.keeper.failure().map_or(Ok(()), |failure| Err(failure.to_owned()))?;
        }
        let path = path.or(self.keeper.path()).ok_or("say where to save: save FILE")?;
        self.answer(format!("Saved to {}", path.display()));
        Ok(())
    }

    /// Drops whatever belonged to the old position, announces any ending, and saves.
    fn after_change(&mut self, now: Instant) {
        (self.hand, self.suggestion, self.is_draw_offered) = (Hand::Empty, None, false);
        self.thinking.stop();
        if let Some(ending) = self.live.game().ending() {
            self.narrate(narration::announcement(ending));
        } else if let Some(claim) = self.live.game().available_claim() {
            self.narrate(format!("`draw` now claims a draw by {claim}."));
        }
        self.save(now);
    }

    fn save(&mut self, now: Instant) {
        let before = self.keeper.failure().map(str::to_owned);
        let started = Instant::now();
        self.keeper.save(self.live.to_record(now));
        // A slow disk would otherwise eat into every turn, and lose short games on time.
        if self.keeper.path().is_some() {
            self.live.excuse(started.elapsed());
        }
        match self.keeper.failure() {
            same if same == before.as_deref() => {}
            Some(failure) => self.narrate(format!("Not saved: {failure}")),
            None => self.narrate("The game is being saved again."),
        }
    }

    fn ensure_unfinished(&self) -> Outcome {
        self.live
            .game()
            .ending()
            .map_or(Ok(()), |ending| Err(Refusal::GameOver(ending).to_string()))
    }

    fn narrate(&mut self, text: impl Into<String>) {
        self.replies.push(Reply::Narration(text.into()));
    }

    fn answer(&mut self, text: impl Into<String>) {
        self.replies.push(Reply::Answer(text.into()));
    }

    fn refuse(&mut self, reason: String) {
        self.replies.push(Reply::Refusal(reason));
    }
}

/// Done, or why not.
type Outcome<T = ()> = Result<T, String>;
