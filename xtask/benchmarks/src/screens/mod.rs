//! How long each screen takes to its first frame and for a key, on small and large data.

mod chess_data;
mod snake_data;
mod visit;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use stand_in::StandIn;
use tempfile::TempDir;
use test_terminal::key;

use self::chess_data::{KEPT_MISTAKES, REPERTOIRE_MOVES, ReviewedGames};
use self::visit::Visit;
use crate::program::report_memory_in;
use crate::race::heading;

const FEW_GAMES: usize = 100;
const MANY_GAMES: usize = 20_000;

/// A game may have 4 MiB of comments and tags.
const LONGEST_COMMENT: usize = (4 << 20) - 1_000;

const HOME_TARGET: Duration = Duration::from_millis(100);
const DRILL_TARGET: Duration = Duration::from_millis(300);
const STATS_TARGET: Duration = Duration::from_secs(1);
const STATS_MEMORY_MIB: f64 = 200.0;

/// The values of `XDG_DATA_HOME` that the programs are given, which go when this does.
struct Homes(TempDir);

impl Homes {
    /// A new and empty one.
    fn add(&self) -> Result<PathBuf> {
        Ok(tempfile::tempdir_in(&self.0)?.keep())
    }
}

pub(crate) fn run() -> Result<()> {
    let homes = Homes(tempfile::tempdir()?);
    heading("Screens: no data");
    without_data(&homes)?;

    let games = ReviewedGames::generate()?;
    for count in [FEW_GAMES, MANY_GAMES] {
        let home = homes.add()?;
        let megabytes = games.fill_library(&home, count)? as f64 / 1e6;
        heading(&format!("Screens: {count} reviewed games, {megabytes:.0} MB"));
        with_library(&home, count)?;
        chess_data::add_repertoire(&home)?;
        drill(&format!("Drill of {REPERTOIRE_MOVES} moves, with those games"), &home)?;
    }

    heading("Screens: other large data");
    with_repertoire(&homes.add()?)?;
    with_long_comment(&homes.add()?)?;
    let home = homes.add()?;
    chess_data::keep_mistakes(&home)?;
    puzzles(&format!("Puzzles, with {KEPT_MISTAKES} mistakes kept"), &home)?;
    let home = homes.add()?;
    let megabytes = snake_data::fill_scores(&home)? as f64 / 1e6;
    snake(&format!("Snake, with {megabytes:.0} MB of scores"), &home)
}

fn without_data(homes: &Homes) -> Result<()> {
    let home = &homes.add()?;
    Visit::chess("Home", home, &[])?
        .first_frame("Settings")
        .target(HOME_TARGET)
        .key("the settings", "o", "Pieces")
        .report()?;
    Visit::chess("Opening a file", home, &[])?
        .first_frame("Settings")
        .key("the chooser", "f", "File:")
        .report()?;
    Visit::chess("Play", &homes.add()?, &["play", "--white", "Ada", "--black", "Ben"])?
        .first_frame("White to move")
        .key("a move", "e4\r", "Black to move")
        .report()?;

    let game = home.join("game.pgn");
    fs::write(&game, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *")?;
    Visit::chess("Analysis and a new review", home, &["analyse", &game.to_string_lossy()])?
        .first_frame("White to move")
        .key("a step", key::RIGHT, "Black to move")
        .key("the review", key::CTRL_R, "Reviewing")
        .key("its help, while it runs", "?", "Help")
        .report()?;
    puzzles("Puzzles", &homes.add()?)?;

    let site = StandIn::start();
    Visit::chess("The lichess lobby, on loopback", home, &["lichess"])?
        .env("LICHESS_URL", &site.address())
        .env("LICHESS_TOKEN", &site.token(&["board:play"]))
        .first_frame("Play on lichess")
        .then("logged in", stand_in::games::USER)
        .key("the form for a new game", key::ENTER, "Opponent")
        .report()?;
    snake("Snake", &homes.add()?)
}

fn with_library(home: &Path, games: usize) -> Result<()> {
    let home_screen = |name| {
        let visit = Visit::chess(name, home, &[])?.first_frame("Settings").target(HOME_TARGET);
        anyhow::Ok(visit.then("its counts", "Nothing is due today"))
    };
    home_screen("Home, after the folder was copied")?.before(chess_data::touch_library).report()?;
    home_screen("Home")?.key("the settings", "o", "Pieces").report()?;
    Visit::chess("The list of games", home, &["games"])?
        .then("its first rows", &chess_data::opponent(games - 1))
        .key("its last game", key::END, &chess_data::opponent(0))
        .key("a stored review", key::CTRL_R, "costliest")
        .key("its first mistake", "n", "Better was")
        .report()?;
    Visit::chess("Progress", home, &["stats"])?
        .first_frame("Your progress")
        .then("its figures", "What costs you most")
        .target(STATS_TARGET)
        .key("the next page", key::RIGHT, "Blunders a game")
        .key("one speed", "s", "progress in blitz")
        .report()?;
    Visit::chess("stats --json", home, &["stats", "--json"])?
        .until_exit()
        .target(STATS_TARGET)
        .report()?;
    report_memory_in(home, "  peak memory", &["stats", "--json"], STATS_MEMORY_MIB)
}

fn with_repertoire(home: &Path) -> Result<()> {
    chess_data::add_repertoire(home)?;
    drill(&format!("Drill of {REPERTOIRE_MOVES} moves"), home)?;
    Visit::chess("Home and the overview, with those", home, &[])?
        .first_frame("Settings")
        .target(HOME_TARGET)
        .then("its counts", "moves to drill")
        .key("the overview", "d", "As White")
        .key("its drill", key::ENTER, "To do")
        .report()
}

fn drill(name: &str, home: &Path) -> Result<()> {
    Visit::chess(name, home, &["repertoire", "drill"])?
        .first_frame("To do")
        .target(DRILL_TARGET)
        .key("showing the move", key::ENTER, "New move:")
        .report()
}

fn with_long_comment(home: &Path) -> Result<()> {
    let sentence = "The knight is well placed here. ";
    let comment = sentence.repeat(LONGEST_COMMENT / sentence.len());
    let game = home.join("game.pgn");
    fs::write(&game, format!("1. e4 {{ {comment} }} e5 2. Nf3 *"))?;
    Visit::chess("Analysis, with a 4 MiB comment", home, &["analyse", &game.to_string_lossy()])?
        .first_frame("White to move")
        .key("a step to it", key::RIGHT, "Black to move")
        .key("a step past it", key::RIGHT, "White to move")
        .report()
}

fn puzzles(name: &str, home: &Path) -> Result<()> {
    Visit::chess(name, home, &["puzzles"])?
        .first_frame("Puzzle 1")
        .key("giving up, which is saved", ".", "The solution is")
        .key("the next puzzle", key::ENTER, "Puzzle 2")
        .report()
}

fn snake(name: &str, home: &Path) -> Result<()> {
    Visit::snake(name, home, "")?
        .first_frame("to start")
        .key("the menu", "m", "Campaign")
        .key("the scores", &[key::UP, key::UP, key::UP, key::ENTER].concat(), "High scores")
        .report()?;
    Visit::snake(&format!("{name}: a short game"), home, &snake_data::short_game()?)?
        .first_frame("to start")
        .key("ten 10 ms steps and the end", key::RIGHT, "hit the wall")
        .report()
}
