//! Learning from chess games. It opens no file, prints nothing and reads no clock.

pub mod analysis;
pub mod explorer;
pub mod filter;
pub mod identity;
pub mod motifs;
mod moves;
pub mod openings;
pub mod players;
pub mod puzzles;
pub mod repertoire;
pub mod review;
pub mod scheduler;
mod stable_hash;
pub mod statistics;
#[cfg(test)]
mod testing;
