//! The keys of the list. Letters are for the filter.

use tui_kit::widgets::Motion;
use tui_kit::{Binding, Keymap};

use super::list::{GameList, Kind};

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    Open,
    Review,
    Remove,
    Select(Motion),
    /// Sorts by the column that is this many places to the right.
    Sort(isize),
    Reverse,
    Save,
    ClearFilter,
    Back,
    Help,
}

pub(super) fn keymap(list: &GameList) -> Keymap<Command> {
    let has_filter = !list.filter.text().is_empty();
    // Whoever has begun to sort knows how to filter, and may want to reverse.
    let is_unsorted = list.listing.sort().0 == list.columns().keys[0];
    let is_library = list.kind == Kind::Library;
    let library_keys = [
        Binding::new("Ctrl-R", Command::Review).footer("review").help("Review the game."),
        Binding::new("Del", Command::Remove)
            .footer("remove")
            .help("Take the game out of your library, after a question."),
    ];
    let opening = if is_library {
        "Open the game, or go on with it. Or click it."
    } else {
        "Open the game. Or click it."
    };
    Keymap::from([
        Binding::note("Type").footer_if(is_unsorted, "to filter").help(
            "Keep the games that have every word: in a name, event, site, date, result or \
             opening. #12 is game 12.",
        ),
        Binding::new("Enter", Command::Open).footer("open").help(opening),
    ])
    .chain(library_keys.into_iter().filter(|_| is_library).collect())
    .chain(Keymap::from([
        Binding::new("Tab", Command::Sort(1))
            .footer("sort")
            .help("Sort by the next column. Or click its title."),
        Binding::new("Shift-Tab", Command::Sort(-1)).help("Sort by the column before."),
        Binding::new("Ctrl-S", Command::Save)
            .footer("save these")
            .help("Save the games that are shown in a new file."),
        Binding::new("Ctrl-O", Command::Reverse).footer("reverse").help("Reverse the order."),
    ]))
    .chain(Motion::keymap().map(Command::Select))
    .with(
        Binding::new("Esc", if has_filter { Command::ClearFilter } else { Command::Back })
            .footer(if has_filter { "clear" } else { "back" })
            .help("Clear the filter, or go back.")
            .pinned(),
    )
    .with(Binding::new("? F1", Command::Help).footer("help").pinned())
}
