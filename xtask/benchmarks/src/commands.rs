//! Every command that goes from files to files, on the smallest input and on a large one.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use chess_core::Position;
use chess_core::pgn::Reader;
use chess_core::tree::{GameTree, NodeId};

use crate::games::Games;
use crate::processor::{Input, processor_time};
use crate::program::chess_cli_command;
use crate::queries;
use crate::race::heading;

const ROUNDS: usize = 3;

/// How many games, boards and puzzles the large inputs have.
const LARGE: usize = 10_000;

/// The repertoire is the first of the games, up to this many.
const REPERTOIRE_GAMES: usize = 300;

/// In the order that they are run, since some use what the earlier ones have stored.
const COMMANDS: [&str; 29] = [
    "queries.txt answers.txt",
    "show queries.txt",
    "show queries.txt --grid",
    "check games.pgn",
    "check games.pgn --json",
    "check PARTS",
    "filter games.pgn",
    "filter games.pgn --player Rival1",
    "filter games.pgn --date 2020..2021",
    "filter games.pgn --tag Event=open",
    "filter games.pgn --eco B20..B99",
    "filter games.pgn --moves e4",
    "filter games.pgn --material KRPvKR",
    "filter games.pgn --unique",
    "filter games.pgn --strip clocks",
    "filter games.pgn --split 5 -o part.pgn",
    "explore games.pgn",
    "replay games.pgn --plain --game LAST",
    "puzzles puzzles.epd --export -",
    "import games.pgn --player Vale",
    "import games.pgn --player ale",
    "games",
    "games --plain",
    "stats --json",
    "repertoire add openings.pgn --as white",
    "repertoire list",
    "repertoire overview",
    "repertoire check",
    "repertoire check games.pgn --player Vale",
];

/// Those that read no file.
const FIXED_COMMANDS: [&[&str]; 5] = [
    &["--version"],
    &["perft", "1"],
    &["show", "--fen", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"],
    &["show", "--svg", "--fen", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"],
    &["puzzles", "--export", "-"],
];

/// The least of some rounds.
#[derive(Clone, Copy)]
struct Timing {
    processor: Duration,
    clock: Duration,
}

impl Timing {
    const NONE: Self = Self { processor: Duration::MAX, clock: Duration::MAX };

    /// Runs chess-cli once more, in `folder` and with its data there.
    fn add_run(&mut self, arguments: &[impl AsRef<str>], folder: &Path) -> Result<()> {
        let mut command = chess_cli_command()?;
        command.args(arguments.iter().map(AsRef::as_ref)).current_dir(folder);
        command.env("XDG_DATA_HOME", folder.join("data"));
        let start = Instant::now();
        self.processor = processor_time(&mut command, Input::Sound)?.min(self.processor);
        self.clock = start.elapsed().min(self.clock);
        Ok(())
    }

    fn columns(self) -> String {
        let [processor, clock] = [self.processor, self.clock].map(|time| time.as_secs_f64() * 1e3);
        format!("{processor:>10.1}{clock:>9.1}")
    }
}

pub(crate) fn run(games: &Games) -> Result<()> {
    let trees = sound_games(games)?;
    let small = time_commands(&trees, 1)?;
    let large = time_commands(&trees, LARGE)?;
    heading(&format!("Commands: milliseconds on 1 and on {LARGE} of {}", games.origin));
    println!("  {:<44}{:>10}{:>9}{:>10}{:>9}", "", "processor", "clock", "processor", "clock");
    for ((line, small), large) in COMMANDS.iter().zip(small).zip(large) {
        println!("  {line:<44}{}{}", small.columns(), large.columns());
    }
    let folder = tempfile::tempdir()?;
    for arguments in FIXED_COMMANDS {
        let mut timing = Timing::NONE;
        for _ in 0..ROUNDS {
            timing.add_run(arguments, folder.path())?;
        }
        println!("  {:<44.40}{}", arguments.join(" "), timing.columns());
    }
    Ok(())
}

/// Each round has a folder of its own. `LAST` stands for `count`, and `PARTS` for the same games in
/// files of ten.
fn time_commands(trees: &[GameTree], count: usize) -> Result<[Timing; COMMANDS.len()]> {
    let games = one_players_games(trees, count);
    let mut timings = [Timing::NONE; COMMANDS.len()];
    for _ in 0..ROUNDS {
        let folder = tempfile::tempdir()?;
        let write = |name: &str, contents: &[u8]| fs::write(folder.path().join(name), contents);
        write("queries.txt", &queries::generate(count))?;
        write("games.pgn", games.concat().as_bytes())?;
        write("openings.pgn", games[..count.min(REPERTOIRE_GAMES)].concat().as_bytes())?;
        write("puzzles.epd", puzzles(trees, count)?.as_bytes())?;
        let mut parts = Vec::new();
        for (number, part) in games.chunks(10).enumerate() {
            parts.push(format!("ten-{number}.pgn"));
            write(&parts[number], part.concat().as_bytes())?;
        }
        for (line, timing) in COMMANDS.iter().zip(&mut timings) {
            let line = line.replace("LAST", &count.to_string()).replace("PARTS", &parts.join(" "));
            timing.add_run(&line.split(' ').collect::<Vec<_>>(), folder.path())?;
        }
    }
    Ok(timings)
}

/// Those that start as usual, and have a move and no fault.
fn sound_games(games: &Games) -> Result<Vec<GameTree>> {
    let mut trees = Vec::new();
    for game in Reader::new(&*games.text).take(LARGE) {
        let (tree, report) = game?.parse();
        if report.plies > 0 && report.fault.is_none() && *tree.start() == Position::start() {
            trees.push(tree);
        }
    }
    ensure!(!trees.is_empty(), "{} has no sound game", games.origin);
    Ok(trees)
}

/// The texts of `count` games that are all Vale's, over eight years, and of which none is a copy.
fn one_players_games(trees: &[GameTree], count: usize) -> Vec<String> {
    let own = |(number, tree): (usize, &GameTree)| {
        let mut tree = tree.clone();
        let month = number * 96 / count;
        tree.tags.set("White", "Vale");
        tree.tags.set("Black", format!("Rival{number}"));
        tree.tags.set("Site", "Oakby");
        tree.tags.set("Date", format!("{}.{:02}.01", 2018 + month / 12, 1 + month % 12));
        tree.tags.remove("Link");
        tree.to_string()
    };
    trees.iter().cycle().take(count).enumerate().map(own).collect()
}

/// Lines of EPD, each of which asks for the last move of a game.
fn puzzles(trees: &[GameTree], count: usize) -> Result<String> {
    let mut lines = String::new();
    let last_moves = trees.iter().filter_map(|tree| tree.step_to(tree.end_of_line(NodeId::ROOT)));
    for (position, played) in last_moves.cycle().take(count) {
        writeln!(lines, "{position} bm {};", position.san(played))?;
    }
    Ok(lines)
}
