//! The `--fen` option.

use std::io::{self, Write};

use chess_core::{Fen, FenError, Position};

/// Reads FEN or a line of EPD, and warns on standard error of castling rights that were dropped.
///
/// # Errors
///
/// If the text is no valid position.
pub fn parse(text: &str) -> Result<Position, FenError> {
    let fen: Fen = text.parse()?;
    if let Some(stale) = fen.stale_castling {
        writeln!(io::stderr(), "chess-cli: warning: in --fen, {stale}").ok();
    }
    Ok(fen.position)
}
