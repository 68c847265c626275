//! Stands in for lichess and chess.com.
