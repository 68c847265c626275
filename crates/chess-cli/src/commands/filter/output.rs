//! Where the games go: standard output, a file, or a run of numbered files.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cli_support::text::printable;
use cli_support::{AtomicFile, Progress};
use same_file::Handle;

use super::Arguments;
use chess_app::words::counted;
use chess_files::input::is_standard_stream;
use chess_files::storage::pgn_writer::{PgnWriter, ensure_no_input, ensure_plain_name};

/// Each waiting part is an open file, of which some systems allow only 256.
const MAX_WAITING_PARTS: usize = 200;

/// A game as it is to be written, and where it was.
pub(super) struct KeptGame {
    pub(super) bytes: Vec<u8>,
    pub(super) file_index: usize,
    pub(super) range: Range<u64>,
}

pub(super) struct Output {
    sink: Sink,
    /// The input, and the offset in it, where the last game ended.
    last_end: Option<(usize, u64)>,
}

enum Sink {
    Terminal,
    Pipe(PgnWriter<BufWriter<Stdout>>),
    Files(Box<Files>),
}

struct Files {
    out: PathBuf,
    games_a_part: Option<u64>,
    /// Those that were there before, which `--force` allows to be replaced.
    existing: Vec<PathBuf>,
    /// The number of the file being written, from 1.
    part: u64,
    games_in_part: u64,
    writer: PgnWriter<AtomicFile>,
    /// Full parts that replace a file, and so wait to see whether the input is whole.
    waiting: Vec<(PathBuf, PgnWriter<AtomicFile>)>,
}

impl Output {
    /// Checks, before any game is read, that writing will harm nothing.
    pub(super) fn open(arguments: &Arguments) -> Result<Self> {
        let sink = match arguments.output.as_deref().filter(|out| !is_standard_stream(out)) {
            Some(out) => Sink::Files(Box::new(Files::create(out, arguments)?)),
            None if arguments.split.is_some() => bail!("--split needs a file name after -o"),
            None if io::stdout().is_terminal() => Sink::Terminal,
            None => {
                ensure_no_input(Handle::stdout(), "standard output", &arguments.files)?;
                Sink::Pipe(PgnWriter::new(BufWriter::with_capacity(1 << 16, io::stdout())))
            }
        };
        Ok(Self { sink, last_end: None })
    }

    /// Whether a person reads the games, so that they must be UTF-8.
    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal)
    }

    pub(super) fn write(&mut self, game: &KeptGame, progress: &Progress) -> Result<()> {
        let before = self.last_end.replace((game.file_index, game.range.end));
        let adjoins = before == Some((game.file_index, game.range.start));
        match &mut self.sink {
            Sink::Terminal => {
                let text = String::from_utf8_lossy(&game.bytes).replace('\t', " ");
                let lines: Vec<_> = text.trim_end().lines().map(printable).collect();
                Ok(progress.suspend(|| writeln!(io::stdout(), "{}\n", lines.join("\n")))?)
            }
            Sink::Pipe(writer) => put(writer, game, adjoins).context("cannot write the games"),
            Sink::Files(files) => files.write(game, adjoins),
        }
    }

    /// Completes the output, and says where it is, as ` in out.pgn`. Unless the input `is_whole`,
    /// a file that exists is worth more than a part of what was meant to replace it.
    pub(super) fn finish(self, is_whole: bool) -> Result<String> {
        match self.sink {
            Sink::Terminal => Ok(String::new()),
            Sink::Pipe(writer) => {
                writer.into_inner().flush().context("cannot write the games")?;
                Ok(String::new())
            }
            Sink::Files(files) => Ok(printable(&files.finish(is_whole)?).into_owned()),
        }
    }
}

fn put(writer: &mut PgnWriter<impl Write>, game: &KeptGame, adjoins: bool) -> io::Result<()> {
    if adjoins { writer.write_adjoining(&game.bytes) } else { writer.write(&game.bytes) }
}

