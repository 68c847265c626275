//! The title screen, and the settings and the choice of a file that it leads to.

mod entry;
mod folder_list;
mod open_file;
mod screen;
mod settings;
#[cfg(test)]
mod tests;
mod today;

pub(crate) use self::open_file::OpenFileScreen;
pub(crate) use self::screen::HomeScreen;
pub(crate) use self::settings::SettingsScreen;
