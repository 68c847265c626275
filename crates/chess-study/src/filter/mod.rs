//! Conditions on games.
