//! The keys of a puzzle. Letters are for typing moves until it is over.

use tui_kit::{Binding, Keymap};

use super::command::Command;
use super::run::PuzzleRun;
use crate::board::keys::{KeyMode, Keys};

pub(super) fn keys(run: &PuzzleRun) -> Keys<Command> {
    let is_solving = run.is_solving();
    let is_over = run.is_over();
    let keymap = Keymap::from([
        Binding::new("!", Command::Hint)
            .when(is_solving)
            .footer("hint")
            .help("A hint: the motif, then the piece, then the move."),
        Binding::new(".", Command::Solution).when(is_solving).footer("solution").help("Give up."),
        Binding::new(">", Command::Next).footer_if(is_solving, "skip").help("Skip this puzzle."),
        Binding::new("Enter Space n", Command::Next)
            .when(!is_solving)
            .footer_if(is_over, "next")
            .help("When a puzzle is over: the next one."),
        Binding::new("Ctrl-A", Command::Analyse).when(is_solving),
        Binding::new("a Ctrl-A", Command::Analyse)
            .when(is_over)
            .footer("analyse")
            .help("When a puzzle is over: the analysis board."),
        Binding::new("Del", Command::Remove)
            .when(is_over && run.will_come_back())
            .footer("remove")
            .help("When a puzzle is over: keep it from coming back."),
        Binding::new("%", Command::Statistics).footer("stats").help("Your results by motif."),
    ]);
    Keys::new(if is_solving { KeyMode::Playing } else { KeyMode::Reading }, keymap)
}
