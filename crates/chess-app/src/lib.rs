//! All that is interactive in chess, one folder a feature.
//!
//! A feature's folder holds its session, its commands and words, and its screen. It is built from
//! [`board`], and reaches another feature only by returning a [route]. The router turns routes into
//! screens, and [`launch`] starts it all on the full screen or in line mode.

// The features.
pub mod analysis;
pub mod games;
mod home;
pub mod online;
pub mod play;
pub mod progress;
pub mod puzzles;
pub mod repertoire;
pub mod review;

// What they share.
mod background;
mod banner;
mod bar;
pub mod bell;
pub mod board;
pub mod context;
pub mod engine;
pub mod exit;
mod fields;
mod marks;
pub mod preferences;
pub mod profile;
pub mod route;
mod saved;
pub mod target;
pub mod theme;
pub mod words;

// What joins them.
pub mod launch;
mod router;
#[cfg(test)]
mod testing;
