//! What the keys mean in a review.

use tui_kit::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Step(isize),
    NextError,
    PreviousError,
    BetterLine,
    Refutation,
    Retry,
    /// Whatever comes next: the next error, the next move of a line, or the next retry.
    GoOn,
    ChooseSide,
    Keep,
    Train,
    Analyse,
    Flip,
    Help,
    Back,
    Quit,
}

pub(super) const HELP: [(&str, &str); 14] = [
    ("Left, Right", "Step through the game or a line. Home and End go all the way."),
    ("n, Down", "The next mistake. Enter and Space do the same."),
    ("p, Up", "The previous mistake."),
    ("b", "Play through the better line."),
    ("w", "Why: play through the opponent's best answer."),
    ("r", "Retry this mistake or the next, and so on to the last. Any good move counts."),
    ("! and ]", "In a retry, show the answer, or skip to the next."),
    ("s", "Stop at the mistakes of White, of Black or of both."),
    ("k, t", "Keep a player's mistakes as puzzles; train on the puzzles."),
    ("a", "Open the annotated game on the analysis board, where it can be saved."),
    ("Tab, f", "Turn the board round."),
    ("Mouse", "Click a move or the graph to go there."),
    ("Esc, q", "Go back."),
    ("Marks", "?! ? and ?? give away 5, 10 and 15 points of winning chances."),
];

/// What `key` means while no move is being made.
pub(super) fn browsing(key: KeyEvent) -> Option<Command> {
    if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) {
        return None;
    }
    Some(match key.code {
        KeyCode::Left | KeyCode::Char('h' | '[') => Command::Step(-1),
        KeyCode::Right | KeyCode::Char('l' | ']') => Command::Step(1),
        KeyCode::PageUp => Command::Step(-10),
        KeyCode::PageDown => Command::Step(10),
        KeyCode::Home => Command::Step(isize::MIN),
        KeyCode::End => Command::Step(isize::MAX),
        KeyCode::Down | KeyCode::Char('n') => Command::NextError,
        KeyCode::Up | KeyCode::Char('p' | 'N') => Command::PreviousError,
        KeyCode::Enter | KeyCode::Char(' ') => Command::GoOn,
        KeyCode::Char('b' | '!') => Command::BetterLine,
        KeyCode::Char('w') => Command::Refutation,
        KeyCode::Char('r') => Command::Retry,
        KeyCode::Char('s') => Command::ChooseSide,
        KeyCode::Char('k') => Command::Keep,
        KeyCode::Char('t') => Command::Train,
        KeyCode::Char('a') => Command::Analyse,
        KeyCode::Tab | KeyCode::Char('f') => Command::Flip,
        KeyCode::F(1) | KeyCode::Char('?') => Command::Help,
        KeyCode::Esc | KeyCode::Char('q') => Command::Back,
        _ => return None,
    })
}

/// What `key` means at the empty typing line of a retry, where letters start moves.
pub(super) fn retrying(key: KeyEvent) -> Option<Command> {
    match key.code {
        KeyCode::Char(']') => Some(Command::Retry),
        KeyCode::Char('!' | '?') | KeyCode::Tab | KeyCode::F(1) => browsing(key),
        _ => None,
    }
}

/// What a word that is typed in place of a move means.
pub(super) fn typed(word: &str) -> Option<Command> {
    Some(match word.trim() {
        "b" | "best" | "answer" | "hint" => Command::BetterLine,
        "n" | "next" | "skip" => Command::Retry,
        "flip" => Command::Flip,
        "help" => Command::Help,
        "q" | "back" => Command::Back,
        "quit" => Command::Quit,
        _ => return None,
    })
}
