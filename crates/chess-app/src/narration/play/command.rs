//! What a player can type.

use std::path::PathBuf;

use chess_core::{Color, Square};

use crate::narration::typed;
use crate::session::play::Action;

/// Each command's spelling and meaning, for help.
pub const COMMANDS: [(&str, &str); 12] = [
    ("e4, Nf3, g1f3", "Move. A square alone, such as g1, picks up its piece."),
    ("moves [SQUARE]", "List the legal moves."),
    ("undo, redo", "Step back over a move or a resignation, and on again."),
    ("note TEXT", "Add a note to the move in view; `notes` lists them."),
    ("draw, accept", "Claim a draw if you can, or else offer one; agree."),
    ("resign [SIDE]", "Give up; `rematch` then swaps sides for a new game."),
    ("pause", "Stop the clocks, or start them again."),
    ("hint, eval", "Suggest a move, or judge the position."),
    ("history, last", "Say the moves so far, or the last; `clocks` the time."),
    ("fen, opening", "Give the position as FEN, or name the opening."),
    ("save FILE", "Write a copy of the game."),
    ("quit", "Leave; `play --resume` goes on with a saved game."),
];

/// One typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Act(Action),
    Ask(Question),
    Save(Option<PathBuf>),
    Request(Request),
}

/// Something to be told, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Moves(Option<Square>),
    Notes,
    Pieces,
    Fen,
    History,
    LastMove,
    Clocks,
    Opening,
}

/// What is left to whoever shows the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Any text that is no command: a move, a square, or the piece that a pawn becomes.
    Enter(String),
    WhoResigns,
    Evaluation,
    Flip,
    Board,
    Review,
    Analyse,
    Help,
    Menu,
    Quit,
}

/// The commands that take nothing after them.
const WORDS: [(&str, Command); 28] = [
    ("undo", Command::Act(Action::Undo)),
    ("takeback", Command::Act(Action::Undo)),
    ("redo", Command::Act(Action::Redo)),
    ("accept", Command::Act(Action::Accept)),
    ("decline", Command::Act(Action::Decline)),
    ("rematch", Command::Act(Action::Rematch)),
    ("pause", Command::Act(Action::TogglePause)),
    ("resume", Command::Act(Action::Resume)),
    ("hint", Command::Act(Action::Hint)),
    ("notes", Command::Ask(Question::Notes)),
    ("pieces", Command::Ask(Question::Pieces)),
    ("fen", Command::Ask(Question::Fen)),
    ("history", Command::Ask(Question::History)),
    ("last", Command::Ask(Question::LastMove)),
    ("clocks", Command::Ask(Question::Clocks)),
    ("clock", Command::Ask(Question::Clocks)),
    ("opening", Command::Ask(Question::Opening)),
    ("eval", Command::Request(Request::Evaluation)),
    ("flip", Command::Request(Request::Flip)),
    ("board", Command::Request(Request::Board)),
    ("review", Command::Request(Request::Review)),
    ("analyse", Command::Request(Request::Analyse)),
    ("analyze", Command::Request(Request::Analyse)),
    ("help", Command::Request(Request::Help)),
    ("?", Command::Request(Request::Help)),
    ("menu", Command::Request(Request::Menu)),
    ("quit", Command::Request(Request::Quit)),
    ("exit", Command::Request(Request::Quit)),
];

impl Command {
    /// The command on a line that is not blank, or why it is none.
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let (word, argument) = typed::split(line);
        let side = || {
            let named =
                |text| side_named(text).ok_or(format!("say `{word} white` or `{word} black`"));
            argument.map(named).transpose()
        };
        Ok(match word.as_str() {
            "moves" => {
                let square = argument.map(str::parse::<Square>).transpose();
                Self::Ask(Question::Moves(square.map_err(|error| error.to_string())?))
            }
            "note" => {
                Self::Act(Action::Note(argument.ok_or("say what to note: note TEXT")?.to_owned()))
            }
            "draw" => Self::Act(Action::Draw(side()?)),
            "resign" => Self::Act(Action::Resign(side()?)),
            "save" => Self::Save(argument.map(typed::path)),
            _ => match WORDS.into_iter().find(|(known, _)| *known == word) {
                Some(_) if argument.is_some() => Err(format!("`{word}` takes nothing after it"))?,
                Some((_, command)) => command,
                None => Self::Request(Request::Enter(line.to_owned())),
            },
        })
    }
}

/// The word of every command.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    WORDS.map(|(word, _)| word).into_iter().chain(["moves", "note", "draw", "resign", "save"])
}

/// The side that `text` names, in full or by its initial.
pub(super) fn side_named(text: &str) -> Option<Color> {
    let names = |name: &str| [name, &name[..1]].iter().any(|name| name.eq_ignore_ascii_case(text));
    Color::ALL.into_iter().find(|side| names(side.adjective()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_as_people_type_them() {
        for (line, expected) in [
            (" UNDO\r", Command::Act(Action::Undo)),
            ("Note  Two Words ", Command::Act(Action::Note("Two Words".into()))),
            ("moves G1", Command::Ask(Question::Moves("g1".parse().ok()))),
            ("resign Black", Command::Act(Action::Resign(Some(Color::Black)))),
            ("save \"my game.pgn\"", Command::Save(Some("my game.pgn".into()))),
        ] {
            assert_eq!(Command::parse(line), Ok(expected));
        }
        assert_eq!(Command::parse("undo 3"), Err("`undo` takes nothing after it".into()));
        let meant = ["resing", "q", "Zf3"].map(|text| typed::nearest(text, words()));
        assert_eq!(meant, [Some("resign"), Some("quit"), None]);
    }
}
