//! What each key means on each screen, and the help that says so.

use snake_core::Direction;
use tui_kit::{KeyCode, KeyEvent, KeyModifiers};

/// A key, and a few words on what it does.
pub(crate) type KeyHint = (&'static str, &'static str);

/// What a screen is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Command(Command),
    /// A key, under [`Keymap::Typing`].
    Typed(KeyEvent),
    Pasted(String),
    /// The window or the settings may have changed.
    Refresh,
    /// The screen cannot be seen, so nothing should move.
    Hidden,
    FocusLost,
    /// The screen is about to go for good.
    Closing,
    /// The deadline may have come.
    Time,
}

/// The set of keys in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keymap {
    Play,
    Arcade,
    TwoPlayers,
    /// Keys go to a text field, and are not commands.
    Typing,
    Menu,
    Levels,
    Scores,
    Settings,
    Replay,
    Autopilot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Steer the first snake, or move a selection.
    Go(Direction),
    SteerSecond(Direction),
    Dash,
    Accept,
    Yes,
    /// Where there is no question to answer, it renames.
    No,
    Back,
    Quit,
    Help,
    Pause,
    Restart,
    Retry,
    Resume,
    RaceGhost,
    ShowMenu,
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

const PLAY_HELP: [KeyHint; 7] = [
    ("p, Space", "pause and resume"),
    ("r, b", "new board, same board"),
    ("c", "continue a put-aside run"),
    ("g, v", "race, view the last game"),
    ("n", "rename its score"),
    ("m, t, o", "menu, scores, settings"),
    ("q", "quit"),
];

impl Keymap {
    pub(crate) fn command(self, key: KeyEvent) -> Option<Command> {
        use KeyCode::{Char, Delete, Down, End, Enter, Esc, Home, Left, Right, Up};
        use Keymap::{Arcade, Autopilot, Levels, Menu, Play, Replay, Scores, Settings, TwoPlayers};

        let code = match key.code {
            Char(_) if key.modifiers == KeyModifiers::CONTROL => return None,
            // Caps Lock must not cost a game.
            Char(letter) => Char(letter.to_ascii_lowercase()),
            code => code,
        };
        let is_wasd = matches!(code, Char('w' | 'a' | 's' | 'd'));
        let go = if self == TwoPlayers && !is_wasd { Command::SteerSecond } else { Command::Go };
        Some(match (self, code) {
            (Replay | Autopilot, Char('+' | '=') | Up) => Command::Faster,
            (Replay | Autopilot, Char('-' | '_') | Down) => Command::Slower,
            (Replay | Autopilot, Char('.') | Right) => Command::StepForward,
            (Replay, Char(',') | Left) => Command::StepBack,
            (Replay, End) => Command::SkipToEnd,
            (Autopilot, Char('v')) => Command::ToggleRoute,
            (Scores, Char('r')) => Command::Reverse,
            (Scores | Menu, Char('x') | Delete) => Command::Remove,
            (Scores, Char('t')) | (Settings, Char('o') | Enter) | (Menu, Char('m')) | (_, Esc) => {
                Command::Back
            }
            (Menu | Levels, Char(' ')) | (_, Enter) => Command::Accept,
            (Arcade, Char('f') | KeyCode::Tab) => Command::Dash,
            (Play | Arcade | TwoPlayers, Char('b')) => Command::Retry,
            (Replay, Home) | (_, Char('r')) => Command::Restart,
            (_, Up | Char('w' | 'k')) => go(Direction::Up),
            (_, Down | Char('s' | 'j')) => go(Direction::Down),
            (_, Left | Char('a' | 'h')) => go(Direction::Left),
            (_, Right | Char('d' | 'l')) => go(Direction::Right),
            (_, Char('p' | ' ')) => Command::Pause,
            (_, Char('c')) => Command::Resume,
            (_, Char('g')) => Command::RaceGhost,
            (_, Char('m')) => Command::ShowMenu,
            (_, Char('t')) => Command::ShowScores,
            (_, Char('o')) => Command::ShowSettings,
            (_, Char('v')) => Command::WatchLastGame,
            (_, Char('y')) => Command::Yes,
            (_, Char('n')) => Command::No,
            (_, Char('q')) => Command::Quit,
            (_, Char('?')) => Command::Help,
            _ => return None,
        })
    }

    pub(crate) fn help(self) -> Vec<KeyHint> {
        const STEER: KeyHint = ("Arrows", "steer; so do WASD, hjkl");
        const LEAVE: &[KeyHint] = &[("Esc", "go back"), ("q", "quit")];
        const WATCH: &[KeyHint] =
            &[("p, Space", "pause and resume"), ("+, -", "faster, slower"), ("q, Esc", "leave")];
        let (own, shared): (&[KeyHint], &[KeyHint]) = match self {
            Self::Play | Self::Typing => (&[STEER], &PLAY_HELP),
            Self::Arcade => (&[STEER, ("f, Tab", "dash")], &PLAY_HELP),
            Self::TwoPlayers => (
                &[("WASD", "steer the left snake"), ("Arrows", "steer the right snake")],
                &PLAY_HELP,
            ),
            Self::Menu => (
                &[
                    ("Up, Down", "choose"),
                    ("Left, Right", "another rival or run"),
                    ("Enter", "go there"),
                    ("x, Delete", "end a put-aside run"),
                ],
                LEAVE,
            ),
            Self::Levels => (
                &[
                    ("Up, Down", "choose a level"),
                    ("Enter", "play it"),
                    ("g", "race your best"),
                    ("t", "see its scores"),
                ],
                LEAVE,
            ),
            Self::Scores => (
                &[
                    ("Arrows", "choose entry and table"),
                    ("Enter", "watch its replay"),
                    ("g", "race its ghost"),
                    ("n", "change its name"),
                    ("x, Delete", "remove it"),
                    ("r", "reverse the order"),
                ],
                LEAVE,
            ),
            Self::Settings => {
                (&[("Up, Down", "choose a setting"), ("Left, Right", "change it")], LEAVE)
            }
            Self::Replay => (
                &[
                    ("Left, Right", "step back, forward"),
                    ("r, Home", "start again"),
                    ("End", "skip to the end"),
                ],
                WATCH,
            ),
            Self::Autopilot => (
                &[
                    ("Right", "take one step"),
                    ("v", "view the planned route"),
                    ("r", "start a new game"),
                ],
                WATCH,
            ),
        };
        [own, shared].concat()
    }
}
