//! The typed commands of a game on lichess.

use anyhow::{Result, ensure};

use super::game::RemoteGame;
use crate::board::command_table::{CommandTable, Entry, Parsed, path};
use crate::context::Audience;
use crate::play::command::{self, Claim, Command};

pub(in crate::play) fn table(game: &RemoteGame) -> CommandTable<Command> {
    let mut entries = if game.is_over() { after_the_game() } else { during_the_game() };
    entries.extend([
        Entry::with("say", "TEXT", |text| Ok(Command::Say(text.to_owned())))
            .help("Write to your opponent, or read all that was said."),
        Entry::word("chat", Command::Chat),
        Entry::word("clocks", Command::Clocks).aliases(&["clock"]).help("Say the time left."),
    ]);
    entries.push(match game.interface.audience() {
        Audience::Person => {
            Entry::word("bell", Command::ToggleBell).help("Switch the bell off, or on.")
        }
        Audience::Script => {
            Entry::word("wait", Command::Wait).help("Wait until you have something to do.")
        }
    });
    CommandTable::new(entries)
        .example("e4, Nf3, g1f3", "Move. A square alone, such as g1, picks up its piece.")
}

/// The command on `line` if some game has it, so that it is refused with the reason why this one
/// does not.
pub fn parse_unlisted(line: &str) -> Option<Command> {
    let tables = [CommandTable::new(during_the_game()), command::table()];
    tables.iter().find_map(|table| match table.parse(line) {
        Parsed::Command(command) => command.ok(),
        Parsed::Misused(_) | Parsed::Unknown => None,
    })
}

fn during_the_game() -> Vec<Entry<Command>> {
    vec![
        Entry::word("draw", Command::Draw(None)).help("Offer a draw, or claim one."),
        Entry::word("takeback", Command::Undo)
            .aliases(&["undo"])
            .help("Ask to take back your last move."),
        Entry::word("accept", Command::Accept).help("Answer your opponent's offer."),
        Entry::word("decline", Command::Decline),
        Entry::word("resign", Command::Resign(None)).help("Give up."),
        Entry::word("abort", Command::Abort).help("Call the game off, before both have moved."),
        Entry::word("claim", Command::Claim(Claim::Win))
            .or_with("draw", claim)
            .help("Take the win, or a draw, if your opponent has left."),
    ]
}

fn after_the_game() -> Vec<Entry<Command>> {
    vec![
        Entry::word("review", Command::Review).help("Review the game, or try other moves."),
        Entry::word("analyse", Command::Analyse).aliases(&["analyze"]),
        Entry::word("rematch", Command::Rematch).help("Offer another, with the sides swapped."),
        Entry::with("save", "FILE", |text| Ok(Command::Save(Some(path(text)))))
            .help("Write a copy. The game itself is in your library."),
    ]
}

fn claim(text: &str) -> Result<Command> {
    let text = text.to_lowercase();
    ensure!(["draw", "win", "victory"].contains(&&*text), "type `claim`, or `claim draw`");
    Ok(Command::Claim(if text == "draw" { Claim::Draw } else { Claim::Win }))
}
