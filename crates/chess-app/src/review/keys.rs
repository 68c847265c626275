//! The keys of a review. Letters are keys, except while a retry waits for a move.

use tui_kit::{Binding, Keymap};

use super::command::Command;
use super::focus::Focus;
use super::session::ReviewSession;
use crate::board::keys::{KeyMode, Keys};

pub(super) fn keys(session: &ReviewSession) -> Keys<Command> {
    if session.focus.wants_move() {
        return Keys::new(KeyMode::Playing, retrying()).without_escape();
    }
    let keys = Keys::new(KeyMode::Reading, browsing(session));
    if matches!(session.focus, Focus::Game) { keys } else { keys.without_escape() }
}

fn browsing(session: &ReviewSession) -> Keymap<Command> {
    let is_game = matches!(session.focus, Focus::Game);
    let is_retry = matches!(session.focus, Focus::Retry { .. });
    let is_error = is_game && session.last_move().is_some_and(|last| last.mark().is_some());
    Keymap::from([
        Binding::new("n Down >", Command::NextError)
            .and("p Up N <", Command::PreviousError)
            .footer_if(is_game, "mistakes")
            .help_name("n p, Down Up")
            .help("Go to the next or the previous mistake."),
        Binding::new("Enter Space", Command::NextError).footer_if(!is_game, "next mistake"),
        Binding::new("b .", Command::BetterLine)
            .footer_if(is_error || is_retry, "better")
            .help("Play through the better line."),
        Binding::new("w", Command::Refutation)
            .footer_if(is_error, "why")
            .help("Why: play through the opponent's best answer."),
        Binding::new("r", Command::Retry)
            .footer_if(is_game, "retry")
            .help("Retry the mistake on show, if any, and then the others, worst first."),
        Binding::new("!", Command::Hint),
        Binding::new("o", Command::CycleSide)
            .help("Choose whose mistakes to stop at: White's, Black's or both."),
        Binding::new("a Ctrl-A", Command::Analyse)
            .footer_if(is_game && !is_error, "analyse")
            .help("Take the marks to the analysis board, where they can be saved."),
        Binding::new("k", Command::Keep(None))
            .footer_if(is_game && !is_error, "keep")
            .help("Keep your mistakes as puzzles."),
        Binding::new("t", Command::Train)
            .footer_if(is_game && !is_error, "train")
            .help("Train on the puzzles."),
        Binding::new("Esc q", Command::ReturnToGame).when(!is_game).footer("game").pinned(),
        Binding::note("?! ? ??").help("These give away 5, 10 and 15 points of winning chances."),
    ])
}

fn retrying() -> Keymap<Command> {
    Keymap::from([
        Binding::new("!", Command::Hint).footer("hint").help("Show the piece, and then the move."),
        Binding::new(".", Command::BetterLine).footer("answer").help("Show the better line."),
        Binding::new(">", Command::NextError).footer("skip").help("Retry the next mistake."),
        Binding::new("<", Command::PreviousError).help("Retry the one before."),
        Binding::note("Arrows").clicks("Up").footer("cursor"),
        Binding::new("Ctrl-A", Command::Analyse).help("Take the marks to the analysis board."),
        Binding::new("Esc", Command::ReturnToGame).footer("game").help("Stop retrying.").pinned(),
    ])
}
