//! The main job beside `wc -w`, which does nothing but look at each byte.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use anyhow::{Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::program::{chess_cli, output_of, report_memory};
use crate::race::{compare, heading, race};

const BOARDS: usize = 2_000_000;

pub(crate) fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [input, output] =
        ["in.txt", "out.txt"].map(|name| folder.path().join(name).display().to_string());
    let boards = generate(BOARDS);
    heading(&format!(
        "Board queries: 2M boards of 2 to 32 pieces, {} MB",
        boards.len() / 1_000_000
    ));
    let mut file = File::create(&input)?;
    file.write_all(&boards)?;
    file.sync_all()?;

    let [parallel, single, words] = race([
        &mut || chess_cli(&[&input, &output]).map(drop),
        &mut || chess_cli(&[&input, &output, "--threads", "1"]).map(drop),
        &mut || output_of(Command::new("wc").env("LC_ALL", "C").args(["-w", &input])).map(drop),
    ])?;
    ensure!(fs::read_to_string(&output)?.lines().count() == BOARDS, "answers are missing");
    compare("every core", parallel, ("LC_ALL=C wc -w", words), Some(5.0));
    compare("one thread", single, ("LC_ALL=C wc -w", words), None);

    report_memory("peak memory", &[&input, &output], 32.0)?;
    (1..10).try_for_each(|_| file.write_all(&boards))?;
    report_memory("at ten times the size", &[&input, &output], 32.0)
}

/// Boards that make the program work: nine in ten are valid, and most queries find a piece.
pub(crate) fn generate(boards: usize) -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut squares: Vec<[u8; 3]> =
        (0..64).map(|index| [b'1' + index % 8, b' ', b'1' + index / 8]).collect();
    let mut text = Vec::new();
    for _ in 0..boards {
        let count = random.random_range(2..=32);
        let mut taken = squares.partial_shuffle(&mut random, count).0.to_vec();
        if random.random_ratio(1, 10) {
            taken[count - 1] = taken[0];
        }
        let queried = if random.random_ratio(3, 4) { &taken } else { &squares };
        text.extend(queried[random.random_range(0..queried.len())]);
        text.push(b':');
        for square in taken {
            text.extend([b' ', b"kqrbnpKQRBNP"[random.random_range(0..12)], b' ']);
            text.extend(square);
        }
        text.push(b'\n');
    }
    text
}
