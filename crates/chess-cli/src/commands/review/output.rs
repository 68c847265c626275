//! Where the reviews go: standard output, a PGN file and a page.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chess_app::progress::describe_totals;
use chess_app::theme::stdout;
use chess_study::statistics::Totals;
use cli_support::{OutputFile, Overwrite, is_standard_stream};

use super::arguments::Arguments;
use super::game::ReviewedGame;
use super::html::Page;
use super::{json, text};

/// Every output of one run.
pub(super) struct Outputs {
    /// What standard output gets, unless one of the others is going there.
    printed: Option<Format>,
    pgn: Option<OutputFile>,
    page: Option<(OutputFile, Page)>,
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
        let pgn = arguments.output.as_deref();
        let page = arguments.html.as_deref();
        if let (Some(pgn), Some(page)) = (pgn, page) {
            ensure!(resolved(pgn) != resolved(page), "-o and --html need a file each");
        }
        let printed = if pgn.is_some_and(is_standard_stream) || page.is_some_and(is_standard_stream)
        {
            ensure!(!arguments.json, "--json needs standard output to itself");
            None
        } else if arguments.json {
            Some(Format::Json)
        } else {
            Some(Format::Text)
        };
        let overwrite = Overwrite::if_forced(arguments.force);
        let create = |path| OutputFile::create(path, &arguments.files, overwrite);
        let pgn = pgn.map(create).transpose()?;
        let contents = if arguments.worksheet { Page::worksheet() } else { Page::report() };
        let page = page.map(create).transpose()?.map(|file| (file, contents));
        Ok(Self { printed, pgn, page, games: 0 })
    }

    /// The files come first, so that a closed pipe does not cost them this game.
    pub(super) fn write(&mut self, game: &ReviewedGame) -> Result<()> {
        self.games += 1;
        if let Some(pgn) = &mut self.pgn {
            send(pgn, &game.annotated().to_string())?;
        }
        if let Some((_, page)) = &mut self.page {
            page.add_game(game);
        }
        let mut output = stdout::stdout();
        match self.printed {
            Some(Format::Json) => writeln!(output, "{}", json::line(game))?,
            Some(Format::Text) => {
                if self.games > 1 {
                    writeln!(output, "\n{}\n", "-".repeat(73))?;
                }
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
            let sections = describe_totals(name, totals);
            if let Some((_, page)) = &mut self.page {
                page.add_totals(&sections);
            }
            if self.printed == Some(Format::Text) {
                text::write_totals(&sections, &mut output)?;
            }
        }
        if players.is_empty() && self.printed == Some(Format::Text) {
            writeln!(output, "\nFor one player's totals, add --player NAME.")?;
        }
        Ok(())
    }

    /// Ends each file with `commit`. With no game to show, none is written.
    pub(super) fn finish(self, commit: fn(OutputFile) -> Result<()>) -> Result<()> {
        if self.games == 0 {
            return Ok(());
        }
        // One file's failure does not cost the other.
        let pgn_outcome = self.pgn.map_or(Ok(()), commit);
        if let Some((mut file, page)) = self.page {
            file.write_all(page.into_text().as_bytes())?;
            commit(file)?;
        }
        pgn_outcome
    }
}

/// A game takes seconds, so a reader at the end of a pipe gets each one at once.
fn send(output: &mut OutputFile, text: &str) -> Result<()> {
    output.write_all(text.as_bytes())?;
    Ok(output.flush()?)
}

/// `path` without links or dots, whether or not its file exists yet.
fn resolved(path: &Path) -> PathBuf {
    let in_resolved_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_resolved_folder).unwrap_or_else(|| path.into())
}
