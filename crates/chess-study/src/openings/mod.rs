//! The names of openings.
