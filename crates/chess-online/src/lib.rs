//! Clients for lichess and chess.com.
