//! The clients and the import against the stand-in, in one binary so that they link once.

mod board_game;
mod board_lobby;
mod board_offers;
mod both_sites;
mod chesscom;
mod failures;
mod games;
mod lichess;
mod login;
mod signed_in;
mod stored;
mod support;
