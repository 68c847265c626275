//! A game as a tree of legal, annotated moves, with a cursor.
//!
//! Playing, analysing, reviewing and solving all move this cursor over this tree. Stepping back
//! changes nothing, and another move from there becomes a variation.
//!
//! ```
//! use chess_core::Position;
//! use chess_core::tree::{Comment, GameTree};
//!
//! let mut tree = GameTree::new(Position::start());
//! tree.play(tree.position().read_move("e4")?)?;
//! tree.back();
//! let queens_pawn = tree.play(tree.position().read_move("d4")?)?;
//! tree.notes_mut(queens_pawn).comments.push(Comment::from_note("quieter"));
//! assert!(tree.to_string().ends_with("1. e4 (1. d4 { quieter }) *\n\n"));
//! # Ok::<(), chess_core::Refusal>(())
//! ```

mod command;
mod comment;
mod cursor;
mod game_tree;
mod notes;
mod step;
mod variations;

pub use self::command::{Arrow, Brush, Highlight};
pub(crate) use self::command::{read_time, write_time};
pub use self::comment::Comment;
pub use self::game_tree::{GameTree, NodeId};
pub use self::notes::Notes;
pub use self::step::{Step, StepError, variations_at};
pub use self::variations::ListedMove;
