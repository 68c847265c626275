//! The `replay` command.

use std::iter::once;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use chess_core::pgn::GameText;
use terminal_session::ColorDepth;

use crate::input::games::{self, Games, Reading};
use crate::lines::replay as plain;
use crate::narration;
use crate::screens::analysis::Viewer;
use crate::screens::{self, Context, GameList, Row, Screen, Shelf, ThemeArguments};

/// A list keeps the text of all its games in memory.
const MOST_LISTED_BYTES: u64 = 1 << 30;

const EXAMPLES: &str = "\
Press ? for the keys. Without a terminal, the positions are printed in turn.

Examples:
  chess-cli replay games.pgn             Pick a game from a list, and step through it
  chess-cli replay games.pgn --game 12   Go straight to the twelfth";

/// Step through the games of a PGN file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Which of its games, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print the positions in turn, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    theme: ThemeArguments,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    games::blame_input(replay(arguments))
}

fn replay(arguments: &Arguments) -> Result<ExitCode> {
    let mut file = Games::open(&arguments.file)?;
    let first = file.find(arguments.game.unwrap_or(1))?;
    let (name, progress) = (file.name.clone(), file.progress.clone());
    // The rest of the file matters only if no game was named.
    let rest = arguments.game.is_none().then_some(file).into_iter().flatten();
    if arguments.plain || !screens::is_available() {
        let theme = arguments.theme.theme(ColorDepth::None);
        return plain::print(once(Ok(first)).chain(rest), &name, &progress, &theme);
    }
    // The bar must be gone before the screen opens.
    drop(progress);
    if arguments.game.is_none() {
        ensure_listable(arguments.file.metadata().map_or(0, |file| file.len()), &name)?;
    }
    let database = Database::read(once(Ok(first)).chain(rest), name.clone())?;
    let screen: Box<dyn Screen> = match &database.games[..] {
        [only] => Box::new(Viewer::new(Reading::new(only, &name)?)),
        _ => Box::new(GameList::new(name, database)),
    };
    screens::run(vec![screen], arguments.theme)
}

/// All the games of a file. Only their tags are read until one is opened.
pub(crate) struct Database {
    name: String,
    games: Vec<GameText>,
    rows: Vec<Row>,
}

impl Database {
    pub(crate) fn read(
        games: impl Iterator<Item = Result<GameText>>,
        name: String,
    ) -> Result<Self> {
        let (mut database, mut bytes) = (Self { name, games: Vec::new(), rows: Vec::new() }, 0);
        for game in games {
            let game = game?;
            bytes += game.size() as u64;
            ensure_listable(bytes, &database.name)?;
            let tags = game.tags();
            let event = narration::known(&tags, "Event").unwrap_or_default();
            database.rows.push(Row::new(database.rows.len() + 1, &tags, event));
            database.games.push(game);
        }
        Ok(database)
    }
}

impl Shelf for Database {
    const DETAIL: &str = "Event";

    fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn open(&self, index: usize, _: &Context) -> Result<Box<dyn Screen>> {
        Ok(Box::new(Viewer::new(Reading::new(&self.games[index], &self.name)?)))
    }
}

fn ensure_listable(bytes: u64, name: &str) -> Result<()> {
    let limit = MOST_LISTED_BYTES >> 30;
    ensure!(
        bytes <= MOST_LISTED_BYTES,
        "{name} is over {limit} GiB, too much to list: pick a game with --game N"
    );
    Ok(())
}
