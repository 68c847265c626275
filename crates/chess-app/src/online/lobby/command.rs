//! What can be typed in the lobby's line mode.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use chess_core::Color;
use chess_online::board::{NewGame, Opponent, Pace};

use crate::board::command_table::{self, CommandTable, Entry, Parsed};

/// The pace of a game for which none is named. lichess allows it against any opponent.
pub const DEFAULT_PACE: Pace =
    Pace::Clock { initial: Duration::from_secs(10 * 60), increment: Duration::from_secs(5) };

/// A typed command. A game or a challenge is named by its id or its opponent, unless it is the only one.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Join(Option<String>),
    Accept(Option<String>),
    Decline(Option<String>),
    Offer(NewGame),
    Cancel,
    List,
    Help,
    Quit,
}

pub(super) fn table() -> CommandTable<Command> {
    use Command::{Accept, Cancel, Decline, Help, Join, List, Offer, Quit};
    CommandTable::new([
        Entry::word("join", Join(None))
            .aliases(&["rejoin"])
            .or_with("NAME", |name| Ok(Join(Some(name.to_owned()))))
            .help("Rejoin a game, by its opponent or its id."),
        Entry::word("accept", Accept(None))
            .or_with("NAME", |name| Ok(Accept(Some(name.to_owned()))))
            .help("Answer a challenge."),
        Entry::word("decline", Decline(None))
            .or_with("NAME", |name| Ok(Decline(Some(name.to_owned())))),
        Entry::word("seek", Offer(usual_game(Opponent::Anyone)))
            .or_with("TERMS", |terms| offer(Opponent::Anyone, terms))
            .help("Play anyone. Terms are such as: 15+10, 3d, white, rated, chess960."),
        Entry::with("challenge", "USER [TERMS]", challenge).help("Play a friend."),
        Entry::with("ai", "LEVEL [TERMS]", challenge_ai).help("Play lichess's AI, from 1 to 8."),
        Entry::word("cancel", Cancel).help("Stop waiting for an opponent."),
        Entry::word("list", List).help("List your games and challenges."),
        Entry::word("help", Help).aliases(&["?"]).help("List all of this."),
        Entry::word("quit", Quit).aliases(&["exit", "q", "menu"]).help("Leave the program."),
    ])
}

/// The command on `line`.
///
/// # Errors
///
/// With the reason, if there is none.
pub fn parse(line: &str) -> Result<Command> {
    let table = table();
    match table.parse(line) {
        Parsed::Command(command) => command,
        Parsed::Misused(reason) => Err(reason),
        Parsed::Unknown => match command_table::suggestion(line, table.names()) {
            Some(meant) => bail!("that is no command of the lobby; did you mean `{meant}`?"),
            None => bail!("that is no command of the lobby; `help` lists those"),
        },
    }
}

fn usual_game(opponent: Opponent) -> NewGame {
    NewGame { opponent, pace: DEFAULT_PACE, side: None, rated: false, chess960: false }
}

fn challenge(text: &str) -> Result<Command> {
    let (user, terms) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    offer(Opponent::User(user.parse()?), terms)
}

fn challenge_ai(text: &str) -> Result<Command> {
    let (level, terms) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    offer(Opponent::Ai(level.parse().ok().context("the AI's level is from 1 to 8")?), terms)
}

fn offer(opponent: Opponent, terms: &str) -> Result<Command> {
    let mut game = usual_game(opponent);
    for term in terms.to_lowercase().split_whitespace() {
        match term {
            "white" => game.side = Some(Color::White),
            "black" => game.side = Some(Color::Black),
            "rated" => game.rated = true,
            "casual" => game.rated = false,
            "chess960" => game.chess960 = true,
            _ => {
                game.pace = term.parse().ok().with_context(|| {
                    format!("`{term}` is no pace such as 15+10 or 3d, nor white, black, rated or chess960")
                })?;
            }
        }
    }
    Ok(Command::Offer(game))
}
