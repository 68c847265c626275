//! Where the reviews go: standard output, a PGN file and a page.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chess_study::review::Totals;
use cli_support::AtomicFile;

use super::{Arguments, ReviewedGame, html, json, pgn, text};
use chess_app::narration::review;
use chess_app::theme::stdout;
use chess_files::input::is_standard_stream;
use chess_files::storage::pgn_writer::{ensure_no_input, ensure_plain_name};

/// Every output of one run.
pub(super) struct Outputs {
    /// What standard output gets, unless one of the others is going there.
    printed: Option<Format>,
    pgn: Option<Output>,
    page: Option<Output>,
    games: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
}

impl Outputs {
    /// Refuses before any work is done whatever would be refused at the end.
    pub(super) fn open(arguments: &Arguments) -> Result<Self> {
        let (pgn, page) = (arguments.output.as_deref(), arguments.html.as_deref());
        if let (Some(pgn), Some(page)) = (pgn, page) {
            ensure!(resolved(pgn) != resolved(page), "-o and --html need a file each");
        }
        let is_taken = [pgn, page].into_iter().flatten().any(is_standard_stream);
        ensure!(!(is_taken && arguments.json), "--json needs standard output to itself");
        let open = |path: Option<&Path>, is_ours| {
            path.map(|path| Output::open(path, is_ours, &arguments.files)).transpose()
        };
        Ok(Self {
            printed: (!is_taken).then_some(if arguments.json {
                Format::Json
            } else {
                Format::Text
            }),
            pgn: open(pgn, pgn::is_untouched_output)?,
            page: open(page, is_page)?,
            games: 0,
        })
    }

    /// The files come first, so that a closed pipe does not cost them this game.
    pub(super) fn write(&mut self, game: &ReviewedGame) -> Result<()> {
        self.games += 1;
        if let Some(file) = &mut self.pgn {
            file.write(&pgn::text(game))?;
        }
        if let Some(page) = &mut self.page {
            if self.games == 1 {
                page.write(&html::opening(&review::title(&game.tree.tags)))?;
            }
            page.write(&html::article(game, self.games))?;
        }
        let mut output = stdout::stdout();
        match self.printed {
            Some(Format::Json) => writeln!(output, "{}", json::line(game))?,
            Some(Format::Text) if self.games == 1 => text::write_game(game, &mut output)?,
            Some(Format::Text) => {
                writeln!(output, "\n{}\n", "-".repeat(73))?;
                text::write_game(game, &mut output)?;
            }
            None => {}
        }
        Ok(())
    }

    /// How many games have been written.
    pub(super) fn games(&self) -> usize {
        self.games
    }

    pub(super) fn write_totals(&mut self, players: &[(&str, &Totals)]) -> Result<()> {
        let mut output = stdout::stdout();
        for (name, totals) in players {
            if let Some(page) = &mut self.page {
                page.write(&html::totals(name, totals))?;
            }
            if self.printed == Some(Format::Text) {
                text::write_totals(name, totals, &mut output)?;
            }
        }
        if players.is_empty() && self.printed == Some(Format::Text) {
            writeln!(output, "\nFor one player's totals, add --player NAME.")?;
        }
        Ok(())
    }

    /// Puts the files in place. With no game to show, an earlier output stays as it was.
    pub(super) fn finish(self) -> Result<()> {
        if self.games == 0 {
            return Ok(());
        }
        let pgn = self.pgn.map_or(Ok(()), |file| file.commit(""));
        let page = self.page.map_or(Ok(()), |page| page.commit(html::END));
        pgn.and(page)
    }
}

/// A file that appears whole at the end, or standard output.
struct Output {
    path: PathBuf,
    is_ours: fn(File) -> bool,
    file: Option<AtomicFile>,
    /// A write failed, so there may be half a game.
    is_broken: bool,
}

impl Output {
    fn open(path: &Path, is_ours: fn(File) -> bool, inputs: &[PathBuf]) -> Result<Self> {
        let mut output = Self { path: path.into(), is_ours, file: None, is_broken: false };
        if !is_standard_stream(path) {
            ensure_plain_name(path)?;
            if path.is_file() {
                let name = path.display().to_string();
                ensure_no_input(same_file::Handle::from_path(path), &name, inputs)?;
            }
            output.ensure_replaceable()?;
            output.file = Some(AtomicFile::create(path).with_context(|| output.cannot_write())?);
        }
        Ok(output)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let written = match &mut self.file {
            Some(file) => file.write_all(text.as_bytes()),
            None => io::stdout().write_all(text.as_bytes()),
        };
        self.is_broken |= written.is_err();
        written.with_context(|| self.cannot_write())
    }

    fn commit(mut self, end: &str) -> Result<()> {
        if self.is_broken {
            return Ok(());
        }
        self.write(end)?;
        let Some(file) = self.file.take() else { return Ok(()) };
        // A review takes long enough for someone to have edited the file meanwhile.
        self.ensure_replaceable()?;
        file.commit().with_context(|| self.cannot_write())
    }

    fn ensure_replaceable(&self) -> Result<()> {
        if fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            ensure!(
                (self.is_ours)(File::open(&self.path).with_context(|| self.cannot_write())?),
                "{} exists, and is not just an earlier review of this kind: name another file",
                self.path.display()
            );
        }
        Ok(())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

fn is_page(mut file: File) -> bool {
    let mut start = [0; html::START.len()];
    file.read_exact(&mut start).is_ok() && start == html::START.as_bytes()
}

/// `path` without links or dots, whether or not its file exists yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}
