//! The paths that cost more than `check`, in processor time as a multiple of it on the same games.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use test_terminal::{Launch, key};

use crate::games::Games;
use crate::processor::{Input, processor_time, processor_time_of};
use crate::program::{chess_cli_command, chess_cli_path};
use crate::race::{heading, verdict};

/// `replay --plain` prints thirty times what it reads, so the file is smaller than `check`'s own.
pub(crate) const SIZE: usize = 15_000_000;

const ROUNDS: usize = 5;

/// The longest that the first rows of the list may take.
const AT_ONCE: Duration = Duration::from_millis(100);

/// One row of the table. `job` does the work once, and returns its processor time.
struct Corner<'a> {
    name: &'static str,
    target: f64,
    job: &'a mut dyn FnMut() -> Result<Duration>,
}

pub(crate) fn run(games: &Games) -> Result<()> {
    let path = games.path();
    let folder = tempfile::tempdir()?;
    let packed = folder.path().join("games.pgn.zst").display().to_string();
    // Each copy is packed apart, since repeats would unpack far quicker than real games do.
    fs::write(&packed, zstd::encode_all(&*games.text, 0)?.repeat(games.copies))?;

    let time =
        |arguments: &[&str]| processor_time(chess_cli_command()?.args(arguments), Input::Public);
    let mut first_rows = Duration::MAX;
    let mut list = || {
        let launch = Launch::new(chess_cli_path()?).args(["replay", &path]);
        processor_time_of(|| {
            first_rows = open_list(launch.env("XDG_DATA_HOME", folder.path()))?.min(first_rows);
            Ok(())
        })
    };
    let mut corners = [
        Corner {
            name: "replay --plain",
            target: 40.0,
            job: &mut || time(&["replay", &path, "--plain"]),
        },
        Corner {
            name: "filter --add-openings",
            target: 3.0,
            job: &mut || time(&["filter", &path, "--add-openings"]),
        },
        Corner { name: "opening the list", target: 2.0, job: &mut list },
        Corner {
            name: "filter --opening",
            target: 1.5,
            job: &mut || time(&["filter", &path, "--opening", "sicilian"]),
        },
        Corner {
            name: "filter --strip",
            target: 2.2,
            job: &mut || time(&["filter", &path, "--strip", "comments,variations,nags"]),
        },
        Corner { name: "check on .zst", target: 1.3, job: &mut || time(&["check", &packed]) },
    ];
    let mut check = Duration::MAX;
    let mut best = corners.each_ref().map(|_| Duration::MAX);
    for _ in 0..ROUNDS {
        check = time(&["check", &path])?.min(check);
        for (corner, best) in corners.iter_mut().zip(&mut best) {
            *best = (corner.job)()?.min(*best);
        }
    }

    heading(&format!("Corners: processor time on {} MB of {}", SIZE / 1_000_000, games.origin));
    println!("  {:<26}{:>7} ms", "check", check.as_millis());
    for (Corner { name, target, .. }, time) in corners.into_iter().zip(best) {
        let multiple = time.div_duration_f64(check);
        let verdict = verdict(multiple <= target);
        let time = time.as_millis();
        println!("  {name:<26}{time:>7} ms {multiple:>7.2} times check  target {target} {verdict}");
    }
    let verdict = verdict(first_rows <= AT_ONCE);
    let first_rows = first_rows.as_millis();
    println!(
        "  {:<26}{first_rows:>7} ms by the clock  target {AT_ONCE:?} {verdict}",
        "the list's first rows"
    );
    Ok(())
}

/// Opens the list and leaves once every game has its opening. Returns how long the first rows took.
fn open_list(launch: Launch) -> Result<Duration> {
    let start = Instant::now();
    let mut terminal = launch.spawn();
    terminal.wait_for("Filter:");
    let first_rows = start.elapsed();
    terminal.wait_until("every opening", |screen| {
        let text = screen.contents();
        !text.contains("Reading") && !text.contains("Naming")
    });
    terminal.send(key::CTRL_C);
    ensure!(terminal.wait_for_exit() == 0, "the list ended with {}", terminal.text());
    Ok(first_rows)
}
