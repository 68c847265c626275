//! The release archive.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::archive::Format;
use crate::cargo::{self, output_of};
use crate::{contents, notices};

const NAME: &str = concat!("linked-games-", env!("CARGO_PKG_VERSION"));

pub(crate) fn run(target: Option<String>) -> Result<()> {
    let host = cargo::host()?;
    let target = target.unwrap_or_else(|| host.clone());
    let metadata = cargo::metadata(&target)?;
    let notices = notices::render(&cargo::shipped_packages(&metadata, &target)?)?;

    let mut files = contents::programs(&cargo::build_for_release(&metadata, &target)?, &target)?;
    files.extend(contents::manuals()?);
    files.extend(contents::documents()?);
    files.insert("THIRD-PARTY-NOTICES.txt".to_owned(), notices.into_bytes());

    let (format, folder) = (Format::for_target(&target), format!("{NAME}-{target}"));
    let archive = format.pack(&folder, &files)?;
    if target == host {
        let elsewhere = tempfile::tempdir()?;
        format.unpack(&archive, elsewhere.path())?;
        try_out(&elsewhere.path().join(&folder)).context("the packaged programs do not work")?;
    }

    let dist = metadata.target_directory.join("dist");
    let path = dist.join(format!("{folder}.{}", format.extension()));
    fs::create_dir_all(&dist)?;
    fs::write(&path, archive)?;
    fs::write(dist.join("SHA256SUMS"), checksums(&dist)?)?;
    let verdict =
        if target == host { "unpacked and run" } else { "not run: it is for another platform" };
    println!("Wrote {} ({verdict}) and SHA256SUMS", path.display());
    Ok(())
}

/// Gives each program its main jobs, with an empty data folder.
fn try_out(folder: &Path) -> Result<()> {
    let program = |name: &str| {
        let mut command = Command::new(folder.join("bin").join(name));
        command.current_dir(folder).env("XDG_DATA_HOME", folder).env("APPDATA", folder);
        command
    };
    let answers = output_of(program("chess-cli").arg("examples/queries.txt"))?;
    ensure!(
        answers == fs::read_to_string(folder.join("examples/answers.txt"))?,
        "wrong answers:\n{answers}"
    );

    for (command, typed, wanted) in [
        ("chess-cli play", "f3\ne5\ng4\nQh4\n", "Black wins by checkmate"),
        ("chess-cli review examples/games.pgn --game 1 --time 1", "", "Nf6??"),
        ("chess-cli puzzles", "", "to move"),
        ("chess-engine", "position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n", "bestmove d8h4"),
        ("snake-tui levels export 1", "", "apples:"),
    ] {
        let input = folder.join("typed.txt");
        let mut words = command.split(' ');
        fs::write(&input, typed)?;
        let name = words.next().unwrap_or_default();
        let printed = output_of(program(name).args(words).stdin(File::open(input)?))?;
        ensure!(printed.contains(wanted), "`{command}` did not print `{wanted}`:\n{printed}");
    }

    let summary = output_of(program("snake-tui").args(["autopilot", "--games=1", "--json"]))?;
    ensure!(
        serde_json::from_str::<serde_json::Value>(&summary)?["wins"] == 1,
        "no win:\n{summary}"
    );
    Ok(())
}

/// A line for each archive of this version, in the form that `sha256sum --check` reads.
fn checksums(dist: &Path) -> Result<String> {
    let mut paths: Vec<_> =
        fs::read_dir(dist)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    let mut lines = String::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(NAME) {
            Sha256::digest(fs::read(path)?)
                .iter()
                .try_for_each(|byte| write!(lines, "{byte:02x}"))?;
            writeln!(lines, "  {name}")?;
        }
    }
    Ok(lines)
}
