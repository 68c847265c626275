//! `chess-cli filter` beside `pgn-extract`, and how it and `explore` scale.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chess_core::pgn::{GameText, Reader};

use crate::games::Games;
use crate::program::{chess_cli_command, report_memory};
use crate::race::{compare, heading};

/// The peer takes most of a minute for one round of the four jobs.
const ROUNDS: usize = 2;

/// Debian keeps it out of root's path.
const PEERS: [&str; 2] = ["pgn-extract", "/usr/games/pgn-extract"];

const MEMORY_LIMIT_MIB: f64 = 64.0;
const BYTES_A_UNIQUE_GAME: usize = 48;
const UNIQUE_GAMES: usize = 3_000_000;

/// One job, as each program is asked for it.
struct Job {
    name: &'static str,
    ours: Vec<String>,
    theirs: Vec<String>,
    target: f64,
}

/// Races the four jobs. Both programs write the games to a file, where they are counted.
pub(crate) fn run(games: &Games) -> Result<()> {
    heading(&format!("Collections: 100 MB of {}", games.origin));
    let is_installed = |peer: &&str| Command::new(peer).arg("--version").output().is_ok();
    let Some(peer) = PEERS.into_iter().find(is_installed) else {
        println!("  not measured: pgn-extract is not installed");
        return Ok(());
    };
    let folder = tempfile::tempdir()?;
    let outputs = ["ours.pgn", "theirs.pgn"].map(|name| folder.path().join(name));
    for job in jobs(games, folder.path())? {
        let mut ours = chess_cli_command()?;
        let mut theirs = Command::new(peer);
        ours.args(["filter", &games.path()]).args(&job.ours);
        theirs.args(["-s", "--quiet"]).args(&job.theirs).arg(games.path());
        let mut best = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            // Emptying a large file takes time, which is neither program's.
            ours.stdout(File::create(&outputs[0])?);
            theirs.stdout(File::create(&outputs[1])?);
            best = [best[0].min(time(&mut ours)?), best[1].min(time(&mut theirs)?)];
        }
        let [our_time, their_time] = best;
        compare(job.name, our_time, ("pgn-extract", their_time), Some(job.target));
        match (count_games(&outputs[0])?, count_games(&outputs[1])?) {
            (ours, theirs) if ours == theirs => println!("    both wrote {ours} games"),
            (ours, theirs) => println!("    COUNTS DIFFER: we wrote {ours} games, and it {theirs}"),
        }
    }
    Ok(())
}

/// Runs each job on the file and on ten copies of it, for the growth of time and memory.
pub(crate) fn run_at_scale(games: &Games) -> Result<()> {
    heading(&format!("Collections: 1,000 MB of {} beside 100 MB", games.origin));
    let folder = tempfile::tempdir()?;
    let filters = jobs(games, folder.path())?.map(|job| (job.name, "filter", job.ours));
    for (name, command, options) in filters.into_iter().chain([("explore", "explore", vec![])]) {
        let [small, large] = [1, 10].map(|copies| {
            [vec![command.to_owned()], vec![games.path(); copies], options.clone()].concat()
        });
        let run = |arguments| time(chess_cli_command()?.args(arguments).stdout(Stdio::null()));
        let [small_time, large_time] = [run(&small)?, run(&large)?].map(|it| it.as_secs_f64());
        let growth = large_time / small_time;
        println!("  {name:<26}{large_time:>8.2} s, {growth:.1} times {small_time:.2} s");
        report_memory("  peak memory", &large, MEMORY_LIMIT_MIB)?;
    }

    // All have the same moves, which is the hardest case for the search for copies.
    let path = folder.path().join("unique.pgn");
    let mut file = BufWriter::new(File::create(&path)?);
    for number in 0..UNIQUE_GAMES {
        writeln!(file, "[White \"Player{number}\"]\n[Black \"Rival{number}\"]\n\n1. e4 e5 *\n")?;
    }
    file.flush()?;
    let allowance = (UNIQUE_GAMES * BYTES_A_UNIQUE_GAME) as f64 / f64::from(1 << 20);
    let arguments = ["filter", "--unique", "--count", &path.display().to_string()];
    report_memory("3 million unique games", &arguments, (MEMORY_LIMIT_MIB + allowance).floor())
}

/// The player is the second commonest, since a collection may be one player's. The position is the
/// commonest after five moves.
fn jobs(games: &Games, folder: &Path) -> Result<[Job; 4]> {
    let games: Vec<GameText> = Reader::new(&*games.text).collect::<Result<_, _>>()?;
    let surnames = games.iter().flat_map(|game| {
        let tags = game.tags();
        ["White", "Black"].map(|tag| Some(tags.get(tag)?.split(',').next()?.to_owned()))
    });
    let player = ranked(surnames.flatten()).nth(1).context("the games name no players")?;
    let fen = ranked(games.iter().filter_map(fen_after_five_moves)).next();
    let fen = fen.context("no game has five moves")?;
    let criteria = folder.join("position.txt");
    fs::write(&criteria, format!("FEN \"{fen}\"\n"))?;

    let job = |name, ours: &[&str], theirs: &[&str], target| {
        let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect();
        Job { name, ours: owned(ours), theirs: owned(theirs), target }
    };
    let strip = ["--strip", "comments,variations,nags"];
    Ok([
        job("by player", &["--player", &player], &[&format!("-Tp{player}")], 20.0),
        job("by position", &["--fen", &fen], &[&format!("-t{}", criteria.display())], 15.0),
        job("duplicates", &["--unique"], &["-D"], 10.0),
        job("strip and rewrite", &strip, &["-C", "-N", "-V"], 10.0),
    ])
}

fn fen_after_five_moves(game: &GameText) -> Option<String> {
    let mut line = game.main_line().ok()?;
    for _ in 0..10 {
        line.next_move().ok()??;
    }
    Some(line.position().to_string())
}

/// The different `values`, the commonest first.
fn ranked(values: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let mut counted: Vec<(u32, String)> = counts.into_iter().map(|(it, n)| (n, it)).collect();
    counted.sort_unstable();
    counted.into_iter().rev().map(|(_, value)| value)
}

fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(start.elapsed())
}

fn count_games(path: &Path) -> Result<usize> {
    let text = fs::read(path)?;
    Ok(text.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"[Event ")).count())
}
