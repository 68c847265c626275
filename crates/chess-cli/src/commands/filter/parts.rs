//! `--split`: a run of numbered files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::mem;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chess_app::words::counted;
use chess_files::pgn_writer::PgnWriter;
use cli_support::{OutputFile, Overwrite};

const CANNOT_HOLD: &str = "cannot keep the games in a temporary file";

/// Full parts are put in place together, once there are so many, or with the first game that comes
/// this long after the last were. That spares a wait for the disk for each.
const MAX_FULL_PARTS: usize = 64;
const COMMIT_INTERVAL: Duration = Duration::from_millis(250);

/// The parts of one output. They are put in place as they fill, unless there are older parts to
/// lose. Then the games are held back until all the input has been read.
pub(super) struct Parts {
    names: Names,
    games_a_part: NonZero<u64>,
    inputs: Vec<PathBuf>,
    overwrite: Overwrite,
    /// The numbers of the parts that an earlier run left.
    older: Vec<u64>,
    held: Option<HeldGames>,
    /// The number of the part being written, from 1.
    number: u64,
    games_in_part: u64,
    /// `None` between a full part and the next game.
    writer: Option<PgnWriter<OutputFile>>,
    /// The parts that are full, but not yet in place.
    full: Vec<OutputFile>,
    last_commit: Instant,
}

/// Games that wait in one unnamed file. A file for each part would be too many to keep open.
struct HeldGames {
    text: BufWriter<File>,
    /// The length of each game, and whether it adjoins the one before.
    games: Vec<(usize, bool)>,
}

impl Parts {
    /// Checks, before any game is read, that every older part may be replaced.
    pub(super) fn create(
        out: &Path,
        games_a_part: NonZero<u64>,
        inputs: &[PathBuf],
        overwrite: Overwrite,
    ) -> Result<Self> {
        let names = Names(out.to_owned());
        let writer = PgnWriter::new(OutputFile::create(&names.path(1), inputs, overwrite)?);
        let older = names.existing();
        for &number in &older {
            OutputFile::create(&names.path(number), inputs, overwrite)?;
        }
        let mut held = None;
        if !older.is_empty() {
            let text = tempfile::tempfile_in(names.folder()).context(CANNOT_HOLD)?;
            held = Some(HeldGames { text: BufWriter::new(text), games: Vec::new() });
        }
        let inputs = inputs.to_vec();
        Ok(Self {
            names,
            games_a_part,
            inputs,
            overwrite,
            older,
            held,
            number: 1,
            games_in_part: 0,
            writer: Some(writer),
            full: Vec::new(),
            last_commit: Instant::now(),
        })
    }

    /// Adds a game, which `adjoins` the last if it came straight after it in their file.
    pub(super) fn write(&mut self, game: &[u8], adjoins: bool) -> Result<()> {
        if let Some(held) = &mut self.held {
            held.games.push((game.len(), adjoins));
            return held.text.write_all(game).context(CANNOT_HOLD);
        }
        let written = self.write_to_part(game, adjoins);
        // After a failure the full parts are still worth having, but replace no more older ones.
        let should_commit =
            if written.is_ok() { self.is_commit_due() } else { self.older.is_empty() };
        if should_commit {
            OutputFile::commit_all(mem::take(&mut self.full))?;
            self.last_commit = Instant::now();
        }
        written
    }

    fn write_to_part(&mut self, game: &[u8], adjoins: bool) -> Result<()> {
        let writer = if let Some(writer) = &mut self.writer {
            writer
        } else {
            self.number += 1;
            let path = self.names.path(self.number);
            let next = OutputFile::create(&path, &self.inputs, self.overwrite)?;
            self.writer.insert(PgnWriter::new(next))
        };
        write_game(writer, game, adjoins)?;
        self.games_in_part += 1;
        if self.games_in_part == self.games_a_part.get() {
            self.end_part();
        }
        Ok(())
    }

    fn end_part(&mut self) {
        self.full.extend(self.writer.take().map(PgnWriter::into_inner));
        self.games_in_part = 0;
    }

    fn is_commit_due(&self) -> bool {
        match self.full.len() {
            0 => false,
            MAX_FULL_PARTS.. => true,
            _ => self.last_commit.elapsed() >= COMMIT_INTERVAL,
        }
    }

    /// Puts the remaining parts in place, and says where they are.
    pub(super) fn finish(mut self, is_input_whole: bool) -> Result<String> {
        if let Some(held) = self.held.take() {
            ensure!(
                is_input_whole,
                "{} is left as it was, with the other parts, since the new result is not whole",
                self.names.path(self.older[0]).display()
            );
            self.write_held(held)?;
        }
        let place = self.place();
        self.end_part();
        OutputFile::commit_all(self.full)?;
        Ok(place)
    }

    fn write_held(&mut self, mut held: HeldGames) -> Result<()> {
        held.text.rewind().context(CANNOT_HOLD)?;
        let mut text = BufReader::new(held.text.get_ref());
        let mut game = Vec::new();
        for (length, adjoins) in held.games {
            game.resize(length, 0);
            text.read_exact(&mut game).context(CANNOT_HOLD)?;
            self.write(&game, adjoins)?;
        }
        Ok(())
    }

    /// `part-0001.pgn to part-0003.pgn`, and how many older parts follow those.
    fn place(&self) -> String {
        let mut place = self.names.path(1).display().to_string();
        if self.number > 1 {
            place = format!("{place} to {}", self.names.path(self.number).display());
        }
        let left = self.older.iter().filter(|&&older| older > self.number).count();
        if left > 0 {
            let files = counted(left as u64, "older file");
            place = format!("{place} (left as before: {files} after those)");
        }
        place
    }
}

/// Writes `game`, with nothing before it if it `adjoins` the last.
pub(super) fn write_game(
    writer: &mut PgnWriter<OutputFile>,
    game: &[u8],
    adjoins: bool,
) -> io::Result<()> {
    if adjoins { writer.write_adjoining(game) } else { writer.write(game) }
}

/// The names of the parts of the output that the user named.
struct Names(PathBuf);

impl Names {
    /// `games-0002.pgn` for `games.pgn`. The zeros keep the parts in order in a listing.
    fn path(&self, number: u64) -> PathBuf {
        let mut name = OsString::from(self.0.file_stem().unwrap_or_default());
        name.push(format!("-{number:04}."));
        name.push(self.0.extension().unwrap_or("pgn".as_ref()));
        self.0.with_file_name(name)
    }

    fn folder(&self) -> PathBuf {
        self.0.with_file_name(".")
    }

    /// The numbers of the parts that exist, in order.
    fn existing(&self) -> Vec<u64> {
        let Ok(entries) = fs::read_dir(self.folder()) else { return Vec::new() };
        let paths = entries.flatten().map(|entry| entry.path());
        let mut numbers: Vec<u64> = paths.filter_map(|path| self.number_of(&path)).collect();
        numbers.sort_unstable();
        numbers
    }

    fn number_of(&self, path: &Path) -> Option<u64> {
        let stem = path.file_stem()?.to_string_lossy();
        let (_, digits) = stem.rsplit_once('-')?;
        let number = digits.parse().ok()?;
        let is_part = number > 0 && self.path(number).file_name() == path.file_name();
        (is_part && path.is_file()).then_some(number)
    }
}
