//! Measures reviews and reasons, and mines and checks the built-in puzzles.

fn main() {}
