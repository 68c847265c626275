//! What each key means on each screen, and the help that says so.

use snake_core::Direction;
use terminal_session::{KeyCode, KeyEvent, KeyModifiers};

/// A key, and a few words on what it does.
pub(super) type Hint = (&'static str, &'static str);

/// The set of keys in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keymap {
    Play,
    /// Keys go to a text field, and are not commands.
    Typing,
    Scores,
    Settings,
    Replay,
    Autopilot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Steer, or move a selection.
    Go(Direction),
    Accept,
    Yes,
    No,
    Back,
    Quit,
    Help,
    Pause,
    Restart,
    ShowScores,
    ShowSettings,
    WatchLastGame,
    Reverse,
    Remove,
    Faster,
    Slower,
    StepForward,
    StepBack,
    SkipToEnd,
    ToggleRoute,
}

impl Keymap {
    pub(super) fn command(self, key: KeyEvent) -> Option<Command> {
        use KeyCode::{Char, Delete, Down, End, Enter, Esc, Home, Left, Right, Up};
        use Keymap::{Autopilot, Play, Replay, Scores, Settings};

        let code = match key.code {
            Char(_) if key.modifiers == KeyModifiers::CONTROL => return None,
            // Caps Lock must not cost a game.
            Char(letter) => Char(letter.to_ascii_lowercase()),
            code => code,
        };
        Some(match (self, code) {
            (Replay | Autopilot, Char('+' | '=') | Up) => Command::Faster,
            (Replay | Autopilot, Char('-' | '_') | Down) => Command::Slower,
            (Replay | Autopilot, Char('.') | Right) => Command::StepForward,
            (Replay, Char(',') | Left) => Command::StepBack,
            (Replay, End) => Command::SkipToEnd,
            (Autopilot, Char('v')) => Command::ToggleRoute,
            (Play, Char('v')) => Command::WatchLastGame,
            (Play, Char('t')) => Command::ShowScores,
            (Play, Char('o')) => Command::ShowSettings,
            (Scores, Char('r')) => Command::Reverse,
            (Scores, Char('x') | Delete) => Command::Remove,
            (Scores, Char('t')) | (Settings, Char('o') | Enter) | (_, Esc) => Command::Back,
            (Replay, Home) | (_, Char('r')) => Command::Restart,
            (_, Up | Char('w' | 'k')) => Command::Go(Direction::Up),
            (_, Down | Char('s' | 'j')) => Command::Go(Direction::Down),
            (_, Left | Char('a' | 'h')) => Command::Go(Direction::Left),
            (_, Right | Char('d' | 'l')) => Command::Go(Direction::Right),
            (_, Char('p' | ' ')) => Command::Pause,
            (_, Enter) => Command::Accept,
            (_, Char('y')) => Command::Yes,
            (_, Char('n')) => Command::No,
            (_, Char('q')) => Command::Quit,
            (_, Char('?')) => Command::Help,
            _ => return None,
        })
    }

    pub(super) fn help(self) -> &'static [Hint] {
        match self {
            Self::Play | Self::Typing => &[
                ("Arrows", "steer; so do WASD, hjkl"),
                ("p, Space", "pause and resume"),
                ("r", "start a new game"),
                ("v", "view the game just over"),
                ("t", "top scores"),
                ("o", "open the settings"),
                ("q", "quit"),
            ],
            Self::Scores => &[
                ("Up, Down", "choose an entry"),
                ("Left, Right", "choose a table"),
                ("Enter", "watch its replay"),
                ("r", "reverse the order"),
                ("x, Delete", "remove the entry"),
                ("Esc", "go back"),
                ("q", "quit"),
            ],
            Self::Settings => &[
                ("Up, Down", "choose a setting"),
                ("Left, Right", "change it"),
                ("Esc", "go back"),
                ("q", "quit"),
            ],
            Self::Replay => &[
                ("p, Space", "pause and resume"),
                ("Left, Right", "step back, forward"),
                ("+, -", "faster, slower"),
                ("r, Home", "start again"),
                ("End", "skip to the end"),
                ("q, Esc", "leave"),
            ],
            Self::Autopilot => &[
                ("p, Space", "pause and resume"),
                ("Right", "take one step"),
                ("+, -", "faster, slower"),
                ("v", "view the planned route"),
                ("r", "start a new game"),
                ("q, Esc", "leave"),
            ],
        }
    }
}
