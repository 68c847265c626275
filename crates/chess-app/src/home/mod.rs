//! The title screen, and the settings that it leads to.

mod screen;
mod settings;
#[cfg(test)]
mod tests;

pub(crate) use self::screen::HomeScreen;
pub(crate) use self::settings::SettingsScreen;
