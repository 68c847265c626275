//! Running an engine on another thread, so that the screen and the clocks stay alive.
//!
//! An [`EngineChoice`] says which engine. An `EngineWorker` keeps one running and gives it a
//! `Job` at a time. A `LiveAnalysis` keeps a worker busy with whatever position is in view.

mod choice;
mod effort;
mod job;
mod live;
mod pending;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use choice::AnyEngine;
pub use choice::EngineChoice;
pub(crate) use effort::Stopwatch;
pub use effort::effort;
pub(crate) use job::{Job, JobEvent};
pub(crate) use live::{LiveAnalysis, white_share};
pub(crate) use pending::Pending;
pub(crate) use worker::EngineWorker;
