//! The screens. Each is state, an update that changes it, and a view that only draws it.

mod app;
mod field;
mod keys;
mod page;
mod play;
pub(crate) mod score_columns;
mod scores;
mod settings;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod ticker;
mod watch;

pub(crate) use app::App;
pub(crate) use shell::run;
pub(crate) use watch::Watch;
