//! Trying an unpacked archive as a newcomer would.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::output_of;

/// A command, what is typed into it, and something that it must print. They run in this order.
const JOBS: [(&str, &str, &str); 9] = [
    ("chess-cli play", "f3\ne5\ng4\nQh4\n", "Black wins by checkmate"),
    ("chess-cli review examples/games.pgn --game 1 --time 1", "", "Nf6??"),
    ("chess-cli import fixtures/review/club.pgn --player Reed --profile ben", "", "2 new games"),
    ("chess-cli review --new --time 1 --profile ben", "", "Moss, Cy"),
    ("chess-cli repertoire add fixtures/review/club.pgn --as black", "", "2 chapters"),
    ("chess-cli repertoire drill", "e5\n", "Right: 1... e5"),
    ("chess-cli puzzles", "", "to move"),
    ("chess-engine", "position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n", "bestmove d8h4"),
    ("snake-tui levels export 1", "", "apples:"),
];

/// Gives each program in `folder` its main jobs, with an empty data folder.
pub(crate) fn try_out(folder: &Path) -> Result<()> {
    let answers = run(folder, "chess-cli examples/queries.txt", "")?;
    let expected = fs::read_to_string(folder.join("examples/answers.txt"))?;
    ensure!(answers == expected, "wrong answers:\n{answers}");

    for (command, typed, wanted) in JOBS {
        let printed = run(folder, command, typed)?;
        ensure!(printed.contains(wanted), "`{command}` did not print `{wanted}`:\n{printed}");
    }

    let summary = run(folder, "snake-tui autopilot --games=1 --json", "")?;
    let figures: serde_json::Value = serde_json::from_str(&summary)?;
    ensure!(figures["wins"] == 1, "no win:\n{summary}");
    Ok(())
}

/// What `command` prints when it is given `typed`.
fn run(folder: &Path, command: &str, typed: &str) -> Result<String> {
    let input = folder.join("typed.txt");
    fs::write(&input, typed)?;
    let (program, arguments) = command.split_once(' ').unwrap_or((command, ""));
    output_of(
        Command::new(folder.join("bin").join(program))
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("XDG_DATA_HOME", folder)
            .env("APPDATA", folder)
            // Nothing can listen on port 0, so no site is reached.
            .env("LICHESS_URL", "http://127.0.0.1:0")
            .env("CHESSCOM_URL", "http://127.0.0.1:0")
            .stdin(File::open(input)?),
    )
}
