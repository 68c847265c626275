//! The files that we ship.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use crate::cargo::{PROGRAMS, root};

/// Contents by relative path, with `/` between folders. Sorted, so that archives are reproducible.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn permissions(path: &str) -> u32 {
    if path.starts_with("bin/") { 0o755 } else { 0o644 }
}

/// The paths of the programs on `target`.
pub(crate) fn program_paths(target: &str) -> [String; 2] {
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
    let mut files = Files::new();
    for (program, mut command) in
        PROGRAMS.into_iter().zip([chess_cli::command(), snake_tui::command()])
    {
        for (shell, folder) in [
            (Shell::Bash, "bash-completion/completions"),
            (Shell::Fish, "fish/vendor_completions.d"),
            (Shell::PowerShell, "powershell/completions"),
            (Shell::Zsh, "zsh/site-functions"),
        ] {
            let script =
                files.entry(format!("share/{folder}/{}", shell.file_name(program))).or_default();
            clap_complete::generate(shell, &mut command.clone(), program, script);
        }
        command = command.disable_help_subcommand(true);
        command.build();
        add_man_pages(&command, &mut files)?;
    }
    Ok(files)
}

fn add_man_pages(command: &clap::Command, files: &mut Files) -> Result<()> {
    let page =
        Man::new(command.clone()).source(concat!("linked-games ", env!("CARGO_PKG_VERSION")));
    page.render(files.entry(format!("share/man/man1/{}", page.get_filename())).or_default())?;
    command.get_subcommands().try_for_each(|subcommand| add_man_pages(subcommand, files))
}

/// The manual, the licences and some inputs to try.
pub(crate) fn documents() -> Result<Files> {
    let mut files = Files::new();
    for name in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        files.insert(name.to_owned(), read(&root().join(name))?);
    }
    for folder in ["docs", "docs/images"] {
        for entry in fs::read_dir(root().join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                files.insert(
                    format!("{folder}/{}", entry.file_name().display()),
                    read(&entry.path())?,
                );
            }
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
    }
}
