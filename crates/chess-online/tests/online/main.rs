//! The clients and the import against the stand-in, in one binary so that they link once.

mod both_sites;
mod chesscom;
mod failures;
mod games;
mod lichess;
mod stored;
mod support;
