//! The keys of the list. Letters are for the filter.

use tui_kit::widgets::Motion;
use tui_kit::{Binding, Keymap};

use super::list::{GameList, Kind};

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    Open,
    Review,
    Remove,
    Import,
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
    let has_games = list.listing.all().len() > 0;
    // Whoever has begun to sort knows how to filter, and may want to reverse.
    let is_unsorted = list.listing.sort().key == list.columns().keys[0];
    let filter = Binding::note("Type").footer_if(has_games && is_unsorted, "to filter");
    let open = Binding::new("Enter", Command::Open).footer_if(has_games, "open");
    let keys = match list.kind {
        Kind::Files(_) => Keymap::from([
            filter.help(
                "Keep the games that have every word: in a name, event, site, date, result or \
                 opening. #12 is game 12.",
            ),
            open.help("Open the game. Or click it."),
        ]),
        Kind::Library if !has_games => Keymap::from([Binding::new("Enter", Command::Import)
            .footer("import")
            .help("Bring in your games from lichess or chess.com.")]),
        Kind::Library => Keymap::from([
            filter.help(
                "Keep the games that have every word: in a name, event, site, date or opening, or \
                 as your colour or result, as in: black lost sicilian.",
            ),
            open.help("Open the game, or go on with it. Or click it."),
            Binding::new("Ctrl-R", Command::Review).footer("review").help("Review the game."),
            Binding::new("Del", Command::Remove)
                .footer("remove")
                .help("Take the game out of your library, after a question."),
        ]),
    };
    keys.chain(Keymap::from([
        Binding::new("Tab", Command::Sort(1))
            .footer_if(has_games, "sort")
            .help("Sort by the next column. Or click its title."),
        Binding::new("Shift-Tab", Command::Sort(-1)).help("Sort by the column before."),
        Binding::new("Ctrl-S", Command::Save)
            .footer_if(has_games, "save these")
            .help("Save the games that are shown in a new file."),
        Binding::new("Ctrl-O", Command::Reverse)
            .footer_if(has_games, "reverse")
            .help("Reverse the order."),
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
