//! What a player can type.

use std::path::PathBuf;

use chess_core::Square;

/// The most characters in a line, and so in a note.
pub(crate) const LONGEST_LINE: usize = 4_000;

/// Each command's spelling and meaning, for help.
pub(crate) const COMMANDS: [(&str, &str); 13] = [
    ("e4, Nf3, g1f3", "Move. A square alone, such as g1, picks up its piece."),
    ("moves [SQUARE]", "List the legal moves."),
    ("undo, redo", "Take back a move or a resignation, or play a move again."),
    ("note TEXT", "Add a note to the last move; `notes` lists them."),
    ("draw", "Claim a draw if you can, or else offer one."),
    ("accept", "Agree to the draw on offer."),
    ("resign", "Give up; `rematch` then swaps sides for a new game."),
    ("pause", "Stop the clocks, or start them again."),
    ("hint, eval", "Suggest a move, or judge the position."),
    ("flip", "Turn the board round."),
    ("fen", "Show the position as FEN."),
    ("save FILE", "Write a copy of the game."),
    ("quit", "Leave; `play --resume` goes on with a saved game."),
];

/// One typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Any text that is no other command: a move, a square, or the piece that a pawn becomes.
    Move(String),
    Moves(Option<Square>),
    Undo,
    Redo,
    Note(String),
    Notes,
    Draw,
    Accept,
    Decline,
    Resign,
    Rematch,
    Pause,
    Resume,
    Hint,
    Eval,
    Flip,
    Board,
    Pieces,
    Fen,
    Save(Option<PathBuf>),
    Help,
    Menu,
    Quit,
}

/// The commands that take nothing after them.
const WORDS: [(&str, Command); 21] = [
    ("undo", Command::Undo),
    ("takeback", Command::Undo),
    ("redo", Command::Redo),
    ("notes", Command::Notes),
    ("draw", Command::Draw),
    ("accept", Command::Accept),
    ("decline", Command::Decline),
    ("resign", Command::Resign),
    ("rematch", Command::Rematch),
    ("pause", Command::Pause),
    ("resume", Command::Resume),
    ("hint", Command::Hint),
    ("eval", Command::Eval),
    ("flip", Command::Flip),
    ("board", Command::Board),
    ("pieces", Command::Pieces),
    ("fen", Command::Fen),
    ("help", Command::Help),
    ("menu", Command::Menu),
    ("quit", Command::Quit),
    ("exit", Command::Quit),
];

impl Command {
    /// The command on a line that is not blank, or why it is none.
    pub(crate) fn parse(line: &str) -> Result<Self, String> {
        if line.chars().count() > LONGEST_LINE {
            return Err(format!("a line holds at most {LONGEST_LINE} characters"));
        }
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let argument = Some(rest).filter(|rest| !rest.is_empty());
        match word.as_str() {
            "?" => Ok(Self::Help),
            "moves" => {
                let square = argument.map(str::parse::<Square>).transpose();
                square.map(Self::Moves).map_err(|error| error.to_string())
            }
            "note" if rest.is_empty() => Err("say what to note: note TEXT".to_owned()),
            "note" => Ok(Self::Note(rest.to_owned())),
            "save" => Ok(Self::Save(argument.map(typed_path))),
            _ => match WORDS.into_iter().find(|(known, _)| *known == word) {
                Some(_) if argument.is_some() => Err(format!("`{word}` takes nothing after it")),
                Some((_, command)) => Ok(command),
                None => Ok(Self::Move(bare_move(line))),
            },
        }
    }
}

/// The command that `text` nearly spells.
pub(crate) fn nearest(text: &str) -> Option<&'static str> {
    let typed = text.split_whitespace().next()?.to_lowercase();
    let words = WORDS.map(|(word, _)| word).into_iter().chain(["moves", "note", "save"]);
    let distance = |word: &&str| {
        if word.starts_with(&typed) { 0 } else { strsim::damerau_levenshtein(&typed, word) }
    };
    words.min_by_key(distance).filter(|word| distance(word) <= word.len() / 3)
}

/// `line` without a move number in front, or a space between two squares.
fn bare_move(line: &str) -> String {
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let bare =
        after_digits.strip_prefix('.').map_or(line, |rest| rest.trim_start_matches(['.', ' ']));
    match bare.split_whitespace().collect::<Vec<_>>()[..] {
        [] => line.to_owned(),
        [from, to] if from.parse::<Square>().and(to.parse::<Square>()).is_ok() => {
            [from, to].concat()
        }
        _ => bare.to_owned(),
    }
}

/// A path as it would be typed to a shell: perhaps in quotes, perhaps from `~`.
fn typed_path(text: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_as_people_type_them() {
        for (line, expected) in [
            (" UNDO\r", Command::Undo),
            ("Note  Two Words ", Command::Note("Two Words".into())),
            ("moves G1", Command::Moves("g1".parse().ok())),
            ("save \"my game.pgn\"", Command::Save(Some("my game.pgn".into()))),
            ("12... Nf6", Command::Move("Nf6".into())),
            ("e2 e4", Command::Move("e2e4".into())),
            ("0-0", Command::Move("0-0".into())),
        ] {
            assert_eq!(Command::parse(line), Ok(expected));
        }
        assert_eq!(Command::parse("undo 3"), Err("`undo` takes nothing after it".into()));
        assert_eq!(["resing", "q", "Zf3"].map(nearest), [Some("resign"), Some("quit"), None]);
    }
}