impl Files {
    fn create(out: &Path, arguments: &Arguments) -> Result<Self> {
        ensure_plain_name(out)?;
        let is_folder = out.is_dir() || out.to_string_lossy().ends_with(path::is_separator);
        let example = out.join("games.pgn");
        ensure!(!is_folder, "-o needs the name of a file, such as {}", example.display());
        for input in arguments.files.iter().filter(|input| !is_standard_stream(input)) {
            fs::metadata(input).with_context(|| format!("cannot read {}", input.display()))?;
        }
        let games_a_part = arguments.split.map(u64::from);
        let mut existing = if games_a_part.is_some() { parts_of(out) } else { vec![out.into()] };
        existing.retain(|path| path.is_file());
        for path in &existing {
            let name = path.display().to_string();
            ensure_no_input(Handle::from_path(path), &name, &arguments.files)?;
            ensure!(arguments.force, "{name} exists: add --force to replace it");
        }
        let writer = start(&if games_a_part.is_some() { part_path(out, 1) } else { out.into() })?;
        let (out, waiting) = (out.into(), Vec::new());
        Ok(Self { out, games_a_part, existing, part: 1, games_in_part: 0, writer, waiting })
    }

    fn path(&self) -> PathBuf {
        if self.games_a_part.is_some() { part_path(&self.out, self.part) } else { self.out.clone() }
    }

    fn write(&mut self, game: &KeptGame, adjoins: bool) -> Result<()> {
        if Some(self.games_in_part) == self.games_a_part {
            let next = start(&part_path(&self.out, self.part + 1))?;
            let (path, full) = (self.path(), std::mem::replace(&mut self.writer, next));
            if self.existing.contains(&path) {
                self.waiting.push((path, full));
            } else {
                commit(full, &path, &self.existing)?;
            }
            if self.waiting.len() > MAX_WAITING_PARTS {
                self.commit_waiting()?;
            }
            (self.part, self.games_in_part) = (self.part + 1, 0);
        }
        self.games_in_part += 1;
        put(&mut self.writer, game, adjoins).with_context(|| cannot_write(&self.path()))
    }

    fn commit_waiting(&mut self) -> Result<()> {
        self.waiting.drain(..).try_for_each(|(path, part)| commit(part, &path, &self.existing))
    }

    fn finish(mut self, is_whole: bool) -> Result<String> {
        let last = self.path();
        let first = self.waiting.first().map_or(&last, |(path, _)| path);
        ensure!(
            is_whole || !self.existing.contains(first),
            "{} is left as it was{}, since not all the input could be read",
            first.display(),
            if self.games_a_part.is_some() { ", with any older parts after it" } else { "" }
        );
        self.commit_waiting()?;
        commit(self.writer, &last, &self.existing)?;
        let place = match self.part {
            1 => format!(" in {}", last.display()),
            _ => format!(" in {} to {}", part_path(&self.out, 1).display(), last.display()),
        };
        let is_older = |path: &&PathBuf| part_number(&self.out, path) > Some(self.part);
        Ok(match self.existing.iter().filter(is_older).count() as u64 {
            0 => place,
            older => {
                format!("{place} (left as before: {} after those)", counted(older, "older file"))
            }
        })
    }
}

fn start(path: &Path) -> Result<PgnWriter<AtomicFile>> {
    AtomicFile::create(path).map(PgnWriter::new).with_context(|| cannot_write(path))
}

fn commit(writer: PgnWriter<AtomicFile>, path: &Path, replaceable: &[PathBuf]) -> Result<()> {
    let is_free = !path.is_file() || replaceable.iter().any(|old| old == path);
    ensure!(is_free, "{} has appeared meanwhile, and is left as it is", path.display());
    writer.into_inner().commit().with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// `games-0002.pgn` for `games.pgn`. The zeros keep the parts in order in a listing.
fn part_path(out: &Path, part: u64) -> PathBuf {
    let mut name = OsString::from(out.file_stem().unwrap_or_default());
    name.push(format!("-{part:04}."));
    name.push(out.extension().unwrap_or("pgn".as_ref()));
    out.with_file_name(name)
}

fn part_number(out: &Path, path: &Path) -> Option<u64> {
    let number = path.file_stem()?.to_string_lossy().rsplit_once('-')?.1.parse().ok()?;
    (number > 0 && part_path(out, number).file_name() == path.file_name()).then_some(number)
}

/// The parts of `out` that exist, in order.
fn parts_of(out: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(out.with_file_name(".")).into_iter().flatten().flatten();
    let mut numbers: Vec<u64> = entries.filter_map(|it| part_number(out, &it.path())).collect();
    numbers.sort_unstable();
    numbers.into_iter().map(|number| part_path(out, number)).collect()
}
