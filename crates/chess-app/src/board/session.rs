//! What a feature provides, so that the board pane and line mode can both run it.

use std::time::Instant;

use anyhow::Result;
use chess_core::tree::{GameTree, NodeId, Step};
use chess_core::{Color, Move};

use super::command_table::CommandTable;
use super::reply::Reply;
use crate::context::Context;
use crate::route::Route;
use crate::words::position;

/// The most characters on the typing line, and by default in a line of line mode.
pub const LONGEST_LINE: usize = 100_000;

/// Why a request for help is refused while a session [forbids](Session::forbids_help) it.
pub(crate) const NO_HELP: &str = "no help until the game is over: lichess forbids it";

/// The state of something that happens on a board: commands go in, and events come out.
///
/// A session draws and prints nothing. What must be saved is on disk before its event can be taken,
/// so whatever the user has been told is true after a crash.
pub trait Session {
    /// What the user can ask of it, a move included.
    type Command: Clone + From<Move>;
    /// What it reports.
    type Event;

    /// The most characters in a line of line mode.
    const LONGEST_LINE: usize = LONGEST_LINE;
    /// What line mode says to a person at the start.
    const GREETING: &str = "Type a move, `board` to see the position, or `help`.";
    /// Why a question has no answer while there is no game [in view](Self::in_view).
    const NO_GAME: &str = "the board is empty";

    /// The commands that can be typed now. They come before those of every board.
    fn commands(&self) -> CommandTable<Self::Command>;

    /// Sees each typed line first, blank ones too, and says whether it has used it up.
    fn intercept_line(&mut self, _line: &str, _context: &mut Context) -> bool {
        false
    }

    /// What a line that is in no table means, if it is not to be tried as one move.
    fn parse_other(&self, _line: &str) -> Option<Self::Command> {
        None
    }

    /// Hears of a typed line that is no command, and no move that can be played.
    fn note_unplayable(&mut self, _line: &str) {}

    /// Carries out `command`, and says where to go.
    ///
    /// # Errors
    ///
    /// With the reason, if it is refused.
    fn execute(&mut self, command: Self::Command, context: &mut Context) -> Result<Route>;

    /// Brings another position into view. A step that leads nowhere does nothing.
    fn step(&mut self, step: Step);

    /// Does whatever is due without a word from the user, and takes in the work of other threads.
    fn advance(&mut self, _context: &mut Context) {}

    /// What has happened since the last call.
    fn take_events(&mut self) -> Vec<Self::Event>;

    /// What to say about `event`, which is among the latest.
    fn describe(&self, event: &Self::Event, context: &Context) -> Vec<Reply>;

    /// The game and the position of it that is in view; `None` while the board is empty.
    fn in_view(&self) -> Option<(&GameTree, NodeId)>;

    /// The side at the lower edge of a board that has not been flipped.
    fn near_side(&self) -> Color {
        Color::White
    }

    /// Checks that the user may move in the position in view.
    ///
    /// # Errors
    ///
    /// With the reason, which matters more than anything wrong with the move itself.
    fn ensure_may_move(&self) -> Result<()> {
        Ok(())
    }

    /// The user's side, while the game is in view and its opponent is to move. A move that the user
    /// makes then is a premove.
    fn waiting_side(&self) -> Option<Color> {
        None
    }

    /// Whether the user is being asked to find a move. A list of the legal ones then marks no check
    /// or mate, which would give it away.
    fn is_quizzing(&self) -> bool {
        false
    }

    /// Whether the user must find their moves alone, by the rules of a game against another person.
    /// The board then names no opening, and gives no more away than in a quiz.
    fn forbids_help(&self) -> bool {
        false
    }

    /// How things stand, for under a diagram.
    fn status(&self, _context: &Context) -> Option<String> {
        self.in_view().map(|(tree, node)| position::status(tree.position_at(node)))
    }

    /// Whether a move or an answer is on its way. A script's next line waits for it.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the user's turn is yet to come, which may take any time. A script's next move waits
    /// for it, and its other lines do not.
    fn is_turn_to_come(&self) -> bool {
        false
    }

    /// Whether there is nothing left to do, so that line mode ends.
    fn is_finished(&self) -> bool {
        false
    }

    /// When it must next [`advance`](Self::advance), even if nothing else has happened.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// The user cannot see the board for now: clocks stop.
    fn suspend(&mut self, _context: &mut Context) {}

    /// Line mode is back after [`suspend`](Self::suspend). A screen waits for the user instead.
    fn resume(&mut self, _context: &mut Context) {}

    /// Saves what must outlive the session, and adds to the context's exit message.
    fn close(&mut self, context: &mut Context);
}
