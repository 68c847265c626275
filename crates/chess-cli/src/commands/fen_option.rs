//! The value of `--fen`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use chess_core::{Fen, FenError, Position};

/// Reads FEN or a line of EPD, and warns on standard error of castling rights that were dropped.
pub(super) fn parse(text: &str) -> Result<Position, FenError> {
    let fen: Fen = text.parse()?;
    if let Some(stale) = fen.stale_castling {
        writeln!(io::stderr(), "chess-cli: warning: in --fen, {stale}").ok();
    }
    Ok(fen.position)
}

/// The position that `--fen` gives, or else the start position.
pub(super) fn position(text: Option<&str>) -> Result<Position> {
    text.map_or(Ok(Position::start()), parse).context("bad --fen")
}
