//! The keys of the drill. No letter that starts a move is one, since people type a move that they are
//! shown as readily as one that they are asked for.

use tui_kit::{Binding, Keymap};

use super::command::Command;
use super::session::DrillSession;
use crate::board::keys::{KeyMode, Keys};
use crate::board::session::Session;

pub(super) fn keys(session: &DrillSession) -> Keys<Command> {
    let is_asking = session.is_asking();
    let keymap = Keymap::from([
        Binding::new(".", Command::Solution)
            .when(is_asking)
            .footer("solution")
            .help("Give up, and see your move."),
        Binding::new("Enter Space", Command::Next)
            .when(!is_asking)
            .footer(if session.is_finished() { "finish" } else { "go on" })
            .help("Go on from a move that is shown."),
        Binding::new("Ctrl-A", Command::Analyse)
            .footer("analyse")
            .help("Open this position on the analysis board."),
        Binding::new("Ctrl-P", Command::PlayOn)
            .footer("play on")
            .help("Play on from here against the computer."),
        Binding::new("m", Command::Comments)
            .when(!session.comments().is_empty())
            .help("Read the whole of a long comment."),
    ]);
    Keys::new(if is_asking { KeyMode::Playing } else { KeyMode::Analysing }, keymap)
}
