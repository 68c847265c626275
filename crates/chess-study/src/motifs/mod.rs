//! Why a line of play works: forks, pins, mates and the rest, each checked on the board.
//!
//! A shape alone proves nothing, since a knight may attack two pieces and win neither. So a [`Tactic`]
//! exists only where the line mates or ends with material won, and a shape counts only if the line
//! goes on to collect from it. The *attacker* is the side that starts the line.
//!
//! ```
//! use chess_core::Position;
//! use chess_study::motifs::{Motif, Tactic};
//!
//! let start: Position = "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1".parse()?;
//! let (mut position, mut line) = (start.clone(), Vec::new());
//! for text in ["Nc7+", "Kd7", "Nxa8"] {
//!     line.push(position.read_move(text)?);
//!     position = position.after(position.read_move(text)?);
//! }
//! let tactic = Tactic::of_line(&start, None, &line).unwrap();
//! assert_eq!(tactic.motifs(), [Motif::Fork]);
//! assert_eq!(tactic.to_string(), "Nc7+ forks the king and the rook.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod board;
mod fact;
mod material;
mod mates;
mod motif;
mod played_line;
mod sentences;
mod shapes;
mod tactic;
#[cfg(test)]
mod tests;
mod words;

pub use self::fact::Fact;
pub use self::material::Material;
pub use self::motif::{Motif, UnknownMotif};
pub(crate) use self::played_line::PlayedLine;
pub(crate) use self::sentences::placed;
pub use self::tactic::{Gain, Tactic};
pub(crate) use self::words::LONGEST_LINE;
