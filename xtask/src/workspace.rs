//! Finding the workspace, and running Cargo on it.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// An environment in which the programs reach no site, since nothing can listen on port 0.
pub(crate) const NO_SITES: [(&str, &str); 2] =
    [("LICHESS_URL", "http://127.0.0.1:0"), ("CHESSCOM_URL", "http://127.0.0.1:0")];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Profile {
    Debug,
    Release,
}

/// The two built programs.
#[derive(Debug)]
pub(crate) struct Programs {
    pub(crate) folder: PathBuf,
    pub(crate) chess: PathBuf,
    pub(crate) snake: PathBuf,
}

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Wherever it has been configured to be, this program is `debug/xtask` inside it.
pub(crate) fn target_folder() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("xtask is not in a target folder")?.into())
}

/// A Cargo command for the workspace. The working folder stays, so relative paths keep their sense.
pub(crate) fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(subcommand).arg("--manifest-path").arg(root().join("Cargo.toml"));
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let describes_xtask = ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .map(|prefix| name.to_string_lossy().starts_with(prefix));
        if describes_xtask.contains(&true) {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let task = command.get_args().next().unwrap_or_default().display().to_string();
    let status = command.status().with_context(|| format!("cannot start `cargo {task}`"))?;
    ensure!(status.success(), "`cargo {task}` failed");
    Ok(())
}

pub(crate) fn build(profile: Profile) -> Result<Programs> {
    let (options, name): (&[&str], _) = match profile {
        // Selecting what `cargo test` selects gives the same features, and so reuses its work.
        Profile::Debug => (&["--workspace", "--tests"], "debug"),
        Profile::Release => (&["--release"], "release"),
    };
    run(cargo("build").arg("--locked").args(options))?;
    let folder = target_folder()?.join(name);
    let [chess, snake] =
        ["chess-cli", "snake-tui"].map(|program| folder.join(format!("{program}{EXE_SUFFIX}")));
    Ok(Programs { folder, chess, snake })
}

/// Every file in and below `folder`, sorted.
pub(crate) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
