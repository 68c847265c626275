//! What can be typed at a puzzle, other than a move.

use crate::board::move_entry::EntryError;
use crate::narration::typed;

/// Each command's spelling and meaning.
pub const COMMANDS: [(&str, &str); 8] = [
    ("Nf3, g1f3", "Play a move."),
    ("hint", "The motif, then the piece, then the move."),
    ("solution", "Give up, and see the solution."),
    ("skip", "Go on to the next puzzle. This one does not count."),
    ("stats", "Your rating, streak and results by motif."),
    ("fen", "The position as FEN."),
    ("flip", "Turn the board round."),
    ("help, quit", "This list, and leave."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Solution,
    Next,
    Analyse,
    Stats,
    Fen,
    Board,
    Pieces,
    Flip,
    Help,
    Menu,
    Quit,
}

const WORDS: [(&str, Command); 17] = [
    ("hint", Command::Hint),
    ("solution", Command::Solution),
    ("resign", Command::Solution),
    ("skip", Command::Next),
    ("next", Command::Next),
    ("analyse", Command::Analyse),
    ("analyze", Command::Analyse),
    ("stats", Command::Stats),
    ("fen", Command::Fen),
    ("board", Command::Board),
    ("pieces", Command::Pieces),
    ("flip", Command::Flip),
    ("help", Command::Help),
    ("?", Command::Help),
    ("menu", Command::Menu),
    ("quit", Command::Quit),
    ("exit", Command::Quit),
];

impl Command {
    /// The command that `line` is, if it is one.
    pub fn of_line(line: &str) -> Option<Self> {
        let found = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(line.trim()));
        found.map(|&(_, command)| command)
    }
}

/// Why a line or a touch was neither a move nor a command.
pub fn refusal(error: &EntryError) -> String {
    typed::refusal(error, WORDS.map(|(word, _)| word))
}
