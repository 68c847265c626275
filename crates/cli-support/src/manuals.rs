//! Man pages and shell completions, made from a program's own definition.
//!
//! `cargo install` copies nothing but programs, so they carry the means to write the rest.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use crate::AtomicFile;
use crate::folders::folder_of;
use crate::text::printable;

/// The `--install-manuals` option.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ManualsOption {
    /// Write the man pages and shell completions under PREFIX/share, as in ~/.local
    #[arg(long, value_name = "PREFIX", exclusive = true)]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    install_manuals: Option<PathBuf>,
}

impl ManualsOption {
    /// Installs the manuals of `programs` if the option was given, and then gives the exit code.
    ///
    /// # Errors
    ///
    /// If a file cannot be written.
    pub fn run(&self, programs: impl FnOnce() -> Vec<Command>) -> Result<Option<ExitCode>> {
        let Some(prefix) = &self.install_manuals else { return Ok(None) };
        let files = files(programs())?;
        for (name, contents) in &files {
            let path = prefix.join(name);
            fs::create_dir_all(folder_of(&path))
                .and_then(|()| AtomicFile::replace(&path, contents))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let share = prefix.join("share").display().to_string();
        writeln!(io::stderr(), "Wrote {} files under {}", files.len(), printable(&share))?;
        Ok(Some(ExitCode::SUCCESS))
    }
}

/// The manuals of `programs`, by their path under a prefix.
///
/// # Errors
///
/// If a man page cannot be rendered.
pub fn files(programs: Vec<Command>) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::<_, Vec<u8>>::new();
    for program in programs {
        let name = program.get_name();
        for (shell, folder) in [
            (Shell::Bash, "bash-completion/completions"),
            (Shell::Fish, "fish/vendor_completions.d"),
            (Shell::PowerShell, "powershell/completions"),
            (Shell::Zsh, "zsh/site-functions"),
        ] {
            let script = files.entry(format!("share/{folder}/{}", shell.file_name(name)));
            clap_complete::generate(shell, &mut program.clone(), name, script.or_default());
        }
        let mut program = program.disable_help_subcommand(true);
        program.build();
        add_man_pages(&program, &mut files)?;
    }
    Ok(files)
}

fn add_man_pages(command: &Command, files: &mut BTreeMap<String, Vec<u8>>) -> io::Result<()> {
    let page =
        Man::new(command.clone()).source(concat!("linked-games ", env!("CARGO_PKG_VERSION")));
    page.render(files.entry(format!("share/man/man1/{}", page.get_filename())).or_default())?;
    command.get_subcommands().try_for_each(|subcommand| add_man_pages(subcommand, files))
}
