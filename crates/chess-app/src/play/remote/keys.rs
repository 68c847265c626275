//! The keys of a game on lichess.

use tui_kit::{Binding, Keymap};

use super::game::RemoteGame;
use super::mirror::Mirror;
use crate::board::keys::{KeyMode, Keys};
use crate::play::command::Command;

pub(in crate::play) fn keys(game: &RemoteGame) -> Keys<Command> {
    let mirror = game.mirror.as_ref();
    let is_looking_back = mirror.is_some_and(Mirror::is_looking_back);
    let is_running = game.in_play().is_ok();
    let is_over = game.is_over();
    let is_kept = is_over && mirror.is_some_and(Mirror::is_worth_keeping);
    let keymap = Keymap::from([
        Binding::new("Esc Enter", Command::ReturnToGame)
            .when(is_looking_back)
            .footer("back to the game"),
        Binding::new("Enter", Command::Review).when(is_kept && !is_looking_back).footer("review"),
        Binding::note("Arrows").clicks("Up").footer_if(is_running && !is_looking_back, "cursor"),
        Binding::new("- Ctrl-U", Command::Undo)
            .when(is_running)
            .help("Ask to take back your last move."),
        Binding::new("Ctrl-N", Command::Rematch).footer_if(is_over, "rematch"),
        // The keys of other games are bound too, to say why they do nothing.
        Binding::new("!", Command::Hint),
        Binding::new("=", Command::Evaluate),
        Binding::new("Space", Command::TogglePause),
        Binding::new("Ctrl-S", Command::Save(None)),
        Binding::new("Ctrl-A", Command::Analyse).footer_if(is_kept, "analyse"),
        Binding::new("Ctrl-R", Command::Review),
    ]);
    let keys = Keys::new(KeyMode::Playing, keymap);
    let is_timed = mirror.is_some_and(Mirror::is_real_time);
    if is_looking_back || is_running && is_timed { keys.without_escape() } else { keys }
}
