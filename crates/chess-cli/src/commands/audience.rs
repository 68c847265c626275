//! Who is at the keyboard, and what follows from that for an interactive command.

use std::io::{self, IsTerminal};

use chess_app::exit_message::warn;
use chess_app::preferences::{self, Preferences};
use chess_files::open_game::Audience;

/// A person if standard input is a terminal, and otherwise a script.
pub(super) fn detect() -> Audience {
    if io::stdin().is_terminal() { Audience::Person } else { Audience::Script }
}

/// A person's preferences, after any warning about their file. A script gets the defaults.
pub(super) fn preferences(audience: Audience) -> Preferences {
    let (preferences, warnings) = match cli_support::data_folder() {
        Ok(folder) if audience == Audience::Person => preferences::load(&folder),
        _ => Default::default(),
    };
    warn(&warnings);
    preferences
}
