//! The commands of the analysis board, for its help.

use chess_core::pgn::Nag;

/// Each command's spelling and meaning.
pub const COMMANDS: [(&str, &str); 22] = [
    ("e4, g1f3", "Move. It follows the game, or adds a variation."),
    ("1. e4 e5 ...", "Add several moves, or load a FEN or a PGN game."),
    ("next, back [N]", "Step. `start` and `end` go to either end."),
    ("go 23, go 23b", "Go to White's or Black's 23rd move."),
    ("enter, leave", "Enter the next variation, or leave this one."),
    ("note TEXT", "Add a comment. `renote TEXT` replaces it, `unnote` removes it."),
    ("intro TEXT", "Put a comment in front of the move."),
    ("mark SIGN", "Mark the move: !, ?!, +- ... `marks` lists, `unmark` removes."),
    ("promote", "Put this variation first. `mainline` does so all the way."),
    ("delete", "Delete this move and all after it."),
    ("tag NAME VALUE", "Set a tag. `tags` shows them, and `untag NAME` removes one."),
    ("undo, redo", "Reverse an edit, or make it again."),
    ("lines [N]", "Show up to 5 engine lines. `take [N]` plays one into the game."),
    ("variations", "List the game's moves from here; `tree` gives them all."),
    ("moves [SQUARE]", "List the legal moves."),
    ("fen, opening", "Give the position as FEN, or the opening's name."),
    ("new, setup", "Start a new game, or set up a position. So does `fen FEN`."),
    ("play, computer", "Play on from here, with a friend or against the computer."),
    ("nextgame", "Open the file's next game, or with `prevgame` the one before."),
    ("save [FILE]", "Write the game back, or to a new file. Or `append FILE`."),
    ("drafts", "List unsaved work; `restore [N]` and `discard [N|all]`."),
    ("quit", "Leave. Unsaved edits are kept as a draft."),
];

/// The same for setting up a position.
pub const SETUP_COMMANDS: [(&str, &str); 8] = [
    ("Ke1 qd8", "Place pieces: capitals are White's, as in FEN."),
    ("Pa2 b2 c2", "A square alone gets the last piece named."),
    ("xe4", "Empty a square."),
    ("clear, start", "Empty the board, or put every piece at home. Or give a FEN."),
    ("white, black", "Say who is to move."),
    ("castling Kq", "Say who may castle, as in FEN; - is nobody."),
    ("ep e6", "Give the square that a pawn has just skipped."),
    ("done, cancel", "Analyse this position, or go back to the game."),
];

/// The marks that annotators use most, each with its sign and meaning: on the move, on the
/// position, and the novelty.
pub fn usual_marks() -> [(Nag, String, String); 15] {
    let describe = |mark: Nag| (mark, mark.to_string(), mark.words().unwrap_or_default());
    [1, 2, 3, 4, 5, 6, 10, 13, 14, 15, 16, 17, 18, 19, 146].map(Nag).map(describe)
}
