//! The keys of a game. Letters are for typing, so these are keys that cannot start a move.

use tui_kit::{Binding, Keymap};

use super::command::Command;
use super::game::PlayedGame;
use crate::board::keys::{KeyMode, Keys};

pub(super) fn keys(game: &PlayedGame) -> Keys<Command> {
    let live = game.live();
    let is_looking_back = live.is_looking_back();
    let is_over = !is_looking_back && live.ending().is_some();
    let is_paused = !is_looking_back && !is_over && live.is_paused();
    let is_running = !is_looking_back && !is_over && !is_paused;
    let keymap = Keymap::from([
        Binding::new("Esc Enter", Command::ReturnToGame)
            .when(is_looking_back)
            .footer("back to the game"),
        Binding::new("Enter", Command::Review).when(is_over).footer("review"),
        Binding::new("Enter", Command::Resume).when(is_paused),
        Binding::note("Arrows").clicks("Up").footer_if(is_running, "cursor"),
        Binding::new("- Ctrl-U", Command::Undo)
            .footer_if(is_running || is_over, "undo")
            .help("Take back a move."),
        Binding::new("+ Ctrl-Y", Command::Redo).help("Play it again."),
        Binding::new("Space", Command::TogglePause)
            .footer_if(is_paused, "go on")
            .footer_if(is_running && live.clock().is_some(), "pause")
            .help("Pause."),
        Binding::new("!", Command::Hint).footer_if(is_running, "hint").help("Suggest a move."),
        Binding::new("Ctrl-A", Command::Analyse)
            .footer_if(is_looking_back || is_over, "analyse")
            .help("Try other moves on the analysis board."),
        Binding::new("Ctrl-N", Command::Rematch).footer_if(is_over, "rematch"),
        Binding::new("=", Command::Evaluate)
            .footer_if(is_looking_back, "evaluate")
            .help("Show or hide the evaluation."),
        Binding::new("Ctrl-R", Command::Review).help("Review the game."),
        Binding::new("Ctrl-S", Command::Save(None)),
    ]);
    Keys::new(KeyMode::Playing, keymap).without_escape()
}
