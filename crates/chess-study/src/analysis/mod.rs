//! What an analysis board does to a game: walking its variations, editing it with undo, and taking
//! in typed or pasted text.
//!
//! ```
//! use chess_core::Position;
//! use chess_core::tree::GameTree;
//! use chess_study::analysis::{Editor, Paste, Pasted, Step};
//!
//! let mut editor = Editor::new(GameTree::new(Position::start()));
//! for text in ["1. e4 e5 2. Nf3", "1... c5 {sharper}"] {
//!     if let Pasted::Moves(moves) = Paste::read(text, editor.tree())?.content {
//!         editor.merge(&moves)?;
//!     }
//! }
//! editor.promote()?;
//! editor.undo()?;
//! assert!(editor.tree().to_string().ends_with("1. e4 e5 (1... c5 { sharper }) 2. Nf3 *\n\n"));
//! editor.go(Step::Start)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod combine;
mod editor;
mod history;
mod paste;
mod shapes;
#[cfg(test)]
mod tests;

pub use annotate::{FIXED_TAGS, NotePlace, STANDARD_TAGS};
pub use chess_core::tree::{Step, StepError, variations_at};
pub use combine::combine;
pub use editor::{Arrival, EditError, Editor};
pub use history::{EditKind, Revision};
pub use paste::{Paste, PasteError, Pasted, PastedMoves};
pub use shapes::Shape;
