//! What was played from a position.
