//! Who is at the keyboard, and what follows from that for an interactive command.

use std::io::{self, IsTerminal};

use crate::narration::warn;
use crate::storage::game_file::Audience;
use crate::storage::preferences::{self, Preferences};

/// A person if standard input is a terminal, and otherwise a script.
pub(super) fn detect() -> Audience {
    if io::stdin().is_terminal() { Audience::Person } else { Audience::Script }
}

/// A person's preferences, after any warning about their file. A script gets the defaults.
pub(super) fn preferences(audience: Audience) -> Preferences {
    let (preferences, warnings) =
        if audience == Audience::Person { preferences::load() } else { Default::default() };
    warn(&warnings);
    preferences
}
