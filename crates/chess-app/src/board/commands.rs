//! The commands of every board. Each has one entry here, and one arm in the controller.

use chess_core::Square;
use chess_core::tree::Step;

use super::command_table::{CommandTable, Entry};

/// What a key or a typed line asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command<C> {
    /// Something that every board does.
    Board(BoardCommand),
    /// Something for the feature.
    Session(C),
}

/// Something that every board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardCommand {
    /// Ask about the position in view.
    Ask(Question),
    /// Bring another position into view.
    Step(Step),
    /// Turn the board round.
    Flip,
    /// Draw the board in text.
    Diagram,
    /// Show the cursor on the board, or put it away.
    Cursor,
    /// Drop the premove.
    CancelPremove,
    /// Open the typing line where letters are keys.
    TypingLine,
    /// List the commands.
    Help,
    /// Leave for the screen before this one.
    Back,
    /// Leave the program.
    Quit,
}

/// A question about the position in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// The legal moves, of one piece or of all.
    Moves(Option<Square>),
    /// The moves that led here.
    History,
    /// The last of those.
    LastMove,
    /// The position as FEN.
    Fen,
    /// The name of the opening.
    Opening,
    /// Where the pieces stand.
    Pieces,
}

/// The typed commands of every board.
pub(crate) fn table() -> CommandTable<BoardCommand> {
    let fen = Entry::word("fen", BoardCommand::Ask(Question::Fen));
    let opening = Entry::word("opening", BoardCommand::Ask(Question::Opening));
    let names = vec![fen.help("Give the FEN, or name the opening."), opening];
    CommandTable::new([questions(names), controls()].concat())
}

/// The command that is of use only while the opponent is to move.
pub(crate) fn premove_table() -> CommandTable<BoardCommand> {
    CommandTable::new([
        Entry::word("cancel", BoardCommand::CancelPremove).help("Cancel your premove.")
    ])
}

/// Those of them that are no help in a game against another person.
pub(crate) fn table_without_opening() -> CommandTable<BoardCommand> {
    let fen = Entry::word("fen", BoardCommand::Ask(Question::Fen)).help("Give the FEN.");
    CommandTable::new([questions(vec![fen]), controls()].concat())
}

/// Those of them that need no game.
pub(crate) fn table_without_game() -> CommandTable<BoardCommand> {
    CommandTable::new(controls())
}

/// The questions, with those that give `names` to the position.
fn questions(names: Vec<Entry<BoardCommand>>) -> Vec<Entry<BoardCommand>> {
    use BoardCommand::{Ask, Diagram};
    let moves = vec![
        Entry::word("moves", Ask(Question::Moves(None)))
            .or_with("SQUARE", |square| Ok(Ask(Question::Moves(Some(square.parse()?)))))
            .help("List the legal moves."),
        Entry::word("history", Ask(Question::History)).help("Say the moves so far, or the last."),
        Entry::word("last", Ask(Question::LastMove)),
    ];
    let pictures = vec![
        Entry::word("board", Diagram).help("Draw the position, or say it in words."),
        Entry::word("pieces", Ask(Question::Pieces)),
    ];
    [moves, names, pictures].concat()
}

fn controls() -> Vec<Entry<BoardCommand>> {
    use BoardCommand::{Back, Cursor, Flip, Help, Quit};
    vec![
        Entry::word("flip", Flip).aliases(&["f"]).help("Turn the board round, or show its cursor."),
        Entry::word("cursor", Cursor),
        Entry::word("help", Help).aliases(&["?"]).help("List all of this."),
        Entry::word("menu", Back).help("Leave this board, or the program."),
        Entry::word("quit", Quit).aliases(&["exit", "q"]),
    ]
}
