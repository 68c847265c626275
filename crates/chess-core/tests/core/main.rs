//! The tests of `chess-core`, in one binary so that they link once.

mod endings;
mod fen;
mod moves;
mod oracle;
mod pgn_damage;
mod pgn_faults;
mod pgn_reading;
mod pgn_writing;
mod public_data;
mod queries;
mod robustness;
mod support;
