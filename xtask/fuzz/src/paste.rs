//! Text pasted on the analysis board.

use chess_core::Position;
use chess_core::pgn::Reader;
use chess_core::tree::GameTree;
use chess_study::analysis::{Editor, Paste, Pasted};

/// Each paragraph is pasted in turn. What comes of it is a sound game, and can be undone.
pub(crate) fn check(bytes: &[u8]) {
    let mut editor = Editor::new(GameTree::new(Position::start()));
    for text in String::from_utf8_lossy(bytes).split("\n\n") {
        match Paste::read(text, editor.tree()).map(|paste| paste.content) {
            Ok(Pasted::Position(start)) => editor = Editor::new(GameTree::new(start)),
            Ok(Pasted::Game(game)) => editor = Editor::new(game),
            Ok(Pasted::Moves(moves)) => {
                let before = editor.tree().to_string();
                let revision = editor.revision();
                editor.merge(&moves).expect("the tree is far from full");
                let after = editor.tree().to_string();
                let written = Reader::new(after.as_bytes()).next().unwrap().unwrap();
                assert_eq!(written.check().fault, None);
                if editor.revision() != revision {
                    editor.undo().unwrap();
                    assert_eq!(editor.tree().to_string(), before);
                    editor.redo().unwrap();
                }
                assert_eq!(editor.tree().to_string(), after);
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}
