//! The files that we ship.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::cargo::{PROGRAMS, root};

/// Contents by relative path, with `/` between folders. Sorted, so that archives are reproducible.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn permissions(path: &str) -> u32 {
    if path.starts_with("bin/") { 0o755 } else { 0o644 }
}

/// The paths of the programs on `target`.
pub(crate) fn program_paths(target: &str) -> [String; PROGRAMS.len()] {
    PROGRAMS.map(|program| {
        format!("bin/{program}{}", if target.contains("windows") { ".exe" } else { "" })
    })
}

pub(crate) fn programs(folder: &Path, target: &str) -> Result<Files> {
    let with_contents = |path: String| {
        let contents = read(&folder.join(path.trim_start_matches("bin/")))?;
        Ok((path, contents))
    };
    program_paths(target).into_iter().map(with_contents).collect()
}

/// Man pages and shell completions, made from the programs' own definitions.
pub(crate) fn manuals() -> Result<Files> {
    Ok(cli_support::manuals::files([chess_cli::commands(), vec![snake_tui::command()]].concat())?)
}

/// The manual, the licences and some inputs to try.
pub(crate) fn documents() -> Result<Files> {
    let mut files = Files::new();
    for name in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        files.insert(name.to_owned(), read(&root().join(name))?);
    }
    // The manual's examples read the fixtures.
    for entry in ["docs", "fixtures"].into_iter().flat_map(|name| WalkDir::new(root().join(name))) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(root())?.to_string_lossy().replace('\\', "/");
            files.insert(name, read(entry.path())?);
        }
    }
    for (example, fixture) in [
        ("queries.txt", "queries/basic-input.txt"),
        ("answers.txt", "queries/basic-output.txt"),
        ("snake.replay", "snake/marisol.replay"),
        ("games.pgn", "check/club-input.pgn"),
    ] {
        files.insert(format!("examples/{example}"), read(&root().join("fixtures").join(fixture))?);
    }
    Ok(files)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_man_page_and_every_program_completions() {
        let files = manuals().unwrap();
        let text = |path: &str| String::from_utf8_lossy(&files[path]).into_owned();
        assert!(text("share/man/man1/chess-cli.1").contains(r"keep\-going"));
        assert!(text("share/man/man1/chess-cli-check.1").contains("json"));
        assert!(text("share/man/man1/snake-tui-scores-remove.1").contains("RANK"));
        assert!(text("share/zsh/site-functions/_snake-tui").contains("--obstacles"));
        for program in PROGRAMS {
            assert!(text(&format!("share/man/man1/{program}.1")).contains("SYNOPSIS"));
            assert!(text(&format!("share/zsh/site-functions/_{program}")).contains("--version"));
        }
    }
}
